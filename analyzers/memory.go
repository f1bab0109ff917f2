package analyzers

import (
	"slices"

	"toolvet/extract/model"
)

// Memory keeps the findings about each tool from one run to the next, for a
// project that is changed in place. The zero value is ready to use.
type Memory struct {
	tools    map[*model.Tool][]*Finding
	readings map[*model.Tool]*reading
}

// Run is like the function Run, but checks only the servers, and the tools that it does not remember.
func (m *Memory) Run(project *model.Project) []Finding {
	if m.tools == nil {
		m.tools, m.readings = map[*model.Tool][]*Finding{}, map[*model.Tool]*reading{}
	}
	return m.run(project, Rules())
}

// Update forgets the tools that an edit changed, and moves the findings of the others.
func (m *Memory) Update(changed []*model.Tool, move func(model.Span) model.Span) {
	for _, tool := range changed {
		delete(m.tools, tool)
		delete(m.readings, tool)
	}
	for _, kept := range m.readings {
		for i := range kept.fields {
			kept.fields[i].Span = move(kept.fields[i].Span)
		}
	}
	for _, findings := range m.tools {
		for _, finding := range findings {
			finding.Span = move(finding.Span)
			for i := range finding.Related {
				finding.Related[i].Span = move(finding.Related[i].Span)
			}
		}
	}
}

func (m *Memory) keptReadings() map[*model.Tool]*reading {
	if m == nil {
		return map[*model.Tool]*reading{}
	}
	return m.readings
}

// check applies the rules to a tool, unless their findings are remembered. A nil Memory remembers nothing.
func (m *Memory) check(p *pass, rules []*Rule, tool *model.Tool) {
	if m != nil {
		if findings, known := m.tools[tool]; known {
			p.findings = append(p.findings, findings...)
			return
		}
	}
	before := len(p.findings)
	for _, p.rule = range rules {
		if p.rule.checkTool != nil {
			p.guard(tool.Span, func() { p.rule.checkTool(p, tool) })
		}
	}
	if m != nil {
		m.tools[tool] = slices.Clone(p.findings[before:])
	}
}
