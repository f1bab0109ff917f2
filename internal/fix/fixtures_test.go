package fix_test

import (
	"context"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"toolvet/analyzers"
	"toolvet/extract/model"
	"toolvet/internal/fix"
	"toolvet/internal/fix/rewrite"
	"toolvet/internal/golden"
	"toolvet/internal/scan"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// mend fixes a copy of a project as `check --fix` does, and gives the copy. It
// fails if the result does not parse or lacks a tool, or if a second run finds more to do.
func mend(t *testing.T, project fs.FS, unsafe bool) fs.FS {
	t.Helper()
	root := t.TempDir()
	if err := os.CopyFS(root, project); err != nil {
		t.Fatal(err)
	}
	source := &scan.Source{FS: os.DirFS(root)}
	plan, err := rewrite.Draft(t.Context(), source, scan.Options{}, unsafe)
	if err != nil {
		t.Fatal(err)
	}
	for _, change := range plan.Changes {
		if err := change.Write(root); err != nil {
			t.Fatal(err)
		}
	}
	if again := must(rewrite.Draft(t.Context(), source, scan.Options{}, unsafe)); len(again.Changes) > 0 {
		t.Errorf("a second run changes more:\n%s", again.Changes[0].Patch("again"))
	}
	return source.FS
}

func findings(project fs.FS) []analyzers.Finding {
	return must(scan.Run(context.Background(), &scan.Source{FS: project}, scan.Options{})).Findings
}

// TestFixedServers holds the fixed fixtures against those that scripts/refresh-answers
// has started on the real SDKs. extract's differential test reads their answers.
func TestFixedServers(t *testing.T) {
	for _, fixture := range must(os.ReadDir("testdata")) {
		t.Run(fixture.Name(), func(t *testing.T) {
			faulty := os.DirFS(filepath.Join("testdata", fixture.Name()))
			mended, started := mend(t, faulty, true), filepath.Join("../../extract/testdata/differential", fixture.Name())
			for _, file := range must(fs.ReadDir(mended, ".")) {
				golden.Check(t, filepath.Join(started, file.Name()), string(must(fs.ReadFile(mended, file.Name()))))
			}
			if _, err := os.Stat(filepath.Join(started, "tools.json")); err != nil {
				t.Errorf("run scripts/refresh-answers %s: %v", fixture.Name(), err)
			}
		})
	}
}

// TestEachFixStandsAlone applies one fix at a time, as an editor does.
func TestEachFixStandsAlone(t *testing.T) {
	for _, fixture := range must(os.ReadDir("testdata")) {
		faulty := os.DirFS(filepath.Join("testdata", fixture.Name()))
		var fixer fix.Fixer
		for _, finding := range findings(faulty) {
			found, ok := fixer.For(finding)
			if !ok {
				continue
			}
			same := func(other analyzers.Finding) bool { return other.Message == finding.Message }
			count := func(project fs.FS) int {
				return len(slices.DeleteFunc(findings(project), func(other analyzers.Finding) bool { return !same(other) }))
			}
			if edited := withEdits(t, faulty, found.Edits); count(edited) >= count(faulty) {
				t.Errorf("%s: %q does not clear: %s", fixture.Name(), found.Title, finding.Message)
			}
		}
	}
}

// TestHalfTypedFiles cuts each line of the fixtures short, as an editor shows it while someone types.
func TestHalfTypedFiles(t *testing.T) {
	offered := 0
	for _, name := range must(filepath.Glob("testdata/*/[sm]*.*")) {
		whole := os.DirFS(filepath.Dir(name))
		file := &model.File{Path: filepath.Base(name), Text: string(must(os.ReadFile(name)))}
		for number := range strings.Count(file.Text, "\n") {
			line, project := file.LineSpan(number+1), withEdits(t, whole, nil)
			project[file.Path].Data = []byte(file.Text[:(line.Start+line.End)/2] + file.Text[line.End:])
			fixes, _ := rewrite.Available(findings(project), true)
			edits, taken := fix.Combine(fixes)
			offered += len(taken)
			for edited, text := range fix.Apply(edits) {
				if fix.SyntaxErrors(edited) == 0 && fix.SyntaxErrors(&model.File{Path: edited.Path, Text: text}) > 0 {
					t.Errorf("%s, line %d: this does not parse:\n%s", name, number+1, text)
				}
			}
		}
	}
	if offered == 0 {
		t.Error("no fix was tried")
	}
}

func TestPagesTellOfFixes(t *testing.T) {
	var documented []string
	for _, rule := range analyzers.Rules() {
		if rule.Page.Fix != "" {
			documented = append(documented, rule.ID)
		}
	}
	slices.Sort(documented)
	if diff := cmp.Diff(slices.Sorted(maps.Keys(fix.Menders)), documented); diff != "" {
		t.Errorf("-has a fix +page says so:\n%s", diff)
	}
}
