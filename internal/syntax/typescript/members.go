package typescript

import (
	"strings"

	"toolvet/internal/syntax/flat"
)

// objectType reads an objectType or an interfaceBody.
func (p *parser) objectType(kind flat.Kind) {
	m := p.open(lBrace)
	for p.before(rBrace) {
		p.typeMember()
		if p.tok != rBrace && !p.accept(comma) {
			if p.tok == lParen || p.tok == lBracket {
				p.misreadAt = p.start
			}
			p.semicolon(afterOther)
		}
	}
	p.take()
	p.close(m, kind)
}

func (p *parser) typeMember() {
	m := p.mark()
	switch {
	case p.tok == lParen || p.tok == less:
		p.signature()
		p.close(m, callSignature)
	case p.tok == kwNew && (p.following() == lParen || p.following() == less):
		p.take()
		p.doubtIf(p.newline)
		p.typeParameters()
		p.parameters()
		p.annotation()
		p.close(m, constructSignature)
	case p.tok == minus || p.tok == plus:
		p.take()
		p.role(fieldSign)
		p.expect(kwReadonly)
		p.require(p.atIndexSignature())
		p.indexSignature(m)
	default:
		p.namedTypeMember(m)
	}
}

func (p *parser) namedTypeMember(m flat.Mark) {
	mods := p.modifier(kwReadonly, modReadonly)
	if p.atIndexSignature() {
		p.indexSignature(m)
		return
	}
	mods |= p.methodModifiers()
	p.require(p.tok != kwAbstract)
	p.propertyName()
	p.role(fieldName)
	p.accept(question)
	if p.atSignature() {
		p.signature()
		p.close(m, methodSignature)
		return
	}
	p.require(mods&^modReadonly == 0)
	p.annotation()
	p.close(m, propertySignature)
}

// atIndexSignature tells [key: K] and [K in Keys] from a computed name.
func (p *parser) atIndexSignature() bool {
	if p.tok != lBracket || !isName(p.following()) {
		return false
	}
	after, _ := p.peek(2)
	return after == colon || after == kwIn
}

func (p *parser) indexSignature(m flat.Mark) {
	p.take()
	if p.following() == kwIn {
		p.mappedClause()
	} else {
		p.name(identifier)
		p.role(fieldName)
		p.expect(colon)
		p.anyType()
		p.role(fieldIndexType)
	}
	p.expect(rBracket)
	switch {
	case p.joins(optingColon):
		p.annotationAs(optingTypeAnnotation)
	case p.joins(addingColon):
		p.annotationAs(addingTypeAnnotation)
	case p.joins(omittingColon):
		p.annotationAs(omittingTypeAnnotation)
	default:
		p.require(p.tok == colon)
		p.annotation()
	}
	p.close(m, indexSignature)
}

// joins makes the token a longer one that only a mapped type has, if the text spells it.
func (p *parser) joins(k flat.Kind) bool {
	if p.failed() || !strings.HasPrefix(p.text[p.start:], spellings[k]) {
		return false
	}
	p.tok, p.end = k, p.start+len(spellings[k])
	return true
}

func (p *parser) mappedClause() {
	m := p.mark()
	p.doubtIf(p.tok != identifier)
	p.name(typeIdentifier)
	p.role(fieldName)
	p.expect(kwIn)
	p.anyType()
	p.role(fieldType)
	if p.accept(kwAs) {
		p.anyType()
		p.role(fieldAlias)
	}
	p.close(m, mappedTypeClause)
}

func (p *parser) tupleType() {
	m := p.open(lBracket)
	for p.before(rBracket) {
		if !p.tryTupleParameter() {
			p.tupleElement()
		}
		p.separator(rBracket)
	}
	p.take()
	p.close(m, tupleType)
}

// tryTupleParameter reads an element that has a label.
func (p *parser) tryTupleParameter() bool {
	start := p.save()
	m := p.mark()
	isRest := p.accept(ellipsis)
	p.doubtIf(p.tok != identifier)
	p.name(identifier)
	if isRest {
		p.close(m, restPattern)
	}
	p.role(fieldName)
	kind := requiredParameter
	if !isRest && p.accept(question) {
		kind = optionalParameter
	}
	if p.tok != colon {
		p.rewind(start)
		return false
	}
	p.annotation()
	p.close(m, kind)
	return true
}

func (p *parser) tupleElement() {
	m := p.mark()
	isRest := p.accept(ellipsis)
	p.anyType()
	if isRest {
		p.close(m, restType)
	} else if p.tok == question {
		p.misreadAt = p.start
		p.take()
		p.close(m, optionalType)
	}
}
