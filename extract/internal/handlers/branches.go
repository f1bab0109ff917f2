package handlers

import (
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strings"

	"toolvet/extract/internal/eval"
	"toolvet/extract/model"
	"toolvet/internal/pattern"
	"toolvet/internal/prose"
)

// decidingArm is the innermost arm that was entered, rather than reached by passing an earlier exit.
func decidingArm(guard *eval.Guard) *eval.Arm {
	return guard.Innermost(func(arm *eval.Arm) bool {
		return arm.Cond.Kind == eval.Tested || (arm.Cond.Kind == eval.InCatch && arm.Value)
	})
}

// handlingArm is the innermost except, catch or `if err != nil` that a path lies within, or nil.
func (t *trace) handlingArm(guard *eval.Guard) *eval.Arm {
	return guard.Innermost(t.isHandling)
}

func (t *trace) isHandling(arm *eval.Arm) bool {
	if t.language == model.Go {
		return !arm.Negated && !arm.Rest && t.testsForError(arm.Span)
	}
	return arm.Cond.Kind == eval.InCatch && arm.Value
}

// isConfigured reports a path that the default configuration does not take.
func isConfigured(guard *eval.Guard) bool {
	return slices.ContainsFunc(guard.Arms(), func(arm *eval.Arm) bool {
		// The arm's own Lean is settled, since the path is within it.
		usual := arm.Cond.Lean == eval.Even || (arm.Cond.Lean == eval.Likely) == arm.Value
		return arm.Cond.Kind == eval.Tested && arm.Cond.Marks == 0 && !arm.Certain() && !usual
	})
}

// passesClassTests reports whether an exception gets past the `instanceof` and
// `isinstance` tests on the way to a rethrow. A class that is not known is none of those named.
func passesClassTests(thrown *eval.Thrown, rethrow *eval.Guard) bool {
	var classes []string
	if record, ok := thrown.Value.(*eval.Record); ok && record.Class != nil {
		for _, class := range record.Class.Ancestry() {
			classes = append(classes, class.Name)
		}
	} else if made, ok := thrown.Value.(*eval.Unknown); ok && made.Call != nil {
		classes = append(classes, lastName(made.Call))
	}
	for _, arm := range rethrow.Arms() {
		if arm.Cond.Marks&eval.Exception == 0 {
			continue
		}
		match := classTest().FindStringSubmatch(arm.Span.Source())
		if match == nil {
			continue
		}
		class := match[2] + match[3]
		is := class == "Error" || class == "Exception" || slices.Contains(classes, class)
		if wanted := arm.Negated == (match[1] != ""); is != wanted {
			return false
		}
	}
	return true
}

var classTest = pattern.Lazy(`^\(?(!\(|not )?(?:\w+ instanceof (?:\w+\.)*(\w+)|isinstance\(\w+, (?:\w+\.)*(\w+))\)*$`)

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
			answer = name != nil && (name.Name == "e" || prose.Mentions(name.Name, "err", "error") || strings.HasSuffix(name.Name, "err") || strings.HasPrefix(name.Name, "err"))
		}
	}
	w.errorTests[source] = answer
	return answer
}

// mayExist reports a logger that is made only where there is none yet, on a path that does not show whether there is.
func (s sink) mayExist(guard *eval.Guard) bool {
	return s.Kind == model.Stdout && s.subject == nil && slices.ContainsFunc(guard.Arms(), func(arm *eval.Arm) bool {
		return !arm.Negated && !arm.Rest && (strings.HasSuffix(arm.Span.Source(), "== nil") || strings.HasSuffix(arm.Span.Source(), " is None"))
	})
}
