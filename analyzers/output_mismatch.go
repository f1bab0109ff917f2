package analyzers

import (
	"toolvet/extract/model"
	"toolvet/internal/schemas"
)

var _ = register(Rule{
	ID: "output-mismatch", Group: Fault, Severity: Error,
	Summary: "A successful result cannot meet the output schema",
	Page: Page{
		What:     "A tool with an output schema that can succeed with no structured content, without a required field, or with a field of the wrong type.",
		Why:      "The specification requires a result that conforms to the schema. SDKs and clients check it, and fail the call after its work is done.",
		Language: "typescript",
		Example: `server.registerTool("get_balance", { outputSchema: { cents: z.number() } }, async () => ({
  content: [{ type: "text", text: "1200" }],
}));`,
		Instead: `server.registerTool("get_balance", { outputSchema: { cents: z.number() } }, async () => ({
  content: [{ type: "text", text: "1200" }],
  structuredContent: { cents: 1200 },
}));`,
		Silent: "The result is an error, or could not be read. The SDK builds the structured content from the return value.",
	},
	checkTool: func(p *pass, tool *model.Tool) {
		if !tool.OutputSchema.Is(model.ObjectKind) || tool.OutputWrapped {
			return
		}
		for _, result := range tool.Handler.Results {
			switch {
			case result.Kind == model.UnknownResult:
			case !result.Structured:
				p.report(tool, result.Span, "%s declares an output schema, but this result has no structured content", tool.Name).
					related(tool.OutputSchema.Span, "the schema").help("return the data as structuredContent too")
			default:
				if problem := schemas.Of(tool.OutputSchema).Refusal(result.Data); problem != "" {
					p.report(tool, result.Span, "a result of %s cannot meet its output schema: %s", tool.Name, problem).
						related(tool.OutputSchema.Span, "the schema").help("make the result and the schema agree")
				}
			}
		}
	},
})
