package analyzers

import (
	"slices"

	"toolvet/extract/model"
)

var _ = register(Rule{
	ID: "deprecated-feature", Group: ReportCard, Severity: Warning,
	Summary: "The server relies on a deprecated part of the protocol",
	Page: Page{
		What:     "HTTP+SSE as the only remote transport. A use of roots, sampling or protocol logging is a note.",
		Why:      "The 2026-07-28 revision of the specification deprecates all four, so clients may drop them.",
		Language: "python",
		Example:  `mcp.run(transport="sse")`,
		Instead:  `mcp.run(transport="streamable-http")`,
		Silent:   "SSE stands beside Streamable HTTP.",
	},
	checkServer: func(p *pass, server *model.Server) {
		at := slices.IndexFunc(server.Transports, func(t model.Transport) bool { return t.Kind == model.SSE })
		if at >= 0 && !server.Serves(model.StreamableHTTP) {
			p.report(nil, server.Transports[at].Span, "%s is reached remotely only by HTTP+SSE, which is deprecated", server.Name).
				help("serve Streamable HTTP, and keep SSE beside it for old clients")
		}
		for _, old := range [...]struct{ name, instead string }{
			{"roots", "take folders as tool parameters or as configuration"},
			{"sampling", "call a model's API from the server, or leave that step to the agent"},
			{"logging", "log to stderr, or to OpenTelemetry"},
		} {
			if at := slices.IndexFunc(server.Features, func(f model.Feature) bool { return f.Name == old.name }); at >= 0 {
				p.report(nil, server.Features[at].Span, "%s uses the protocol's %s feature, which 2026-07-28 deprecates", server.Name, old.name).
					as(Note).help("%s", old.instead)
			}
		}
	},
})
