// Package revise carries a scan's result over a small edit without running the
// program's start-up again. It knows three kinds of edit: to comments and blank
// lines, to a block that only handlers run, and to the words of a string.
//
// It does not see a text that the program computes with, such as one that is cut
// to a length, nor what searches of the source found. A full scan has the last word.
package revise

import (
	"iter"
	"slices"
	"strings"

	"toolvet/extract/internal/driver"
	"toolvet/extract/internal/project"
	"toolvet/extract/model"
)

// maxEdits bounds the history of one scan, which costs time and memory with each edit.
const maxEdits = 400

// Scan is a finished scan that edits can be applied to.
type Scan struct {
	project *model.Project
	tree    *project.Tree
	paused  *driver.Paused
	lower   func(name string) project.Lower

	// Each tool's definition and handler are indexed apart, and all else under a nil tool.
	definitions, handlers map[*model.Tool]*index
	files                 map[string]*history
	edits                 int
}

// New takes charge of a scan's result, which Apply then changes in place.
func New(found *model.Project, tree *project.Tree, paused *driver.Paused, lower func(name string) project.Lower) *Scan {
	s := &Scan{project: found, tree: tree, paused: paused, lower: lower, handlers: map[*model.Tool]*index{}, files: map[string]*history{}}
	s.definitions = map[*model.Tool]*index{nil: indexOf(found)}
	for _, server := range found.Servers {
		for _, tool := range slices.Concat(server.Tools, server.Unregistered) {
			s.definitions[tool], s.handlers[tool] = indexOf(tool), indexOf(&tool.Handler)
		}
	}
	return s
}

// Apply gives a file a new text. It lists the tools that changed, and says how
// spans moved. For an edit that needs a full scan, move is nil and nothing changes.
func (s *Scan) Apply(name, text string) (changed []*model.Tool, move func(model.Span) model.Span) {
	file := s.history(name)
	if file == nil || s.edits >= maxEdits || len(text) > project.MaxSourceSize {
		return nil, nil
	}
	e := newEdit(file, text)
	if strings.Contains(e.oldLines(), "toolvet:") || strings.Contains(e.newLines(), "toolvet:") {
		return nil, nil
	}
	around := file.surroundings(e)
	if !e.isTrivial(around) && !s.graft(e, around) {
		var ok bool
		if changed, ok = s.reword(e, around); !ok {
			return nil, nil
		}
	}
	s.edits++
	before := file.current
	file.record(e)
	after := file.current
	if e.fragment != nil {
		head, tail := extent(e.fragment.body, file.now)
		file.gather(around.holders, after.Span(int(head), int(tail)))
	}
	move = func(span model.Span) model.Span {
		if span.File != before {
			return span
		}
		return e.move(span, after)
	}
	for _, part := range s.indexes() {
		part.move(move)
	}
	for _, tool := range s.paused.Again(e.replaced) {
		changed, s.handlers[tool] = append(changed, tool), indexOf(&tool.Handler)
		s.handlers[tool].move(s.now)
	}
	return changed, move
}

// now gives a span of the IR or of the heap in the current text of its file.
func (s *Scan) now(span model.Span) model.Span {
	if edited := s.files[span.Path()]; edited != nil {
		return edited.now(span)
	}
	return span
}

// indexes yields each with its tool, which is nil for the rest of the project.
func (s *Scan) indexes() iter.Seq2[*model.Tool, *index] {
	return func(yield func(*model.Tool, *index) bool) {
		for _, indexes := range []map[*model.Tool]*index{s.definitions, s.handlers} {
			for tool, part := range indexes {
				if !yield(tool, part) {
					return
				}
			}
		}
	}
}

// history is nil for a file that the scan did not translate.
func (s *Scan) history(name string) *history {
	if s.files[name] == nil {
		if parsed := s.tree.Parsed(name); parsed != nil {
			s.files[name] = newHistory(parsed)
		}
	}
	return s.files[name]
}
