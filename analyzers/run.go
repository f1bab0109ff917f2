package analyzers

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"toolvet/extract/model"
	"toolvet/internal/profile"
)

// Run applies every rule to every server. Findings come by server, then by
// place and rule. A rule that panics is added to project.Bugs, and the findings
// of the other rules stand.
func Run(project *model.Project) []Finding {
	return (*Memory)(nil).run(project, Rules())
}

func (m *Memory) run(project *model.Project, rules []*Rule) []Finding {
	var found []*Finding
	for _, server := range project.Servers {
		if server.Status == model.NotRead {
			continue
		}
		p := &pass{project: project, server: server, readings: m.keptReadings(), guiding: map[string]bool{}, harmless: map[string]bool{}}
		for _, rule := range rules {
			p.apply(rule, m)
		}
		found = p.appendSorted(found)
	}
	all := slices.Grow([]Finding(nil), len(found))
	for _, finding := range found {
		all = append(all, *finding)
	}
	return all
}

// pass is the run of the rules over one server.
type pass struct {
	project  *model.Project
	server   *model.Server
	rule     *Rule
	findings []*Finding
	readings map[*model.Tool]*reading

	// guiding and harmless hold verdicts on texts, which many tools share.
	guiding, harmless map[string]bool

	descriptions *profile.Descriptions
	offers       *offers
}

func (p *pass) apply(rule *Rule, memory *Memory) {
	p.rule = rule
	if rule.checkServer != nil {
		p.guard(p.server.Span, func() { rule.checkServer(p, p.server) })
	}
	if rule.checkTool != nil {
		for _, tool := range p.server.Tools {
			memory.check(p, tool)
		}
	}
}

func (p *pass) guard(at model.Span, check func()) {
	defer func() {
		if cause := recover(); cause != nil {
			reason := fmt.Sprintf("rule %s failed: %v", p.rule.ID, cause)
			p.project.Bugs = append(p.project.Bugs, model.Unread{Reason: reason, Span: at})
		}
	}()
	check()
}

// report records a finding about a tool, or about the server where tool is nil.
func (p *pass) report(tool *model.Tool, at model.Span, format string, args ...any) *Finding {
	finding := &Finding{Rule: p.rule.ID, Severity: p.rule.Severity, Server: p.server, Message: fmt.Sprintf(format, args...)}
	if tool != nil {
		finding.Tool, finding.ToolName = tool, tool.Name.Value
		at = at.Or(tool.Name.Span).Or(tool.Span)
	}
	finding.Span = at.Or(p.server.Span)
	p.findings = append(p.findings, finding)
	return finding
}

// appendSorted orders the findings and drops repeats, which arise where several paths reach one place.
func (p *pass) appendSorted(found []*Finding) []*Finding {
	order := make([]int, len(p.findings))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(i, j int) int { return cmp.Or(compareFindings(p.findings[i], p.findings[j]), i-j) })
	type identity struct {
		rule, message string
		tool          *model.Tool
		span          model.Span
	}
	seen := map[identity]bool{}
	found = slices.Grow(found, len(order))
	for at, i := range order {
		f := p.findings[i]
		// Only a finding that ties with a neighbour can have a repeat.
		if at > 0 && compareFindings(p.findings[order[at-1]], f) == 0 || at+1 < len(order) && compareFindings(f, p.findings[order[at+1]]) == 0 {
			id := identity{f.Rule, f.Message, f.Tool, f.Span}
			if seen[id] {
				continue
			}
			seen[id] = true
		}
		found = append(found, f)
	}
	return found
}

func compareFindings(a, b *Finding) int {
	switch {
	case a.Span.File != b.Span.File && a.Span.Path() != b.Span.Path():
		return strings.Compare(a.Span.Path(), b.Span.Path())
	case a.Span.Start != b.Span.Start:
		return cmp.Compare(a.Span.Start, b.Span.Start)
	}
	return strings.Compare(a.Rule, b.Rule)
}

func (f *Finding) help(format string, args ...any) *Finding {
	if f.Help = format; strings.Contains(format, "%") {
		f.Help = fmt.Sprintf(format, args...)
	}
	return f
}

func (f *Finding) as(severity Severity) *Finding {
	f.Severity = severity
	return f
}

func (f *Finding) on(parameter string) *Finding {
	f.Parameter = parameter
	return f
}

func (f *Finding) paste(snippet string) *Finding {
	f.Snippet = snippet
	return f
}

// related adds a place on the way, unless it is nowhere, the finding's own, or on the line of the one before.
func (f *Finding) related(at model.Span, label string) *Finding {
	last := len(f.Related) - 1
	repeats := last >= 0 && f.Related[last].Span.File == at.File && f.Related[last].Span.Line() == at.Line()
	if at.IsValid() && at != f.Span && !repeats {
		f.Related = append(f.Related, Related{at, label})
	}
	return f
}

// through adds the calls that lead from the handler to the finding.
func (f *Finding) through(trail []model.Span) *Finding {
	for _, call := range trail {
		f.related(call, "through this call")
	}
	return f
}
