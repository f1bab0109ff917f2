package project

import (
	"encoding/json"
	"errors"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"toolvet/extract/internal/ir"
	"toolvet/extract/model"
)

type files map[string]string

func (f files) fs() fstest.MapFS {
	fsys := fstest.MapFS{}
	for name, text := range f {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return fsys
}

func (f files) tree() *Tree { return New(f.fs(), Options{}) }

func same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func reasons(list []model.Unread) []string {
	var found []string
	for _, unread := range list {
		found = append(found, unread.Span.Path()+": "+unread.Reason)
	}
	return found
}

func TestEncodingsGiveTheSameText(t *testing.T) {
	for name, raw := range map[string]string{
		"plain":             "a='é'",
		"BOM":               "\xef\xbb\xbfa='é'",
		"UTF-16LE":          "\xff\xfea\x00=\x00'\x00\xe9\x00'\x00",
		"UTF-16BE":          "\xfe\xff\x00a\x00=\x00'\x00\xe9\x00'",
		"UTF-16 and no BOM": "a\x00=\x00'\x00\xe9\x00'\x00",
		"Latin-1":           "#!/bin/python\n# -*- coding: Latin-1 -*-\na='\xe9'",
	} {
		text := files{"a b/ü.py": raw}.tree().Load("a b/ü.py").Text
		same(t, name, text[strings.LastIndex(text, "\n")+1:], "a='é'")
	}
}

func TestUnreadableFilesAreNamed(t *testing.T) {
	tree := files{
		"binary.py": "\x7fELF\x02\x01\x00\x00\x00\x00\xff",
		"coded.py":  "# coding: gbk\n'\xc4\xe3'",
		"large.js":  strings.Repeat("a;", MaxSourceSize),
		"panic.go":  "",
	}.tree()
	for _, name := range []string{"binary.py", "coded.py", "large.js", "panic.go", "absent.py"} {
		if tree.Parse(name, func(*model.File) (*ir.File, error) { panic("oops") }) != nil {
			t.Errorf("%s was parsed", name)
		}
	}
	same(t, "skipped", reasons(tree.Skipped()), []string{
		"binary.py: it is a binary file",
		"coded.py: its encoding, gbk, is not one that toolvet reads",
		"large.js: it is larger than 2 MB",
	})
	if bugs := reasons(tree.Bugs()); len(bugs) != 1 || !strings.HasPrefix(bugs[0], "panic.go: panic: oops (project.TestUnreadable") {
		t.Errorf("bugs = %q", bugs)
	}
}

func TestLinksStayInsideTheRoot(t *testing.T) {
	fsys := files{"src/a.py": "a"}.fs()
	for name, target := range map[string]string{
		"inner.py": "src/a.py", "lib": "src", "src/up": "..", "chain.py": "lib/up/inner.py",
		"out.py": "../a.py", "absolute.py": "/src/a.py", "loop": "loop", "src/sneak.py": "up/../src/a.py",
	} {
		fsys[name] = &fstest.MapFile{Data: []byte(target), Mode: fs.ModeSymlink}
	}
	fsys["pipe.py"] = &fstest.MapFile{Mode: fs.ModeNamedPipe}
	tree := New(fsys, Options{})
	for _, name := range []string{"inner.py", "lib/a.py", "src/up/src/a.py", "chain.py"} {
		if file := tree.Load(name); file == nil || file != tree.Load("src/a.py") {
			t.Errorf("%s is not src/a.py", name)
		}
	}
	for _, name := range []string{"out.py", "absolute.py", "loop", "src/sneak.py", "pipe.py", "../a.py", "/src/a.py"} {
		if tree.Exists(name) {
			t.Errorf("%s is reachable", name)
		}
	}
	same(t, "walk", walked(tree, ".", Test), map[string]Role{"src/a.py": Source})
}

func TestCacheKeepsUnchangedFiles(t *testing.T) {
	var cache Cache
	var lowered []string
	for _, text := range []string{"old", "old", "new"} {
		New(files{"a.py": text}.fs(), Options{Cache: &cache}).Parse("a.py", func(file *model.File) (*ir.File, error) {
			lowered = append(lowered, file.Text)
			return &ir.File{Source: file}, nil
		})
	}
	same(t, "lowered", lowered, []string{"old", "new"})
}

func walked(tree *Tree, target string, upTo Role) map[string]Role {
	found := map[string]Role{}
	for file := range tree.Walk(target, upTo) {
		if LanguageOf(file.Path) != "" {
			found[file.Path] = file.Role
		}
	}
	return found
}

func TestWalk(t *testing.T) {
	want := map[string]Role{
		"src/latest.py": Source, "src/spec.ts": Source, "src/contest/testing_tools.py": Source, "src/build/run.ts": Source,
		"cmd/scratch/main.go": Source, "src/keep.gen.py": Source, "src/local.py": Source, "examples/a.py": Example,
		"dist/index.js": Built, "build/index.js": Built, "src/spec.js": Built,
		"tests/a.py": Test, "src/test_a.py": TestByName, "src/a.test.ts": TestByName, "a_test.go": Test, "examples/tests/a.py": Test,
	}
	all := files{
		".gitignore": "dist/\r\n*.gen.py\n/local.py\nscratch\n", "src/.gitignore": "!keep.gen.py\n", "package.json": "{}",
		"a.gen.py": "", "local.py": "", "scratch/a.py": "", "node_modules/a/index.js": "", "vendor/a.go": "",
		"env/pyvenv.cfg": "", "env/a.py": "", "src/a.d.ts": "",
	}
	for name := range want {
		all[name] = ""
	}
	tree := all.tree()
	same(t, "all", walked(tree, ".", Test), want)
	for target, file := range map[string]string{
		"scratch": "scratch/a.py", "node_modules/a": "node_modules/a/index.js", "examples": "examples/a.py", "tests/a.py": "tests/a.py",
	} {
		same(t, target, walked(tree, target, Source), map[string]Role{file: Source})
	}
}

func TestParseJSON(t *testing.T) {
	file := &model.File{Path: "a.json", Text: "{ // note\n\"a\": [1, -2.5e1, \"\\u00e9\", null,], /* x */ \"b\": false, \"b\": true, }"}
	value, err := ParseJSON(file)
	if err != nil {
		t.Fatal(err)
	}
	text, _ := value.MarshalJSON()
	same(t, "value", string(text), `{"a":[1,-25,"é",null],"b":true}`)
	same(t, "span", value.Get("a").Items[1].Span.Source(), "-2.5e1")

	for text, want := range map[string]string{
		"":                           "a.json:1:1: expected a value, found the end of the file",
		"{\n'a': 1}":                 `a.json:2:1: expected a key in double quotes, found '\''`,
		"[1 2]":                      "a.json:1:4: expected ',' or ']', found '2'",
		"{} {}":                      "a.json:1:4: expected the end of the file, found '{'",
		`["a`:                        "a.json:1:2: a string is not closed",
		strings.Repeat("[", 100_000): "a.json:1:502: it is nested more than 500 deep",
	} {
		if _, err := ParseJSON(&model.File{Path: "a.json", Text: text}); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func FuzzParseJSON(f *testing.F) {
	f.Add(`{"a": [1, "\n", {"b": null}], /* c */ }`)
	f.Add(`"\`)
	f.Fuzz(func(t *testing.T, text string) {
		value, err := ParseJSON(&model.File{Text: text})
		if syntax, ok := errors.AsType[*SyntaxError](err); ok {
			if json.Valid([]byte(text)) && len(text) < MaxJSONDepth {
				t.Fatalf("valid JSON was refused: %v", syntax)
			}
			return
		}
		value.Walk("", func(pointer string, part *model.JSON) {
			if part.Span.Source() == "" {
				t.Fatalf("%q has no span", pointer)
			}
		})
	})
}

func TestDirectives(t *testing.T) {
	tree := files{
		"a.py": "x = '# toolvet:ignore in-string no'\nif x:\n    # toolvet:ignore one, two -- it is fine\n    # more\n    @tool\n    def f():\n        pass\n    y = 1  # toolvet:ignore three\n",
		"b.ts": "const s = `\n// toolvet:ignore in-template no`;\n/*\u00a0toolvet:ignore\u00a0four why */\nf(\n);\ng(); // see toolvet:ignore\n",
		"c.go": "package c\n\nvar s = \"// toolvet:ignore in-string no\"\n\n//toolvet:ignore five why\nfunc f() {\n}\n",
		"d.md": "```\n<!-- toolvet:ignore in-sample no -->\n```\n- `a` <!-- toolvet:ignore six why -->\n",
	}.tree()
	for file := range tree.Walk(".", Source) {
		tree.Load(file.Path)
	}
	var got []string
	for _, directive := range tree.Directives() {
		got = append(got, strings.Join(directive.Rules, "+")+"|"+directive.Reason+"|"+directive.Covers.Source())
	}
	same(t, "directives", got, []string{
		"one+two|it is fine|    @tool\n    def f():\n        pass",
		"three||    y = 1  # toolvet:ignore three",
		"four|why|f(\n);",
		"five|why|func f() {\n}",
		"six|why|- `a` <!-- toolvet:ignore six why -->",
	})
}

func TestToolLists(t *testing.T) {
	readme := strings.ReplaceAll(`# my tools
- 'not_in_a_section'
## Tools
| Tool | Purpose |
|---|---|
| 'row_one' | uses 'other_thing' |
| **row_two** | x |
| 'row_three' | coming soon |

### 1. 'head_one'
Parameters:
  - 'nested_parameter'
#### Parameters
- 'a_parameter'
### head_two
### Searching
- 'item_one(query)': x
- 'API_KEY'
- Plain words
- 'npm run build'
## Planned tools
- 'later_on'
`, "'", "`")
	var got [][]string
	for _, list := range (files{"README.md": readme, "manifest.json": `{"tools": [{"name": "bundled"}]}`}).tree().ToolLists(".") {
		var names []string
		for _, claim := range list {
			names = append(names, strings.Trim(claim.Span.Source(), `"`))
		}
		got = append(got, names)
	}
	same(t, "lists", got, [][]string{{"row_one", "row_two"}, {"head_one", "head_two"}, {"item_one"}, {"bundled"}})
}
