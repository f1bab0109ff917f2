package typescript

import (
	"strings"

	"toolvet/internal/syntax/flat"
)

var endsFragment = [256]bool{'\'': true, '"': true, '\\': true, '\n': true, '\r': true}

func (p *parser) stringLiteral() {
	m := p.mark()
	if !isQuote(p.tok) {
		p.fail()
		return
	}
	p.tree.Leaf(p.tok, 0, p.start, p.end)
	text, closer := p.text, p.text[p.start]
	for from, i := p.end, p.end; !p.failed(); {
		for i < len(text) && !endsFragment[text[i]] {
			i++
		}
		switch p.byteAt(i) {
		case closer:
			p.fragment(from, i)
			p.start, p.end = i, i+1
			p.take()
			p.close(m, stringLiteral)
			return
		case '\\':
			p.fragment(from, i)
			i = p.escape(i)
			from = i
		case '\'', '"':
			i++
		default:
			p.abort()
		}
	}
}

func (p *parser) fragment(start, end int) {
	if start < end {
		p.tree.Leaf(stringFragment, flat.Named, start, end)
	}
}

// escape adds the escape sequence at a backslash, and gives its end.
func (p *parser) escape(start int) int {
	end, ok := start+2, true
	switch c := p.byteAt(start + 1); {
	case c == 'u' && p.byteAt(end) == '{':
		end = p.digitRunEnd(end+1, len(p.text), 16) + 1
		ok = end > start+4 && p.byteAt(end-1) == '}'
	case c == 'u':
		end = p.digitRunEnd(end, 4, 16)
		ok = end == start+6
	case c == 'x':
		end = p.digitRunEnd(end, 2, 16)
		ok = end == start+4
	case isDigitIn(c, 8):
		end = p.digitRunEnd(end, 2, 8)
	case (c == '\r' || c == '?') && p.byteAt(end) == '\n':
		end++
	default:
		ok = c != 0
		for p.byteAt(end)&0xC0 == 0x80 {
			end++
		}
	}
	if !ok || p.tree.Mark() > maxNodes {
		p.abort()
	}
	p.tree.Leaf(escapeSequence, flat.Named, start, end)
	return end
}

func (p *parser) digitRunEnd(i, most int, base byte) int {
	for ; most > 0 && isDigitIn(p.byteAt(i), base); most-- {
		i++
	}
	return i
}

var endsTemplateFragment = [256]bool{'`': true, '\\': true, '$': true}

// template reads a templateString or a templateLiteralType.
func (p *parser) template(kind flat.Kind) {
	m := p.mark()
	p.tree.Leaf(backtick, 0, p.start, p.end)
	text := p.text
	for from, i := p.end, p.end; !p.failed(); {
		for i < len(text) && !endsTemplateFragment[text[i]] {
			i++
		}
		switch c := p.byteAt(i); {
		case c == '`':
			p.fragment(from, i)
			p.tok, p.start, p.end = backtick, i, i+1
			p.take()
			p.close(m, kind)
			return
		case c == '\\':
			p.doubtIf(kind != templateString)
			p.fragment(from, i)
			i = p.escape(i)
			from = i
		case c == '$' && p.byteAt(i+1) == '{':
			p.fragment(from, i)
			p.tok, p.start, p.end = dollarBrace, i, i+2
			p.substitution(kind)
			from, i = p.end, p.end
		case c == '$':
			i++
		default:
			p.abort()
		}
	}
}

// substitution stops at its closing brace, since what follows is text.
func (p *parser) substitution(template flat.Kind) {
	m, kind := p.open(dollarBrace), templateSubstitution
	if template == templateString {
		p.expressions()
	} else {
		p.anyType()
		p.doubtIf(!isPrimaryType(p.last()) && p.last() != inferType)
		kind = templateType
	}
	p.require(p.tok == rBrace)
	p.mark()
	p.tree.Leaf(rBrace, 0, p.start, p.end)
	p.close(m, kind)
}

func (p *parser) regex() {
	m := p.mark()
	from := p.start + 1
	end := p.patternEnd(from)
	if end < 0 {
		p.abort()
		return
	}
	// The grammar skips a blank pattern if a comment seems to follow.
	p.doubtIf(isSpace(p.text[from]) && (p.byteAt(end+1) == '/' || p.byteAt(end+1) == '*'))
	p.tree.Leaf(slash, 0, p.start, from)
	p.tree.Leaf(regexPattern, flat.Named, from, end)
	p.role(fieldPattern)
	p.tree.Leaf(slash, 0, end, end+1)
	p.end = p.wordEnd(end + 1)
	if flags := p.text[end+1 : p.end]; flags != "" {
		p.doubtIf(strings.Trim(flags, "dgimsuvy") != "")
		p.tree.Leaf(regexFlags, flat.Named, end+1, p.end)
		p.role(fieldFlags)
	}
	p.next()
	// The grammar looks for flags after a comment too.
	p.doubtIf(p.commented && isWord(p.tok) && !p.newline)
	p.close(m, regex)
}

// patternEnd finds the slash that closes a regular expression, or is negative.
func (p *parser) patternEnd(i int) int {
	for inClass := false; ; i++ {
		c := p.byteAt(i)
		switch c {
		case '\\':
			i++
			c = p.byteAt(i)
		case '[', ']':
			inClass = c == '['
		case '/':
			if !inClass {
				return i
			}
		}
		if c == 0 || c == '\n' || c == '\r' {
			return -1
		}
	}
}

func (p *parser) array() {
	m := p.open(lBracket)
	for p.before(rBracket) {
		if !p.accept(comma) {
			p.element()
			p.separator(rBracket)
		}
	}
	p.take()
	p.close(m, array)
}

// element is an item of an array or an argument.
func (p *parser) element() {
	if p.tok != ellipsis {
		p.expression()
		return
	}
	m := p.open(ellipsis)
	p.expression()
	p.close(m, spreadElement)
}

func (p *parser) object() {
	m := p.open(lBrace)
	for p.before(rBrace) {
		if p.tok == ellipsis {
			p.element()
		} else {
			p.objectMember()
		}
		p.separator(rBrace)
	}
	p.take()
	p.close(m, object)
}

func (p *parser) objectMember() {
	m := p.mark()
	isMethod := p.methodModifiers() != 0
	canStandAlone := isName(p.tok)
	p.propertyName()
	switch {
	case isMethod || p.tok == lParen || p.tok == less:
		p.role(fieldName)
		p.signature()
		p.body()
		p.close(m, methodDefinition)
	case p.tok == colon:
		p.role(fieldKey)
		p.take()
		p.expression()
		p.role(fieldValue)
		p.close(m, pair)
	case canStandAlone && !p.failed():
		p.tree.Last().Kind = shorthandPropertyIdentifier
	default:
		p.fail()
	}
}

func startsPropertyName(k flat.Kind) bool {
	return isWord(k) || isQuote(k) || k == number || k == privateName || k == lBracket
}

func (p *parser) propertyName() {
	switch {
	case isWord(p.tok):
		p.takeAs(propertyIdentifier)
	case p.tok == number || p.tok == privateName:
		p.takeAs(p.tok)
	case p.tok == lBracket:
		m := p.open(lBracket)
		p.expression()
		p.expect(rBracket)
		p.close(m, computedPropertyName)
	default:
		p.stringLiteral()
	}
}
