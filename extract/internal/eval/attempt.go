package eval

// Attempt runs fn and forgets any failure in it.
func (m *Machine) Attempt(fn func()) { m.attempt(fn) }

// Trying reports that the running function is within the body of one of its try statements.
func (m *Machine) Trying() bool { return m.frame.tries > 0 }
