package eval

import "slices"

// minFactorySteps is the cost from which a call at start-up is worth sparing.
const minFactorySteps = 30_000

// Factories decides which costly calls at start-up need not be made again.
type Factories interface {
	// Made sees a costly call that made Progress, and says whether to be asked about its function.
	Made(fn *Func, call *Call, result Value) bool
	// Ready gives an earlier call's result to stand for this one's, or nil.
	Ready(fn *Func, call *Call) Value
}

func (m *Machine) callAtStartup(fn *Func, call *Call) Value {
	hook := m.Hooks.Factories
	if hook != nil && m.factories[fn.Decl] {
		if result := hook.Ready(fn, call); result != nil {
			return result
		}
	}
	began := m.effort()
	result := m.runFunc(fn, call)
	if hook != nil && m.steps-began.steps >= minFactorySteps && m.progress != began.progress && m.flow == Normal && hook.Made(fn, call, result) {
		m.factories[fn.Decl] = true
	}
	return result
}

// SameArguments reports two calls that pass the very same values.
func (c *Call) SameArguments(other *Call) bool {
	return c.This == other.This && c.MoreArgs == other.MoreArgs && c.MoreNamed == other.MoreNamed &&
		slices.EqualFunc(c.Args, other.Args, identical) &&
		slices.EqualFunc(c.Named, other.Named, func(a, b Named) bool { return a.Name == b.Name && identical(a.Value, b.Value) })
}

// IsWithin reports a call that another makes, at any depth, or that is the other.
func (c *Call) IsWithin(other *Call) bool {
	for ; c != nil; c = c.Within {
		if c == other {
			return true
		}
	}
	return false
}
