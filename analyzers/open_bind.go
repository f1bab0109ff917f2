package analyzers

import (
	"slices"
	"strings"

	"toolvet/extract/model"
)

var _ = register(Rule{
	ID: "open-bind", Group: Fault, Severity: Warning,
	Summary: "HTTP listens on every interface, with no protection in sight",
	Page: Page{
		What:     "An HTTP transport whose default address is every interface, with no authentication and no origin check.",
		Why:      "Anyone on the network can call the tools. The specification says that a local server should bind to loopback, and must check the Origin header.",
		Language: "python",
		Example: `mcp = FastMCP("ledger", host="0.0.0.0")
mcp.run(transport="streamable-http")`,
		Instead: `mcp = FastMCP("ledger", host="127.0.0.1")
mcp.run(transport="streamable-http")`,
		Silent: "The default is loopback or could not be read. Authentication or an origin check is in sight.",
	},
	checkServer: func(p *pass, server *model.Server) {
		for _, transport := range server.Transports {
			host := transport.Host
			if transport.Kind != model.Stdio && !transport.Protected && !readsGuardHeader(transport.Span) && host.Known() && slices.Contains([]string{"0.0.0.0", "::", "[::]"}, host.Value) {
				p.report(nil, host.Span.Or(transport.Span), "%s listens on every interface by default, with no authentication or origin check in sight", server.Name).
					related(transport.Span, "served here").help("make 127.0.0.1 the default, or require authentication")
			}
		}
	},
})

// readsGuardHeader reports a file that reads a request's origin or credentials, in a place that evaluation may not have reached.
func readsGuardHeader(at model.Span) bool {
	return at.IsValid() && (strings.Contains(at.File.Text, "headers.origin") || strings.Contains(at.File.Text, "headers.authorization"))
}
