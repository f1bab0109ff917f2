package extract_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"toolvet/extract"
	"toolvet/extract/model"
)

type wireTool = map[string]any

// TestDifferential holds each fixture's catalogue against what the real SDK
// listed for it. scripts/refresh-answers records those answers.
func TestDifferential(t *testing.T) {
	const root = "testdata/differential"
	answers, _ := filepath.Glob(filepath.Join(root, "*", "tools.json"))
	others, _ := filepath.Glob(filepath.Join(root, "*", "versions", "*.json"))
	if len(answers) == 0 {
		t.Fatal("no fixtures in", root)
	}
	for _, answer := range append(answers, others...) {
		name := filepath.ToSlash(answer[len(root)+1:])
		fixture, _, _ := strings.Cut(name, "/")
		t.Run(name, func(t *testing.T) {
			options := extract.Options{Target: ".", CatalogOnly: true, SDKVersions: versionsIn(filepath.Base(answer))}
			project, err := extract.Read(t.Context(), os.DirFS(filepath.Join(root, fixture)), options)
			if err != nil {
				t.Fatal(err)
			}
			for _, unread := range append(project.Bugs, project.Skipped...) {
				t.Errorf("%s:%d: %s", unread.Span.Path(), unread.Span.Line(), unread.Reason)
			}
			if len(project.Servers) != 1 {
				t.Fatalf("found %d servers, want 1", len(project.Servers))
			}
			compareCatalogue(t, project.Servers[0], readAnswer(t, answer))
		})
	}
}

// versionsIn reads a file name such as "mcp=1.9.4,pydantic=2.11.7.json", where "+" stands for "/".
func versionsIn(file string) map[string]string {
	versions := map[string]string{}
	for pin := range strings.SplitSeq(strings.TrimSuffix(file, ".json"), ",") {
		if name, version, ok := strings.Cut(pin, "="); ok {
			versions[strings.ReplaceAll(name, "+", "/")] = version
		}
	}
	return versions
}

func readAnswer(t *testing.T, path string) map[string]wireTool {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var answer struct{ Tools []wireTool }
	if err := json.Unmarshal(data, &answer); err != nil {
		t.Fatalf("%s: %v", path, err)
	}
	tools := map[string]wireTool{}
	for _, tool := range answer.Tools {
		tools[tool["name"].(string)] = tool
	}
	return tools
}

func compareCatalogue(t *testing.T, server *model.Server, listed map[string]wireTool) {
	t.Helper()
	for _, gap := range server.Gaps {
		t.Errorf("gap at %s:%d: %s", gap.Span.Path(), gap.Span.Line(), gap.Reason)
	}
	for _, tool := range server.Tools {
		name := tool.Name.Value
		want, ok := listed[name]
		if !ok {
			if tool.Condition == "" {
				t.Errorf("%s is not in the SDK's answer", name)
			}
			continue
		}
		delete(listed, name)
		for _, unresolved := range tool.Unresolved() {
			t.Errorf("%s: %s is unresolved: %s", name, unresolved.Pointer, unresolved.Reason)
		}
		got := wireTool{
			"title": tool.Title.Value, "description": tool.Description.Value,
			"inputSchema": tool.InputSchema, "outputSchema": tool.OutputSchema, "annotations": tool.Annotations,
		}
		if diff := cmp.Diff(definition(t, want), definition(t, got)); diff != "" {
			t.Errorf("%s (-SDK +toolvet):\n%s", name, diff)
		}
	}
	for name := range listed {
		t.Errorf("%s was not found", name)
	}
}

// definition keeps the fields that define a tool, as plain JSON values. One that is empty counts as absent.
func definition(t *testing.T, tool wireTool) wireTool {
	t.Helper()
	fields := wireTool{}
	for _, key := range []string{"title", "description", "inputSchema", "outputSchema", "annotations"} {
		var value any
		data, err := json.Marshal(tool[key])
		if err == nil {
			err = json.Unmarshal(data, &value)
		}
		if err != nil {
			t.Fatal(err)
		}
		if value != nil && value != "" && (key != "annotations" || string(data) != "{}") {
			fields[key] = value
		}
	}
	return fields
}
