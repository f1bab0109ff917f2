package typescript

import "toolvet/internal/syntax/flat"

// use is what a pattern does. One that assigns may hold members, as in [a.b] = c.
type use bool

const (
	declaring use = false
	assigning use = true
)

func (p *parser) pattern(u use) {
	p.enter()
	switch {
	case p.tok == lBrace:
		p.objectPattern(u)
	case p.tok == lBracket:
		p.arrayPattern(u)
	case u == assigning:
		p.target()
	default:
		p.name(identifier)
	}
	p.leave()
}

// target is a variable, or a member of one.
func (p *parser) target() {
	m := p.mark()
	if p.tok == kwThis {
		p.takeAs(kwThis)
		p.require(p.tok == dot || p.tok == lBracket)
	} else {
		p.name(identifier)
	}
	for p.tok == dot || p.tok == lBracket {
		p.access(m)
	}
}

func (p *parser) patternOrRest(u use) {
	if p.tok != ellipsis {
		p.pattern(u)
		return
	}
	m := p.open(ellipsis)
	p.pattern(u)
	p.close(m, restPattern)
}

// patternWithDefault is an element of an array pattern, or a value in an object pattern.
func (p *parser) patternWithDefault(u use) {
	m := p.mark()
	p.pattern(u)
	p.defaultValue(m, assignmentPattern)
}

func (p *parser) defaultValue(m flat.Mark, kind flat.Kind) {
	if p.tok != assign {
		return
	}
	p.role(fieldLeft)
	p.take()
	p.expression()
	p.role(fieldRight)
	p.close(m, kind)
}

func (p *parser) arrayPattern(u use) {
	m := p.open(lBracket)
	for p.before(rBracket) {
		if p.accept(comma) {
			continue
		}
		if p.tok == ellipsis {
			p.patternOrRest(u)
		} else {
			p.patternWithDefault(u)
		}
		p.separator(rBracket)
	}
	p.take()
	p.close(m, arrayPattern)
}

func (p *parser) objectPattern(u use) {
	m := p.open(lBrace)
	for p.before(rBrace) {
		if p.tok == ellipsis {
			p.patternOrRest(u)
		} else {
			p.propertyPattern(u)
		}
		p.separator(rBrace)
	}
	p.take()
	p.close(m, objectPattern)
}

func (p *parser) propertyPattern(u use) {
	m := p.mark()
	canStandAlone := isName(p.tok)
	p.propertyName()
	switch {
	case p.tok == colon:
		p.role(fieldKey)
		p.take()
		p.patternWithDefault(u)
		p.role(fieldValue)
		p.close(m, pairPattern)
	case canStandAlone && !p.failed():
		p.tree.Last().Kind = shorthandPropertyIdentifierPattern
		p.defaultValue(m, objectAssignmentPattern)
	default:
		p.fail()
	}
}
