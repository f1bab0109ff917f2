package analyzers

import "toolvet/extract/model"

var _ = register(Rule{
	ID: "missing-description", Group: ReportCard, Severity: Warning,
	Summary: "A tool has no description",
	Page: Page{
		What:     "A tool for which no description reaches the wire. A comment does not, and an f-string is not a docstring.",
		Why:      "The model chooses among tools by their descriptions. With none it must guess from the name.",
		Language: "python",
		Example: `@mcp.tool()
def count_words(text: str) -> int:
    return len(text.split())`,
		Instead: `@mcp.tool()
def count_words(text: str) -> int:
    """Counts the words in a text, split at white space. Returns the count."""
    return len(text.split())`,
		Silent: "The description is built at run time from something that toolvet cannot read.",
	},
	checkTool: func(p *pass, tool *model.Tool) {
		if tool.Description.Absent() {
			p.report(tool, model.Span{}, "%s has no description", tool.Name).
				help("say what it does, when to use it, what it changes and what it returns")
		}
	},
})
