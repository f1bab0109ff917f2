package eval

import (
	"slices"

	"toolvet/extract/internal/ir"
)

// effort is how much the machine has done at some moment.
type effort struct{ steps, branches, progress int }

func (m *Machine) effort() effort { return effort{m.steps, m.branches, m.progress} }

// noteWaste charges a function for a costly call that went through many undecided
// branches to give undecided text, as a logger's redactor does at every message.
func (m *Machine) noteWaste(decl *ir.Func, began effort, result Value) {
	const fewSteps, fewBranches = 1500, 4
	steps := m.steps - began.steps
	if steps < fewSteps || m.branches-began.branches < fewBranches || m.progress != began.progress || m.Sandboxed() {
		return
	}
	leaves := m.Leaves(result)
	if known, isText := result.(*String); isText && known.Known() {
		return
	}
	if !slices.ContainsFunc(leaves, func(leaf Option) bool { return !isTextOrUnknown(leaf.Value) }) {
		m.wasted[decl] += steps
	}
}

func isTextOrUnknown(v Value) bool {
	switch v.(type) {
	case *String, *Unknown:
		return true
	}
	return false
}
