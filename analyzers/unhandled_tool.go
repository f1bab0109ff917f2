package analyzers

import "toolvet/extract/model"

var _ = register(Rule{
	ID: "unhandled-tool", Group: Fault, Severity: Error,
	Summary: "A listed tool has no branch in the dispatcher",
	Page: Page{
		What:     "A tool that the list handler offers and the call handler has no case for.",
		Why:      "Every call to it fails.",
		Language: "typescript",
		Example: `const inputSchema = { type: "object" };
server.setRequestHandler(ListToolsRequestSchema, () => ({
  tools: [{ name: "get_time", inputSchema }, { name: "get_date", inputSchema }],
}));
server.setRequestHandler(CallToolRequestSchema, ({ params }) => {
  if (params.name === "get_time") return { content: [{ type: "text", text: "noon" }] };
  throw new Error("Unknown tool");
});`,
		Instead: `const inputSchema = { type: "object" };
server.setRequestHandler(ListToolsRequestSchema, () => ({
  tools: [{ name: "get_time", inputSchema }, { name: "get_date", inputSchema }],
}));
server.setRequestHandler(CallToolRequestSchema, ({ params }) => {
  if (params.name === "get_time") return { content: [{ type: "text", text: "noon" }] };
  if (params.name === "get_date") return { content: [{ type: "text", text: "Monday" }] };
  throw new Error("Unknown tool");
});`,
		Silent: "The dispatcher could not be followed for that name.",
	},
	checkTool: func(p *pass, tool *model.Tool) {
		if tool.Handler.State == model.HandlerAbsent {
			p.report(tool, listEntry(tool), "%s is listed, but the dispatcher has no case for it", tool.Name).
				related(tool.Name.Span, "named here").related(p.server.Dispatcher, "add the case here").help("handle %q, or take it off the list", tool.Name)
		}
	},
})

// listEntry is the tool's name where its definition spells it out, and else the definition that refers to it.
func listEntry(tool *model.Tool) model.Span {
	if !tool.Definition.IsValid() || tool.Definition.Contains(tool.Name.Span) {
		return tool.Name.Span
	}
	return tool.Definition
}
