package scan

import (
	"fmt"
	"slices"
	"strings"

	"toolvet/analyzers"
	"toolvet/extract/model"
	"toolvet/internal/config"
)

const unusedSuppression = "unused-suppression"

// suppression is one rule of one toolvet:ignore comment.
type suppression struct {
	directive *model.Directive
	rule      string
}

// applyDirectives hides the findings that toolvet:ignore comments cover, and
// reports the comments that hide nothing.
func (r *Result) applyDirectives() {
	byFile := map[string][]*model.Directive{}
	for i := range r.Project.Directives {
		if directive := &r.Project.Directives[i]; directive.Reason != "" {
			byFile[directive.Covers.Path()] = append(byFile[directive.Covers.Path()], directive)
		}
	}
	used := map[suppression]bool{}
	r.suppress(func(finding analyzers.Finding) (hidden bool) {
		for _, at := range anchors(finding) {
			for _, directive := range byFile[at.Path()] {
				if slices.Contains(directive.Rules, finding.Rule) && covers(directive.Covers, at) {
					used[suppression{directive, finding.Rule}], hidden = true, true
				}
			}
		}
		return hidden
	})
	for i := range r.Project.Directives {
		r.reportUnused(&r.Project.Directives[i], used)
	}
}

// anchors lists the places where a comment can suppress a finding: its own line, and its tool's.
func anchors(finding analyzers.Finding) []model.Span {
	if tool := finding.Tool; tool != nil {
		return []model.Span{finding.Span, tool.Span, tool.Definition, tool.Name.Span}
	}
	return []model.Span{finding.Span}
}

func covers(code, at model.Span) bool {
	return at.IsValid() && (code.Line() == at.Line() || code.Start <= at.Start && at.Start < code.End)
}

func (r *Result) reportUnused(directive *model.Directive, used map[suppression]bool) {
	// A comment outside the target may serve a server that this scan left out.
	if r.target != "." && !strings.HasPrefix(directive.Span.Path()+"/", r.target+"/") {
		return
	}
	report := func(message, help string) {
		finding := analyzers.Finding{Rule: unusedSuppression, Severity: analyzers.Warning, Span: directive.Span, Message: message, Help: help}
		if len(r.Project.Servers) == 1 {
			finding.Server = r.Project.Servers[0]
		}
		r.Findings = append(r.Findings, finding)
	}
	if len(directive.Rules) == 0 {
		report("toolvet:ignore names no rule, so it suppresses nothing", "write toolvet:ignore RULE reason")
	}
	for _, rule := range directive.Rules {
		switch err := config.CheckRule(rule); {
		case err != nil:
			report("toolvet:ignore names an "+err.Error(), "toolvet rules lists the ids")
		case directive.Reason == "":
			report(fmt.Sprintf("toolvet:ignore %s gives no reason, so it suppresses nothing", rule), "say after the rule id why the finding does not apply")
		case !used[suppression{directive, rule}] && r.readAll():
			report(fmt.Sprintf("toolvet:ignore %s matches no finding", rule), "remove the comment, or move it to the line of the finding")
		}
	}
}

// readAll reports that the rules saw every server, so that a finding which is absent is not merely unknown.
func (r *Result) readAll() bool {
	return len(r.Project.Servers) > 0 && len(r.Project.Bugs) == 0 &&
		!slices.ContainsFunc(r.Project.Servers, func(s *model.Server) bool { return s.Status == model.NotRead })
}
