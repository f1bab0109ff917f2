package typescript

import "toolvet/internal/syntax/flat"

// annotation reads a colon and a type, if they are there.
func (p *parser) annotation() {
	if p.tok == colon {
		p.annotationAs(typeAnnotation)
	}
}

func (p *parser) annotationAs(kind flat.Kind) {
	m := p.mark()
	p.take()
	p.anyType()
	p.close(m, kind)
	p.role(fieldType)
}

func (p *parser) anyType() { p.typeOperand(levelNone) }

// typeOperand reads the type to the right of |, of & or of neither.
func (p *parser) typeOperand(outer level) {
	p.enter()
	m := p.mark()
	if p.tok == pipe || p.tok == ampersand {
		p.doubtIf(outer != levelNone)
	} else {
		p.typePrefix(m)
	}
	for (p.tok == pipe || p.tok == ampersand) && (levels[p.tok] > outer || p.tree.Mark() == m) {
		operator, kind := levels[p.tok], unionType
		if p.tok == ampersand {
			kind = intersectionType
		}
		p.take()
		p.typeOperand(operator)
		p.close(m, kind)
	}
	if p.tok == kwExtends && outer == levelNone && !p.newline {
		p.conditionalType(m)
	}
	p.leave()
}

func (p *parser) conditionalType(m flat.Mark) {
	p.role(fieldLeft)
	p.take()
	p.anyType()
	p.role(fieldRight)
	p.expect(question)
	p.anyType()
	p.role(fieldConsequence)
	p.expect(colon)
	p.anyType()
	p.role(fieldAlternative)
	p.close(m, conditionalType)
}

// isPrimaryType reports a type that the grammar allows before [ and after keyof.
func isPrimaryType(k flat.Kind) bool {
	return k != functionType && k != constructorType && k != readonlyType && k != inferType && k != memberExpression && k != callExpression
}

func (p *parser) typePrefix(m flat.Mark) {
	switch p.tok {
	case kwReadonly:
		p.takeTypeOnly()
		p.doubtIf(p.newline)
		p.anyType()
		p.close(m, readonlyType)
	case kwInfer:
		p.takeTypeOnly()
		p.name(typeIdentifier)
		if !p.newline && p.accept(kwExtends) {
			p.anyType()
		}
		p.close(m, inferType)
	case kwNew, kwAbstract:
		if p.tok == kwAbstract {
			p.takeTypeOnly()
		}
		p.expect(kwNew)
		p.typeParameters()
		p.parameters()
		p.expect(arrow)
		// Unlike a function's result, this ends before a |.
		p.typeOperand(levelUnary)
		p.role(fieldType)
		p.close(m, constructorType)
	case kwImport:
		p.importType(m)
	default:
		if p.tok != lParen && p.tok != less || !p.tryFunctionType(m) {
			p.postfixType()
		}
	}
}

// importType reads import("m").T.
func (p *parser) importType(m flat.Mark) {
	p.typeOnlyAt = p.start
	p.takeIn(kwImport)
	p.role(fieldFunction)
	p.require(p.tok == lParen)
	p.callArguments()
	p.close(m, callExpression)
	for p.tok == dot {
		p.access(m)
	}
	p.doubtIf(p.tok == lParen)
}

func (p *parser) tryFunctionType(m flat.Mark) bool {
	start := p.save()
	p.doubtIf(p.tok == lParen && !p.isPlainFirstParameter())
	p.typeParameters()
	p.parameters()
	if !p.accept(arrow) {
		p.rewind(start)
		return false
	}
	p.resultType()
	p.role(fieldReturnType)
	p.close(m, functionType)
	return true
}

// isPlainFirstParameter reports one that the grammar does not take for the start of a type in parentheses.
func (p *parser) isPlainFirstParameter() bool {
	defer p.rewind(p.save())
	p.next()
	first := p.tok
	switch first {
	case rParen, ellipsis:
		return true
	case kwAbstract, kwInfer, kwKeyof, kwNever, kwUnique, kwUnknown, kwReadonly:
		return false
	case lBrace:
		if p.next(); p.tok != identifier {
			return false
		}
		p.next()
		return p.tok == comma || p.tok == rBrace && !p.newline && p.colonFollows()
	}
	if !isName(first) && first != kwThis {
		return false
	}
	p.next()
	return p.tok == colon || p.tok == question || p.tok == comma && first == identifier
}

// resultType reads a type, or what a function says of its parameter.
func (p *parser) resultType() {
	switch {
	case p.tok == kwAsserts:
		m := p.open(kwAsserts)
		if p.atPredicate() {
			p.predicate()
		} else {
			p.require(p.tok == identifier || p.tok == kwThis)
			p.subject()
		}
		p.close(m, kwAsserts)
	case p.atPredicate():
		p.predicate()
	default:
		p.anyType()
	}
}

func (p *parser) atPredicate() bool {
	if !isName(p.tok) && p.tok != kwThis {
		return false
	}
	after, newline := p.peek(1)
	return after == kwIs && !newline
}

func (p *parser) predicate() {
	m := p.mark()
	if isPredefinedType(p.tok) {
		p.takeIn(identifier)
	} else {
		p.doubtIf(p.tok == kwAbstract || p.tok == kwInfer || p.tok == kwKeyof || p.tok == kwUnique || p.tok == kwReadonly)
		p.subject()
	}
	p.role(fieldName)
	p.expect(kwIs)
	p.anyType()
	p.role(fieldType)
	p.close(m, typePredicate)
}

// subject is the variable that a type speaks of.
func (p *parser) subject() {
	if p.tok == kwThis {
		p.takeAs(kwThis)
	} else {
		p.name(identifier)
	}
}

