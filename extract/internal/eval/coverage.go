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
	// Callers holds each function that start-up ran, with the first few places that call it.
	Callers map[*ir.Func][]Caller
	// Files holds those that have run, in order, and Bindings what their top levels bound.
	Files    []*model.File
	Bindings []Binding
	// Nested holds the files that ran within each, and Inert those whose import needed no run.
	Nested map[*model.File][]*model.File
	Inert  []*model.File
	// Slice is nil for a run of the whole program.
	Slice *Slice
	// Guide is for the next request, and may be nil.
	Guide *Guide

	requests []*Request
	tracing  bool
	log      []Block
	passes   []Pass
	// entered holds the functions that requests have run, and first those that the current one added.
	entered map[*ir.Func]bool
	first   []*ir.Func
}

// NewCoverage has recorded nothing yet.
func NewCoverage() *Coverage {
	return &Coverage{
		Startup: map[Block]bool{}, Callers: map[*ir.Func][]Caller{}, Nested: map[*model.File][]*model.File{}, entered: map[*ir.Func]bool{},
	}
}

// Caller is a call, and the function that makes it, which is nil at a file's top level.
type Caller struct {
	Span   Span
	Within *ir.Func
}

// MaxCallers is how many are kept. A function with so many is a helper, and no one tool's.
const MaxCallers = 8

// Request is one traced run.
type Request struct {
	// Blocks holds those that it ran, itself or through summaries.
	Blocks []Block
	Steps  int
	Passes []Pass

	// habits is what the machine knew before it, learned the summaries
	// that it added, and first the functions that it was the first to run.
	first   []*ir.Func
	habits  map[*ir.Func]habit
	learned map[summaryKey]*summary
}

func (m *Machine) cover(blocks ...Block) {
	switch c := m.Coverage; {
	case c == nil:
	case c.tracing && m.Sandboxed():
		c.log = append(c.log, blocks...)
		if decl := m.opened(blocks); decl != nil && !c.entered[decl] {
			c.entered[decl], c.first = true, append(c.first, decl)
		}
	default:
		for _, block := range blocks {
			c.Startup[block] = true
		}
		if decl := m.opened(blocks); decl != nil {
			c.noteCaller(decl, m.frame.call)
		}
	}
}

// opened is the running function where the blocks are its body, and otherwise nil.
func (m *Machine) opened(blocks []Block) *ir.Func {
	if fn := m.frame.fn; fn != nil && len(blocks) == 1 && len(fn.Decl.Body()) > 0 && blocks[0] == &fn.Decl.Body()[0] {
		return fn.Decl
	}
	return nil
}

func (c *Coverage) noteCaller(decl *ir.Func, call *Call) {
	caller := Caller{Span: call.Span}
	if call.Within != nil && FuncOf(call.Within.Callee) != nil {
		caller.Within = FuncOf(call.Within.Callee).Decl
	}
	if known := c.Callers[decl]; len(known) < MaxCallers && !slices.Contains(known, caller) {
		c.Callers[decl] = append(known, caller)
	}
}

// Replace notes that a block has given way to another, and forgets the summaries that ran it.
func (c *Coverage) Replace(old Block, body []ir.Stmt) {
	fresh := &body[0]
	if c.Startup[old] {
		// Which of the new blocks start-up would run is not known.
		c.Startup[fresh] = true
		ir.WalkAll(body, func(node ir.Node) bool {
			for _, block := range ir.Blocks(node) {
				if len(*block) > 0 {
					c.Startup[&(*block)[0]] = true
				}
			}
			return true
		})
	}
	for _, request := range c.requests {
		if at := slices.Index(request.Blocks, old); at >= 0 {
			request.Blocks[at] = fresh
			maps.DeleteFunc(request.learned, func(_ summaryKey, known *summary) bool { return slices.Contains(known.blocks, old) })
		}
	}
}

// Forget drops a request that will not run again.
func (c *Coverage) Forget(request *Request) {
	c.requests = slices.DeleteFunc(c.requests, func(each *Request) bool { return each == request })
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
	c.tracing, c.log, c.passes, c.first = true, c.log[:0], nil, nil
	defer func() { c.tracing = false }()
	run()
	request.Passes, request.first = c.passes, c.first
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
	c := m.Coverage
	for decl := range c.entered {
		m.called[decl] = c.Callers[decl] != nil
	}
	clear(c.entered)
	for _, earlier := range c.requests[:slices.Index(c.requests, to)] {
		maps.Copy(m.summaries, earlier.learned)
		for _, decl := range earlier.first {
			m.called[decl], c.entered[decl] = true, true
		}
	}
}
