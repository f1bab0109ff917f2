package analyzers

import "toolvet/extract/model"

var _ = register(Rule{
	ID: "stdio-only", Group: ReportCard, Severity: Warning,
	Summary: "Stdio is the only transport",
	Page: Page{
		What:     "A server whose source wires up stdio and nothing else. It caps the Protocol score at 50.",
		Why:      "A hosted client cannot start a process on the user's machine, so it cannot reach the server.",
		Language: "python",
		Example:  `mcp.run()`,
		Instead:  `mcp.run(transport="streamable-http" if "--http" in sys.argv else "stdio")`,
		Silent:   "A flag, an environment variable or a second entry point serves HTTP.",
	},
	checkServer: func(p *pass, server *model.Server) {
		if server.Status == model.Read && server.Serves(model.Stdio) && !server.Serves(model.SSE) && !server.Serves(model.StreamableHTTP) {
			p.report(nil, server.Transports[0].Span, "%s serves only stdio, so hosted clients cannot reach it", server.Name).
				help("serve Streamable HTTP too, behind a flag")
		}
	},
})
