package driver

import (
	"slices"

	"toolvet/extract/internal/eval"
	"toolvet/extract/internal/handlers"
	"toolvet/extract/model"
)

// Paused holds a job's machines as start-up left them, so that handlers can run again.
type Paused struct{ programs []program }

type program struct {
	machine *eval.Machine
	watcher *handlers.Watcher
	servers []*model.Server
}

// cover has a run's new machine record what it runs, unless the job keeps no machine.
func (p *Paused) cover(r *run) {
	if p != nil {
		r.machine.Coverage = &eval.Coverage{Startup: map[eval.Block]bool{}}
	}
}

func (p *Paused) keep(r *run, servers []*model.Server) {
	if p != nil && r.watcher != nil {
		r.machine.Cancelled = nil
		p.programs = append(p.programs, program{r.machine, r.watcher, slices.Clone(servers)})
	}
}

// Cost counts the steps that running a block's handlers again would take. It is
// not ok for a block that start-up ran, whose work is part of the heap.
func (p *Paused) Cost(block eval.Block) (steps int, ok bool) {
	for _, each := range p.programs {
		if each.machine.Coverage.Startup[block] {
			return 0, false
		}
		steps += each.watcher.Cost(block)
	}
	return steps, true
}

// Again runs the handlers that ran a block, which has been replaced, and lists their tools.
func (p *Paused) Again(block eval.Block) (tools []*model.Tool) {
	for _, each := range p.programs {
		for _, server := range each.servers {
			tools = append(tools, each.watcher.Again(server, block)...)
		}
		dropReplies(each.servers)
	}
	return tools
}
