package syntax

import (
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"toolvet/extract/model"
)

// differs runs a grammar's direct parser and, if that accepts the text, describes
// the first place where its tree is not tree-sitter's. The description is "" if there is none.
func differs(g *Grammar, text string) (accepted bool, difference string) {
	parsed, ok := g.direct(text)
	if !ok {
		return false, ""
	}
	file := &model.File{Text: text}
	want, err := g.parseRecovering(file, text)
	if err != nil {
		return true, "tree-sitter fails: " + err.Error()
	}
	if broken := want.Errors(); len(broken) > 0 {
		return true, "tree-sitter finds an error at " + excerpt(text, int(broken[0].Start))
	}
	got := Node{tree: &tree{Tree: parsed, file: file}}
	// The end of a node is compared last, or every difference would show at the root.
	for _, withEnds := range []bool{false, true} {
		for i := range uint32(min(len(got.tree.Nodes), len(want.tree.Nodes))) {
			got.index, want.index = i, i
			if a, b := outline(got, withEnds), outline(want, withEnds); a != b {
				return true, fmt.Sprintf("got %+v, want %+v at %s", a, b, excerpt(text, int(min(a.start, b.start))))
			}
		}
	}
	return true, ""
}

// nodeOutline is what callers can see of a node, free of a parser's numbering.
type nodeOutline struct {
	kind, field       string
	flags             uint8
	start, end, after uint32
}

func outline(n Node, withEnds bool) nodeOutline {
	o := nodeOutline{kind: n.Kind(), field: n.FieldName(), flags: uint8(n.flat().Flags), start: n.flat().Start}
	if withEnds {
		o.end, o.after = n.flat().End, n.flat().After
	}
	return o
}

func excerpt(text string, at int) string {
	return fmt.Sprintf("line %d: %q", 1+strings.Count(text[:at], "\n"), text[max(at-40, 0):at]+"‸"+text[at:min(at+60, len(text))])
}

// sourcesUnder yields the path and text of each file with one of the extensions, those within txtar archives included.
func sourcesUnder(tb testing.TB, root string, extensions ...string) iter.Seq2[string, string] {
	wanted := func(path string) bool { return slices.Contains(extensions, filepath.Ext(path)) }
	return func(yield func(path, text string) bool) {
		err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			isArchive := filepath.Ext(path) == ".txtar"
			if err != nil || !entry.Type().IsRegular() || !isArchive && !wanted(path) {
				return err
			}
			data, err := os.ReadFile(path)
			if err != nil {
				return err
			}
			files := []txtar.File{{Data: data}}
			if isArchive {
				files = txtar.Parse(data).Files
			}
			for _, file := range files {
				if name := filepath.Join(path, file.Name); wanted(name) && !yield(name, string(file.Data)) {
					return fs.SkipAll
				}
			}
			return nil
		})
		if err != nil {
			tb.Fatal(err)
		}
	}
}

// testdataSources is sourcesUnder for the repository's testdata folders.
// TOOLVET_SOURCES names another folder to read, such as a corpus.
func testdataSources(tb testing.TB, extensions ...string) iter.Seq2[string, string] {
	if root := os.Getenv("TOOLVET_SOURCES"); root != "" {
		return sourcesUnder(tb, root, extensions...)
	}
	return func(yield func(path, text string) bool) {
		for path, text := range sourcesUnder(tb, "../..", extensions...) {
			if strings.Contains(path, "testdata") && !strings.Contains(path, "node_modules") && !yield(path, text) {
				return
			}
		}
	}
}

// compareSources checks that both parsers agree on each source, and gives the share of the bytes that the direct one accepts.
func compareSources(t *testing.T, g *Grammar, sources iter.Seq2[string, string]) float64 {
	t.Helper()
	var all, read int
	for path, text := range sources {
		accepted, difference := differs(g, text)
		if difference != "" {
			t.Errorf("%s: %s", path, difference)
		}
		all += len(text)
		if accepted {
			read += len(text)
		} else {
			t.Logf("declined %s (%d bytes)", path, len(text))
		}
	}
	t.Logf("accepted %d of %d bytes", read, all)
	return float64(read) / float64(max(all, 1))
}

// benchmarkParsers times both parsers on those of the sources that the direct one accepts.
func benchmarkParsers(b *testing.B, g *Grammar, sources iter.Seq2[string, string]) {
	var files []*model.File
	var size int64
	for _, text := range sources {
		if _, ok := g.direct(text); ok {
			files = append(files, &model.File{Text: text})
			size += int64(len(text))
		}
	}
	run := func(name string, parse func(*model.File, string) (Node, error)) {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(size)
			b.ReportAllocs()
			for b.Loop() {
				for _, file := range files {
					if _, err := parse(file, file.Text); err != nil {
						b.Fatal(err)
					}
				}
			}
		})
	}
	run("direct", g.ParseAs)
	run("tree-sitter", g.parseRecovering)
}
