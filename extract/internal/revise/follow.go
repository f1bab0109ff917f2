package revise

import (
	"cmp"
	"slices"

	"toolvet/extract/internal/driver"
	"toolvet/extract/internal/eval"
	"toolvet/extract/model"
)

const (
	// followSteps is what the handlers of one edit may take together.
	followSteps = 45_000
	// toolSteps stands for the rest of the work on a tool, most of it the rules'.
	toolSteps = 500
)

// cost counts the steps of the handlers that ran a block. It is not ok for a block
// that start-up ran, whose work is part of the heap.
func (s *Scan) cost(block eval.Block) (steps int, ok bool) {
	for _, program := range s.Programs {
		if program.Coverage().Startup[block] {
			return 0, false
		}
		for _, server := range program.Servers {
			for _, tool := range callersOf(block, program, server) {
				steps += program.Handlers().Request(server, tool).Steps
			}
		}
	}
	return steps, true
}

// callersOf lists the tools whose handlers ran a block.
func callersOf(block eval.Block, program *driver.Program, server *model.Server) (tools []*model.Tool) {
	for _, tool := range server.Tools {
		if request := program.Handlers().Request(server, tool); request != nil && slices.Contains(request.Blocks, block) {
			tools = append(tools, tool)
		}
	}
	return tools
}

// followAgain follows the handlers that ran a replaced block of a function, as many as there is time for.
func (s *Scan) followAgain(e *edit, function model.Span) (changed []*model.Tool) {
	for _, program := range s.Programs {
		watcher, block := program.Handlers(), &e.fragment.body[0]
		program.Coverage().Replace(e.replaced, block)
		var followed []*model.Tool
		grown := watcher.RanBesideTools(block)
		for _, server := range program.Servers {
			callers, unregistered := callersOf(block, program, server), server.Unregistered
			if len(callers) == 0 {
				continue
			}
			for _, tool := range callers {
				s.stale[tool] = true
			}
			chosen := s.sample(program, server, callers, function)
			guide := func(tool *model.Tool) *eval.Guide {
				// With every summary that the scan had, it does as a scan would.
				if request := watcher.Request(server, tool); request != nil && len(s.stale) > len(chosen) {
					return eval.NewGuide(request.Passes, s.now)
				}
				return nil
			}
			followed = append(followed, watcher.Follow(server, chosen, followSteps, guide)...)
			// The machine's dispatcher may be older than the names that a narrow run found.
			if s.hasDiverged() {
				server.Unregistered = unregistered
			}
			grown = grown || len(server.Unregistered) > len(unregistered)
		}
		if watcher.RanBesideTools(block) {
			watcher.Effects(program.Servers)
		}
		program.Settle()
		s.placeHandlers(followed)
		if changed = append(changed, followed...); grown {
			s.reindex()
			for _, part := range s.indexes() {
				part.move(s.now)
			}
		}
	}
	return changed
}

// placeHandlers takes in handlers that a kept machine has just followed, whose spans are as old as its heap.
func (s *Scan) placeHandlers(tools []*model.Tool) {
	for _, tool := range tools {
		delete(s.stale, tool)
		s.handlers[tool] = indexOf(&tool.Handler)
		s.handlers[tool].move(s.now)
	}
}

// sample chooses among the callers of a function those that fit the budget. One that
// shows a place in the function which no caller before it shows goes ahead of the rest.
func (s *Scan) sample(program *driver.Program, server *model.Server, callers []*model.Tool, function model.Span) (chosen []*model.Tool) {
	shown, ranks := map[model.Span]bool{}, map[*model.Tool]int{callers[0]: -2}
	for _, tool := range callers {
		for _, span := range s.handlers[tool].spans {
			if function.Contains(*span) && !shown[*span] {
				shown[*span], ranks[tool] = true, min(ranks[tool], -1)
			}
		}
	}
	slices.SortStableFunc(callers, func(a, b *model.Tool) int { return cmp.Compare(ranks[a], ranks[b]) })
	steps := 0
	for _, tool := range callers {
		if more := program.Handlers().Request(server, tool).Steps + toolSteps; len(chosen) == 0 || steps+more <= followSteps {
			chosen, steps = append(chosen, tool), steps+more
		}
	}
	return chosen
}

func (s *Scan) hasDiverged() bool {
	for _, file := range s.files {
		if file.diverged {
			return true
		}
	}
	return false
}

// concernsAdopted reports an edit to a function that a tool from a narrow run calls. No kept machine can follow that tool.
func (s *Scan) concernsAdopted(around surroundings) bool {
	for _, each := range s.routes {
		if slices.ContainsFunc(each.ran, around.function.Contains) {
			return true
		}
	}
	return false
}
