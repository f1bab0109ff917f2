package eval

import "toolvet/extract/internal/ir"

// frame is one running call, or a module's top level. Its memory serves the next
// call, so what outlives a call names it by its id.
type frame struct {
	id     frameID
	fn     *Func
	call   *Call
	caller *frame
	scope  *Scope
	base   *Guard
	depth  int

	returns  []exit
	failure  Value
	yields   *List
	deferred []deferral
	caught   Value

	jumps, tries int
	lastExit     *Guard
	branches     int
	began        effort

	// callee is the memory of the calls that this one makes.
	callee *frame
}

// frameID numbers calls from 1.
type frameID uint32

// exit is a return statement that has run, with its value and the path to it within the call.
type exit struct {
	value Value
	guard *Guard
	span  Span
}

type deferral struct {
	call  ir.Expr
	scope *Scope
	guard *Guard
}

func (f *frame) exits() int { return f.jumps + len(f.returns) }

// pushFrame starts a call on the current path.
func (m *Machine) pushFrame(scope *Scope, call *Call, depth int) *frame {
	outer := m.frame
	if outer.callee == nil {
		outer.callee = new(frame)
	}
	f := outer.callee
	m.lastFrame++
	*f = frame{id: m.lastFrame, call: call, caller: outer, scope: scope, base: m.guard, depth: depth, returns: f.returns[:0], callee: f.callee}
	m.frame = f
	return f
}
