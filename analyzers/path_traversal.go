package analyzers

import (
	"slices"

	"toolvet/extract/model"
)

var _ = register(Rule{
	ID: "path-traversal", Group: Fault, Severity: Warning,
	Summary: "An argument is joined to a base folder with no containment check",
	Page: Page{
		What:     "An argument that becomes part of a path below a folder, where nothing checks that the result stays there.",
		Why:      "`../../.ssh/id_rsa`, or an absolute path, reaches any file of the user's.",
		Language: "python",
		Example: `NOTES = Path("/srv/notes")

@mcp.tool()
def read_note(title: str) -> str:
    return (NOTES / title).read_text()`,
		Instead: `NOTES = Path("/srv/notes")

@mcp.tool()
def read_note(title: str) -> str:
    path = (NOTES / title).resolve()
    if not path.is_relative_to(NOTES):
        raise ToolError("Give a title from list_notes.")
    return path.read_text()`,
		Silent: "The argument is checked, numeric or an enum. It is the whole path, or the base folder is an argument too: reaching any file is then the tool's job, which the report lists as a capability.",
	},
	checkTool: func(p *pass, tool *model.Tool) {
		reported := map[string]bool{}
		for _, s := range p.splices(tool, model.FileRead, model.FileWrite) {
			if reported[s.Argument] || slices.ContainsFunc(s.Flows, func(f model.Flow) bool { return f.Leads }) {
				continue
			}
			reported[s.Argument] = true
			p.report(tool, s.Span, "%s joins its argument %s to a folder, and nothing keeps the path inside it", tool.Name, s.Argument).
				along(s).help("resolve the path, and refuse it unless it lies within the folder")
		}
	},
})
