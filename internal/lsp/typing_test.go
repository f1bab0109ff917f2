package lsp

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"toolvet/extract/model"
	"toolvet/internal/scan"
)

// typist makes edits to a project's tools, at places that a first scan shows.
type typist struct {
	*editor
	random *rand.Rand
	count  int
	// Each site is kept up with the edits before it in its file.
	descriptions, statements, registrations, names []*site
	// undo takes back the last statement or comment, so that files do not only grow.
	undo func() string
}

type site struct {
	name   string
	offset int
}

var statementLine = regexp.MustCompile(`^[ \t]+(return\b|raise |throw |const |[\w, ]+ :?= )`)

// placesIn lists where a handler reads an argument, returns or fails, in shared helpers too.
func placesIn(handler model.Handler) (places []model.Span) {
	for _, read := range handler.Reads {
		places = append(places, read.Span)
	}
	for _, result := range handler.Results {
		places = append(places, result.Span)
	}
	for _, failure := range handler.Failures {
		places = append(append(places, failure.Span), failure.Trail...)
	}
	return slices.DeleteFunc(places, func(span model.Span) bool { return !span.IsValid() })
}

func newTypist(e *editor, result *scan.Result) *typist {
	t := &typist{editor: e, random: rand.New(rand.NewPCG(1, 2))}
	seen := map[site]bool{}
	add := func(list *[]*site, span model.Span, offset int) {
		if at := (site{span.Path(), offset}); !seen[at] {
			seen[at], *list = true, append(*list, &at)
		}
	}
	for _, server := range result.Project.Servers {
		for _, tool := range server.Tools {
			if words := strings.Fields(tool.Description.Value); len(words) > 2 {
				span := tool.Description.SpanAt(0)
				if at := strings.Index(span.Source(), words[0]+" "+words[1]); at >= 0 {
					add(&t.descriptions, span, int(span.Start)+at+len(words[0]))
				}
			}
			if span := tool.Name.Span; span.IsValid() && strings.Contains(span.Source(), tool.Name.Value) {
				add(&t.names, span, int(span.Start)+strings.Index(span.Source(), tool.Name.Value)+1)
			}
			if span := tool.Name.Span; span.IsValid() {
				add(&t.registrations, span, int(span.File.LineSpan(span.Line()).Start))
			}
			for _, span := range placesIn(tool.Handler) {
				if line := span.File.LineSpan(span.Line()); statementLine.MatchString(line.Source()) {
					add(&t.statements, span, int(line.Start))
				}
			}
		}
	}
	return t
}

// editKinds holds ways to edit. Each gives the name of the file that it changed.
var editKinds = map[string]func(*typist) string{
	"description": func(t *typist) string {
		return t.insert(t.pick(t.descriptions), []string{" also", " TODO", " deletes", " e"}[t.count%4], false)
	},
	// A print brings a finding, and taking it back clears that.
	"handler": func(t *typist) string {
		return t.insertLine(t.statements, map[string]string{".py": "print(%d)", ".go": "fmt.Println(%d)", ".ts": "console.log(%d);"})
	},
	"comment": func(t *typist) string {
		return t.insertLine(t.registrations, map[string]string{".py": "# note %d", ".go": "// note %d", ".ts": "// note %d"})
	},
	// A new name changes what start-up builds, and so takes a full scan.
	"name": func(t *typist) string { return t.insert(t.pick(t.names), "x", true) },
}

func (t *typist) do(kind string) (name string) {
	if undo := t.undo; undo != nil {
		t.undo = nil
		return undo()
	}
	t.count++
	return editKinds[kind](t)
}

func (t *typist) pick(sites []*site) site {
	if len(sites) == 0 {
		t.t.Fatal("the project has no place for this kind of edit")
	}
	return *sites[t.random.IntN(len(sites))]
}

func (t *typist) insertLine(sites []*site, formats map[string]string) string {
	at := t.pick(sites)
	line := t.text(at.name)[at.offset:]
	format, known := formats[at.name[strings.LastIndexByte(at.name, '.'):]]
	if !known {
		format = formats[".ts"]
	}
	return t.insert(at, line[:len(line)-len(strings.TrimLeft(line, " \t"))]+fmt.Sprintf(format, t.count)+"\n", true)
}

func (t *typist) insert(at site, text string, undone bool) string {
	t.splice(at, 0, text)
	if undone {
		t.undo = func() string { t.splice(at, len(text), ""); return at.name }
	}
	return at.name
}

func (t *typist) splice(at site, length int, text string) {
	index := newLines(t.text(at.name), t.units)
	t.edit(at.name, textEdit{textRange{index.position(at.offset), index.position(at.offset + length)}, text})
	for _, sites := range [][]*site{t.descriptions, t.statements, t.registrations, t.names} {
		for _, other := range sites {
			if other.name == at.name && other.offset >= at.offset+length {
				other.offset += len(text) - length
			}
		}
	}
}

// await waits for the diagnostics of a file's latest version.
func (e *editor) await(name string) {
	for versionOf(e.shown[e.uri(name)]) != e.versions[name] {
		e.next()
	}
}

func scanFolder(t testing.TB, folder string) (root string, result *scan.Result) {
	source, err := scan.OpenPath(folder)
	if err != nil {
		t.Fatal(err)
	}
	defer source.Close()
	if result, err = scan.Run(t.Context(), source, scan.Options{}); err != nil {
		t.Fatal(err)
	}
	return source.Root, result
}

// differences lists the diagnostics that only this session has, or only a new one over the same buffers.
func (e *editor) differences() (found []string) {
	cold := connect(e.t, e.root, Options{Confirm: time.Hour}).initialize(modernClient)
	defer cold.input.Close()
	// The folder comes after the buffers, so that its first scan reads them all.
	var last string
	for name, text := range e.texts {
		cold.openWith(name, text)
		last = name
	}
	cold.notify("workspace/didChangeWorkspaceFolders", object{"event": object{"added": e.folders(e.target)}})
	cold.lenses(last)
	e.lenses(last)
	counts := map[string]int{}
	for step, each := range map[int]*editor{1: e, -1: cold} {
		for uri, file := range each.shown {
			for _, d := range file.Diagnostics {
				counts[fmt.Sprintf("%s %+v", uri, d)] += step
			}
		}
	}
	for text, count := range counts {
		if count != 0 {
			found = append(found, fmt.Sprintf("%+d %s", count, text))
		}
	}
	return found
}
