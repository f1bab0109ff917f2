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
}

func (n *narrowing) apply(r *run) {
	r.machine.Coverage.Slice = n.slice
	r.machine.Cancelled = func() bool {
		return r.machine.Steps() > maxNarrowSteps || !r.listing && len(r.registry.Servers()) > n.servers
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
	r.Paused = &Paused{narrowing: &narrowing{slice, p.serversFor(tools)}}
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

// serversFor counts the server objects up to the last that gave one of the tools, or first served it.
func (p *Program) serversFor(tools []*model.Tool) int {
	registry, last := p.run.registry, -1
	objects := registry.Servers()
	for _, server := range p.Servers {
		for _, tool := range tools {
			if !slices.Contains(server.Tools, tool) {
				continue
			}
			// A tool that an earlier narrow run gave has no handler here.
			if handler := registry.HandlerOf(tool); handler != nil {
				last = max(last, slices.IndexFunc(objects, func(object *catalog.Server) bool { return holds(object, handler) }))
			}
			serving := firstServing(registry.SourcesOf(server), server.Serves(model.Stdio))
			if serving == nil {
				return math.MaxInt
			}
			last = max(last, slices.Index(objects, serving))
		}
	}
	if last < 0 {
		return math.MaxInt
	}
	return last + 1
}

func holds(object *catalog.Server, handler *catalog.Handler) bool {
	return object.Dispatcher == handler ||
		slices.ContainsFunc(object.Registrations(), func(each *catalog.Registration) bool { return each.Handler == handler })
}

// firstServing is nil where no object of the program's own is seen served.
func firstServing(objects []*catalog.Server, overStdio bool) *catalog.Server {
	for _, object := range objects {
		if object.Name != nil && slices.ContainsFunc(object.Transports, func(t *catalog.Transport) bool { return !overStdio || t.Kind == model.Stdio }) {
			return object
		}
	}
	return nil
}
