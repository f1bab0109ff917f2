package project

import (
	"maps"

	"toolvet/extract/model"
)

// With runs work on the tree as it would be with other texts for some of the files that it
// has loaded, and then forgets what work skipped. Nothing else may use the tree meanwhile.
func (t *Tree) With(drafts []*model.File, work func()) {
	skipped, lost, replaced := t.skipped, t.lost, map[string]*cell[*source]{}
	defer func() {
		maps.Copy(t.sources.cells, replaced)
		t.skipped, t.lost = skipped, lost
	}()
	for _, draft := range drafts {
		replaced[draft.Path] = t.sources.cells[draft.Path]
		delete(t.sources.cells, draft.Path)
		t.sources.get(draft.Path, func() *source { return t.options.Cache.draft(draft) })
	}
	work()
}

// draft is source for a caller whose spans must lie in this very file.
func (c *Cache) draft(file *model.File) *source {
	if c == nil {
		return &source{file: file}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if kept := c.sources[file.Path]; kept == nil || kept.file != file {
		c.sources[file.Path] = &source{file: file}
	}
	return c.sources[file.Path]
}
