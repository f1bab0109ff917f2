package python

import (
	"strings"

	"toolvet/internal/syntax/flat"
)

func isQuote(c byte) bool { return c == '"' || c == '\'' }

func isStringPrefix(word string) bool {
	const lower = 'a' - 'A'
	switch len(word) {
	case 1:
		return strings.IndexByte("rbfu", word[0]|lower) >= 0
	case 2:
		first, second := word[0]|lower, word[1]|lower
		return first == 'r' && (second == 'b' || second == 'f') || second == 'r' && (first == 'b' || first == 'f')
	}
	return false
}

func (p *parser) opensString(i int) bool {
	for length := range 3 {
		if isQuote(p.byteAt(i + length)) {
			return length == 0 || isStringPrefix(p.text[i:i+length])
		}
	}
	return false
}

// scanQuotes ends a token at a string's opening quotes. The parser reads the rest.
func (p *parser) scanQuotes(i int) {
	p.token, p.end = stringStart, i+1
	if p.tripled(i) {
		p.end = i + 3
	}
}

func (p *parser) tripled(i int) bool { return p.byteAt(i+1) == p.text[i] && p.byteAt(i+2) == p.text[i] }

// delimiter is what a string's opening says about the rest of it.
type delimiter struct {
	quote                 byte
	quotes                int
	raw, bytes, formatted bool
}

func delimiterOf(opening string) (d delimiter) {
	for i := range len(opening) {
		switch opening[i] {
		case 'r', 'R':
			d.raw = true
		case 'b', 'B':
			d.bytes = true
		case 'f', 'F':
			d.formatted = true
		case '"', '\'':
			d.quote = opening[i]
			d.quotes++
		}
	}
	return d
}

func (p *parser) adjacentStrings() {
	from := p.begin()
	p.stringLiteral()
	if p.token != stringStart {
		return
	}
	for p.token == stringStart {
		p.stringLiteral()
	}
	p.close(from, concatenatedString)
}

func (p *parser) stringLiteral() {
	require(!p.outdented)
	from, d := p.begin(), delimiterOf(p.word())
	p.leaf(stringStart, p.start, p.end)
	for i := p.end; ; i = p.end {
		end, closing := p.content(i, d)
		if closing >= 0 {
			p.end = closing + d.quotes
			p.leaf(stringEnd, end, p.end)
			break
		}
		p.interpolation(end, interpolation)
	}
	p.close(from, stringLiteral)
	p.advance()
}

// content reads text and escapes up to a field's brace, where closing is -1, or up to the closing quotes.
func (p *parser) content(start int, d delimiter) (end, closing int) {
	from := p.out.Mark()
	for end = start; ; {
		require(p.out.Mark() < maxNodes)
		stop, hasText := p.textRun(end, d)
		if hasText {
			end = stop
			continue
		}
		// Backslashes of a raw string with no other text beside them go to the closing quotes.
		if p.text[stop] == d.quote {
			closing = stop
			break
		}
		if c := p.text[end]; c == '\\' {
			end = p.escape(end)
		} else if p.byteAt(end+1) == c {
			p.leaf(escapeInterpolation, end, end+2)
			end += 2
		} else {
			require(c == '{')
			closing = -1
			break
		}
	}
	if p.out.Mark() > from {
		p.close(from, stringContent)
		node := p.out.Last()
		node.Start, node.End = uint32(start), uint32(end)
	} else if end > start {
		p.leaf(stringContent, start, end)
	}
	return end, closing
}

