package python

// matchStatement reads nothing, and is false, where the word match is a name.
func (p *parser) matchStatement() bool {
	from := p.begin()
	if !startsExpression[p.peek()] || !p.attempt((*parser).matchHeader) {
		return false
	}
	p.endLine()
	// Unlike other blocks, this one starts where its header's line ends.
	start := p.out.Last().End
	p.indented(p.out.Mark(), (*parser).caseClause)
	p.out.Last().Start = start
	p.field(bodyField)
	p.close(from, matchStatement)
	return true
}

func (p *parser) matchHeader() {
	p.forked = true
	p.takeAs(kwMatch)
	for more := true; more; more = p.accept(comma) && p.token != colon {
		p.expression()
		p.field(subjectField)
	}
	p.expect(colon)
	require(p.token == newline)
}

func (p *parser) caseClause() {
	require(p.word() == "case")
	from := p.begin()
	p.takeAs(kwCase)
	for more := true; more; more = p.accept(comma) && p.token != colon && p.token != kwIf {
		p.casePattern()
	}
	if p.token == kwIf {
		guard := p.open()
		p.expression()
		p.close(guard, ifClause)
		p.field(guardField)
	}
	p.suite()
	p.field(consequenceField)
	p.close(from, caseClause)
	p.field(alternativeField)
}

func (p *parser) casePattern() {
	from := p.begin()
	if p.token == identifier && p.word() != "_" && p.peek() == equals {
		p.take()
		p.take()
		p.alternatives()
		p.close(from, keywordPattern)
	} else {
		p.alternatives()
	}
	p.close(from, casePattern)
	if p.accept(kwAs) {
		p.expect(identifier)
		p.close(from, asPattern)
		p.close(from, casePattern)
	}
}

func (p *parser) alternatives() {
	from := p.begin()
	if p.simplePattern(); p.token != pipe {
		return
	}
	for p.accept(pipe) {
		p.simplePattern()
	}
	p.close(from, unionPattern)
}

// simplePattern leaves two nodes for a negative number, and one for anything else.
func (p *parser) simplePattern() {
	switch p.token {
	case trueLiteral, falseLiteral, noneLiteral:
		p.take()
	case stringStart:
		p.adjacentStrings()
	case minus, integer, float:
		p.numberPattern()
	case star:
		p.splatPattern()
	case lParen:
		p.bracketed(rParen, tuplePattern, (*parser).casePattern)
	case lBracket:
		p.bracketed(rBracket, listPattern, (*parser).casePattern)
	case lBrace:
		p.bracketed(rBrace, dictPattern, (*parser).entryPattern)
	default:
		p.namePattern()
	}
}

func (p *parser) namePattern() {
	if p.word() == "_" {
		p.takeAs(underscore)
		return
	}
	from := p.begin()
	if p.dottedName(); p.accept(lParen) {
		p.descend()
		for more := p.before(rParen); more; more = p.another(rParen) {
			p.casePattern()
		}
		p.ascend()
		p.close(from, classPattern)
	}
}

func (p *parser) numberPattern() {
	from := p.begin()
	p.accept(minus)
	require(p.accept(integer) || p.accept(float))
	if p.accept(plus) || p.accept(minus) {
		require(p.accept(integer) || p.accept(float))
		p.close(from, complexPattern)
	}
}

func (p *parser) splatPattern() {
	from := p.open()
	if p.word() == "_" {
		p.takeAs(underscore)
	} else {
		p.expect(identifier)
	}
	p.close(from, splatPattern)
}

func (p *parser) entryPattern() {
	if p.token == starStar {
		p.splatPattern()
		return
	}
	if p.accept(minus) {
		p.field(keyField)
		require(p.accept(integer) || p.accept(float))
	} else {
		p.simplePattern()
	}
	p.field(keyField)
	p.expect(colon)
	p.casePattern()
	p.field(valueField)
}
