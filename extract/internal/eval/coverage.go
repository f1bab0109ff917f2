package eval

import (
	"maps"
	"slices"

	"toolvet/extract/internal/ir"
	"toolvet/extract/model"
)

// Block identifies a list of statements by the place of its first.
type Block = *ir.Stmt

// Coverage records which blocks start-up runs and which each request does, so
// that an edit to one need only run those requests again. A nil one records nothing.
type Coverage struct {
	// Startup holds the blocks that ran outside every traced request.
	Startup map[Block]bool
	// Files holds those that have run, in order, and Bindings what their top levels bound.
	Files    []*model.File
	Bindings []Binding
	// Slice is nil for a run of the whole program.
	Slice *Slice

	requests []*Request
	tracing  bool
	log      []Block
}

// Request is one traced run.
type Request struct {
	// Blocks holds those that it ran, itself or through summaries.
	Blocks []Block
	Steps  int

	// habits is what the machine knew before it, and learned the summaries that it added.
	habits  map[*ir.Func]habit
	learned map[summaryKey]*summary
}

func (m *Machine) cover(blocks ...Block) {
	switch c := m.Coverage; {
	case c == nil:
	case c.tracing && m.Sandboxed():
		c.log = append(c.log, blocks...)
	default:
		for _, block := range blocks {
			c.Startup[block] = true
		}
	}
}

func (c *Coverage) mark() int {
	if c == nil {
		return 0
	}
	return len(c.log)
}

// since lists each block once from a mark on, and shortens the log to that.
func (c *Coverage) since(mark int) []Block {
	if c == nil {
		return nil
	}
	seen := map[Block]bool{}
	distinct := slices.DeleteFunc(c.log[mark:], func(block Block) bool {
		repeated := seen[block]
		seen[block] = true
		return repeated
	})
	c.log = c.log[:mark+len(distinct)]
	return slices.Clone(distinct)
}

// Trace records a request, or runs a recorded one again. What a request finds
// depends on the summaries that earlier ones left, so a second run gets just those.
func (m *Machine) Trace(request *Request, run func()) *Request {
	c := m.Coverage
	if c == nil {
		run()
		return nil
	}
	if request != nil {
		m.rewind(request)
	} else {
		request = &Request{habits: make(map[*ir.Func]habit, len(m.habits))}
		for decl, known := range m.habits {
			request.habits[decl] = *known
		}
		c.requests = append(c.requests, request)
	}
	steps, era := m.steps, m.eras
	c.tracing, c.log = true, c.log[:0]
	defer func() { c.tracing = false }()
	run()
	request.Blocks, request.Steps, request.learned = c.since(0), m.steps-steps, map[summaryKey]*summary{}
	for key, known := range m.summaries {
		if known.era > era {
			request.learned[key] = known
		}
	}
	return request
}

func (m *Machine) rewind(to *Request) {
	clear(m.habits)
	for decl, known := range to.habits {
		m.habits[decl] = &known
	}
	clear(m.summaries)
	for _, earlier := range m.Coverage.requests[:slices.Index(m.Coverage.requests, to)] {
		maps.Copy(m.summaries, earlier.learned)
	}
}
