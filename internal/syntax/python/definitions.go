package python

import "toolvet/internal/syntax/flat"

func (p *parser) decorated() {
	from := p.begin()
	for p.token == at {
		line := p.open()
		p.expression()
		// tree-sitter ends the block at a comment that starts left of it here.
		require(p.endLine() >= p.level && p.indent == p.level)
		p.close(line, decorator)
	}
	if p.token == kwClass {
		p.class()
	} else {
		p.function()
	}
	p.field(definitionField)
	p.close(from, decoratedDefinition)
}

func (p *parser) class() {
	from := p.open()
	p.definedName()
	if p.token == lParen {
		p.arguments()
		require(p.last() == argumentList)
		p.field(superclassesField)
	}
	p.body()
	p.close(from, classDefinition)
}

func (p *parser) function() {
	from := p.begin()
	p.accept(kwAsync)
	p.expect(kwDef)
	p.definedName()
	require(p.token == lParen)
	p.bracketed(rParen, parameters, func(p *parser) { p.parameter(true) })
	p.field(parametersField)
	if p.accept(arrow) {
		p.annotation(returnTypeField)
		// The grammar may read a body on the same line as a bound on the type.
		first := p.peek()
		require(first == ellipsis || first == stringStart || !startsExpression[first])
	}
	p.body()
	p.close(from, functionDefinition)
}

func (p *parser) definedName() {
	p.expect(identifier)
	p.field(nameField)
	if p.token == lBracket {
		p.typeParameter()
		p.field(typeParametersField)
	}
}

// parameter reads one of a function, which may be typed, or one of a lambda.
func (p *parser) parameter(typed bool) {
	from := p.begin()
	switch {
	case p.token == slash:
		p.close(p.open(), positionalSeparator)
		return
	case p.token == star && p.peek() != identifier:
		p.close(p.open(), keywordSeparator)
		return
	case p.token == star:
		p.starredName(listSplatPattern)
	case p.token == starStar:
		p.starredName(dictionarySplatPattern)
	default:
		p.expect(identifier)
	}
	plain, kind := p.last() == identifier, defaultParameter
	if typed && p.accept(colon) {
		p.annotation(typeField)
		if !plain || p.token != equals {
			p.close(from, typedParameter)
			return
		}
		kind = typedDefaultParameter
	}
	if plain && p.accept(equals) {
		p.out.At(from).Field = nameField
		p.expression()
		p.field(valueField)
		p.close(from, kind)
	}
}

// annotation reads a type. The grammar has nodes of its own for one that starts
// as name[…], and takes any other for an expression.
func (p *parser) annotation(role flat.Field) {
	from := p.begin()
	p.typeOperand()
	for p.accept(dot) {
		p.expect(identifier)
		p.closeType(from, memberType)
	}
	for p.accept(pipe) {
		p.typeOperand()
		p.closeType(from, unionType)
	}
	p.field(role)
}

func (p *parser) typeOperand() {
	from := p.begin()
	switch {
	case p.token == star || p.token == starStar:
		p.take()
		require(!p.atSoftKeyword())
		p.expect(identifier)
		require(p.token != dot && p.token != pipe)
		p.close(from, splatType)
	case p.token == identifier && p.peek() == lBracket:
		require(!p.atSoftKeyword() || p.word() == "type")
		p.take()
		p.typeParameter()
		p.close(from, genericType)
	default:
		p.expression()
	}
	p.close(from, typeNode)
}

// atSoftKeyword reports a name that the grammar has a token for, and so takes for an expression and not for a type.
func (p *parser) atSoftKeyword() bool {
	word := p.word()
	return word == "type" || word == "match" || word == "print" || word == "exec"
}

func (p *parser) closeType(from flat.Mark, kind flat.Kind) {
	p.close(from, kind)
	p.close(from, typeNode)
}

func (p *parser) typeParameter() {
	p.descend()
	from := p.open()
	for more := true; more; more = p.another(rBracket) {
		item := p.begin()
		if p.annotation(0); p.accept(colon) {
			p.annotation(0)
			p.closeType(item, constrainedType)
		}
	}
	p.close(from, typeParameter)
	p.ascend()
}
