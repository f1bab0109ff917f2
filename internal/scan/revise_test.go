package scan

import (
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"toolvet/extract"
)

// session is a revisable result with the files that it stands for.
type session struct {
	*testing.T
	files  fstest.MapFS
	cache  extract.Cache
	result *Result
}

func newSession(t *testing.T, folder string) *session {
	s := &session{T: t, files: fstest.MapFS{}}
	fsys := os.DirFS(folder)
	err := fs.WalkDir(fsys, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			s.files[name] = &fstest.MapFile{}
			s.files[name].Data, err = fs.ReadFile(fsys, name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	s.result = s.scan(Options{Revisable: true, Cache: &s.cache})
	return s
}

func (s *session) scan(options Options) *Result {
	result, err := Run(s.Context(), &Source{FS: s.files}, options)
	if err != nil {
		s.Fatal(err)
	}
	return result
}

// revise reports whether the edit was taken, and if so holds the whole report against a cold scan's.
func (s *session) revise(name, text string) bool {
	s.Helper()
	if taken, _ := s.result.Revise(name, text); !taken {
		return false
	}
	s.files[name] = &fstest.MapFile{Data: []byte(text)}
	s.result.Grade()
	s.sameAsCold(s.result, text)
	return true
}

func (s *session) sameAsCold(result *Result, text string) {
	s.Helper()
	if got, want := result.Report(), s.scan(Options{}).Report(); !reflect.DeepEqual(got, want) {
		s.Fatalf("with\n%s\n-cold +revised:\n%s", text, cmp.Diff(want, got))
	}
}

// At the lines of each example server it tries a comment, a print, a word more
// and the line's removal, and undoes each. Edits pile up in one result.
func TestARevisedResultIsAColdScans(t *testing.T) {
	prints := map[string]string{".py": "print(1)", ".ts": "console.log(1);", ".go": "fmt.Println(1)"}
	for _, folder := range []string{"python/poor", "python/exemplary", "typescript/poor", "typescript/exemplary", "go/poor", "go/exemplary"} {
		t.Run(folder, func(t *testing.T) {
			t.Parallel()
			// The exemplary servers are long, so each of their lines gets only some of the edits.
			random, odds := rand.New(rand.NewPCG(1, 2)), 1
			if path.Base(folder) == "exemplary" {
				odds = 4
			}
			s, taken := newSession(t, "../../testdata/"+folder), map[string]int{}
			names, _ := fs.Glob(s.files, "*.[pg][yo]")
			nested, _ := fs.Glob(s.files, "src/*.ts")
			for _, name := range append(names, nested...) {
				text, offset, comment := string(s.files[name].Data), 0, "// a remark\n"
				if path.Ext(name) == ".py" {
					comment = "# a remark\n"
				}
				for line := range strings.Lines(text) {
					indent := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
					edits := map[string]string{
						"comment": indent + comment + line, "print": indent + prints[path.Ext(name)] + "\n" + line,
						"print below": line + indent + prints[path.Ext(name)] + "\n", "word": strings.Replace(line, " the ", " the one ", 1), "removal": "",
					}
					for _, kind := range slices.Sorted(maps.Keys(edits)) {
						instead := edits[kind]
						if instead == line || random.IntN(odds) > 0 || !s.revise(name, text[:offset]+instead+text[offset+len(line):]) {
							continue
						}
						if taken[kind]++; !s.revise(name, text) {
							s.files[name] = &fstest.MapFile{Data: []byte(text)}
							s.result = s.scan(Options{Revisable: true, Cache: &s.cache})
							s.sameAsCold(s.result, text)
						}
					}
					offset += len(line)
				}
			}
			if taken["comment"] < 5 || taken["print"]+taken["print below"] < 3 || taken["removal"] == 0 {
				t.Errorf("too few edits were taken: %v", taken)
			}
		})
	}
}

func TestWhichEditsAreQuick(t *testing.T) {
	const source = `from mcp.server.fastmcp import FastMCP

mcp = FastMCP("notes")
GUIDE = """Find the notes that hold a word.

# Limits
It gives at most ten.
"""
count = 0


def shared(word):
    return word.lower()


@mcp.tool(description=GUIDE)
def find(word: str) -> str:
    global count
    if word:
        count = count + 1
    return shared(word)


@mcp.tool()
def add(text: str) -> str:
    """Add a note to the book.

    Args:
        text: The words of the note.
    """
    if not text:
        raise ValueError("text is empty")
    return shared(text)


def main():
    mcp.run()


main()
`
	for _, edit := range []struct {
		why, old, new string
		quick         bool
	}{
		{"a constant's words", "hold a word", "hold a given word", true},
		{"a docstring's words", "Add a note", "Delete a note", true},
		{"an argument's words", "The words of", "The first words of", true},
		{"a helper of two tools", "    return word.lower()", "    print(word)\n    return word.lower()", true},
		{"an error's text", "text is empty", "Error", true},
		{"the end of a function", "    return shared(text)\n", "    text = shared(text)\n\n    print(text)\n", true},
		{"a line below a block, and outside it", "empty\")\n", "empty\")\n    print(text)\n", true},
		{"a comment at start-up", "    mcp.run()", "    # Serve.\n    mcp.run()", true},
		{"a block that needs its function's global", "count + 1", "count + 2", false},
		{"a line of text that looks like a comment", "# Limits\n", "# Limits\n# None\n", false},
		{"a line below a function, and outside it", "    return shared(text)\n", "    return shared(text)\nprint(1)\n", false},
		{"start-up code", "    mcp.run()", "    print(1)\n    mcp.run()", false},
		{"a parameter", "text: str", "text: int", false},
		{"a name", `"notes"`, `"memos"`, false},
		{"a new docstring", "    global count", `    """Find."""` + "\n    global count", false},
		{"a registration", "    return word.lower()", "    mcp.add_tool(shared)", false},
		{"a suppression", "    if not text:", "    # toolvet:ignore generic-error fine\n    if not text:", false},
		{"a syntax error", "return shared(text)", "return shared(text", false},
	} {
		t.Run(edit.why, func(t *testing.T) {
			s := &session{T: t, files: fstest.MapFS{"server.py": {Data: []byte(source)}}}
			s.result = s.scan(Options{Revisable: true, Cache: &s.cache})
			if quick := s.revise("server.py", strings.Replace(source, edit.old, edit.new, 1)); quick != edit.quick {
				t.Errorf("quick is %v", quick)
			}
			// What was grafted into the old text's IR must not reach a later scan of that text.
			s.files["server.py"].Data = []byte(source)
			s.sameAsCold(s.scan(Options{Cache: &s.cache}), source)
		})
	}
}

func TestAToolDefinedTwiceIsRevisedTwice(t *testing.T) {
	const source = `import os
from mcp.server.fastmcp import FastMCP

mcp = FastMCP("notes")


def find(word: str) -> str:
    return word


def register(text):
    mcp.add_tool(find, description=text)


if os.environ.get("BRIEF"):
    register("Find a note.")
else:
    register("Find the notes that hold a word.")
mcp.run()
`
	s := &session{T: t, files: fstest.MapFS{"server.py": {Data: []byte(source)}}}
	s.result = s.scan(Options{Revisable: true})
	if !s.revise("server.py", strings.Replace(source, "    return", "    print(word)\n    return", 1)) {
		t.Fatal("the edit was not taken")
	}
	if tools := s.result.Project.Servers[0].Tools; len(tools) != 2 || len(tools[1].Handler.Effects) != 1 {
		t.Errorf("%+v", tools)
	}
}

func TestACachedFileIsNotReadAgain(t *testing.T) {
	s := newSession(t, "../../testdata/typescript/exemplary")
	s.files["src/index.ts"].Data = append(s.files["src/index.ts"].Data, "\nconst more = 1;\n"...)
	before, after := s.result.Project.Servers[0], s.scan(Options{Cache: &s.cache}).Project.Servers[0]
	if before.Span.Path() != "src/server.ts" || before.Span.File != after.Span.File {
		t.Errorf("the unchanged %s is a new file", after.Span.Path())
	}
	if before.Transports[0].Span.Path() != "src/index.ts" || before.Transports[0].Span.File == after.Transports[0].Span.File {
		t.Errorf("the changed %s is the old file", after.Transports[0].Span.Path())
	}
}

// Whatever is typed, a revised result holds no span outside its file, and no rule fails on it.
func FuzzRevise(f *testing.F) {
	for seed, typed := range []string{"", "x", " é", "\n", "\r\n", "\"", "}", "    pass\n", "# ", "// "} {
		f.Add(uint64(seed), typed)
	}
	f.Fuzz(func(t *testing.T, seed uint64, typed string) {
		server := [][2]string{{"python", "server.py"}, {"typescript", "src/index.ts"}, {"go", "main.go"}}[seed%3]
		s, name, random := newSession(t, "../../testdata/"+server[0]+"/poor"), server[1], rand.New(rand.NewPCG(seed, 0))
		text := string(s.files[name].Data)
		for range 200 {
			start := random.IntN(len(text) + 1)
			next := text[:start] + typed + text[min(len(text), start+random.IntN(3)):]
			if taken, _ := s.result.Revise(name, next); !taken {
				continue
			}
			text = next
			s.result.Grade()
			if bugs := s.result.Report().Bugs; len(bugs) > 0 {
				t.Fatalf("with\n%s\n%s", text, bugs[0].Reason)
			}
			for _, finding := range s.result.Findings {
				if at := finding.Span; at.Path() == name && (at.File.Text != text || at.Start < 0 || at.Start > at.End || int(at.End) > len(text)) {
					t.Fatalf("with\n%s\n%s lies at %d to %d of a text of %d bytes", text, finding.Rule, at.Start, at.End, len(at.File.Text))
				}
			}
		}
	})
}
