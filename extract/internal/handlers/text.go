package handlers

import (
	"slices"

	"toolvet/extract/internal/catalog"
	"toolvet/extract/internal/eval"
	"toolvet/extract/model"
)

// eachText visits each wording of a message: one for each option of its first undecided hole.
func (t *trace) eachText(message eval.Value, p path, visit func(eval.Value, path)) {
	t.eachLeaf(message, p, func(message eval.Value, inner path) {
		inner = inner.at(p)
		text, ok := message.(*eval.String)
		if !ok {
			visit(message, inner)
			return
		}
		position := slices.IndexFunc(text.Pieces, func(piece eval.Piece) bool {
			_, isChoice := piece.Hole.(*eval.Choice)
			return isChoice
		})
		if position < 0 || len(t.summary.Failures) >= maxOutcomes {
			visit(message, inner)
			return
		}
		t.eachLeaf(text.Pieces[position].Hole, inner, func(filling eval.Value, inner path) {
			inner = inner.at(p)
			before := t.m.Join(text.Span, slices.Clone(text.Pieces[:position]))
			after := t.m.Join(text.Span, slices.Clone(text.Pieces[position+1:]))
			t.eachText(t.m.Concat(text.Span, before, t.messageOf(filling), after), inner, visit)
		})
	})
}

// text converts a value to what the agent would read, saying what fills each hole.
func (t *trace) text(v eval.Value, p path) model.Text {
	if eval.IsNull(v) {
		return model.Text{}
	}
	s, ok := v.(*eval.String)
	if !ok {
		s = &eval.String{Span: eval.SpanOf(v), Pieces: []eval.Piece{{Hole: v, Span: eval.SpanOf(v)}}}
	}
	text := model.Text{Value: s.Text, Span: s.Span.Or(p.span)}
	text.Pieces = slices.Grow(text.Pieces, len(s.Pieces))
	for _, piece := range s.Pieces {
		converted := model.Piece{Text: piece.Text, Span: piece.Span}
		if piece.Hole != nil {
			converted.Hole, converted.Text = t.describeHole(piece.Hole, p)
			if text.Unread == nil {
				text.Unread = t.m.UnreadOf(piece.Hole, piece.Span)
			}
		}
		text.Pieces = append(text.Pieces, converted)
	}
	return text
}

func (t *trace) describeHole(hole eval.Value, p path) (model.Hole, string) {
	if t.isException(hole, p) && !isOwnMember(hole) {
		return model.ExceptionHole, "error"
	}
	if flows := t.flowsInto(hole, ""); len(flows) > 0 {
		return model.ArgumentHole, flows[0].Argument
	}
	return model.OtherHole, "…"
}

// isException reports a caught exception, a Go error that the path has tested, or the text of either.
func (t *trace) isException(v eval.Value, p path) bool {
	if eval.MarksOf(v)&(eval.Exception|catalog.Validation) != 0 {
		return true
	}
	if t.server.Language != model.Go {
		return false
	}
	const deepest = 4
	unknown, ok := v.(*eval.Unknown)
	for i := 0; ok && i < deepest; i++ {
		if unknown.Member == "Error" || t.failsOn(p.guard, unknown) {
			return true
		}
		if unknown.From == nil && len(unknown.Inputs) == 1 {
			unknown, ok = unknown.Inputs[0].(*eval.Unknown)
		} else {
			unknown, ok = unknown.From.(*eval.Unknown)
		}
	}
	return false
}

// failsOn reports a path on which a Go error has been found not to be nil.
func (t *trace) failsOn(guard *eval.Guard, err *eval.Unknown) bool {
	return guard.Innermost(func(arm *eval.Arm) bool {
		return slices.ContainsFunc(arm.Implied(), func(truth eval.Truth) bool {
			_, isNil := truth.Cond.Equals.(eval.Null)
			return truth.Cond.Subject == err && isNil && !truth.Value && t.testsForError(truth.Cond.Span)
		})
	}) != nil
}

// isOwnMember reports a member that the project gave its exception, such as a hint, whose text is not known.
func isOwnMember(v eval.Value) bool {
	member, ok := v.(*eval.Unknown)
	for ok && member.Member == "" && member.Call != nil && len(member.Call.Args) > 0 {
		member, ok = member.Call.Args[0].(*eval.Unknown)
	}
	if !ok || member.Member == "" {
		return false
	}
	exception, ok := member.From.(*eval.Unknown)
	return ok && exception.From == nil && exception.Marks == eval.Exception && !slices.Contains([]string{
		"message", "stack", "name", "args", "msg", "strerror", "errno", "code", "cause", "reason", "stderr", "stdout", "status", "status_code", "response", "issues", "errors",
	}, member.Member)
}
