package eval

import (
	"slices"

	"toolvet/extract/internal/ir"
)

// effort is how much the machine has done at some moment.
type effort struct{ steps, progress int }

func (m *Machine) effort() effort { return effort{m.steps, m.progress} }

// noteWaste charges a function for a costly call that gives text which depends on
// undecided branches, as a logger's redactor does at every message.
func (m *Machine) noteWaste(decl *ir.Func, began effort, result Value) {
	const fewSteps = 1500
	steps := m.steps - began.steps
	if steps < fewSteps || m.progress != began.progress || m.Sandboxed() || !isUndecided(result) {
		return
	}
	if !slices.ContainsFunc(m.Leaves(result), func(leaf Option) bool { return !isTextOrUnknown(leaf.Value) }) {
		m.wasted[decl] += steps
	}
}

func isUndecided(v Value) bool {
	if blurred, ok := v.(*Unknown); ok && len(blurred.Inputs) == 1 {
		v = blurred.Inputs[0]
	}
	_, ok := v.(*Choice)
	return ok
}

func isTextOrUnknown(v Value) bool {
	switch v.(type) {
	case *String, *Unknown:
		return true
	}
	return false
}
