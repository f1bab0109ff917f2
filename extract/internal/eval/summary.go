package eval

import (
	"slices"

	"toolvet/extract/internal/ir"
)

// Recorder is a pass that watches sandboxes. Handlers share their costly helpers,
// so a call is evaluated once for each shape of arguments and then replayed, and
// the pass must replay what its hooks saw.
type Recorder interface {
	// Begin marks the start of a call.
	Begin() (mark any)
	// End gives what the hooks saw since the mark. Unless it is general, it only
	// holds of these very arguments, within this sandbox.
	End(mark any) (seen any, general bool)
	Replay(seen any, translation *Translation)
}

type summaryKey struct {
	decl  *ir.Func
	scope *Scope
	shape string
}

// summary is one call as it was evaluated.
type summary struct {
	call   *Call
	era    int32
	guard  *Guard
	leaves []Value
	result Value
	flow   Flow
	thrown []*Thrown
	seen   any
	// general is unset where it only stands for a call with the same leaves.
	general bool
}

// callFunc calls a function of the project's, or replays an earlier call of the same shape.
func (m *Machine) callFunc(fn *Func, call *Call) Value {
	if m.era == 0 || m.Hooks.Recorder == nil {
		return m.runFunc(fn, call)
	}
	if !m.costly[fn.Decl] {
		steps := m.steps
		result := m.runFunc(fn, call)
		if m.steps-steps >= minSummarySteps {
			m.costly[fn.Decl] = true
		}
		return result
	}
	shape, leaves, ok := m.shapeOf(fn, call)
	if !ok {
		return m.runFunc(fn, call)
	}
	key := summaryKey{fn.Decl, fn.Scope.lasting(), shape}
	if known := m.summaries[key]; known != nil && (known.general || (known.era == m.era && sameSources(known.leaves, leaves))) {
		return m.replay(known, call, leaves)
	}
	recorder, thrown, cuts := m.Hooks.Recorder, len(m.thrown), len(m.Cuts)
	mark := recorder.Begin()
	result := m.runFunc(fn, call)
	if seen, general := recorder.End(mark); m.flow != Cut && len(m.Cuts) == cuts {
		// A call that changed its arguments has an outcome that a replay would lose.
		if after, _, _ := m.shapeOf(fn, call); after == shape && !isClosure(result) {
			// The copy is safe from what the caller goes on to do with the result.
			frozen := m.translation(m.era, leaves, leaves, call, call).shallowly().Value(result)
			m.summaries[key] = &summary{call, m.era, m.guard, leaves, frozen, m.flow, m.distinct(m.thrown[thrown:]), seen, general}
		}
	}
	return result
}

// isClosure reports a function made in this request. It would keep the old call's arguments.
func isClosure(v Value) bool {
	fn := FuncOf(v)
	return fn != nil && fn.Scope.era != 0
}

// sameSources reports leaves of one shape that are made from the same arguments of a request.
func sameSources(a, b []Value) bool {
	return slices.EqualFunc(a, b, func(x, y Value) bool { return MarksOf(x) == MarksOf(y) })
}

// distinct keeps one exception for each place, with its path from the current one.
func (m *Machine) distinct(thrown []*Thrown) []*Thrown {
	var kept []*Thrown
	for _, each := range thrown {
		if len(kept) < maxSummaryThrows && !slices.ContainsFunc(kept, func(seen *Thrown) bool { return seen.Span == each.Span }) {
			relative := *each
			relative.Guard = nil
			for _, arm := range each.Guard.Arms()[min(m.guard.length(), each.Guard.length()):] {
				relative.Guard = relative.Guard.and(arm)
			}
			kept = append(kept, &relative)
		}
	}
	return kept
}

func (m *Machine) replay(known *summary, call *Call, leaves []Value) Value {
	m.opaque++
	t := m.translation(known.era, known.leaves, leaves, known.call, call)
	if known.era == m.era && sameSources(known.leaves, leaves) && m.guard.Excludes(known.guard) {
		// No path makes both calls, so they can share their conditions.
		t.shallowly()
	}
	result := t.Value(known.result)
	for _, each := range known.thrown {
		thrown := t.thrown(each)
		thrown.Guard = conjoin(m.guard, thrown.Guard)
		m.thrown = append(m.thrown, thrown)
	}
	m.Hooks.Recorder.Replay(known.seen, t)
	m.flow = known.flow
	return result
}
