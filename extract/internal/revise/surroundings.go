package revise

import (
	"strings"

	"toolvet/extract/internal/ir"
	"toolvet/extract/model"
)

// surroundings is what the IR holds at the place of an edit.
type surroundings struct {
	// holders lists the nodes with blocks that lie at or beside the edit, outermost first.
	holders []ir.Node
	// literal is the string or the documentation that holds the edit's start, if one does.
	literal    model.Span
	inTemplate bool
}

// isQuoted tells a literal from a string that a front end made up, such as the name of an export.
func isQuoted(literal *ir.String) bool {
	source := strings.TrimLeft(literal.Span.Source(), "bBfFrRuU")
	return source != "" && strings.ContainsAny(source[:1], "\"'`")
}

func (h *history) surroundings(e *edit) (found surroundings) {
	start, end := e.widen(e.linesStart, len(e.old)-e.linesAfter)
	// What is typed below a block may belong to it, though the block ends on the line above.
	start = lineStart(e.old, max(start-1, 0))
	holds := func(span model.Span) bool { return span.Start < e.start && e.start < span.End }
	note := func(literals ...*ir.String) {
		for _, literal := range literals {
			if literal != nil && holds(h.now(literal.Span)) {
				found.literal = h.now(literal.Span)
			}
		}
	}
	note(h.parsed.Doc)
	var visit func(node ir.Node) bool
	visit = func(node ir.Node) bool {
		span := h.now(node.Where())
		isNear := int(span.End) >= start && int(span.Start) <= end
		switch node := node.(type) {
		case *ir.String:
			if isQuoted(node) {
				note(node)
			}
		case *ir.Template:
			found.inTemplate = found.inTemplate || holds(span)
			for _, part := range node.Parts {
				run, _ := part.(*ir.String)
				note(run)
			}
		case *ir.Class:
			note(node.Doc)
			for _, field := range node.Fields {
				note(field.Doc, field.Tag)
			}
		case *ir.Func:
			note(node.Doc)
			// A function's span leaves out its decorators, and entering it costs a translation.
			if !isNear {
				for _, decorator := range node.Decorators {
					ir.Walk(decorator, visit)
				}
				return false
			}
		case *ir.Do, *ir.Assign, *ir.Declare:
			return true // Each may have the span of a name alone.
		}
		if isNear && ir.Blocks(node) != nil {
			found.holders = append(found.holders, node)
		}
		_, isClass := node.(*ir.Class)
		return isNear || isClass
	}
	ir.WalkAll(h.parsed.Body, visit)
	return found
}
