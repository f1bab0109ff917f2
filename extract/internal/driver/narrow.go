package driver

import (
	"context"
	"maps"
	"math"
	"slices"

	"toolvet/extract/internal/catalog"
	"toolvet/extract/internal/eval"
	"toolvet/extract/model"
)

// maxNarrowSteps is where a narrow run has lost its lead over a full scan.
const maxNarrowSteps = 400_000

// narrowing is how a run differs from the scan's.
type narrowing struct {
	slice *eval.Slice
	// servers is how many server objects are wanted. The making of one more ends start-up.
	servers int
	// transports is how many are wanted. With those wired, no further entry point, command or callback starts.
	transports int
}

// hasEnough reports a narrow run that need start no more work.
func (r *run) hasEnough() bool {
	if r.Paused == nil || r.Paused.narrowing == nil {
		return false
	}
	return len(r.registry.Servers()) >= r.Paused.narrowing.servers && r.registry.TransportCount() >= r.Paused.narrowing.transports
}

func (n *narrowing) apply(r *run) {
	r.machine.Coverage.Slice = n.slice
	r.machine.Cancelled = func() bool {
		return r.machine.Steps() > maxNarrowSteps || !r.listing && len(r.registry.Servers()) > n.servers
	}
}

// trim drops the server objects that a narrow run made before it noticed that it had enough.
func (p *Paused) trim(r *run) {
	if p != nil && p.narrowing != nil {
		r.registry.Truncate(p.narrowing.servers)
	}
}

// Narrow runs a slice of the program's start-up on a new machine, over the tree as it now
// stands, and follows no handler. Given tools, it stops once it has the server objects that
// gave these; given none, it runs every entry point. It is nil where that takes too long.
func (p *Program) Narrow(slice *eval.Slice, tools []*model.Tool) *Program {
	r := &run{Job: p.run.Job, language: p.run.language, seeds: p.run.seeds, leading: p.run.leading, usesSDK: p.run.usesSDK}
	if r.second = p.run.second; r.second {
		r.patience = maxPatience
	}
	// A hand-written server is only made once the entry points have run.
	if p.run.entriesSuffice && !slices.ContainsFunc(p.Servers, func(server *model.Server) bool { return server.SDK.Name == "" }) {
		r.entriesSuffice, r.outline = true, p.run.outline.borrow()
	}
	r.Paused = &Paused{narrowing: p.narrowTo(slice, tools)}
	_, servers := r.evaluate(context.Background())
	if r.machine.Steps() > maxNarrowSteps {
		return nil
	}
	r.Paused.keep(r, servers)
	return r.Paused.Programs[0]
}

// borrow gives the outline for another machine. It keeps the old functions of an edited file, which do for a guess.
func (o outline) borrow() outline {
	o.borrowed, o.modules, o.running, o.gists = true, 0, map[string]bool{}, maps.Clone(o.gists)
	return o
}

// narrowTo finds how far the scan had come when it had some tools, and had first served them.
func (p *Program) narrowTo(slice *eval.Slice, tools []*model.Tool) *narrowing {
	registry, n := p.run.registry, &narrowing{slice: slice}
	whole, objects := &narrowing{slice, math.MaxInt, math.MaxInt}, registry.Servers()
	for _, server := range p.Servers {
		for _, tool := range tools {
			if !slices.Contains(server.Tools, tool) {
				continue
			}
			serving, transport := firstServing(registry.SourcesOf(server), server.Serves(model.Stdio))
			if serving == nil {
				return whole
			}
			holder, _ := p.registrationOf(tool)
			n.servers, n.transports = max(n.servers, holder+1, slices.Index(objects, serving)+1), max(n.transports, transport.Number+1)
		}
	}
	if n.servers == 0 {
		return whole
	}
	// A list handler gives what its table holds in the end.
	if slices.ContainsFunc(objects[:n.servers], func(object *catalog.Server) bool {
		return object.Dispatcher != nil || slices.ContainsFunc(object.Registrations(), func(each *catalog.Registration) bool { return each.Late })
	}) {
		n.transports = math.MaxInt
	}
	return n
}

// registrationOf gives the position of the server object that a tool came from, or -1, and its registration, or nil.
func (p *Program) registrationOf(tool *model.Tool) (int, *catalog.Registration) {
	if handler := p.run.registry.HandlerOf(tool); handler != nil {
		for i, object := range p.run.registry.Servers() {
			if object.Dispatcher == handler {
				return i, nil
			}
			for _, each := range object.Registrations() {
				if each.Handler == handler {
					return i, each
				}
			}
		}
	}
	return -1, nil
}

// Trail lists the calls that led to a tool's registration, outermost first.
func (p *Program) Trail(tool *model.Tool) []model.Span {
	if _, registration := p.registrationOf(tool); registration != nil {
		return registration.Within.Trail()
	}
	return nil
}

// firstServing is nil where no object of the program's own is seen served.
func firstServing(objects []*catalog.Server, overStdio bool) (*catalog.Server, *catalog.Transport) {
	for _, object := range objects {
		for _, transport := range object.Transports {
			if object.Name != nil && (!overStdio || transport.Kind == model.Stdio) {
				return object, transport
			}
		}
	}
	return nil, nil
}
