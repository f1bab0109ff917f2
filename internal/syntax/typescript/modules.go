package typescript

import "toolvet/internal/syntax/flat"

func (p *parser) importStatement(m flat.Mark) {
	p.take()
	isTypeOnly := p.accept(kwType)
	switch {
	case isQuote(p.tok):
		p.source()
	case isName(p.tok) && p.following() == assign:
		if value, _ := p.peek(2); value != kwRequire {
			p.require(!isTypeOnly)
			p.importAlias(m)
			return
		}
		p.requireClause()
	default:
		p.importClause()
		p.expect(kwFrom)
		p.source()
	}
	if p.tok == kwWith && !p.newline {
		attribute := p.open(kwWith)
		p.object()
		p.close(attribute, importAttribute)
	}
	p.semicolon(afterOther)
	p.close(m, importStatement)
}

func (p *parser) source() {
	p.stringLiteral()
	p.role(fieldSource)
}

func (p *parser) importAlias(m flat.Mark) {
	p.name(identifier)
	p.expect(assign)
	p.dottedName(nestedIdentifier)
	p.semicolon(afterOther)
	p.close(m, importAlias)
}

func (p *parser) requireClause() {
	m := p.mark()
	p.require(p.tok != kwType && p.tok != kwFrom)
	p.name(identifier)
	p.expect(assign)
	p.expect(kwRequire)
	p.expect(lParen)
	p.source()
	p.expect(rParen)
	p.close(m, importRequireClause)
}

func (p *parser) importClause() {
	m := p.mark()
	hasMore := true
	if isName(p.tok) {
		p.require(p.tok != kwFrom)
		p.takeAs(identifier)
		hasMore = p.accept(comma)
	}
	switch {
	case hasMore && p.tok == star:
		all := p.open(star)
		p.expect(kwAs)
		p.name(identifier)
		p.close(all, namespaceImport)
	case hasMore:
		p.specifiers(namedImports, importSpecifier)
	}
	p.close(m, importClause)
}

// specifiers reads the names in braces of an import or an export.
func (p *parser) specifiers(list, item flat.Kind) {
	m := p.open(lBrace)
	for p.before(rBrace) {
		p.specifier(item)
		p.separator(rBrace)
	}
	p.take()
	p.close(m, list)
}

func (p *parser) specifier(kind flat.Kind) {
	m := p.mark()
	// Only an import can name something type.
	if p.tok == kwType && (kind == exportSpecifier || p.introduces(isName)) {
		p.take()
	}
	p.require(p.tok != kwTypeof && p.tok != kwAs)
	isString := isQuote(p.tok)
	p.exportedName()
	p.role(fieldName)
	if p.accept(kwAs) {
		isString = isQuote(p.tok)
		p.exportedName()
		p.role(fieldAlias)
	}
	p.require(kind == exportSpecifier || !isString)
	p.close(m, kind)
}

func (p *parser) exportedName() {
	if isWord(p.tok) {
		p.takeAs(identifier)
	} else {
		p.stringLiteral()
	}
}

// exportStatement starts at its decorators, if it has any.
func (p *parser) exportStatement(m flat.Mark) {
	isDecorated := p.mark() != m
	p.take()
	// To the grammar, export is also a variable.
	p.doubtIf(p.newline || isDecorated && p.tok != kwClass && p.tok != kwAbstract && p.tok != kwDefault)
	switch {
	case p.accept(kwDefault):
		p.defaultExport()
	case p.accept(assign):
		p.expression()
		p.semicolon(afterExpression)
	case p.tok == star:
		p.exportAll()
	case p.tok == lBrace || p.tok == kwType && p.following() == lBrace:
		p.accept(kwType)
		p.specifiers(exportClause, exportSpecifier)
		if !p.newline && p.accept(kwFrom) {
			p.source()
		}
		p.semicolon(afterOther)
	case p.tok == kwImport:
		p.importAlias(p.open(kwImport))
		p.role(fieldDeclaration)
	default:
		p.require(p.tryDeclaration())
		p.role(fieldDeclaration)
	}
	p.close(m, exportStatement)
}

func (p *parser) exportAll() {
	m := p.open(star)
	if p.accept(kwAs) {
		p.exportedName()
		p.close(m, namespaceExport)
	}
	p.expect(kwFrom)
	p.source()
	p.semicolon(afterOther)
}

func (p *parser) defaultExport() {
	if !p.atAnonymous() && p.tryDeclaration() {
		p.doubtIf(p.last() == internalModule)
		p.role(fieldDeclaration)
		return
	}
	p.expression()
	p.role(fieldValue)
	p.semicolon(afterExpression)
}

// atAnonymous reports a function or a class with no name, which is an expression.
func (p *parser) atAnonymous() bool {
	ahead := 1
	if p.atAsyncFunction() {
		ahead++
	} else if p.tok != kwFunction && p.tok != kwClass {
		return false
	}
	name, _ := p.peek(ahead)
	if name == star {
		name, _ = p.peek(ahead + 1)
	}
	return !isName(name) || name == kwImplements && p.tok == kwClass
}
