package python

import (
	"strings"

	"toolvet/internal/syntax/flat"
)

const (
	noExtras = -1
	// tabWidth is what tree-sitter counts for a tab in any column.
	tabWidth = 8
	// maxIndent is the most that tree-sitter's scanner can remember.
	maxIndent = 255
	// maxComments in a row are left to tree-sitter's cost limit, so that one limit holds for both parsers.
	maxComments = 10_000
)

// skipLayout passes what lies between two tokens, and reports whether the logical line ends there.
func (p *parser) skipLayout(i int) (next int, lineEnds bool) {
	i = p.skipBlanks(i)
	switch p.byteAt(i) {
	case '\\':
		return p.skipContinuations(i), false
	case '#':
		p.noteExtra(i)
		i = p.endOfLine(i)
	case '\r', '\n', 0:
	default:
		return i, false
	}
	if p.brackets <= 0 {
		return i, true
	}
	i, indent, leastComment := p.skipLines(i)
	require(i < len(p.text))
	p.outdented = leastComment < p.level || indent < p.level && !isQuote(p.text[i])
	return i, false
}

func (p *parser) skipBlanks(i int) int {
	for p.byteAt(i) == ' ' || p.byteAt(i) == '\t' {
		i++
	}
	return i
}

// skipContinuations passes backslashes that join lines, up to the token that must follow.
func (p *parser) skipContinuations(i int) int {
	first := i
	for p.byteAt(i) == '\\' {
		end := p.pastLineBreak(i + 1)
		require(end > i+1)
		i = p.skipBlanks(end)
	}
	require(i < len(p.text) && classes[p.text[i]]&layout == 0)
	// tree-sitter's scanner swallows them on its way to a string.
	if !p.opensString(i) {
		p.noteExtra(first)
	}
	return i
}

// pastLineBreak is i where no line break starts there.
func (p *parser) pastLineBreak(i int) int {
	switch {
	case p.byteAt(i) == '\n':
		return i + 1
	case p.byteAt(i) == '\r' && p.byteAt(i+1) == '\n':
		return i + 2
	}
	return i
}

// endOfLine is where a comment ends. It takes in a carriage return, as in tree-sitter.
func (p *parser) endOfLine(i int) int {
	if length := strings.IndexByte(p.text[i:], '\n'); length >= 0 {
		return i + length
	}
	return len(p.text)
}

// skipLines goes from the edge of a line to the next token. It gives that token's
// indentation, and the least of the comments on the way.
func (p *parser) skipLines(i int) (next, indent, leastComment int) {
	text, comments := p.text, 0
	leastComment = maxIndent
	for ; i < len(text); i++ {
		if text[i] == ' ' {
			indent++
			continue
		}
		switch text[i] {
		case '\t':
			indent += tabWidth
		case '\n', '\f':
			indent = 0
		case '\r':
			require(p.byteAt(i+1) == '\n')
		case '#':
			comments++
			require(comments <= maxComments)
			p.noteExtra(i)
			leastComment = min(leastComment, indent)
			i = p.endOfLine(i) - 1
		default:
			return i, indent, leastComment
		}
	}
	return i, 0, leastComment
}

// startLine moves to the first token of the next logical line, and gives the least indentation of the comments before it.
func (p *parser) startLine() (leastComment int) {
	var i int
	p.forked = false
	if i, p.indent, leastComment = p.skipLines(p.end); i < len(p.text) {
		p.scan(i)
	} else {
		p.token, p.start, p.end = endOfFile, i, i
	}
	return leastComment
}

// endLine puts the comment that ends a line in the tree, and starts the next line.
func (p *parser) endLine() (leastComment int) {
	require(p.token == newline)
	p.begin()
	return p.startLine()
}

func (p *parser) noteExtra(i int) {
	if p.extras == noExtras {
		p.extras = i
	}
}

// flushExtras adds the comments and continuations before the token to the tree.
// It stops at a comment that is indented less than asked: a block ends there.
func (p *parser) flushExtras(leastIndent int) {
	for i := p.extras; i < p.start; {
		var end int
		kind := comment
		switch p.text[i] {
		case '#':
			if leastIndent > 0 && p.indentBefore(i) < leastIndent {
				p.extras = i
				return
			}
			end = p.endOfLine(i)
		case '\\':
			kind, end = lineContinuation, p.pastLineBreak(i+1)
		default:
			i++
			continue
		}
		require(p.out.Mark() < maxNodes)
		p.out.Leaf(kind, flat.Named|flat.Extra, i, end)
		i = end
	}
	p.extras = noExtras
}

func (p *parser) indentBefore(i int) (indent int) {
	for ; p.text[i-1] == ' ' || p.text[i-1] == '\t'; i-- {
		if indent++; p.text[i-1] == '\t' {
			indent += tabWidth - 1
		}
	}
	return indent
}

func (p *parser) module() {
	p.extras = noExtras
	p.end = len(p.text) - len(strings.TrimPrefix(p.text, "\ufeff"))
	p.startLine()
	for p.token != endOfFile {
		require(p.indent == 0)
		p.statement()
	}
	if p.begin() == 0 {
		p.leaf(module, len(p.text), len(p.text))
		return
	}
	p.close(0, module)
	p.out.Last().End = uint32(len(p.text))
}

// suite reads a colon and the block after it.
func (p *parser) suite() {
	p.expect(colon)
	if p.token != newline {
		from := p.begin()
		p.simpleStatements()
		p.close(from, block)
		return
	}
	p.endLine()
	p.indented(p.begin(), (*parser).statement)
}

// indented reads a block's lines, and the comments after them that are indented as far.
func (p *parser) indented(from flat.Mark, line func(*parser)) {
	outer := p.level
	require(outer < p.indent && p.indent <= maxIndent)
	p.level = p.indent
	for p.indent == p.level {
		line(p)
	}
	require(p.indent <= outer)
	if p.extras != noExtras {
		p.flushExtras(p.level)
	}
	p.level = outer
	p.close(from, block)
}

// continuesWith reports a clause, such as else, of the statement being read.
func (p *parser) continuesWith(keyword flat.Kind) bool {
	return p.token == keyword && p.indent == p.level
}
