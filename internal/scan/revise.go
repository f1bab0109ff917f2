package scan

import (
	"slices"

	"toolvet/analyzers"
	"toolvet/extract"
	"toolvet/extract/model"
)

// Revise updates a revisable result for a small edit to one file, as extract.Revision
// describes. It changes nothing for an edit that it does not take: one that needs a
// full scan, or one that seems unfinished because it breaks the syntax.
// Findings come sooner than scores, so Cards is nil until Grade is called.
func (r *Result) Revise(name, text string) (taken, unfinished bool) {
	if r.revision == nil {
		return false, false
	}
	change, ok := r.revision.Apply(name, text)
	if !ok {
		return false, change.Unfinished
	}
	r.Project, r.Cards, r.Suppressed = change.Project, nil, 0
	r.memory.Update(change.Tools, change.Move)
	r.unfiltered = r.retract(change, r.unfiltered, r.check())
	r.Findings = append(r.Findings[:0], r.unfiltered...)
	if !r.noConfig {
		r.applyDirectives()
	}
	r.applyConfig()
	return true, false
}

// spot is where a rule fires.
type spot struct {
	rule string
	span model.Span
}

// retract leaves out a stale tool's finding where the tools that were read again have all lost it.
func (r *Result) retract(change extract.Change, before, after []analyzers.Finding) []analyzers.Finding {
	if len(change.Stale) == 0 {
		r.retracted = nil
		return after
	}
	retracted, changed, stale := map[spot]bool{}, setOf(change.Tools), setOf(change.Stale)
	for each := range r.retracted {
		retracted[spot{each.rule, change.Move(each.span)}] = true
	}
	for _, finding := range before {
		if changed[finding.Tool] {
			retracted[spot{finding.Rule, change.Move(finding.Span)}] = true
		}
	}
	for _, finding := range after {
		if changed[finding.Tool] {
			delete(retracted, spot{finding.Rule, finding.Span})
		}
	}
	r.retracted = retracted
	return slices.DeleteFunc(after, func(f analyzers.Finding) bool {
		// A span with nothing in it is code that has been deleted.
		return stale[f.Tool] && (retracted[spot{f.Rule, f.Span}] || f.Span.Start == f.Span.End)
	})
}

func setOf(tools []*model.Tool) map[*model.Tool]bool {
	set := make(map[*model.Tool]bool, len(tools))
	for _, tool := range tools {
		set[tool] = tool != nil
	}
	return set
}

func (r *Result) check() []analyzers.Finding {
	if r.revision == nil {
		return analyzers.Run(r.Project)
	}
	return r.memory.Run(r.Project)
}

// Grade fills in the Cards of a revised result.
func (r *Result) Grade() {
	if r.Cards == nil {
		r.grade(r.unfiltered)
	}
}
