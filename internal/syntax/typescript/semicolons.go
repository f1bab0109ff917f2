package typescript

import "strings"

// What a semicolon follows. Only an expression can go on with ( or [ on the next line.
const (
	afterExpression = true
	afterOther      = false
)

// insertsSemicolon follows the grammar's scanner, which goes by the next characters and not by the language's rules.
func (p *parser) insertsSemicolon(inExpression bool) bool {
	if p.failed() {
		return false
	}
	if !p.newline {
		return p.tok == endOfFile || p.tok == rBrace && (inExpression || !p.colonFollows())
	}
	switch p.byteAt(p.start) {
	case ',', '.', ';', '*', '%', '>', '<', '=', '?', '^', '|', '&', '/', ':':
		return false
	case '(', '[':
		return !inExpression
	case '+', '-':
		return p.tok == increment || p.tok == decrement
	case '!':
		return p.tok == bang
	case 'i':
		return !p.startsWithWord("in") && !p.startsWithWord("instanceof")
	}
	return true
}

func (p *parser) colonFollows() bool {
	i := p.end
	for isSpace(p.byteAt(i)) {
		i++
	}
	return p.byteAt(i) == ':'
}

func (p *parser) startsWithWord(word string) bool {
	return strings.HasPrefix(p.text[p.start:], word) && !isLetter(p.byteAt(p.start+len(word)))
}

// acceptSemicolon takes a written or an inserted semicolon. An inserted one
// comes after the comments on its line, which so become part of the statement.
func (p *parser) acceptSemicolon(inExpression bool) bool {
	if p.accept(semicolon) {
		return true
	}
	if !p.insertsSemicolon(inExpression) {
		return false
	}
	if p.commented {
		p.addComments(true)
	}
	return true
}

func (p *parser) semicolon(inExpression bool) { p.require(p.acceptSemicolon(inExpression)) }

// trailingComments follows a block, which takes an inserted semicolon if there is one.
func (p *parser) trailingComments() {
	if !p.commented || !p.insertsSemicolon(afterOther) && !p.insertsSemicolon(afterExpression) {
		return
	}
	before := p.tree.Mark()
	p.addComments(true)
	p.doubtIf(p.tree.Mark() != before && p.insertsSemicolon(afterOther) != p.insertsSemicolon(afterExpression))
}
