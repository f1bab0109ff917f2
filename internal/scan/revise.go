package scan

import (
	"slices"

	"toolvet/analyzers"
)

// Revise updates a revisable result for a small edit to one file, as extract.Revision
// describes. It reports false, and changes nothing, for an edit that needs a full scan.
// Findings come sooner than scores, so Cards is nil until Grade is called.
func (r *Result) Revise(name, text string) bool {
	if r.revision == nil {
		return false
	}
	change, ok := r.revision.Apply(name, text)
	if !ok {
		return false
	}
	r.Project, r.Cards, r.Suppressed = change.Project, nil, 0
	r.memory.Update(change.Tools, change.Move)
	r.unfiltered = r.check()
	r.Findings = slices.Clone(r.unfiltered)
	if !r.noConfig {
		r.applyDirectives()
	}
	r.applyConfig()
	return true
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
