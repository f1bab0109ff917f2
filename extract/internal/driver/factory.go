package driver

import (
	"slices"

	"toolvet/extract/internal/catalog"
	"toolvet/extract/internal/eval"
	"toolvet/extract/internal/ir"
	"toolvet/extract/model"
)

// factories spares building a large server anew for each transport, route and command.
type factories struct {
	*run
	builds map[*ir.Func][]build
	// claimed holds the servers that a build stands for, so that only the innermost function is a factory.
	claimed []*catalog.Server
}

// build is one call that made a server, filled it, and returned without serving it.
type build struct {
	scope  *eval.Scope
	call   *eval.Call
	result eval.Value
	server *catalog.Server
	// edits is the server's count when the call ended, and lean is that of the path to it.
	edits int
	lean  eval.Lean
}

func (f *factories) Made(fn *eval.Func, call *eval.Call, result eval.Value) bool {
	if _, isUnknown := result.(*eval.Unknown); isUnknown || eval.IsNull(result) {
		return false
	}
	var made []*catalog.Server
	for _, server := range f.registry.Servers() {
		if server.Within.IsWithin(call) {
			made = append(made, server)
		}
	}
	if len(made) != 1 || !made[0].HasTools() || len(made[0].Transports) > 0 || slices.Contains(f.claimed, made[0]) {
		return false
	}
	f.claimed = append(f.claimed, made[0])
	f.builds[fn.Decl] = append(f.builds[fn.Decl], build{fn.Scope, call, result, made[0], made[0].Edits(), f.machine.Guard().Lean()})
	return true
}

// Ready needs two builds that nothing has edited. One is handed out, and the other
// keeps the tools as they were made, whatever the caller goes on to do.
func (f *factories) Ready(fn *eval.Func, call *eval.Call) eval.Value {
	alike := slices.DeleteFunc(slices.Clone(f.builds[fn.Decl]), func(earlier build) bool {
		return earlier.scope != fn.Scope || !earlier.call.SameArguments(call) || earlier.server.Edits() != earlier.edits
	})
	// A build off the default path may lack tools that one on it has.
	lean := f.machine.Guard().Lean()
	at := slices.IndexFunc(alike, func(earlier build) bool { return earlier.lean >= lean })
	if len(alike) < 2 || at < 0 {
		return nil
	}
	f.Tree.Skip(model.Unread{Reason: "this function builds a large server many times, so only its first calls were followed", Span: fn.Decl.Span})
	alike[at].server.StandFor(call)
	return alike[at].result
}
