package analyzers

// The scan applies suppressions once every other rule has run, and reports this one itself.
var _ = register(Rule{
	ID: "unused-suppression", Group: Fault, Severity: Warning,
	Summary: "A toolvet:ignore comment matches nothing, or gives no reason",
	Page: Page{
		What:     "A `toolvet:ignore RULE reason` comment that suppresses no finding, or that has no reason.",
		Why:      "A stale suppression hides the next real finding on its line, and one without a reason cannot be reviewed.",
		Language: "python",
		Example:  `mcp.run()  # toolvet:ignore stdio-only`,
		Instead:  `mcp.run()  # toolvet:ignore stdio-only drives a desktop application`,
		Silent:   "The comment suppresses a finding and says why. It never changes the grade.",
	},
})
