package project

import "toolvet/extract/internal/ir"

// SyntaxErrors counts the places in a text that do not parse, and keeps its IR.
func (c *Cache) SyntaxErrors(name, text string, lower Lower) int {
	parsed, _ := new(Tree).translate(c.source(name, text), lower)
	if parsed == nil {
		return 0 // The scan says why it cannot read the file.
	}
	return len(parsed.Errors)
}

// Parsed is a file's IR if this tree has asked for it, and otherwise nil.
func (t *Tree) Parsed(name string) *ir.File {
	t.sources.mu.Lock()
	defer t.sources.mu.Unlock()
	if loaded := t.sources.cells[name]; loaded != nil && loaded.value != nil {
		return loaded.value.parsed
	}
	return nil
}

// Disown takes a file out of the cache, so that its IR is this tree's alone to change.
func (t *Tree) Disown(name string) {
	if c := t.options.Cache; c != nil {
		c.mu.Lock()
		defer c.mu.Unlock()
		delete(c.sources, name)
	}
}
