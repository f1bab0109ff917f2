package scoring

import (
	"cmp"
	"slices"

	"toolvet/analyzers"
)

// steps scores the server again with each thing mended. Errors come first and
// stay even at no gain, since the cap lifts only once all of them are gone.
func (s *sheet) steps(overall float64) []Step {
	type candidate struct {
		Step
		exact  float64
		urgent int
	}
	var candidates []candidate
	consider := func(step Step, done mend, worst analyzers.Severity) {
		after := s.totals(done).overall
		step.Gain = percent(after) - percent(overall)
		if worst == analyzers.Error {
			candidates = append(candidates, candidate{step, after, 1})
		} else if step.Gain > 0 {
			candidates = append(candidates, candidate{step, after, 0})
		}
	}
	for i := range charges {
		if worst, tools := s.reach(&charges[i]); worst != 0 {
			consider(Step{Action: charges[i].action, Rule: charges[i].rule, Tools: tools}, mend{rule: charges[i].rule}, worst)
		}
	}
	for i := range rubric {
		if line := &rubric[i]; line.action != "" && s.applies(line) {
			consider(Step{Action: line.action, Tools: s.shortOf(i)}, mend{line: line.id}, 0)
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(b.urgent, a.urgent), cmp.Compare(b.exact, a.exact))
	})
	steps := make([]Step, len(candidates))
	for i := range candidates {
		steps[i] = candidates[i].Step
	}
	return steps
}

// reach gives a rule's worst severity on the sheet, and the number of tools that it concerns.
func (s *sheet) reach(c *charge) (worst analyzers.Severity, tools int) {
	for _, h := range s.own.hits {
		if h.charge == c {
			return h.severity, len(h.tools)
		}
	}
	for i := range s.tools {
		for _, h := range s.tools[i].hits {
			if h.charge == c {
				worst = max(worst, h.severity)
				tools++
			}
		}
	}
	return worst, tools
}

// shortOf counts the tools that do not earn the whole of a line.
func (s *sheet) shortOf(line int) int {
	count := 0
	for i := range s.tools {
		if credit := s.tools[i].measured[line]; credit != unknown && credit < 1 {
			count++
		}
	}
	return count
}
