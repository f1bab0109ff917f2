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
	checkTool: func(p *pass, tool *model.Tool) {
		r := p.read(tool)
		open := r.input.Get("additionalProperties")
		if !r.input.FieldsKnown() || len(r.parameters) == 0 || open != nil && (!open.Is(model.BoolKind) || open.Bool) || isRejected(p.server, tool) {
			return
		}
		for _, read := range p.undeclaredReads(tool) {
			reportUndeclared(p, tool, read)
		}
	},
})

// undeclaredReads lists the reads that a tool's schema ought to declare and does not.
func (p *pass) undeclaredReads(tool *model.Tool) []model.ArgumentRead {
	if p.offered == nil {
		p.offered = map[model.Span]bool{}
		for _, each := range p.server.Tools {
			for _, read := range each.Handler.Reads {
				p.offered[read.Span] = p.offered[read.Span] || p.read(each).declares(read.Name)
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(tool.Handler.Reads), func(read model.ArgumentRead) bool {
		// Code that logs every call looks for keys that a tool need not have.
		return p.offered[read.Span] || strings.HasPrefix(read.Name, "_") || isFallback(p, tool, read) ||
			prose.Mentions(read.Span.Path(), "logging", "logger", "middleware", "telemetry")
	})
}

// isFallback reports the second half of `args.prompt ?? args.message`.
func isFallback(p *pass, tool *model.Tool, read model.ArgumentRead) bool {
	return slices.ContainsFunc(tool.Handler.Reads, func(first model.ArgumentRead) bool {
		if !first.Span.IsValid() || first.Span.File != read.Span.File || first.Span.End > read.Span.Start || !p.read(tool).declares(first.Name) {
			return false
		}
		between := strings.TrimSpace(first.Span.File.Span(int(first.Span.End), int(read.Span.Start)).Source())
		return between == "||" || between == "??" || between == "or"
	})
}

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
