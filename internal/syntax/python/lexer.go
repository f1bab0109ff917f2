package python

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"toolvet/internal/syntax/flat"
)

// cursor is the lexer's whole state, so that a copy of it is a place to go back to.
type cursor struct {
	token      flat.Kind
	start, end int
	// extras is where the first comment or line continuation lies that is before the token and not yet in the tree.
	extras int
	// indent is that of the current logical line.
	indent   int
	brackets int
	// outdented marks a line within brackets that starts left of its block. tree-sitter ends
	// the block there unless a closing bracket could follow, which is where the parser clears this.
	outdented bool
	// forked marks code, up to the end of its logical line at most, that tree-sitter reads in several ways at once.
	// That changes the order of its attempts, and with it how much a star takes, so there a star takes one atom.
	forked bool
}

// advance moves to the next token of the logical line.
func (p *parser) advance() {
	require(!p.outdented)
	text, i := p.text, p.end
	for i < len(text) && text[i] == ' ' {
		i++
	}
	if i == len(text) || classes[text[i]]&layout != 0 {
		var lineEnds bool
		if i, lineEnds = p.skipLayout(i); lineEnds {
			p.token, p.start, p.end = newline, i, i
			return
		}
	}
	p.scan(i)
}

// The classes of bytes.
const (
	letter = 1 << iota
	digit
	layout
	// special bytes may end a run of a string's content.
	special
)

var classes = func() (table [256]uint8) {
	for class, members := range [...]string{
		"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_", "0123456789", "\t\n\f\r#\\", "\"'\\{}\n",
	} {
		for _, member := range members {
			table[member] |= 1 << class
		}
	}
	return table
}()

// byteAt is 0 past the end of the text, which holds no NUL.
func (p *parser) byteAt(i int) byte {
	if i < len(p.text) {
		return p.text[i]
	}
	return 0
}

// scan reads the token that starts at i.
func (p *parser) scan(i int) {
	p.start = i
	c := p.text[i]
	switch {
	case classes[c]&letter != 0 || c >= utf8.RuneSelf:
		p.scanWord(i)
	case classes[c]&digit != 0 || c == '.' && classes[p.byteAt(i+1)]&digit != 0:
		p.scanNumber(i)
	case isQuote(c):
		p.scanQuotes(i)
	default:
		p.token = p.punctuation(c, p.byteAt(i+1))
		p.end = i + int(widths[p.token])
		if plus <= p.token && p.token <= shiftRight && p.byteAt(p.end) == '=' {
			p.token += plusEquals - plus
			p.end++
		}
	}
}

var widths = func() (table [kindCount]uint8) {
	for kind, name := range kindNames {
		table[kind] = uint8(len(name))
	}
	table[bang], table[ellipsis] = 1, 3
	return table
}()

// marks gives the token of one byte, and the token that it makes with the byte second.
var marks = [utf8.RuneSelf]struct {
	alone, paired flat.Kind
	second        byte
	brackets      int8
}{
	'(': {alone: lParen, brackets: 1}, '[': {alone: lBracket, brackets: 1}, '{': {alone: lBrace, brackets: 1},
	')': {alone: rParen, brackets: -1}, ']': {alone: rBracket, brackets: -1}, '}': {alone: rBrace, brackets: -1},
	',': {alone: comma}, ';': {alone: semicolon}, '.': {alone: dot}, '~': {alone: tilde}, '+': {alone: plus},
	'@': {alone: at}, '%': {alone: percent}, '|': {alone: pipe}, '&': {alone: ampersand}, '^': {alone: caret},
	':': {colon, walrus, '=', 0}, '=': {equals, equal, '=', 0}, '!': {bang, notEqual, '=', 0},
	'-': {minus, arrow, '>', 0}, '*': {star, starStar, '*', 0}, '/': {slash, slashSlash, '/', 0},
	'<': {less, shiftLeft, '<', 0}, '>': {greater, shiftRight, '>', 0},
}

func (p *parser) punctuation(first, second byte) flat.Kind {
	mark := &marks[first]
	p.brackets += int(mark.brackets)
	switch {
	case second == mark.second && second != 0:
		return mark.paired
	case second == '=' && first == '<':
		return lessOrEqual
	case second == '=' && first == '>':
		return greaterOrEqual
	case second == '.' && strings.HasPrefix(p.text[p.start:], "..."):
		return ellipsis
	}
	require(mark.alone != endOfFile)
	return mark.alone
}

