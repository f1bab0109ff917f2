package eval

import "runtime"

// A schema that names another twice, which names a third twice, doubles at each
// level. Real ones seldom pass usualParts, and those that do share spareParts.
const (
	usualParts = 2_000
	maxParts   = 30_000
	spareParts = 100_000
)

// From these sizes on, a string or a list is charged for its memory too, so that the budget of steps bounds that.
const (
	longText = 256 << 10
	longList = 4096
)

// MaxBoundArguments ends a chain of partial applications, each of which copies the arguments so far.
const MaxBoundArguments = 1000

// SchemaTooLarge is the reason of a schema past these limits.
const SchemaTooLarge = "the schema is too large, or has no end"

// extent measures the walk over a schema or a type that is under way, and the lists and records of the current Run.
type extent struct {
	depth, parts, spent, containers int
	noted                           bool
}

// countContainer charges a run for its memory once it has made more lists and records than a real start-up does.
func (m *Machine) countContainer() {
	const usual, surcharge = 300_000, 40
	if m.extent.containers++; m.extent.containers > usual {
		m.steps += surcharge
	}
}

// EnterPart counts one part of a walk over a schema or a type, and reports
// whether to go into it. LeavePart must follow in either case.
func (m *Machine) EnterPart(at Span) bool {
	walk := &m.extent
	if walk.depth++; walk.depth == 1 {
		walk.parts, walk.noted = 0, false
	}
	if walk.parts++; walk.parts > usualParts {
		if walk.spent++; walk.parts > maxParts || walk.spent > spareParts {
			if !walk.noted {
				m.noteCut(at, SchemaTooLarge)
			}
			walk.noted = true
			return false
		}
	}
	return m.Spend(1, at)
}

// LeavePart ends what EnterPart began.
func (m *Machine) LeavePart() { m.extent.depth-- }

// stackIsDeep reports a model that is following a value which holds itself. An
// overflow of the stack would end the process, and real programs stay far below this.
func stackIsDeep() bool {
	const maxFrames = 200_000
	var beyond [1]uintptr
	return runtime.Callers(maxFrames, beyond[:]) > 0
}
