package python

import "toolvet/internal/syntax/flat"

// How tightly operators bind. The grammar puts ^ above &, which Python does not.
const (
	bindsOr = iota + 1
	bindsAnd
	bindsNot
	bindsComparison
	bindsBitOr
	bindsBitAnd
	bindsBitXor
	bindsShift
	bindsSum
	bindsProduct
	bindsPower
)

// binding is 0 for a token that is no infix operator.
var binding = [kindCount]uint8{
	kwOr: bindsOr, kwAnd: bindsAnd,
	less: bindsComparison, lessOrEqual: bindsComparison, equal: bindsComparison, notEqual: bindsComparison,
	greaterOrEqual: bindsComparison, greater: bindsComparison, kwIn: bindsComparison, kwNot: bindsComparison, kwIs: bindsComparison,
	pipe: bindsBitOr, ampersand: bindsBitAnd, caret: bindsBitXor, shiftLeft: bindsShift, shiftRight: bindsShift,
	plus: bindsSum, minus: bindsSum,
	star: bindsProduct, at: bindsProduct, slash: bindsProduct, percent: bindsProduct, slashSlash: bindsProduct,
	starStar: bindsPower,
}

var startsExpression = [kindCount]bool{
	identifier: true, integer: true, float: true, trueLiteral: true, falseLiteral: true, noneLiteral: true, ellipsis: true,
	stringStart: true, lParen: true, lBracket: true, lBrace: true, plus: true, minus: true, tilde: true, star: true,
	kwNot: true, kwLambda: true, kwAwait: true,
}

func (p *parser) expression() {
	p.descend()
	if p.token == kwLambda {
		p.lambda()
	} else {
		from := p.begin()
		p.operation(bindsOr)
		if p.token == walrus || p.token == kwIf {
			p.finishExpression(from)
		}
	}
	p.ascend()
}

// finishExpression reads the operators that bind less than or. The grammar binds := tighter than if; Python does not.
func (p *parser) finishExpression(from flat.Mark) {
	if p.token == walrus {
		require(p.last() == identifier)
		p.field(nameField)
		p.take()
		p.operation(bindsOr)
		p.field(valueField)
		p.close(from, namedExpression)
	}
	if p.accept(kwIf) {
		p.operation(bindsOr)
		p.expect(kwElse)
		p.expression()
		p.close(from, conditionalExpression)
	}
}

func (p *parser) lambda() {
	from := p.open()
	if p.token != colon {
		list := p.begin()
		for more := true; more; more = p.accept(comma) && p.token != colon {
			p.parameter(false)
		}
		p.close(list, lambdaParameters)
		p.field(parametersField)
	}
	p.expect(colon)
	p.expression()
	p.field(bodyField)
	p.close(from, lambda)
}

// operation reads an expression whose operators bind at least so tightly.
func (p *parser) operation(least uint8) {
	from := p.begin()
	switch p.token {
	case kwNot:
		require(least <= bindsNot)
		p.take()
		p.operand(bindsNot)
		p.field(argumentField)
		p.close(from, notOperator)
	case plus, minus, tilde:
		p.take()
		p.field(operatorField)
		p.operand(bindsPower)
		p.field(argumentField)
		p.close(from, unaryOperator)
	case kwAwait:
		p.take()
		p.operand(bindsPower)
		p.close(from, await)
	default:
		p.primary(from)
	}
	if binding[p.token] >= least {
		p.operators(from, least)
	}
}

// operand is operation where operators alone may nest without end.
func (p *parser) operand(least uint8) {
	p.descend()
	p.operation(least)
	p.ascend()
}

// operators reads what follows a left operand.
func (p *parser) operators(from flat.Mark, least uint8) {
	for binding[p.token] >= least {
		binds := binding[p.token]
		if binds == bindsComparison {
			p.comparison(from)
			continue
		}
		p.field(leftField)
		p.take()
		p.field(operatorField)
		p.operand(min(binds+1, bindsPower))
		p.field(rightField)
		if binds <= bindsAnd {
			p.close(from, booleanOperator)
		} else {
			p.close(from, binaryOperator)
		}
	}
}

func (p *parser) comparison(from flat.Mark) {
	for binding[p.token] == bindsComparison {
		first := p.token
		operator := p.open()
		if first == kwNot {
			p.expect(kwIn)
			p.closeToken(operator, notIn)
		} else if first == kwIs && p.accept(kwNot) {
			p.closeToken(operator, isNot)
		}
		p.field(operatorsField)
		p.operation(bindsBitOr)
	}
	p.close(from, comparisonOperator)
}

