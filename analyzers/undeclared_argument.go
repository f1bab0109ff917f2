package analyzers

import (
	"slices"
	"strings"

	"toolvet/extract/model"
	"toolvet/internal/prose"
	"toolvet/internal/schemas"
)

var _ = register(Rule{
	ID: "undeclared-argument", Group: Fault, Severity: Warning,
	Summary: "The handler reads an argument that the schema lacks",
	Page: Page{
		What:     "A read, in the handler or a helper, of an argument that the input schema does not declare.",
		Why:      "The model never sends it, so the option is dead or the call fails. Often the two names differ by a slip.",
		Language: "go",
		Example: `s.AddTool(mcp.NewTool("greet", mcp.WithString("person")), func(_ context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	return mcp.NewToolResultText("Hello, " + req.GetString("name", "you")), nil
})`,
		Instead: `s.AddTool(mcp.NewTool("greet", mcp.WithString("person")), func(_ context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	return mcp.NewToolResultText("Hello, " + req.GetString("person", "you")), nil
})`,
		Silent: "The schema invites further keys, or part of it could not be read. The read is a second spelling of a parameter that is also read. Code shared with a tool that does declare it makes the read.",
	},
	checkServer: func(p *pass, server *model.Server) {
		// A shared helper reads what some of its callers offer.
		offered := map[model.Span]bool{}
		for _, tool := range server.Tools {
			for _, read := range tool.Handler.Reads {
				offered[read.Span] = offered[read.Span] || p.read(tool).declares(read.Name) && !tool.Handler.Span.Contains(read.Span)
			}
		}
		for _, tool := range server.Tools {
			r := p.read(tool)
			open := r.input.Get("additionalProperties")
			if !r.input.FieldsKnown() || len(r.parameters) == 0 || open != nil && (!open.Is(model.BoolKind) || open.Bool) || isRejected(server, tool) {
				continue
			}
			for _, read := range tool.Handler.Reads {
				if !r.declares(read.Name) && !offered[read.Span] && !strings.HasPrefix(read.Name, "_") {
					reportUndeclared(p, tool, read)
				}
			}
		}
	},
})

func reportUndeclared(p *pass, tool *model.Tool, read model.ArgumentRead) {
	parameters := p.read(tool).parameters
	near := slices.IndexFunc(parameters, func(f schemas.Field) bool { return resembles(f.Name, read.Name) })
	if near >= 0 && reads(tool, parameters[near].Name) && prose.Restyle(parameters[near].Name, "snake_case") == prose.Restyle(read.Name, "snake_case") {
		return
	}
	finding := p.report(tool, read.Span, "%s reads the argument %q, which its schema does not declare", tool.Name, read.Name).
		on(read.Name).related(tool.InputSchema.Span.Or(tool.Span), "the schema").help("declare it, or stop reading it")
	if near >= 0 && !reads(tool, parameters[near].Name) {
		finding.help("read %q, as the schema spells it", parameters[near].Name)
	}
}

func reads(tool *model.Tool, name string) bool {
	return slices.ContainsFunc(tool.Handler.Reads, func(read model.ArgumentRead) bool { return read.Name == name })
}