// textRun follows one call of tree-sitter's scanner, which stops at an escape, a brace of an f-string or a quote.
func (p *parser) textRun(i int, d delimiter) (stop int, hasText bool) {
	text := p.text
	for {
		start := i
		for i < len(text) && classes[text[i]]&special == 0 {
			i++
		}
		require(i < len(text))
		hasText = hasText || i > start
		switch c := text[i]; {
		case c == d.quote && (d.quotes == 1 || p.tripled(i)):
			return i, hasText
		case c == d.quote && p.byteAt(i+1) == c:
			return i + 2, true
		case c == d.quote:
			return i + 1, true
		case c == '\n':
			require(d.quotes == 3)
		case c == '\\' && d.raw:
			i = p.pastRawBackslash(i, d)
			continue
		case c == '\\' && d.bytes && strings.IndexByte("NuU", p.byteAt(i+1)) >= 0:
			// The scanner passes the byte after these unseen.
			require(classes[p.byteAt(i+2)]&special == 0)
		case c == '\\', d.formatted && (c == '{' || c == '}'):
			return i, hasText
		}
		i++
		hasText = true
	}
}

func (p *parser) pastRawBackslash(i int, d delimiter) int {
	if i++; p.byteAt(i) == d.quote || p.byteAt(i) == '\\' {
		i++
		require(d.quotes == 3 || p.pastLineBreak(i) == i)
	}
	i, lone := p.pastLineBreak(i), p.byteAt(i) == '\r' && p.byteAt(i+1) != '\n'
	require(!lone)
	return i
}

// escape reads what a backslash starts. One that starts no escape is a token of its own.
func (p *parser) escape(i int) (end int) {
	end = i + 1
	switch c := p.byteAt(end); c {
	case '\'', '"', '\\', 'a', 'b', 'f', 'n', 'r', 't', 'v':
		end++
	case '\r', '\n':
		end = p.pastLineBreak(end)
	case 'x':
		end = p.pastCodePoint(end, 2)
	case 'u':
		end = p.pastCodePoint(end, 4)
	case 'U':
		end = p.pastCodePoint(end, 8)
	case 'N':
		end = p.pastCharacterName(end)
	default:
		for end < i+4 && classes[p.byteAt(end)]&digit != 0 {
			end++
		}
	}
	if end == i+1 {
		p.leaf(backslash, i, end)
	} else {
		p.leaf(escapeSequence, i, end)
	}
	return end
}

// pastCodePoint is i unless enough digits follow the letter there.
func (p *parser) pastCodePoint(i, digits int) int {
	for offset := range digits {
		if strings.IndexByte(hexDigits, p.byteAt(i+1+offset)) < 0 {
			return i
		}
	}
	return i + 1 + digits
}

func (p *parser) pastCharacterName(i int) int {
	if p.byteAt(i+1) != '{' {
		return i
	}
	end := i + 2
	for end < len(p.text) && classes[p.text[end]]&special == 0 {
		end++
	}
	require(end > i+2 && p.byteAt(end) == '}')
	return end + 1
}

// interpolation reads the field of an f-string that opens at i. It stops on
// the closing brace, since what follows that is text and not tokens.
func (p *parser) interpolation(i int, kind flat.Kind) {
	p.descend()
	p.scan(i)
	from := p.open()
	p.yieldOrExpressions()
	p.field(expressionField)
	p.accept(equals)
	if p.token == bang {
		require('a' <= p.byteAt(p.end) && p.byteAt(p.end) <= 'z')
		p.end++
		p.takeAs(typeConversion)
		p.field(typeConversionField)
	}
	if p.token == colon {
		p.formatSpecifier()
		p.field(formatSpecifierField)
	}
	require(p.token == rBrace)
	p.outdented = false
	p.begin()
	p.leaf(rBrace, p.start, p.end)
	p.close(from, kind)
	p.ascend()
}

func (p *parser) formatSpecifier() {
	require(!p.outdented)
	from := p.begin()
	p.leaf(colon, p.start, p.end)
	i := p.end
	for p.byteAt(i) != '}' {
		switch p.byteAt(i) {
		case '{':
			p.interpolation(i, formatExpression)
			i = p.end
		case 0, '\n', '\r', '\\':
			decline()
		default:
			i++
		}
	}
	p.close(from, formatSpecifier)
	p.out.Last().End = uint32(i)
	p.scan(i)
}
