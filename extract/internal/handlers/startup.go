package handlers

import (
	"slices"
	"strings"

	"toolvet/extract/internal/catalog"
	"toolvet/extract/internal/eval"
	"toolvet/extract/model"
)

// startupEffect is a write to stdout, or a child process, outside any handler.
type startupEffect struct {
	sink
	guard *eval.Guard
	root  *eval.Call
	entry string
}

func (w *Watcher) watchStartup(call *eval.Call, path string) {
	if w.m.Sandboxed() {
		return
	}
	if found, ok := w.classify(call, path); ok && (found.Kind == model.Stdout || found.InheritsStdin) {
		found.Subject, found.Trail = w.m.Text(found.subject, call.Span), trailTo(call.Within)
		w.startup = append(w.startup, startupEffect{found, w.m.Guard(), callbackOf(call), w.registry.Entry})
	}
}

// callbackOf is the outermost call, where code outside the project makes it: a subcommand or a route.
func callbackOf(call *eval.Call) *eval.Call {
	for call != nil && call.Within != nil {
		call = call.Within
	}
	if call == nil || call.Node != nil {
		return nil
	}
	if fn := eval.FuncOf(call.Callee); fn != nil && (fn.Decl.Name == "main" || fn.Decl.Name == "init") {
		return nil
	}
	return call
}

func (w *Watcher) stdioTransports(server *model.Server) []*catalog.Transport {
	var transports []*catalog.Transport
	for _, source := range w.registry.SourcesOf(server) {
		for _, transport := range source.Transports {
			if transport.Kind == model.Stdio {
				transports = append(transports, transport)
			}
		}
	}
	return transports
}

func (w *Watcher) runsUnderStdio(server *model.Server, guard *eval.Guard) bool {
	return slices.ContainsFunc(w.stdioTransports(server), func(transport *catalog.Transport) bool { return !guard.Excludes(transport.Guard) })
}

func (w *Watcher) startupEffects(server *model.Server) []model.Effect {
	var effects []model.Effect
	transports := w.stdioTransports(server)
	for _, each := range w.startup {
		// What a program prints on its way to an exit never meets a client.
		underStdio := slices.ContainsFunc(transports, func(transport *catalog.Transport) bool {
			sameCommand := each.root == nil || each.root == callbackOf(transport.Within)
			return each.entry == transport.Entry && sameCommand && !each.guard.Excludes(transport.Guard) &&
				!each.guard.Since(transport.Guard).Abandoned()
		})
		isSeen := slices.ContainsFunc(effects, func(seen model.Effect) bool { return seen.Span == each.Span })
		if underStdio && !isSeen && !(each.Kind == model.Stdout && w.isProtocolWrite(server, each.sink)) {
			each.UnderStdio = true
			effects = append(effects, each.Effect)
		}
	}
	return effects
}

// isProtocolWrite reports a write that may be a message: a hand-written server
// speaks through the same calls that would corrupt an SDK's stream.
func (w *Watcher) isProtocolWrite(server *model.Server, write sink) bool {
	if server.SDK.Name != "" || write.subject == nil {
		return false
	}
	text, ok := write.subject.(*eval.String)
	if !ok {
		return true
	}
	words := strings.TrimSpace(text.Text)
	return words == "" || words[0] == '{' || words[0] == '%' || strings.HasPrefix(words, "Content-Length")
}
