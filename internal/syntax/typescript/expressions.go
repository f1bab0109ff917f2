package typescript

import (
	"strings"

	"toolvet/internal/syntax/flat"
)

// level is how tightly an operator binds.
type level uint8

const (
	levelNone level = iota
	levelNullish
	levelOr
	levelAnd
	levelBitOr
	levelBitXor
	levelBitAnd
	levelEquality
	levelRelation
	levelShift
	levelSum
	levelProduct
	levelPower
	levelAwait
	levelUnary
)

var levels = [tokenCount]level{
	nullish: levelNullish, or: levelOr, and: levelAnd, pipe: levelBitOr, caret: levelBitXor, ampersand: levelBitAnd,
	equal: levelEquality, notEqual: levelEquality, identical: levelEquality, notIdentical: levelEquality,
	less: levelRelation, lessEqual: levelRelation, greater: levelRelation, greaterEqual: levelRelation,
	kwIn: levelRelation, kwInstanceof: levelRelation,
	shiftLeft: levelShift, shiftRight: levelShift, shiftUnsigned: levelShift,
	plus: levelSum, minus: levelSum, star: levelProduct, slash: levelProduct, percent: levelProduct, power: levelPower,
}

// yieldsTo reports that a binary operator takes the operand before it from the operator on that operand's left.
// The grammar nests a < b < c to the right, since the second < might open type arguments.
func (outer level) yieldsTo(operator flat.Kind) bool {
	return levels[operator] > outer || levels[operator] == outer && (operator == power || operator == less)
}

// yieldsToAssertion is the same for as, satisfies and a trailing !. The grammar does not
// rank them against most operators, so a + b! is (a + b)!, and await a as T is await (a as T).
func (outer level) yieldsToAssertion() bool {
	return outer == levelNone || outer == levelPower || outer == levelAwait
}

func (p *parser) expressions() {
	m, start := p.mark(), p.start
	p.expression()
	if p.tok != comma {
		return
	}
	for p.accept(comma) {
		p.expression()
	}
	// The comma of f<A, B>(x) could be one of the sequence.
	p.doubtIf(p.genericCallAt > start)
	p.close(m, sequenceExpression)
}

func (p *parser) expression() { p.operand(levelNone) }

// operand reads the expression to the right of an operator.
func (p *parser) operand(outer level) {
	p.enter()
	m := p.mark()
	p.require(p.tok != privateName || outer < levelRelation)
	p.prefix(m)
	if last := p.last(); last == arrowFunction || last == yieldExpression {
		p.require(outer == levelNone)
	} else {
		for p.suffix(m, outer) {
		}
	}
	p.leave()
}

func (p *parser) prefix(m flat.Mark) {
	switch p.tok {
	case bang, tilde, plus, minus, kwTypeof, kwVoid, kwDelete:
		p.unary(m, unaryExpression)
	case increment, decrement:
		p.unary(m, updateExpression)
	case kwAwait:
		p.take()
		p.operand(levelAwait)
		p.close(m, awaitExpression)
	case kwYield:
		p.yield(m)
	case kwNew:
		p.construction(m)
	case less:
		if !p.tryArrow(m) {
			p.typeAssertion(m)
		}
	case lParen:
		if !p.tryArrow(m) {
			p.parenthesized()
		}
	case lBracket, lBrace:
		p.literalOrPattern()
	case kwAsync:
		if !p.tryAsyncArrow(m) {
			p.primary()
		}
	case privateName:
		p.takeAs(privateName)
		p.require(p.tok == kwIn && !p.newline)
	default:
		p.primary()
		if p.tok == arrow && p.last() == identifier {
			p.role(fieldParameter)
			p.arrowBody(m)
		}
	}
}

func (p *parser) unary(m flat.Mark, kind flat.Kind) {
	p.take()
	p.role(fieldOperator)
	p.operand(levelUnary)
	p.require(kind != updateExpression || isAssignable(p.last()))
	p.role(fieldArgument)
	p.close(m, kind)
}

