package typescript

import "toolvet/internal/syntax/flat"

// tryDeclaration reads a declaration if one starts here. Many start with a word that can also be a variable.
func (p *parser) tryDeclaration() bool {
	m := p.mark()
	switch {
	case p.tok == identifier:
		return false
	case p.tok == kwEnum || p.tok == kwConst && p.byteAt(p.end+1) == 'e' && p.following() == kwEnum:
		p.enumDeclaration(m)
	case p.atVariables():
		p.variables()
	case p.tok == kwFunction || p.atAsyncFunction():
		p.function(true)
	case p.tok == kwClass || p.tok == kwAbstract || p.tok == atSign:
		p.decorators()
		p.classDeclaration(m)
	case p.tok == kwInterface:
		p.interfaceDeclaration(m)
	case p.tok == kwType && p.introduces(isName):
		p.typeAlias(m)
	case p.tok == kwNamespace && p.introduces(isName):
		p.module(m, internalModule)
	case p.tok == kwModule && (p.introduces(isName) || p.introduces(isQuote)):
		p.module(m, module)
	case p.tok == kwDeclare && p.introduces(isWord):
		p.ambientDeclaration(m)
	default:
		return false
	}
	return true
}

// introduces reports that the next token is on the same line and of a class.
func (p *parser) introduces(class func(flat.Kind) bool) bool {
	after, newline := p.peek(1)
	return class(after) && !newline && !isInfixName(after)
}

func (p *parser) variables() {
	m, keyword, kind := p.mark(), p.tok, variableDeclaration
	if p.take(); keyword != kwVar {
		p.role(fieldKind)
		kind = lexicalDeclaration
	}
	// To the grammar, let is also a variable.
	p.doubtIf(keyword == kwLet && (p.newline || isInfixName(p.tok)))
	initialized := p.declarator()
	for p.accept(comma) {
		initialized = p.declarator()
	}
	p.semicolon(initialized)
	p.close(m, kind)
}

func (p *parser) declarator() (initialized bool) {
	m := p.mark()
	p.pattern(declaring)
	p.role(fieldName)
	if p.tok == bang && !p.newline && p.last() == identifier {
		p.take()
		p.require(p.tok == colon)
		p.annotation()
	} else {
		p.annotation()
		initialized = p.initializer()
	}
	p.close(m, variableDeclarator)
	return initialized
}

func (p *parser) enumDeclaration(m flat.Mark) {
	p.accept(kwConst)
	p.take()
	p.name(identifier)
	p.role(fieldName)
	body := p.open(lBrace)
	for p.before(rBrace) {
		member := p.mark()
		p.propertyName()
		p.role(fieldName)
		if p.initializer() {
			p.close(member, enumAssignment)
		}
		p.separator(rBrace)
	}
	p.take()
	p.close(body, enumBody)
	p.role(fieldBody)
	p.close(m, enumDeclaration)
}

func (p *parser) typeAlias(m flat.Mark) {
	p.take()
	p.name(typeIdentifier)
	p.role(fieldName)
	p.typeParameters()
	p.expect(assign)
	p.anyType()
	p.role(fieldValue)
	p.semicolon(afterOther)
	p.close(m, typeAliasDeclaration)
}

func (p *parser) interfaceDeclaration(m flat.Mark) {
	p.take()
	p.name(typeIdentifier)
	p.role(fieldName)
	p.typeParameters()
	if p.tok == kwExtends {
		clause := p.open(kwExtends)
		for more := true; more; more = p.accept(comma) {
			p.typeReference()
			p.role(fieldType)
		}
		p.close(clause, extendsTypeClause)
	}
	p.objectType(interfaceBody)
	p.role(fieldBody)
	p.close(m, interfaceDeclaration)
}

func (p *parser) module(m flat.Mark, kind flat.Kind) {
	if p.take(); isQuote(p.tok) {
		p.stringLiteral()
	} else {
		p.dottedName(nestedIdentifier)
	}
	p.role(fieldName)
	// The body is optional, so a semicolon would be inserted before it.
	p.doubtIf(p.newline)
	p.body()
	p.close(m, kind)
}

// dottedName reads a or a.b.c, and gives the latter a kind.
func (p *parser) dottedName(kind flat.Kind) {
	m := p.mark()
	p.name(identifier)
	for p.tok == dot {
		p.qualify(m)
	}
	if p.last() == memberExpression {
		p.tree.Last().Kind = kind
	}
}

// qualify adds a part to a dotted name.
func (p *parser) qualify(m flat.Mark) {
	p.role(fieldObject)
	p.take()
	p.require(p.tok != privateName)
	p.property(m)
}

func (p *parser) ambientDeclaration(m flat.Mark) {
	p.enter()
	if p.take(); p.accept(kwGlobal) {
		p.block()
	} else {
		p.require(p.tryDeclaration())
	}
	p.close(m, ambientDeclaration)
	p.leave()
}
