package eval

// Since is the part of a guard that does not follow from base.
func (g *Guard) Since(base *Guard) *Guard { return g.since(base, 0) }

// Implies reports that wherever g holds, other does too.
func (g *Guard) Implies(other *Guard) bool { return g.implies(other) }

// Abandoned reports a path that ended in a failure, which later code cannot have come through.
func (g *Guard) Abandoned() bool { return g.isDead() }

// And is the guard under which both hold.
func (g *Guard) And(other *Guard) *Guard { return conjoin(g, other) }

// Settings is the part of a guard that tests flags and environment variables.
func (g *Guard) Settings() *Guard {
	var kept *Guard
	for _, arm := range g.Arms() {
		if subject := arm.Cond.Subject; subject != nil && subject.Setting() != "" {
			kept = kept.and(arm)
		}
	}
	return kept
}

// SkippedByDefault reports a path that the default configuration does not take, even while it is the current one.
func (g *Guard) SkippedByDefault() bool { return g.skippedByDefault() }
