package extract_test

import (
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"toolvet/internal/report"
	"toolvet/internal/scan"
)

// files is a project: each file's content by its path.
type files map[string]string

func (f files) fs() fstest.MapFS {
	fsys := fstest.MapFS{}
	for name, text := range f {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return fsys
}

// check runs the whole of `toolvet check`, and fails the test on a bug of toolvet's.
func check(t testing.TB, fsys fs.FS, target string) *report.Report {
	t.Helper()
	result, err := scan.Report(t.Context(), &scan.Source{FS: fsys, Target: target}, scan.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, bug := range result.Bugs {
		t.Fatalf("%s:%d: %s", bug.File, bug.Line, bug.Reason)
	}
	return result
}

func encoded(t testing.TB, result *report.Report) string {
	t.Helper()
	var out strings.Builder
	if err := report.Encode(&out, result); err != nil {
		t.Fatal(err)
	}
	return out.String()
}
