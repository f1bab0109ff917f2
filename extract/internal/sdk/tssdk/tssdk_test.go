package tssdk_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"toolvet/extract"
	"toolvet/extract/model"
)

var rewrite = flag.Bool("rewrite", false, "rewrite the outline in each fixture")

// Each archive holds projects and, last, an outline of what a tools/list answer does not
// show: transports, conditions, rejections and what is unread. The differential fixtures cover the rest.
func TestOutlines(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no fixtures: %v", err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			got, want := outline(t, archive), &archive.Files[len(archive.Files)-1]
			if *rewrite {
				want.Data = []byte(got)
				if err := os.WriteFile(path, txtar.Format(archive), 0o600); err != nil {
					t.Fatal(err)
				}
			} else if diff := cmp.Diff(string(want.Data), got); diff != "" {
				t.Errorf("outline (-want +got):\n%s", diff)
			}
		})
	}
}

func outline(t *testing.T, archive *txtar.Archive) string {
	t.Helper()
	fsys, err := txtar.FS(archive)
	if err != nil {
		t.Fatal(err)
	}
	project, err := extract.Read(t.Context(), fsys, extract.Options{CatalogOnly: true})
	if err != nil || len(project.Bugs) > 0 {
		t.Fatalf("err = %v, project = %+v", err, project)
	}
	var out strings.Builder
	for _, server := range project.Servers {
		outlineServer(&out, server)
	}
	return out.String()
}

func outlineServer(out *strings.Builder, server *model.Server) {
	fmt.Fprintf(out, "%s: %s %s, spec %s\n", server.Name, server.SDK.Name, server.SDK.Version, server.SDK.Spec)
	for _, transport := range server.Transports {
		fmt.Fprintf(out, "  %s at line %d", transport.Kind, transport.Span.Line())
		if transport.Kind != model.Stdio {
			fmt.Fprintf(out, ", host %q, protected %t, shared %t", transport.Host.Value, transport.Protected, transport.Shared)
		}
		out.WriteByte('\n')
	}
	for _, tool := range server.Tools {
		fmt.Fprintf(out, "  tool %s(", tool.Name)
		for i, property := range tool.InputSchema.Get("properties").Fields() {
			fmt.Fprint(out, strings.Repeat(" ", min(i, 1)), property.Key)
		}
		out.WriteByte(')')
		if tool.Condition != "" {
			fmt.Fprintf(out, " when %s", tool.Condition)
		}
		for _, unresolved := range tool.Unresolved() {
			fmt.Fprintf(out, ", unread %s", unresolved.Pointer)
		}
		out.WriteByte('\n')
	}
	for _, rejection := range server.Rejections {
		fmt.Fprintf(out, "  rejects %s at line %d: %s\n", rejection.Tool, rejection.Span.Line(), rejection.Kind)
	}
	for _, gap := range server.Gaps {
		fmt.Fprintf(out, "  gap at line %d\n", gap.Span.Line())
	}
	for _, feature := range server.Features {
		fmt.Fprintf(out, "  uses %s\n", feature.Name)
	}
	if len(server.OtherNames) > 0 {
		fmt.Fprintf(out, "  also names %s\n", strings.Join(server.OtherNames, " "))
	}
}
