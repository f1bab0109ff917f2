package handlers

import (
	"slices"

	"toolvet/extract/internal/eval"
	"toolvet/extract/model"
)

// Cost adds up the steps of the handlers that ran a block, on a machine with coverage.
func (w *Watcher) Cost(block eval.Block) (steps int) {
	for _, request := range w.requests {
		if slices.Contains(request.Blocks, block) {
			steps += request.Steps
		}
	}
	return steps
}

// Again summarises anew a server's handlers that ran a block, and lists their tools.
func (w *Watcher) Again(server *model.Server, block eval.Block) (tools []*model.Tool) {
	for _, tool := range server.Tools {
		request, twin := w.requests[tool], w.twinOf(tool, tools)
		if twin != nil || request != nil && slices.Contains(request.Blocks, block) {
			w.fill(server, tool, twin)
			tools = append(tools, tool)
		}
	}
	if len(tools) > 0 {
		w.registry.Tree.Guard(server.Span, func() { w.checkDispatch(server) })
	}
	return tools
}
