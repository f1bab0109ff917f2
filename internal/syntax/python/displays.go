package python

import "toolvet/internal/syntax/flat"

func (p *parser) parenthesized() {
	from := p.open()
	if !p.before(rParen) {
		p.close(from, tuple)
		return
	}
	switch p.token {
	case star:
		p.splat(listSplat)
		require(p.token == comma)
	case kwYield:
		p.yield()
		require(p.token == rParen)
	default:
		p.expression()
		if p.comprehends(from, rParen, generatorExpression) {
			return
		}
	}
	if p.token == rParen {
		p.before(rParen)
		p.close(from, parenthesizedExpression)
		return
	}
	p.elements(from, rParen, tuple)
}

func (p *parser) list() {
	from := p.open()
	switch {
	case !p.before(rBracket):
		p.close(from, list)
		return
	case p.token == star:
		p.firstSplat(rBracket)
	default:
		p.expression()
		if p.comprehends(from, rBracket, listComprehension) {
			return
		}
	}
	p.elements(from, rBracket, list)
}

func (p *parser) setOrDictionary() {
	from := p.open()
	switch {
	case !p.before(rBrace):
		p.close(from, dictionary)
	case p.token == star:
		p.firstSplat(rBrace)
		p.elements(from, rBrace, set)
	case p.token == starStar:
		p.splat(dictionarySplat)
		p.entries(from)
	default:
		first := p.begin()
		p.expression()
		if p.token == colon {
			p.finishPair(first)
			if !p.comprehends(from, rBrace, dictionaryComprehension) {
				p.entries(from)
			}
		} else if !p.comprehends(from, rBrace, setComprehension) {
			p.elements(from, rBrace, set)
		}
	}
}

// firstSplat reads the starred item that opens a list or a set. Where it is the
// only item, the grammar gives the star the first name alone: [*a.b] is [(*a).b].
func (p *parser) firstSplat(closer flat.Kind) {
	before := p.checkpoint()
	p.splat(listSplat)
	if p.token != closer {
		return
	}
	p.rewind(before)
	p.take()
	if p.token != identifier {
		p.nestedAtom()
		p.close(before.mark, listSplat)
		return
	}
	p.take()
	p.close(before.mark, listSplat)
	p.trailers(before.mark)
	p.operators(before.mark, bindsOr)
	p.finishExpression(before.mark)
}

// elements reads the rest of a tuple, a list or a set after its first item.
func (p *parser) elements(from flat.Mark, closer, kind flat.Kind) {
	for p.another(closer) {
		if p.token == star {
			p.splat(listSplat)
		} else {
			p.expression()
		}
	}
	p.close(from, kind)
}

// entries reads the rest of a dictionary after its first entry.
func (p *parser) entries(from flat.Mark) {
	for p.another(rBrace) {
		if p.token == starStar {
			p.splat(dictionarySplat)
			continue
		}
		key := p.begin()
		p.expression()
		p.finishPair(key)
	}
	p.close(from, dictionary)
}

func (p *parser) finishPair(from flat.Mark) {
	p.field(keyField)
	p.expect(colon)
	p.expression()
	p.field(valueField)
	p.close(from, pair)
}

// comprehends reads the rest of a comprehension, if the last node is the body of one.
func (p *parser) comprehends(from flat.Mark, closer, kind flat.Kind) bool {
	if p.token != kwFor && p.token != kwAsync {
		return false
	}
	p.field(bodyField)
	p.descend()
	for p.before(closer) {
		clause := p.begin()
		if p.accept(kwIf) {
			p.operation(bindsOr)
			p.close(clause, ifClause)
			continue
		}
		p.forTargets()
		p.operation(bindsOr)
		p.field(rightField)
		p.close(clause, forInClause)
	}
	p.ascend()
	p.close(from, kind)
	return true
}

// forTargets reads from for to in.
func (p *parser) forTargets() {
	p.accept(kwAsync)
	p.expect(kwFor)
	p.targets()
	p.field(leftField)
	p.expect(kwIn)
}

// targets reads what an assignment or a loop binds.
func (p *parser) targets() {
	from := p.begin()
	p.target()
	if p.token != comma {
		return
	}
	for p.accept(comma) && startsExpression[p.token] {
		p.target()
	}
	p.close(from, patternList)
}

func (p *parser) target() {
	switch p.token {
	case star:
		p.starredName(listSplatPattern)
	case lParen:
		p.bracketed(rParen, tuplePattern, (*parser).target)
	case lBracket:
		p.bracketed(rBracket, listPattern, (*parser).target)
	default:
		p.whileForked(func(p *parser) { p.primary(p.begin()) })
		require(isPlainTarget(p.last()))
	}
}

// isPlainTarget reports a node that is the same as an expression and as a target.
func isPlainTarget(kind flat.Kind) bool {
	return kind == identifier || kind == attribute || kind == subscript
}

func mayBeTarget(kind flat.Kind) bool {
	return isPlainTarget(kind) || kind == tuple || kind == list || kind == parenthesizedExpression || kind == listSplat
}

// bracketed reads a node that is a list of items in brackets.
func (p *parser) bracketed(closer, kind flat.Kind, item func(*parser)) {
	p.descend()
	from := p.open()
	for more := p.before(closer); more; more = p.another(closer) {
		item(p)
	}
	p.close(from, kind)
	p.ascend()
}