func (p *parser) scanWord(i int) {
	text := p.text
	for i < len(text) && classes[text[i]]&(letter|digit) != 0 {
		i++
	}
	next := p.byteAt(i)
	if next >= utf8.RuneSelf {
		p.token, p.end = identifier, p.endOfWideWord(i)
		return
	}
	word := text[p.start:i]
	if isQuote(next) && isStringPrefix(word) {
		p.scanQuotes(i)
		return
	}
	p.token, p.end = kindOfWord(word), i
}

func (p *parser) endOfWideWord(i int) int {
	for offset, r := range p.text[i:] {
		if r < utf8.RuneSelf && classes[r]&(letter|digit) == 0 {
			return i + offset
		}
		require(r < utf8.RuneSelf || unicode.Is(wideLetters, r))
	}
	return len(p.text)
}

// wideLetters are the common scripts, on which all versions of Unicode agree.
var wideLetters = &unicode.RangeTable{R16: []unicode.Range16{
	{Lo: 'À', Hi: 'Ö', Stride: 1}, {Lo: 'Ø', Hi: 'ö', Stride: 1}, {Lo: 'ø', Hi: 'ɏ', Stride: 1},
	{Lo: 'Α', Hi: 'Ρ', Stride: 1}, {Lo: 'Σ', Hi: 'ώ', Stride: 1}, {Lo: 'Ѐ', Hi: 'ҁ', Stride: 1},
	{Lo: 'ぁ', Hi: 'ゖ', Stride: 1}, {Lo: 'ァ', Hi: 'ヺ', Stride: 1}, {Lo: 'ー', Hi: 'ー', Stride: 1},
	{Lo: '一', Hi: '龥', Stride: 1}, {Lo: '가', Hi: '힣', Stride: 1},
}}

type reservedWord struct {
	text string
	kind flat.Kind
}

// reserved is a hash table with open addressing, sparse enough that most names meet an empty slot.
var reserved = func() (table [256]reservedWord) {
	add := func(text string, kind flat.Kind) {
		slot := slotOf(text)
		for table[slot].text != "" {
			slot++
		}
		table[slot] = reservedWord{text, kind}
	}
	for kind := kwAnd; kind <= kwYield; kind++ {
		add(kindNames[kind], kind)
	}
	add("True", trueLiteral)
	add("False", falseLiteral)
	add("None", noneLiteral)
	return table
}()

func slotOf(word string) uint8 { return word[0]*31 + word[len(word)-1]*7 + uint8(len(word))*67 }

func kindOfWord(word string) flat.Kind {
	for slot := slotOf(word); reserved[slot].text != ""; slot++ {
		if reserved[slot].text == word {
			return reserved[slot].kind
		}
	}
	return identifier
}

func (p *parser) scanNumber(i int) {
	p.token = integer
	if digits := digitsOfBase(p.byteAt(i + 1)); p.text[i] == '0' && digits != "" {
		if i += 2; p.byteAt(i) == '_' {
			i++
		}
		i = p.endOfDigits(i, digits)
	} else {
		i = p.scanDecimal(i)
	}
	// `1if x else y` is Python, but where such a number ends is not worth matching.
	require(classes[p.byteAt(i)]&(letter|digit) == 0)
	p.end = i
}

func (p *parser) scanDecimal(i int) (end int) {
	if p.text[i] != '.' {
		i = p.endOfDigits(i, decimalDigits)
	}
	if p.byteAt(i) == '.' {
		p.token = float
		if i++; classes[p.byteAt(i)]&digit != 0 {
			i = p.endOfDigits(i, decimalDigits)
		}
	}
	if c := p.byteAt(i); c == 'e' || c == 'E' {
		p.token = float
		if i++; p.byteAt(i) == '+' || p.byteAt(i) == '-' {
			i++
		}
		i = p.endOfDigits(i, decimalDigits)
	}
	if c := p.byteAt(i); c == 'j' || c == 'J' {
		i++
	}
	return i
}

const (
	decimalDigits = "0123456789"
	hexDigits     = "0123456789abcdefABCDEF"
)

func digitsOfBase(base byte) string {
	switch base {
	case 'x', 'X':
		return hexDigits
	case 'o', 'O':
		return "01234567"
	case 'b', 'B':
		return "01"
	}
	return ""
}

// endOfDigits passes one or more digits, with single underscores between them.
func (p *parser) endOfDigits(i int, digits string) int {
	for {
		start := i
		for strings.IndexByte(digits, p.byteAt(i)) >= 0 {
			i++
		}
		require(i > start)
		if p.byteAt(i) != '_' {
			return i
		}
		i++
	}
}
