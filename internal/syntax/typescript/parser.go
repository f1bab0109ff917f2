// Package typescript parses well-formed TypeScript and JavaScript by recursive descent.
// It gives the tree that tree-sitter's grammar gives, quirks included, and declines
// any text of which it is not sure: syntax errors, JSX and some rare constructs.
package typescript

import (
	"strings"
	"unicode/utf8"

	"toolvet/internal/syntax/flat"
)

const (
	// maxDepth bounds the stack. Real code nests a few dozen deep.
	maxDepth = 500
	// maxNodes is passed by some 3 MB of real code. A denser file is left to tree-sitter and its limit on memory.
	maxNodes = 1 << 19
	// bytesPerNode is a little less than in most code.
	bytesPerNode = 4
	// rereads is how many times over a text may be read again after wrong guesses.
	rereads = 4
)

// Parse reads TypeScript, or declines it.
func Parse(text string) (flat.Tree, bool) { return parse(text, false) }

// ParseTSX reads JavaScript and TSX, in which <T>x is not a type assertion.
func ParseTSX(text string) (flat.Tree, bool) { return parse(text, true) }

// parser stops by making its token invalid. No rule takes that token, so all of them return.
type parser struct {
	cursor
	angles
	text  string
	tree  *flat.Builder
	tsx   bool
	depth int
	// budget is the bytes that may still be read again. Once it is negative, no guess is taken back.
	budget int
	// longNames counts the names of types with three parts or more.
	longNames int
}

// cursor is what a wrong guess takes back.
type cursor struct {
	tok        flat.Kind
	start, end int
	// gap is the end of the last node. The comments from there to the token are not yet in the tree.
	gap       int
	commented bool
	// newline is a line break before the token and outside comments.
	newline bool
	// doubted is set by a construct that tree-sitter may read in another way.
	doubted bool
}

func parse(text string, tsx bool) (flat.Tree, bool) {
	if !isPlain(text) {
		return flat.Tree{}, false
	}
	p := parser{text: text, tree: flat.NewBuilder(), tsx: tsx, budget: rereads*len(text) + 4096}
	defer p.tree.Release()
	p.tree.Reserve(min(len(text)/bytesPerNode, maxNodes))
	p.program()
	if p.tok != endOfFile || p.doubted {
		return flat.Tree{}, false
	}
	return flat.Tree{Names: names, Nodes: p.tree.Finish()}, true
}

// isPlain rules out the characters on which the grammar's two lexers disagree.
func isPlain(text string) bool {
	return utf8.ValidString(text) && strings.IndexByte(text, 0) < 0 &&
		!strings.Contains(text, "\u2028") && !strings.Contains(text, "\u2029")
}

func (p *parser) program() {
	p.end = len(p.text) - len(strings.TrimPrefix(p.text, "\uFEFF"))
	if strings.HasPrefix(p.text, "#!") {
		line, _, _ := strings.Cut(p.text, "\n")
		p.end = len(line)
		p.tree.Leaf(hashBangLine, flat.Named, 0, p.end)
	}
	p.next()
	for p.before(endOfFile) {
		p.statement()
	}
	if p.mark() == 0 {
		p.tree.Leaf(program, flat.Named, len(p.text), len(p.text))
		return
	}
	p.tree.Close(0, program)
	p.tree.Last().End = uint32(len(p.text))
}

// fail stops the parser, until a guess is taken back.
func (p *parser) fail() { p.tok = invalid }

// abort stops the parser for good.
func (p *parser) abort() { p.tok, p.budget = invalid, -1 }

func (p *parser) failed() bool { return p.tok == invalid }

func (p *parser) require(ok bool) {
	if !ok {
		p.fail()
	}
}

// doubtIf declines the text, unless this reading of it is taken back.
func (p *parser) doubtIf(unsure bool) {
	if unsure {
		p.doubted = true
	}
}

// enter counts a level of nesting. Every cycle of rules passes through it.
func (p *parser) enter() {
	if p.depth++; p.depth > maxDepth {
		p.abort()
	}
}

func (p *parser) leave() { p.depth-- }

// before reports that a list goes on until its closing token.
func (p *parser) before(closer flat.Kind) bool { return p.tok != closer && p.tok != invalid }

// mark starts a node at the token. The comments before it belong to an outer node.
func (p *parser) mark() flat.Mark {
	if p.commented {
		p.addComments(false)
	}
	return p.tree.Mark()
}

func (p *parser) close(from flat.Mark, kind flat.Kind) {
	if p.tok != invalid {
		p.tree.Close(from, kind)
	}
}

// role gives the last node its field.
func (p *parser) role(field flat.Field) {
	if p.tok != invalid {
		p.tree.Last().Field = field
	}
}

// last is the kind of the last node.
func (p *parser) last() flat.Kind {
	if p.tok == invalid {
		return invalid
	}
	return p.tree.Last().Kind
}

// leaf adds the token to the tree and moves on.
func (p *parser) leaf(kind flat.Kind, flags flat.Flags) {
	if p.tok == invalid {
		return
	}
	p.mark()
	p.tree.Leaf(kind, flags, p.start, p.end)
	p.next()
}

// take adds the token as punctuation or a keyword.
func (p *parser) take() { p.leaf(p.tok, 0) }

// takeAs adds the token as a named node.
func (p *parser) takeAs(kind flat.Kind) { p.leaf(kind, flat.Named) }

// takeIn adds the token as the only child of a named node.
func (p *parser) takeIn(kind flat.Kind) {
	m := p.mark()
	p.take()
	p.close(m, kind)
}

// open starts a node with the token.
func (p *parser) open(k flat.Kind) flat.Mark {
	m := p.mark()
	p.expect(k)
	return m
}

func (p *parser) accept(k flat.Kind) bool {
	if p.tok != k {
		return false
	}
	p.leaf(k, 0)
	return true
}

func (p *parser) expect(k flat.Kind) {
	if p.tok != k {
		p.tok = invalid
	}
	p.leaf(k, 0)
}

// name takes a word that is not reserved.
func (p *parser) name(kind flat.Kind) {
	p.require(isName(p.tok))
	p.takeAs(kind)
}

// separator follows an item of a list, which may end with a comma.
func (p *parser) separator(closer flat.Kind) {
	if p.tok != closer {
		p.expect(comma)
	}
}

// checkpoint is the place at which a guess began.
type checkpoint struct {
	cursor
	nodes flat.Mark
}

func (p *parser) save() checkpoint { return checkpoint{p.cursor, p.tree.Mark()} }

// rewind takes a guess back. The budget keeps guesses within guesses from taking more than linear time.
func (p *parser) rewind(to checkpoint) {
	if p.budget -= p.end - to.end; p.budget < 0 {
		p.abort()
		return
	}
	p.cursor = to.cursor
	p.tree.Reset(to.nodes)
}

// peek gives the token that lies some way ahead, and whether it starts a line.
// The way must not lead through a string, whose text only the parser can skip.
func (p *parser) peek(ahead int) (tok flat.Kind, newline bool) {
	here := p.save()
	for ; ahead > 0 && !p.failed(); ahead-- {
		p.next()
	}
	tok, newline = p.tok, p.newline
	p.rewind(here)
	return tok, newline
}

// following is the next token.
func (p *parser) following() flat.Kind {
	tok, _ := p.peek(1)
	return tok
}
