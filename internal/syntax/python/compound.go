package python

import "toolvet/internal/syntax/flat"

// statement reads a compound statement or a line of simple ones. maxIndent bounds its recursion.
func (p *parser) statement() {
	keyword := p.token
	if keyword == kwAsync {
		keyword = p.peek()
		require(keyword == kwDef || keyword == kwFor || keyword == kwWith)
	}
	switch keyword {
	case kwIf:
		p.ifStatement()
	case kwFor:
		p.forStatement()
	case kwWhile:
		p.whileStatement()
	case kwTry:
		p.tryStatement()
	case kwWith:
		p.withStatement()
	case kwDef:
		p.function()
	case kwClass:
		p.class()
	case at:
		p.decorated()
	default:
		if p.word() != "match" || !p.matchStatement() {
			p.simpleStatements()
		}
	}
}

func (p *parser) ifStatement() {
	from := p.conditionalSuite(consequenceField)
	for p.continuesWith(kwElif) {
		p.close(p.conditionalSuite(consequenceField), elifClause)
		p.field(alternativeField)
	}
	p.optionalElse(alternativeField)
	p.close(from, ifStatement)
}

// conditionalSuite reads a keyword, a condition and a block.
func (p *parser) conditionalSuite(role flat.Field) flat.Mark {
	from := p.open()
	p.expression()
	p.field(conditionField)
	p.suite()
	p.field(role)
	return from
}

func (p *parser) body() {
	p.suite()
	p.field(bodyField)
}

func (p *parser) optionalElse(role flat.Field) {
	if p.continuesWith(kwElse) {
		from := p.open()
		p.body()
		p.close(from, elseClause)
		p.field(role)
	}
}

func (p *parser) forStatement() {
	from := p.begin()
	p.forTargets()
	p.expressions()
	p.field(rightField)
	p.body()
	p.optionalElse(alternativeField)
	p.close(from, forStatement)
}

func (p *parser) whileStatement() {
	from := p.conditionalSuite(bodyField)
	p.optionalElse(alternativeField)
	p.close(from, whileStatement)
}

func (p *parser) tryStatement() {
	from := p.open()
	p.body()
	if p.continuesWith(kwExcept) {
		for group := p.byteAt(p.end) == '*'; p.continuesWith(kwExcept); {
			p.except(group)
		}
		p.optionalElse(0)
	} else {
		require(p.continuesWith(kwFinally))
	}
	if p.continuesWith(kwFinally) {
		clause := p.open()
		p.suite()
		p.close(clause, finallyClause)
	}
	p.close(from, tryStatement)
}

func (p *parser) except(group bool) {
	from, kind := p.begin(), exceptClause
	if group {
		require(p.byteAt(p.end) == '*')
		p.end++
		p.takeAs(exceptStar)
		p.aliasedExpression()
		kind = exceptGroupClause
	} else if p.take(); p.token != colon {
		p.aliasedExpression()
		p.field(valueField)
		if p.last() != asPattern && p.accept(comma) {
			p.expression()
			p.field(aliasField)
		}
	}
	p.suite()
	p.close(from, kind)
}

// aliasedExpression reads an expression and the as that may follow it.
func (p *parser) aliasedExpression() {
	from := p.begin()
	if p.expression(); p.token != kwAs {
		return
	}
	// The grammar gives the as to the last operand of these.
	require(p.last() != conditionalExpression && p.last() != lambda && p.last() != namedExpression)
	p.take()
	alias := p.begin()
	p.primary(alias)
	p.close(alias, asPatternTarget)
	p.field(aliasField)
	p.close(from, asPattern)
}

func (p *parser) withStatement() {
	from := p.begin()
	p.accept(kwAsync)
	p.take()
	clause := p.begin()
	p.forked = p.token == lParen
	if !p.forked || !p.attempt((*parser).parenthesizedWithItems) {
		for more := true; more; more = p.accept(comma) {
			item := p.begin()
			p.aliasedExpression()
			require(p.last() != tuple)
			p.closeWithItem(item)
		}
	}
	p.close(clause, withClause)
	p.body()
	p.close(from, withStatement)
}

// parenthesizedWithItems reads parentheses that reach to the colon. The grammar
// takes them for an expression where they hold one item.
func (p *parser) parenthesizedWithItems() {
	from := p.open()
	p.outdented = false
	item := p.begin()
	p.aliasedExpression()
	if p.token == rParen || p.token == comma && p.peek() == rParen {
		kind := parenthesizedExpression
		if p.token == comma {
			kind = tuple
		}
		p.elements(from, rParen, kind)
		p.closeWithItem(from)
	} else {
		for p.closeWithItem(item); p.another(rParen); p.closeWithItem(item) {
			item = p.begin()
			p.aliasedExpression()
		}
	}
	require(p.token == colon)
}

func (p *parser) closeWithItem(from flat.Mark) {
	p.field(valueField)
	p.close(from, withItem)
}
