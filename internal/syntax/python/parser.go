// Package python parses well-formed Python into the tree that tree-sitter-python
// v0.23.6 gives, quirks included. It declines whatever it is not sure of, and so
// every syntax error: recovery is left to tree-sitter.
package python

import (
	"strings"
	"unicode/utf8"

	"toolvet/internal/syntax/flat"
)

const (
	// maxDepth bounds recursion. CPython itself refuses more than 200 brackets.
	maxDepth = 200
	// maxNodes bounds memory at 8 MB a tree. Real source of the largest size that is read has fewer.
	maxNodes = 1 << 19
)

// Parse gives the tree of a module, or false if it declines the text.
func Parse(text string) (flat.Tree, bool) {
	// tree-sitter takes a NUL for the end of the text in some places and not in others.
	if strings.IndexByte(text, 0) >= 0 || !utf8.ValidString(text) {
		return flat.Tree{}, false
	}
	p := parser{text: text, out: flat.NewBuilder(), rereading: 2*len(text) + 1<<10}
	defer p.out.Release()
	const bytesPerNode = 4
	p.out.Reserve(min(len(text)/bytesPerNode, maxNodes))
	if !p.accepts((*parser).module) {
		return flat.Tree{}, false
	}
	return flat.Tree{Names: &names, Nodes: p.out.Finish()}, true
}

// parser descends recursively with one token of lookahead. A method that reads
// a construct leaves its node last in out.
type parser struct {
	cursor
	text string
	out  *flat.Builder
	// level is the indentation of the current block.
	level int
	depth int
	// splats counts the starred items read so far.
	splats int
	// rereading is how many more bytes may be read a second time, which keeps the parse linear.
	rereading int
}

// declined is the panic that ends a parse.
type declined struct{}

func decline() { panic(declined{}) }

func require(condition bool) {
	if !condition {
		decline()
	}
}

func (p *parser) accepts(read func(*parser)) (ok bool) {
	defer func() {
		if reason := recover(); reason != nil && reason != (declined{}) {
			panic(reason)
		}
	}()
	read(p)
	return true
}

// checkpoint is a place to go back to, for the few constructs that their first tokens do not tell apart.
type checkpoint struct {
	cursor
	mark  flat.Mark
	depth int
}

func (p *parser) checkpoint() checkpoint {
	mark := p.begin()
	return checkpoint{p.cursor, mark, p.depth}
}

func (p *parser) rewind(to checkpoint) {
	p.rereading -= p.end - to.start
	require(p.rereading >= 0)
	p.cursor, p.depth = to.cursor, to.depth
	p.out.Reset(to.mark)
}

// attempt reads something within one logical line, or else leaves the parser where it was.
func (p *parser) attempt(read func(*parser)) bool {
	before := p.checkpoint()
	if p.accepts(read) {
		return true
	}
	p.rewind(before)
	return false
}

// peek is the token after the current one, which must not open a string.
func (p *parser) peek() flat.Kind {
	here := p.cursor
	p.advance()
	next := p.token
	p.cursor = here
	return next
}

func (p *parser) descend() {
	p.depth++
	require(p.depth <= maxDepth)
}

func (p *parser) ascend() { p.depth-- }

// begin marks a node that starts at the current token. Comments before it go to the node around it.
func (p *parser) begin() flat.Mark {
	if p.extras != noExtras {
		p.flushExtras(0)
	}
	return p.out.Mark()
}

// open begins a node and takes its first token.
func (p *parser) open() flat.Mark {
	from := p.begin()
	p.take()
	return from
}

func (p *parser) close(from flat.Mark, kind flat.Kind) { p.out.Close(from, kind) }

// field gives the last node its role.
func (p *parser) field(role flat.Field) { p.out.Last().Field = role }

func (p *parser) last() flat.Kind { return p.out.Last().Kind }

func (p *parser) leaf(kind flat.Kind, start, end int) {
	var flags flat.Flags
	if kind >= identifier {
		flags = flat.Named
	}
	p.out.Leaf(kind, flags, start, end)
}

// take adds the current token to the tree and moves to the next.
func (p *parser) take() {
	require(p.begin() < maxNodes)
	p.leaf(p.token, p.start, p.end)
	p.advance()
}

// takeAs takes a soft keyword.
func (p *parser) takeAs(kind flat.Kind) {
	p.token = kind
	p.take()
}

func (p *parser) accept(kind flat.Kind) bool {
	if p.token != kind {
		return false
	}
	p.take()
	return true
}

func (p *parser) expect(kind flat.Kind) {
	require(p.token == kind)
	p.take()
}

// word is the text of the current token.
func (p *parser) word() string { return p.text[p.start:p.end] }

// before reports whether another item comes before a closing bracket, and takes the bracket if not.
func (p *parser) before(closer flat.Kind) bool {
	p.outdented = false
	return !p.accept(closer)
}

// another is before for the place after an item, where a comma must lead to the next.
func (p *parser) another(closer flat.Kind) bool {
	if !p.before(closer) {
		return false
	}
	p.expect(comma)
	return p.before(closer)
}
