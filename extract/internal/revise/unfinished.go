package revise

import (
	"slices"

	"toolvet/extract/internal/ir"
	"toolvet/extract/model"
)

// maxTrial is the size up to which the code around an edit is parsed to see whether it is whole.
const maxTrial = 32 << 10

// trial is some lines of the old text that hold an edit, and a way to tell whether such lines parse.
type trial struct {
	start, end int
	parses     func(lines string) bool
}

// breaksSyntax reports an edit after which the code around it no longer parses. A parser
// is slow on a broken text, so it gets only the statement and the largest small block.
func (s *Scan) breaksSyntax(e *edit, around surroundings) bool {
	inFunction := func(lines string) bool { return s.translate(e, lines, 0) != nil }
	anywhere := func(lines string) bool {
		// Indented lines go on with the class or the function above.
		return e.language() == model.Python && inFunction(lines) || s.parsesAlone(e, lines)
	}
	wasWhole := func(t trial) bool { return t.parses(e.old[t.start:t.end]) }
	isWhole := func(t trial) bool { return t.parses(e.new[t.start : t.end+len(e.new)-len(e.old)]) }
	statement := around.statement.Or(e.changed())
	outer := e.trialOf(statement.Start, statement.End, anywhere)
	if slices.ContainsFunc(outer, isWhole) {
		return false
	}
	// A block's lines may hold more than the block, such as a case's label, and then one within it is tried.
	for _, holder := range around.holders {
		for _, body := range ir.Blocks(holder) {
			if len(*body) == 0 {
				continue
			}
			head, tail := extent(*body, e.file.now)
			if block := e.trialOf(head, tail, inFunction); slices.ContainsFunc(block, isWhole) {
				return false
			} else if slices.ContainsFunc(block, wasWhole) {
				return true
			}
		}
	}
	return slices.ContainsFunc(outer, wasWhole)
}

// trialOf gives none for code that is large, or does not hold the edit.
func (e *edit) trialOf(head, tail int32, parses func(string) bool) []trial {
	start, end := e.widen(lineStart(e.old, int(head)), lineEnd(e.old, int(max(head, tail-1))))
	if end-start > maxTrial || !e.liesWithin(start, end) {
		return nil
	}
	return []trial{{start, end, parses}}
}

func (s *Scan) parsesAlone(e *edit, lines string) bool {
	if e.language() == model.Go {
		lines = "package f\n" + lines
	}
	parsed, err := s.Lower(e.before.Path)(&model.File{Path: e.before.Path, Text: lines})
	return err == nil && len(parsed.Errors) == 0
}

// addsErrors reports a new text that has been parsed whole, and has more syntax errors than the old.
func (e *edit) addsErrors() bool {
	return e.parsed != nil && len(e.parsed.Errors) > len(e.file.parsed.Errors)
}
