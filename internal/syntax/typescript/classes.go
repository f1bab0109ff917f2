package typescript

import "toolvet/internal/syntax/flat"

func (p *parser) decorators() {
	for p.tok == atSign {
		m := p.open(atSign)
		callee := p.mark()
		p.dottedName(memberExpression)
		if p.tok == lParen {
			p.role(fieldFunction)
			p.callArguments()
			p.close(callee, callExpression)
		}
		p.close(m, decorator)
		p.role(fieldDecorator)
	}
}

// classDeclaration starts at its decorators, if it has any.
func (p *parser) classDeclaration(m flat.Mark) {
	if p.accept(kwAbstract) {
		p.class(m, abstractClassDeclaration)
	} else {
		p.class(m, classDeclaration)
	}
}

func (p *parser) class(m flat.Mark, kind flat.Kind) {
	p.expect(kwClass)
	if isName(p.tok) && p.tok != kwImplements {
		p.takeAs(typeIdentifier)
		p.role(fieldName)
	} else {
		p.require(kind == class)
	}
	p.typeParameters()
	if p.tok == kwExtends || p.tok == kwImplements {
		p.heritage()
	}
	body := p.open(lBrace)
	for p.before(rBrace) {
		if !p.accept(semicolon) {
			p.classMember()
		}
	}
	p.take()
	p.close(body, classBody)
	p.role(fieldBody)
	if kind == classDeclaration {
		p.trailingComments()
	}
	p.close(m, kind)
}

func (p *parser) heritage() {
	m := p.mark()
	if p.accept(kwExtends) {
		p.base()
		p.close(m, extendsClause)
	}
	if p.tok == kwImplements {
		clause := p.open(kwImplements)
		for more := true; more; more = p.accept(comma) {
			p.typeReference()
		}
		p.close(clause, implementsClause)
	}
	p.close(m, classHeritage)
}

// base reads the class to extend. Type arguments at its end belong to the clause.
func (p *parser) base() {
	m := p.mark()
	p.require(isName(p.tok) || p.tok == lParen || p.tok == kwThis || p.tok == kwNull)
	p.operand(levelUnary)
	p.role(fieldValue)
	if p.tok != less {
		return
	}
	callee := p.tree.Mark() - 1
	p.typeArguments()
	p.role(fieldTypeArguments)
	if p.tok == lParen {
		p.tree.At(callee).Field = fieldFunction
		p.callArguments()
		p.close(m, callExpression)
		p.role(fieldValue)
	}
}

// modifiers is the set of those before a member's name.
type modifiers uint8

const (
	modDeclare modifiers = 1 << iota
	modAccessibility
	modStatic
	modAbstract
	modOverride
	modReadonly
	modAsync
	// modAccessor is get, set or the star of a generator.
	modAccessor
)

// modifier takes a keyword, unless it is itself the member's name.
func (p *parser) modifier(keyword flat.Kind, mod modifiers) modifiers {
	if p.tok != keyword {
		return 0
	}
	after, newline := p.peek(1)
	if !startsPropertyName(after) && after != star {
		return 0
	}
	p.doubtIf(newline)
	switch mod {
	case modAccessibility:
		p.takeIn(accessibilityModifier)
	case modOverride:
		p.takeIn(overrideModifier)
	default:
		p.take()
	}
	return mod
}

// methodModifiers reads those that a method of an object may have too.
func (p *parser) methodModifiers() modifiers {
	if p.tok == identifier {
		return 0
	}
	mods := p.modifier(kwAsync, modAsync)
	switch p.tok {
	case star:
		p.take()
		mods |= modAccessor
	case kwGet, kwSet:
		mods |= p.modifier(p.tok, modAccessor)
	}
	return mods
}

func (p *parser) classModifiers() modifiers {
	mods := p.modifier(kwDeclare, modDeclare)
	if isAccessibility(p.tok) {
		mods |= p.modifier(p.tok, modAccessibility)
	}
	mods |= p.modifier(kwStatic, modStatic)
	mods |= p.modifier(kwAbstract, modAbstract)
	mods |= p.modifier(kwOverride, modOverride)
	mods |= p.modifier(kwReadonly, modReadonly)
	return mods | p.methodModifiers()
}

func (p *parser) classMember() {
	decorated := p.mark()
	if p.tok == kwStatic && p.following() == lBrace {
		p.take()
		p.body()
		p.close(decorated, classStaticBlock)
		return
	}
	p.decorators()
	m := p.mark()
	mods := p.classModifiers()
	if p.atIndexSignature() {
		p.require(mods&^modReadonly == 0 && m == decorated)
		p.indexSignature(m)
		p.semicolon(afterOther)
		return
	}
	// The grammar never takes these for names.
	p.require(p.tok != kwAbstract && p.tok != kwAccessor)
	p.propertyName()
	p.role(fieldName)
	p.accept(question)
	if p.atSignature() {
		p.method(m, mods, m != decorated)
	} else {
		p.field(decorated, mods)
	}
}

// atSignature follows a member's name. A semicolon is inserted before a ( on the next line.
func (p *parser) atSignature() bool { return p.tok == lParen && !p.newline || p.tok == less }

// method leaves its decorators outside, as the grammar does.
func (p *parser) method(m flat.Mark, mods modifiers, isDecorated bool) {
	p.signature()
	if p.tok == lBrace {
		p.require(mods&(modDeclare|modAbstract) == 0)
		p.body()
		p.close(m, methodDefinition)
		return
	}
	p.require(mods&modDeclare == 0 && !isDecorated)
	if mods&modAbstract == 0 {
		p.close(m, methodSignature)
	} else {
		p.require(mods&(modStatic|modReadonly|modAsync) == 0)
		p.close(m, abstractMethodSignature)
	}
	p.semicolon(afterOther)
}

func (p *parser) field(m flat.Mark, mods modifiers) {
	p.require(mods&(modAsync|modAccessor) == 0 && (mods&modAbstract == 0 || mods&(modStatic|modOverride) == 0))
	if p.last() != question && !p.newline {
		p.accept(bang)
	}
	p.annotation()
	initialized := p.initializer()
	p.close(m, publicFieldDefinition)
	p.semicolon(initialized)
}
