package gosdk_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"toolvet/extract"
	"toolvet/extract/model"
)

// TestServers reads each archive's program, and compares it with the archive's comment.
func TestServers(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	if len(paths) == 0 {
		t.Fatal("there are no fixtures")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			fsys, err := txtar.FS(archive)
			if err != nil {
				t.Fatal(err)
			}
			project, err := extract.Read(t.Context(), fsys, extract.Options{Target: "."})
			if err != nil || len(project.Bugs) > 0 {
				t.Fatal(err, project)
			}
			var got strings.Builder
			for _, server := range project.Servers {
				describe(&got, server)
			}
			if diff := cmp.Diff(strings.Split(string(archive.Comment), "\n"), strings.Split(got.String(), "\n")); diff != "" {
				t.Errorf("-want +got:\n%s", diff)
			}
		})
	}
}

func describe(out *strings.Builder, server *model.Server) {
	line := func(format string, args ...any) {
		out.WriteString(strings.TrimRight(fmt.Sprintf(format, args...), " ") + "\n")
	}
	line("server %s", server.Name)
	for _, transport := range server.Transports {
		line("%s %s", transport.Kind, transport.Host)
	}
	for _, rejection := range server.Rejections {
		line("rejected %s %s", rejection.Tool, rejection.Kind)
	}
	deliveries := map[model.Delivery]string{model.AsToolError: "tool error", model.AsProtocolError: "protocol error"}
	for _, tool := range server.Tools {
		line("tool %s %q %s", tool.Name, tool.Description, tool.Condition)
		for i, part := range []*model.JSON{tool.InputSchema, tool.OutputSchema, tool.Annotations} {
			if text, _ := part.MarshalJSON(); len(part.Fields()) > 0 {
				line("  %s %s", [...]string{"in", "out", "hints"}[i], text)
			}
		}
		if len(tool.DefaultHints) > 0 {
			line("  defaults %s", strings.Join(tool.DefaultHints, " "))
		}
		for _, unresolved := range tool.Unresolved() {
			line("  unread %s", unresolved.Pointer)
		}
		for _, read := range tool.Handler.Reads {
			line("  reads %s", read.Name)
		}
		for _, failure := range tool.Handler.Failures {
			line("  %s %s", deliveries[failure.Delivery], failure.Text)
		}
	}
}