func (p *parser) yield(m flat.Mark) {
	p.take()
	switch p.tok {
	case rParen, rBracket, rBrace, comma, semicolon, colon, endOfFile:
	default:
		if !p.newline {
			p.doubtIf(isInfixName(p.tok))
			p.accept(star)
			p.expression()
		}
	}
	p.close(m, yieldExpression)
}

func (p *parser) construction(m flat.Mark) {
	p.take()
	p.doubtIf(p.newline || isInfixName(p.tok))
	if p.accept(dot) {
		p.expect(kwTarget)
		p.close(m, metaProperty)
		return
	}
	p.enter()
	callee := p.mark()
	p.require(p.tok != kwImport && p.tok != slash && p.tok != slashAssign && p.tok != backtick && p.tok != lBracket)
	p.primary()
	for p.tok == dot || p.tok == lBracket {
		p.access(callee)
	}
	p.role(fieldConstructor)
	if p.tok == less || p.tok == lParen {
		p.callArguments()
	} else {
		p.doubtIf(p.tok == questionDot || p.tok == backtick)
	}
	p.close(m, newExpression)
	p.leave()
}

func (p *parser) primary() {
	switch p.tok {
	case identifier, number, kwThis, kwSuper, kwTrue, kwFalse, kwNull, kwUndefined:
		p.takeAs(p.tok)
	case quote, doubleQuote:
		p.stringLiteral()
	case backtick:
		p.template(templateString)
	case slash, slashAssign:
		p.regex()
	case lParen:
		p.parenthesized()
	case kwFunction:
		p.function(false)
	case kwClass:
		p.class(p.mark(), class)
	case kwImport:
		p.takeIn(kwImport)
		p.require(p.tok == lParen || p.tok == dot)
	case kwPublic, kwProtected, kwPrivate, kwOverride, kwReadonly:
		p.takeAs(identifier)
		// The grammar may take the word for a modifier of a member.
		p.doubtIf(p.tok == lBracket || p.tok == lParen || bang <= p.tok && p.tok <= decrement || levels[p.tok] >= levelRelation)
	default:
		if p.atAsyncFunction() {
			p.function(false)
		} else {
			p.name(identifier)
		}
	}
}

func (p *parser) parenthesized() {
	m := p.open(lParen)
	p.expressions()
	p.expect(rParen)
	p.close(m, parenthesizedExpression)
}

// literalOrPattern reads an array or an object, and reads it again if it turns out to be assigned to.
func (p *parser) literalOrPattern() {
	start := p.save()
	if p.tok == lBrace {
		p.object()
	} else {
		p.array()
	}
	if p.tok == assign || p.failed() {
		p.rewind(start)
		p.pattern(assigning)
		p.require(p.tok == assign)
	}
}

func isAssignable(k flat.Kind) bool {
	return k == identifier || k == memberExpression || k == subscriptExpression || k == nonNullExpression || k == parenthesizedExpression
}

// suffix extends the expression that starts at m by one operator, and reports whether another may follow.
func (p *parser) suffix(m flat.Mark, outer level) bool {
	switch p.tok {
	case comma, rParen, rBrace, semicolon:
		return false
	case dot, lBracket:
		p.doubtIf(p.last() == asExpression || p.last() == satisfiesExpression)
		p.access(m)
	case questionDot:
		p.optionalAccess(m)
	case lParen:
		p.role(fieldFunction)
		p.callArguments()
		p.close(m, callExpression)
	case backtick, increment, decrement, bang, kwAs, kwSatisfies:
		// A semicolon is inserted before these.
		return !p.newline && p.sameLineSuffix(m, outer)
	case question:
		if outer == levelNone {
			p.ternary(m)
		}
		return false
	default:
		if p.tok == assign || isAugmentedAssign(p.tok) {
			p.require(outer == levelNone)
			p.assignment(m)
			return false
		}
		if !outer.yieldsTo(p.tok) {
			return false
		}
		if p.tok != less || !p.tryTypeArguments(m, outer) {
			p.binary(m)
		}
	}
	return true
}

