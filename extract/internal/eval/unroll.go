package eval

// unrolling watches a known loop in a handler. Once turn after turn on unknown
// data shows nothing new, as in polling, the rest stand for any of them.
type unrolling struct {
	quietSince effort
	opaque     int
}

func (m *Machine) unrolling() unrolling { return unrolling{quietSince: m.effort(), opaque: m.opaque} }

// repeats is asked before each turn.
func (u *unrolling) repeats(m *Machine) bool {
	if m.era == 0 {
		return false
	}
	if m.progress != u.quietSince.progress || m.opaque == u.opaque {
		u.quietSince = m.effort()
	}
	u.opaque = m.opaque
	return m.steps-u.quietSince.steps > maxQuietLoopSteps
}
