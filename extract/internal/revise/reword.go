package revise

import (
	"slices"
	"strings"

	"toolvet/extract/model"
)

// leastWords tells prose, which a program passes on, from a name or a key, which it compares.
const leastWords = 3

// syntaxBytes may end a literal, escape, interpolate, or divide a docstring.
const syntaxBytes = "\"'`\\{}$%:\r\n"

// reword carries an edit to the prose of a literal into each text that was made from it.
func (s *Scan) reword(e *edit, around surroundings) (changed []*model.Tool, ok bool) {
	literal := around.literal
	if !literal.IsValid() || e.oldEnd > literal.End || strings.ContainsAny(e.old[e.start:e.oldEnd]+e.new[e.start:e.newEnd], syntaxBytes) {
		return nil, false
	}
	before, after := e.old[literal.Start:e.start], e.old[e.oldEnd:literal.End]
	if at := strings.LastIndexAny(before, syntaxBytes); at >= 0 {
		escapes := strings.ContainsAny(before[at:at+1], `\%$`)
		if before = before[at+1:]; escapes {
			if _, before, escapes = strings.Cut(before, " "); !escapes {
				return nil, false
			}
		}
	}
	if at := strings.IndexAny(after, syntaxBytes); at >= 0 {
		after = after[:at]
	}
	// Indentation is stripped on the way to the wire.
	before, after = strings.TrimLeft(before, " \t"), strings.TrimRight(after, " \t")
	old, fresh := before+e.old[e.start:e.oldEnd]+after, before+e.new[e.start:e.newEnd]+after
	if min(len(strings.Fields(old)), len(strings.Fields(fresh))) < leastWords {
		return nil, false
	}
	// Texts may share their pieces, so each string is gathered once.
	targets := map[*string]bool{}
	for tool, part := range s.indexes() {
		for _, text := range part.texts {
			if !isMadeFrom(text, literal) || !strings.Contains(text.Value, old) {
				continue
			}
			changed, targets[&text.Value] = append(changed, tool), true
			for i := range text.Pieces {
				targets[&text.Pieces[i].Text] = true
			}
		}
	}
	for target := range targets {
		if strings.Count(*target, old) > 1 {
			return nil, false
		}
	}
	for target := range targets {
		*target = strings.Replace(*target, old, fresh, 1)
	}
	return changed, len(targets) > 0
}

func isMadeFrom(text *model.Text, literal model.Span) bool {
	overlaps := func(span model.Span) bool {
		return span.File == literal.File && span.Start < literal.End && literal.Start < span.End
	}
	return overlaps(text.Span) || slices.ContainsFunc(text.Pieces, func(piece model.Piece) bool { return overlaps(piece.Span) })
}
