package lsp

import (
	"fmt"
	"slices"
	"strings"

	"toolvet/analyzers"
	"toolvet/extract/model"
	"toolvet/internal/render"
)

// mostNamed is the most tools that one message names.
const mostNamed = 5

// cause is a finding, and the other tools of which it says the same in the same place.
type cause struct {
	*analyzers.Finding
	alike []string
}

// causeKey is a finding without its tool's name, which stood between before and after.
type causeKey struct {
	rule, before, after string
	severity            analyzers.Severity
	span                model.Span
}

// grouping keeps the room for causes from one edit to the next. The zero value is ready to use.
type grouping struct {
	seen  map[causeKey]int
	found []cause
}

// causes groups findings, so that a shared helper or schema is not underlined once for each tool.
// The result lasts until the next call.
func (g *grouping) causes(findings []analyzers.Finding) []cause {
	if g.seen == nil {
		g.seen = map[causeKey]int{}
	}
	clear(g.seen)
	clear(g.found)
	g.found = g.found[:0]
	for i := range findings {
		finding := &findings[i]
		key := causeKey{rule: finding.Rule, severity: finding.Severity, span: finding.Span}
		key.before, key.after, _ = strings.Cut(finding.Message, finding.ToolName)
		at, repeated := g.seen[key]
		if !repeated {
			g.seen[key], g.found = len(g.found), append(g.found, cause{Finding: finding})
		} else if first := &g.found[at]; finding.ToolName != first.ToolName && !slices.Contains(first.alike, finding.ToolName) {
			first.alike = append(first.alike, finding.ToolName)
		}
	}
	return g.found
}

func (c cause) message() string {
	message := render.Line(c.Message)
	if named := c.alike[:min(len(c.alike), mostNamed)]; len(named) > 0 {
		message += "\nalso in " + render.Line(strings.Join(named, ", "))
		if rest := len(c.alike) - len(named); rest > 0 {
			message += fmt.Sprintf(" and %d more", rest)
		}
	}
	if c.Help != "" {
		message += "\nhelp: " + render.Line(c.Help)
	}
	return message
}
