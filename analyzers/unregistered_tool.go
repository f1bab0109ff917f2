package analyzers

import "toolvet/extract/model"

var _ = register(Rule{
	ID: "unregistered-tool", Group: Fault, Severity: Note,
	Summary: "A tool is defined or dispatched, but never listed",
	Page: Page{
		What:     "A tool definition that nothing registers, or a case of the dispatcher whose name is not in the list.",
		Why:      "No agent will learn of it. It is dead code, or a tool that its author believes to be offered.",
		Language: "typescript",
		Example: `server.setRequestHandler(ListToolsRequestSchema, () => ({
  tools: [{ name: "get_time", inputSchema: { type: "object" } }],
}));
server.setRequestHandler(CallToolRequestSchema, ({ params }) => {
  if (params.name === "get_time") return { content: [{ type: "text", text: "noon" }] };
  if (params.name === "get_date") return { content: [{ type: "text", text: "Monday" }] };
  throw new Error("Unknown tool");
});`,
		Instead: `server.setRequestHandler(ListToolsRequestSchema, () => ({
  tools: [{ name: "get_time", inputSchema: { type: "object" } }],
}));
server.setRequestHandler(CallToolRequestSchema, ({ params }) => {
  if (params.name === "get_time") return { content: [{ type: "text", text: "noon" }] };
  throw new Error("Unknown tool");
});`,
		Silent: "Some registration could not be read, and may be this tool's. Another server of the project lists it.",
	},
	checkServer: func(p *pass, server *model.Server) {
		if server.Status == model.Stub {
			return
		}
		unknown := map[string]bool{}
		for _, tool := range server.Unregistered {
			unknown[tool.Name.Value] = true
		}
		p.dropKnown(unknown)
		for _, tool := range server.Unregistered {
			if unknown[tool.Name.Value] {
				p.report(tool, tool.Name.Span, "%s is defined, but never listed", tool.Name).help("register it, or remove it")
			}
		}
	},
})
