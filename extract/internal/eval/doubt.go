package eval

// Doubt calls read, and gives both sides of the first undecided test that kept
// it from making JSON or text of a value, or nil where there was none.
func (m *Machine) Doubt(read func()) []*Guard {
	outer := m.doubt
	defer func() { m.doubt = outer }()
	m.doubt = nil
	if read(); m.doubt == nil {
		return nil
	}
	side := (*Guard)(nil).and(&Arm{Truth: m.doubt.Truth, Span: m.doubt.Span, Negated: m.doubt.Negated})
	return []*Guard{side, negate(side)}
}

func (m *Machine) noteDoubt(guard *Guard) {
	for _, arm := range guard.Arms() {
		if m.doubt == nil && arm.state == open && arm.Cond.Kind == Tested && arm.Lean() == Even {
			m.doubt = arm
		}
	}
}
