package eval

import (
	"slices"

	"toolvet/extract/internal/ir"
)

// Pass is a call that a request passed over.
type Pass struct {
	// Trail holds the function, the call, and the calls around that, innermost first.
	Trail  []Span
	mayAct bool
}

// Guide has a request pass over the calls that an earlier run of it did. Which those are depends
// on the summaries that other requests left, so without them it would find less, and other things.
type Guide struct {
	place  func(Span) Span
	passes map[Span][]Pass
	known  map[*ir.Func][]Pass
}

// maxGuidedSteps is when a guided request goes by its own count, with time left to end.
const maxGuidedSteps = 48_000

// NewGuide compares spans by what place makes of them.
func NewGuide(passes []Pass, place func(Span) Span) *Guide {
	g := &Guide{place, map[Span][]Pass{}, map[*ir.Func][]Pass{}}
	for _, pass := range passes {
		function := place(pass.Trail[0])
		g.passes[function] = append(g.passes[function], pass)
	}
	return g
}

func (g *Guide) find(decl *ir.Func, call *Call) (pass Pass, found bool) {
	passes, known := g.known[decl]
	if !known {
		passes = g.passes[g.place(decl.Span)]
		g.known[decl] = passes
	}
	at := slices.IndexFunc(passes, func(pass Pass) bool {
		within := call
		for _, span := range pass.Trail[1:] {
			if within == nil || span != within.Span && g.place(span) != g.place(within.Span) {
				return false
			}
			within = within.Within
		}
		return within == nil
	})
	if at < 0 {
		return Pass{}, false
	}
	return passes[at], true
}

// decidePass is passesOver, which coverage records and a guide overrules. It also says whether the call may act.
func (m *Machine) decidePass(fn *Func, call *Call, habit *habit) (passes, mayAct bool) {
	c := m.Coverage
	if c != nil && c.Guide != nil && m.steps-m.sandbox.began <= maxGuidedSteps {
		pass, found := c.Guide.find(fn.Decl, call)
		passes, mayAct = found, pass.mayAct
	} else {
		passes, mayAct = m.passesOver(fn, habit), habit == nil || habit.acts
	}
	if passes && c != nil && c.tracing {
		trail := []Span{fn.Decl.Span}
		for ; call != nil; call = call.Within {
			trail = append(trail, call.Span)
		}
		c.passes = append(c.passes, Pass{trail, mayAct})
	}
	return passes, mayAct
}
