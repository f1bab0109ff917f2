package typescript

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"toolvet/internal/syntax/flat"
)

var inWord = func() (table [256]bool) {
	for c := range byte(utf8.RuneSelf) {
		table[c] = isLetter(c) || isDigit(c) || c == '_' || c == '$'
	}
	return table
}()

// loners are the tokens of one character that starts no longer token.
var loners = [256]flat.Kind{
	'(': lParen, ')': rParen, '[': lBracket, ']': rBracket, '{': lBrace, '}': rBrace, ',': comma, ';': semicolon,
	':': colon, '@': atSign, '~': tilde, '\'': quote, '"': doubleQuote, '`': backtick,
}

// operators lists the other tokens by their first character, the longest first.
var operators = [utf8.RuneSelf][]flat.Kind{
	'=': {identical, equal, arrow, assign},
	'!': {notIdentical, notEqual, bang},
	'?': {nullishAssign, nullish, questionDot, question},
	'|': {orAssign, or, pipeAssign, pipe},
	'&': {andAssign, and, ampersandAssign, ampersand},
	'<': {shiftLeftAssign, shiftLeft, lessEqual, less},
	'>': {shiftUnsignedAssign, shiftUnsigned, shiftRightAssign, shiftRight, greaterEqual, greater},
	'+': {increment, plusAssign, plus},
	'-': {decrement, minusAssign, minus},
	'*': {powerAssign, power, starAssign, star},
	'/': {slashAssign, slash},
	'%': {percentAssign, percent},
	'^': {caretAssign, caret},
	'.': {ellipsis, dot},
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\t' || c == '\r' }

// byteAt gives 0 past the end, which no plain text holds.
func (p *parser) byteAt(i int) byte {
	if i < len(p.text) {
		return p.text[i]
	}
	return 0
}

// next reads the token after p.end. Of a string, a template or a regular expression, it reads only the opening.
func (p *parser) next() {
	if p.tree.Mark() > maxNodes {
		p.abort()
		return
	}
	text, i := p.text, p.end
	p.gap, p.newline, p.commented = i, false, false
	for i < len(text) {
		switch c := text[i]; {
		case c == ' ':
			i++
		case loners[c] != invalid:
			p.tok, p.start, p.end = loners[c], i, i+1
			return
		case inWord[c] && !isDigit(c):
			p.start, p.end = i, p.wordEnd(i+1)
			p.tok = wordKind(text[i:p.end])
			return
		case isSpace(c):
			p.newline = p.newline || c == '\n'
			i++
		case c == '/' && (p.byteAt(i+1) == '/' || p.byteAt(i+1) == '*'):
			if i = p.commentEnd(i); i < 0 {
				p.abort()
				return
			}
			p.commented = true
		default:
			p.start = i
			p.lexOther(c)
			return
		}
	}
	p.tok, p.start, p.end = endOfFile, i, i
}

// lexOther reads the rarer tokens.
func (p *parser) lexOther(c byte) {
	switch after := p.byteAt(p.start + 1); {
	case isDigit(c) || c == '.' && isDigit(after):
		p.lexNumber()
	case c == '.' && after != '.':
		p.tok, p.end = dot, p.start+1
	case c == '#' && inWord[after] && !isDigit(after):
		p.tok, p.end = privateName, p.wordEnd(p.start+1)
	case c >= utf8.RuneSelf:
		if p.tok, p.end = identifier, p.wordEnd(p.start); p.end == p.start {
			p.abort()
		}
	default:
		for _, k := range operators[c] {
			if spelling := spellings[k]; len(spelling) == 1 || spelling[1] == after && strings.HasPrefix(p.text[p.start:], spelling) {
				p.tok, p.end = k, p.start+len(spelling)
				return
			}
		}
		p.abort()
	}
}

func (p *parser) wordEnd(i int) int {
	for text := p.text; ; {
		for i < len(text) && inWord[text[i]] {
			i++
		}
		if i == len(text) || text[i] < utf8.RuneSelf {
			return i
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		if !unicode.IsLetter(r) {
			return i
		}
		i += size
	}
}

// commentEnd is negative for a comment that is not closed, or that a lone carriage return ends.
func (p *parser) commentEnd(start int) int {
	body := p.text[start+2:]
	if p.text[start+1] == '*' {
		// Slashes are rarer than stars in a comment.
		for i := 1; i < len(body); i++ {
			found := strings.IndexByte(body[i:], '/')
			if found < 0 {
				break
			}
			if i += found; body[i-1] == '*' {
				return start + 3 + i
			}
		}
		return -1
	}
	if length := strings.IndexByte(body, '\n'); length >= 0 {
		body = strings.TrimSuffix(body[:length], "\r")
	}
	if strings.IndexByte(body, '\r') >= 0 {
		return -1
	}
	return start + 2 + len(body)
}

// addComments puts the comments before the token into the tree: all of them, or those before the first line break.
func (p *parser) addComments(sameLine bool) {
	for i := p.gap; i < p.start && !p.failed(); {
		switch c := p.text[i]; {
		case c == '/':
			p.gap = p.commentEnd(i)
			p.tree.Leaf(comment, flat.Named|flat.Extra, i, p.gap)
			if i = p.gap; p.tree.Mark() > maxNodes {
				p.abort()
			}
		case c == '\n' && sameLine:
			return
		default:
			i++
		}
	}
	p.commented = false
}

func (p *parser) lexNumber() {
	i := p.start
	base := byte(10)
	if p.text[i] == '0' {
		switch p.byteAt(i+1) | 0x20 {
		case 'x':
			base, i = 16, i+2
		case 'o':
			base, i = 8, i+2
		case 'b':
			base, i = 2, i+2
		}
	}
	end := p.digitsEnd(i, base)
	switch {
	case base != 10 && end == i:
		p.abort()
		return
	case p.byteAt(end) == 'n':
		end++
	case base == 10 && (p.text[i] != '0' || end == i+1):
		end = p.fractionEnd(end)
	}
	p.tok, p.end = number, end
	if after := p.byteAt(end); inWord[after] || after == '.' && p.text[p.start] == '0' && isDigit(p.text[p.start+1]) {
		p.abort()
	}
}

// fractionEnd reads what may follow the whole part of a decimal number.
func (p *parser) fractionEnd(i int) int {
	if p.byteAt(i) == '.' {
		i = p.digitsEnd(i+1, 10)
	}
	if p.byteAt(i)|0x20 != 'e' {
		return i
	}
	exponent := i + 1
	if sign := p.byteAt(exponent); sign == '+' || sign == '-' {
		exponent++
	}
	if !isDigit(p.byteAt(exponent)) {
		return i
	}
	return p.digitsEnd(exponent, 10)
}

// digitsEnd reads digits, with single underscores between them.
func (p *parser) digitsEnd(i int, base byte) int {
	for isDigitIn(p.byteAt(i), base) {
		if i++; p.byteAt(i) == '_' && isDigitIn(p.byteAt(i+1), base) {
			i++
		}
	}
	return i
}

func isDigitIn(c, base byte) bool {
	return isDigit(c) && c-'0' < base || base == 16 && 'a' <= c|0x20 && c|0x20 <= 'f'
}
