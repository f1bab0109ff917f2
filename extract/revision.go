package extract

import (
	"slices"

	"toolvet/extract/internal/driver"
	"toolvet/extract/internal/project"
	"toolvet/extract/internal/revise"
	"toolvet/extract/model"
)

// Revision keeps what a scan knows, so that an editor can have the result of a
// small edit at once. The zero value is ready to give to one Read. It is not safe
// for concurrent use, also not with another scan that shares its Cache.
type Revision struct {
	paused  driver.Paused
	scan    *revise.Scan
	project *model.Project
}

func (r *Revision) machines() *driver.Paused {
	if r == nil {
		return nil
	}
	return &r.paused
}

// begin takes charge of a scan's result, and gives the project for the caller.
func (r *Revision) begin(found *model.Project, tree *project.Tree) *model.Project {
	if r == nil {
		return found
	}
	r.project, r.scan = found, revise.New(found, tree, &r.paused, lowerOf)
	return r.share()
}

// Change is the outcome of an edit.
type Change struct {
	// Project holds the servers that Read gave, changed in place.
	Project *model.Project
	// Tools holds those whose text or handler may differ. The rest have at most moved.
	Tools []*model.Tool
	// Move gives a span from before the edit as it is now.
	Move func(model.Span) model.Span
}

// Apply gives a file a new text; ok is false for an edit that needs a full scan.
// The outcome is provisional: it is a scan's in all but rare cases, such as a
// description that the program cuts to a length.
func (r *Revision) Apply(name, text string) (change Change, ok bool) {
	if r.scan == nil {
		return Change{}, false
	}
	if change.Tools, change.Move = r.scan.Apply(name, text); change.Move == nil {
		return Change{}, false
	}
	change.Project = r.share()
	return change, true
}

// share gives the caller lists of its own to filter.
func (r *Revision) share() *model.Project {
	shared := *r.project
	shared.Servers, shared.Skipped, shared.Bugs = slices.Clone(shared.Servers), slices.Clone(shared.Skipped), slices.Clone(shared.Bugs)
	return &shared
}