// closeToken makes one operator of two words.
func (p *parser) closeToken(from flat.Mark, kind flat.Kind) {
	p.close(from, kind)
	p.out.Last().Flags = 0
}

// primary reads an atom with its attributes, calls and subscripts.
func (p *parser) primary(from flat.Mark) {
	p.atom()
	p.trailers(from)
}

func (p *parser) atom() {
	switch p.token {
	case identifier, integer, float, trueLiteral, falseLiteral, noneLiteral, ellipsis:
		p.take()
	case stringStart:
		p.adjacentStrings()
	case lParen:
		p.parenthesized()
	case lBracket:
		p.list()
	case lBrace:
		p.setOrDictionary()
	default:
		decline()
	}
}

func (p *parser) nestedAtom() {
	p.descend()
	p.atom()
	p.ascend()
}

func (p *parser) trailers(from flat.Mark) {
	for {
		switch p.token {
		case dot:
			p.field(objectField)
			p.take()
			p.expect(identifier)
			p.field(attributeField)
			p.close(from, attribute)
		case lParen:
			p.field(functionField)
			p.arguments()
			p.field(argumentsField)
			p.close(from, call)
		case lBracket:
			p.field(valueField)
			p.take()
			for more := true; more; more = p.another(rBracket) {
				p.index()
				p.field(subscriptField)
			}
			p.close(from, subscript)
		default:
			return
		}
	}
}

// arguments reads an argument list, or a generator that stands for one.
func (p *parser) arguments() {
	from := p.open()
	for first, more := true, p.before(rParen); more; first, more = false, p.another(rParen) {
		switch p.token {
		case star:
			p.splat(listSplat)
		case starStar:
			p.splat(dictionarySplat)
		default:
			argument := p.begin()
			p.expression()
			if p.token == equals && p.last() == identifier {
				p.field(nameField)
				p.take()
				p.expression()
				p.field(valueField)
				p.close(argument, keywordArgument)
			} else if first && p.comprehends(from, rParen, generatorExpression) {
				return
			}
		}
	}
	p.close(from, argumentList)
}

func (p *parser) splat(kind flat.Kind) {
	from := p.open()
	switch {
	case kind == dictionarySplat:
		p.expression()
	case p.forked:
		p.nestedAtom()
	default:
		p.whileForked((*parser).expression)
	}
	p.splats++
	p.close(from, kind)
}

func (p *parser) whileForked(read func(*parser)) {
	outer := p.forked
	p.forked = true
	read(p)
	p.forked = outer
}

func (p *parser) index() {
	from := p.begin()
	if p.token != colon {
		p.starredNameOrExpression()
		if p.token != colon {
			return
		}
	}
	for colons := 0; colons < 2 && p.accept(colon); colons++ {
		if startsExpression[p.token] {
			p.expression()
		}
	}
	p.close(from, slice)
}

// starredNameOrExpression reads an item outside a display. A star takes only a name
// there: how much more it takes depends on the order in which tree-sitter tries its readings.
func (p *parser) starredNameOrExpression() {
	if p.token == star {
		p.starredName(listSplat)
	} else {
		p.expression()
	}
}

func (p *parser) starredName(kind flat.Kind) {
	from := p.open()
	p.expect(identifier)
	p.close(from, kind)
}

// items reads expressions with commas between them, and reports whether there was a comma.
func (p *parser) items() (several bool) {
	splats := p.splats
	if p.starredNameOrExpression(); p.token != comma {
		return false
	}
	// Items that could all be targets have a second reading, which tree-sitter prefers for
	// `a, lambda: b`, for a last comma before an assignment, and for some stars in brackets.
	targets := mayBeTarget(p.last())
	for p.accept(comma) {
		require(!targets || p.token != kwLambda && p.token != newline)
		if !startsExpression[p.token] {
			break
		}
		p.forked = p.forked || targets && p.splats != splats
		p.starredNameOrExpression()
		targets = targets && mayBeTarget(p.last())
	}
	require(!targets || p.splats == splats || p.token == equals)
	p.refuseRunOn()
	return true
}

func (p *parser) expressions() {
	if from := p.begin(); p.items() {
		p.close(from, expressionList)
	}
}

func (p *parser) yieldOrExpressions() {
	if p.token == kwYield {
		p.yield()
	} else {
		p.expressions()
	}
}

func (p *parser) yield() {
	from := p.open()
	if p.accept(kwFrom) {
		p.expression()
	} else if startsExpression[p.token] {
		p.expressions()
	}
	p.close(from, yield)
}