func (p *parser) postfixType() {
	m := p.mark()
	p.primaryType(m)
	for p.tok == lBracket && !p.newline {
		p.take()
		kind := arrayType
		if p.tok != rBracket {
			p.anyType()
			kind = lookupType
		}
		p.expect(rBracket)
		p.close(m, kind)
	}
}

func (p *parser) primaryType(m flat.Mark) {
	switch p.tok {
	case kwVoid, kwUnknown, kwNever:
		p.takeTypeOnly()
		p.close(m, predefinedType)
	case kwAny, kwBoolean, kwNumber, kwObject, kwString, kwSymbol:
		p.takeIn(predefinedType)
		p.noteBracketed()
	case kwUnique:
		p.typeOnlyAt = p.start
		p.leaf(uniqueSymbol, 0)
		p.require(p.tok == kwSymbol)
		p.leaf(uniqueSymbol, 0)
		p.close(m, predefinedType)
	case kwThis:
		p.takeAs(thisType)
	case kwConst:
		p.take()
	case kwUndefined:
		p.takeAs(kwUndefined)
		p.close(m, literalType)
		p.noteBracketed()
	case number, kwTrue, kwFalse, kwNull, quote, doubleQuote:
		p.primary()
		p.close(m, literalType)
	case minus, plus:
		p.signedNumber(m)
	case backtick:
		p.template(templateLiteralType)
	case lBrace:
		p.typeOnlyAt = p.start
		p.objectType(objectType)
	case lBracket:
		p.tupleType()
	case lParen:
		p.take()
		p.anyType()
		p.expect(rParen)
		p.close(m, parenthesizedType)
	case kwKeyof:
		p.enter()
		p.takeTypeOnly()
		p.postfixType()
		p.close(m, indexTypeQuery)
		p.leave()
	case kwTypeof:
		p.typeQuery(m)
	default:
		p.typeReference()
	}
}

func (p *parser) signedNumber(m flat.Mark) {
	p.take()
	p.role(fieldOperator)
	p.require(p.tok == number)
	p.takeAs(number)
	p.role(fieldArgument)
	p.close(m, unaryExpression)
	if p.tok == comma || p.tok == pipe || p.tok == ampersand {
		p.typeOnlyAt = p.start
	}
	p.close(m, literalType)
}

func (p *parser) typeQuery(m flat.Mark) {
	p.takeTypeOnly()
	subject := p.mark()
	if p.tok == kwImport {
		p.misreadAt = p.start
		p.importType(subject)
	} else {
		p.doubtIf(isExpressionKeyword(p.tok))
		p.subject()
	}
	for p.tok == dot {
		p.access(subject)
	}
	if p.tok == less {
		p.require(p.last() == identifier || p.last() == memberExpression)
		p.role(fieldFunction)
		p.typeArguments()
		p.role(fieldTypeArguments)
		p.close(subject, instantiationExpression)
	}
	p.doubtIf(p.tok == lParen || p.tok == questionDot)
	p.close(m, typeQuery)
}

// typeReference reads A, a.B or either with type arguments.
func (p *parser) typeReference() {
	m := p.mark()
	p.doubtIf(p.tok != identifier)
	p.require(p.tok != kwInfer && p.tok != kwReadonly && p.tok != kwAbstract)
	p.name(typeIdentifier)
	if p.tok == dot {
		p.tree.Last().Kind = identifier
		p.qualifiedType(m)
	}
	if p.tok == less {
		p.role(fieldName)
		p.typeArguments()
		p.role(fieldTypeArguments)
		p.close(m, genericType)
	}
}

func (p *parser) qualifiedType(m flat.Mark) {
	for after, _ := p.peek(2); after == dot; after, _ = p.peek(2) {
		p.qualify(m)
	}
	if p.last() == memberExpression {
		p.tree.Last().Kind = nestedIdentifier
		p.longNames++
	}
	p.role(fieldModule)
	p.expect(dot)
	p.require(isWord(p.tok))
	p.takeAs(typeIdentifier)
	p.role(fieldName)
	p.close(m, nestedTypeIdentifier)
}

func (p *parser) typeArguments() {
	m := p.open(less)
	for more := true; more; more = p.accept(comma) && !startsWithGreater(p.tok) {
		p.anyType()
	}
	p.closeAngle()
	p.close(m, typeArguments)
}

// closeAngle takes a >, which the lexer may have joined to what follows it.
func (p *parser) closeAngle() {
	if startsWithGreater(p.tok) {
		p.tok, p.end = greater, p.start+1
	}
	p.expect(greater)
}

// typeParameters reads them if they are there.
func (p *parser) typeParameters() {
	if p.tok != less {
		return
	}
	m := p.open(less)
	for more := true; more; more = p.accept(comma) && !startsWithGreater(p.tok) {
		p.typeParameter()
	}
	p.closeAngle()
	p.close(m, typeParameters)
	p.role(fieldTypeParameters)
}

func (p *parser) typeParameter() {
	m := p.mark()
	p.accept(kwConst)
	p.doubtIf(p.tok != identifier || p.startsWithWord("template"))
	p.name(typeIdentifier)
	p.role(fieldName)
	p.typeAfter(kwExtends, constraint, fieldConstraint)
	p.typeAfter(assign, defaultType, fieldValue)
	p.close(m, typeParameter)
}

// typeAfter reads a token and a type as one node, if the token is there.
func (p *parser) typeAfter(token, kind flat.Kind, field flat.Field) {
	if p.tok == token {
		m := p.open(token)
		p.anyType()
		p.close(m, kind)
		p.role(field)
	}
}