func (p *parser) sameLineSuffix(m flat.Mark, outer level) bool {
	switch {
	case p.tok == backtick:
		p.tagged(m)
	case p.tok == increment || p.tok == decrement:
		p.require(isAssignable(p.last()))
		p.role(fieldArgument)
		p.take()
		p.role(fieldOperator)
		p.close(m, updateExpression)
	case !outer.yieldsToAssertion():
		return false
	case p.forked && p.last() == binaryExpression:
		p.fail()
	case p.accept(bang):
		p.close(m, nonNullExpression)
	default:
		p.cast(m)
	}
	return true
}

func (p *parser) tagged(m flat.Mark) {
	p.role(fieldFunction)
	p.template(templateString)
	p.role(fieldArguments)
	p.close(m, callExpression)
}

func (p *parser) cast(m flat.Mark) {
	kind := asExpression
	if p.tok == kwSatisfies {
		kind = satisfiesExpression
	}
	p.take()
	before := p.longNames
	if kind != asExpression || !p.accept(kwConst) {
		p.anyType()
	}
	// The grammar reads x as A.B.C as (x as A.B).C.
	p.doubtIf(p.longNames != before || p.tok == lParen || p.tok == less || p.tok == questionDot)
	p.close(m, kind)
}

func (p *parser) binary(m flat.Mark) {
	p.checkGreater()
	operator := levels[p.tok]
	p.role(fieldLeft)
	p.take()
	p.role(fieldOperator)
	p.operand(operator)
	p.role(fieldRight)
	p.close(m, binaryExpression)
}

func (p *parser) ternary(m flat.Mark) {
	// The scanner drops a block comment between a line break and the question mark.
	p.doubtIf(p.commented && p.newline && strings.HasSuffix(strings.TrimSpace(p.text[p.gap:p.start]), "*/"))
	p.role(fieldCondition)
	p.take()
	p.expression()
	p.role(fieldConsequence)
	p.expect(colon)
	p.expression()
	p.role(fieldAlternative)
	p.close(m, ternaryExpression)
}

func (p *parser) assignment(m flat.Mark) {
	left, isPlain := p.last(), p.tok == assign
	p.require(isAssignable(left) || isPlain && (left == objectPattern || left == arrayPattern))
	p.role(fieldLeft)
	p.take()
	kind := assignmentExpression
	if !isPlain {
		p.role(fieldOperator)
		kind = augmentedAssignmentExpression
	}
	p.expression()
	p.role(fieldRight)
	p.close(m, kind)
}

// access reads .name or [index].
func (p *parser) access(m flat.Mark) {
	p.role(fieldObject)
	if p.accept(dot) {
		p.property(m)
	} else {
		p.index(m)
	}
}

func (p *parser) optionalAccess(m flat.Mark) {
	after := p.following()
	if after == lParen || after == less {
		p.doubtIf(p.last() == newExpression || p.last() == updateExpression || p.last() == instantiationExpression)
		p.role(fieldFunction)
		p.take()
		p.callArguments()
		p.close(m, callExpression)
		return
	}
	p.role(fieldObject)
	p.takeIn(optionalChain)
	p.role(fieldOptionalChain)
	if after == lBracket {
		p.index(m)
	} else {
		p.property(m)
	}
}

func (p *parser) property(m flat.Mark) {
	if p.tok == privateName {
		p.takeAs(privateName)
	} else {
		p.require(isWord(p.tok))
		p.takeAs(propertyIdentifier)
	}
	p.role(fieldProperty)
	p.close(m, memberExpression)
}

func (p *parser) index(m flat.Mark) {
	p.expect(lBracket)
	p.expressions()
	p.role(fieldIndex)
	p.expect(rBracket)
	p.close(m, subscriptExpression)
}

// callArguments reads the arguments of a call, after any type arguments.
func (p *parser) callArguments() {
	if p.tok == less {
		p.typeArguments()
		p.role(fieldTypeArguments)
	}
	m := p.open(lParen)
	for p.before(rParen) {
		p.element()
		p.separator(rParen)
	}
	p.take()
	p.close(m, arguments)
	p.role(fieldArguments)
}
