package typescript

import "toolvet/internal/syntax/flat"

func (p *parser) atAsyncFunction() bool {
	if p.tok != kwAsync {
		return false
	}
	after, newline := p.peek(1)
	return after == kwFunction && !newline
}

// function reads a function that starts with its keyword or with async.
func (p *parser) function(isDeclaration bool) {
	m := p.mark()
	p.accept(kwAsync)
	p.expect(kwFunction)
	isGenerator := p.accept(star)
	if isDeclaration || isName(p.tok) {
		p.name(identifier)
		p.role(fieldName)
	}
	p.signature()
	kind := functionExpression
	switch {
	case isGenerator && isDeclaration:
		kind = generatorFunctionDeclaration
	case isGenerator:
		kind = generatorFunction
	case isDeclaration && p.tok != lBrace:
		p.semicolon(afterOther)
		p.close(m, functionSignature)
		return
	case isDeclaration:
		kind = functionDeclaration
	}
	p.body()
	p.close(m, kind)
}

func (p *parser) body() {
	p.block()
	p.role(fieldBody)
}

// tryArrow reads an arrow function from its ( or <, if that is what it is.
func (p *parser) tryArrow(m flat.Mark) bool {
	start := p.save()
	p.signature()
	if p.tok != arrow {
		// In a ? (b) : (c) => d, tree-sitter may still find an arrow at (b).
		unsure := p.doubted && p.last() == typeAnnotation
		p.rewind(start)
		p.doubtIf(unsure)
		return false
	}
	p.arrowBody(m)
	return true
}

func (p *parser) tryAsyncArrow(m flat.Mark) bool {
	start := p.save()
	p.take()
	switch {
	case p.tok == arrow:
		p.fail()
		return true
	case isName(p.tok) && !isInfixName(p.tok) && !p.newline:
		p.takeAs(identifier)
		p.role(fieldParameter)
		p.arrowBody(m)
		return true
	case (p.tok == lParen || p.tok == less) && p.tryArrow(m):
		return true
	}
	p.rewind(start)
	return false
}

func (p *parser) arrowBody(m flat.Mark) {
	p.expect(arrow)
	if p.tok == lBrace {
		p.blockOrObject()
	} else {
		p.expression()
	}
	p.role(fieldBody)
	p.close(m, arrowFunction)
}

// signature reads type parameters, parameters and the type of the result.
func (p *parser) signature() {
	p.typeParameters()
	p.parameters()
	if p.tok != colon {
		return
	}
	m := p.open(colon)
	switch p.resultType(); p.last() {
	case kwAsserts:
		p.close(m, assertsAnnotation)
	case typePredicate:
		p.close(m, typePredicateAnnotation)
	default:
		p.close(m, typeAnnotation)
	}
	p.role(fieldReturnType)
}

func (p *parser) parameters() {
	m := p.open(lParen)
	for p.before(rParen) {
		p.parameter()
		p.separator(rParen)
	}
	p.take()
	p.close(m, formalParameters)
	p.role(fieldParameters)
}

func (p *parser) parameter() {
	m := p.mark()
	p.decorators()
	if isAccessibility(p.tok) && p.introduces(isName) {
		p.takeIn(accessibilityModifier)
	}
	if p.tok == kwOverride && p.introduces(isName) {
		p.takeIn(overrideModifier)
	}
	if p.tok == kwReadonly && p.introduces(isName) {
		p.take()
	}
	if p.tok == kwThis {
		p.takeAs(kwThis)
	} else {
		p.patternOrRest(declaring)
	}
	p.role(fieldPattern)
	kind, isRest := requiredParameter, p.last() == restPattern
	if p.accept(question) {
		// Before anything else, the scanner may see the ? of a condition.
		p.doubtIf(p.commented || p.tok == assign)
		kind = optionalParameter
	}
	p.annotation()
	p.require(!isRest || p.tok != assign)
	p.initializer()
	p.close(m, kind)
}

// initializer reads = and a value, if they are there.
func (p *parser) initializer() bool {
	if !p.accept(assign) {
		return false
	}
	p.expression()
	p.role(fieldValue)
	return true
}
