package handlers

import (
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strings"

	"toolvet/extract/internal/eval"
	"toolvet/extract/model"
)

// decidingArm is the innermost arm that was entered, rather than reached by passing an earlier exit.
func decidingArm(guard *eval.Guard) *eval.Arm {
	arms := guard.Arms()
	for _, arm := range slices.Backward(arms) {
		if kind := arm.Cond.Kind; kind == eval.Tested || (kind == eval.InCatch && arm.Value) {
			return arm
		}
	}
	return nil
}

// handlingArm is the innermost except, catch or `if err != nil` that a path lies within, or nil.
func (t *trace) handlingArm(guard *eval.Guard) *eval.Arm {
	for _, arm := range slices.Backward(guard.Arms()) {
		if arm.Cond.Kind == eval.InCatch && arm.Value {
			return arm
		}
		if t.server.Language == model.Go && !arm.Negated && !arm.Rest && t.testsForError(arm.Span) {
			return arm
		}
	}
	return nil
}

// testsForError reports a Go condition of the form `err != nil`. With no types to
// ask, the name is what tells an error from a pointer, as it does for a reader.
func (w *Watcher) testsForError(at model.Span) bool {
	source := at.Source()
	if !strings.HasSuffix(source, "nil") {
		return false
	}
	if answer, ok := w.errorTests[source]; ok {
		return answer
	}
	answer := false
	if parsed, err := parser.ParseExpr(source); err == nil {
		if test, ok := parsed.(*ast.BinaryExpr); ok && test.Op == token.NEQ {
			name, _ := test.X.(*ast.Ident)
			answer = name != nil && (name.Name == "e" || strings.Contains(strings.ToLower(name.Name), "err"))
		}
	}
	w.errorTests[source] = answer
	return answer
}
