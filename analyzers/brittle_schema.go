package analyzers

import "toolvet/extract/model"

var _ = register(Rule{
	ID: "brittle-schema", Group: ReportCard, Severity: Note,
	Summary: "A long list of data values is hard-coded within the branches of a union",
	Page: Page{
		What:     "An enum of sixteen values or more within a branch of a nested `oneOf` or `anyOf`.",
		Why:      "The list is data and not a set of modes. It costs tokens in each branch, and is out of date once the data changes.",
		Language: "python",
		Example: `Bay = Literal["A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M", "N", "O", "P"]

class Load(BaseModel):
    into: Bay

class Unload(BaseModel):
    out_of: Bay

@mcp.tool()
def run_move(move: Load | Unload) -> str:
    return yard.run(move)`,
		Instead: `Bay = Annotated[str, Field(pattern="^[A-Z]$")]

class Load(BaseModel):
    into: Bay

class Unload(BaseModel):
    out_of: Bay

@mcp.tool()
def run_move(move: Load | Unload) -> str:
    return yard.run(move)`,
		Silent: "It is an ordinary enum of modes, or stands outside any union of objects.",
	},
	checkTool: func(p *pass, tool *model.Tool) {
		const long = 16 // More modes than this are rare.
		unions := map[string]bool{}
		for _, field := range p.read(tool).fields {
			if values := field.Get("enum"); unions[field.Parent] && len(values.Elements()) >= long {
				p.report(tool, values.Span.Or(field.Span), "%s: %s hard-codes %d values inside a branch of a union", tool.Name, field.Path(), len(values.Items)).
					on(field.Path()).help("use a pattern, and check the value in the handler")
				return
			}
			unions[field.Path()] = unions[field.Parent] || field.Element().Branches() > 1
		}
	},
})
