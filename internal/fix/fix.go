// Package fix turns findings into edits, for the command line, the language
// server and go vet. It edits a file's text and never reprints its tree, so all
// that a fix does not touch stays as it was.
package fix

import (
	"toolvet/analyzers"
	"toolvet/extract/model"
)

// Edit replaces a span with text. An empty span inserts.
type Edit struct {
	Span model.Span
	Text string
}

// Fix mends one finding.
type Fix struct {
	// Title is an imperative phrase, for a menu.
	Title string
	// Safe is set where the fix changes nothing that a working caller relies on, and rests on no guess.
	Safe bool
	// Edits are in order, do not overlap, and use the file's own line ends.
	Edits []Edit
}

// Fixer finds fixes, parsing each file once. The zero value is ready to use.
// It holds on to the files that it has seen, and is not safe for concurrent use.
type Fixer struct {
	trees map[*model.File]*tree
}

// For gives the fix for a finding, if the code has a form that can be mended with certainty.
func (x *Fixer) For(finding analyzers.Finding) (Fix, bool) {
	if finding.Rule != "stdout-write" {
		return Fix{}, false
	}
	call := x.tree(finding.Span.File).at(finding.Span)
	callee := call.Field("function")
	if call.Kind() != "call_expression" || callee.Text() != "console.log" {
		return Fix{}, false
	}
	return Fix{Title: "Write to stderr", Safe: true, Edits: []Edit{{callee.Field("property").Span(), "error"}}}, true
}
