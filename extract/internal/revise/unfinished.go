package revise

import (
	"strings"

	"toolvet/extract/internal/ir"
	"toolvet/extract/model"
)

// maxTrial is the size up to which the code around an edit is parsed to see whether it is whole.
const maxTrial = 32 << 10

// breaksSyntax reports an edit after which the code around it no longer parses. A parser is slow
// on a broken text, so it gets a part of the file: the largest that is small, or else the smallest.
func (s *Scan) breaksSyntax(e *edit, around surroundings) bool {
	var start, end int
	var parses func(lines string) bool
	consider := func(head, tail int32, test func(string) bool) {
		from, to := e.widen(lineStart(e.old, int(head)), lineEnd(e.old, int(max(head, tail-1))))
		if !e.liesWithin(from, to) {
			return
		}
		if size, best := to-from, end-start; parses == nil || size <= maxTrial && (size > best || best > maxTrial) || size > maxTrial && size < best {
			start, end, parses = from, to, test
		}
	}
	inFunction := func(lines string) bool { return s.translate(e, lines, 0) != nil }
	atTopLevel := func(lines string) bool {
		if e.language() == model.Go {
			lines = "package f\n" + lines
		}
		parsed, err := s.Lower(e.before.Path)(&model.File{Path: e.before.Path, Text: lines})
		return err == nil && len(parsed.Errors) == 0
	}
	switch at := around.statement; {
	case !at.IsValid():
		consider(e.start, e.oldEnd, atTopLevel)
	case e.language() == model.Python && indentation(e.old, at.Start) > 0:
		consider(at.Start, at.End, inFunction)
	default:
		consider(at.Start, at.End, atTopLevel)
	}
	for _, holder := range around.holders {
		for _, block := range ir.Blocks(holder) {
			if len(*block) > 0 {
				head, tail := extent(*block, e.file.now)
				consider(head, tail, inFunction)
			}
		}
	}
	return parses != nil && !parses(e.new[start:end+len(e.new)-len(e.old)]) && parses(e.old[start:end])
}

// liesWithin reports that the edit changes nothing outside a stretch of the old text.
func (e *edit) liesWithin(start, end int) bool {
	return end-start+len(e.new)-len(e.old) >= 0 && strings.HasPrefix(e.new, e.old[:start]) && strings.HasSuffix(e.new, e.old[end:])
}

// addsErrors reports a new text that has been parsed whole, and has more syntax errors than the old.
func (e *edit) addsErrors() bool {
	return e.parsed != nil && len(e.parsed.Errors) > len(e.file.parsed.Errors)
}
