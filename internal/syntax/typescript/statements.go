package typescript

import "toolvet/internal/syntax/flat"

func (p *parser) statement() {
	p.enter()
	p.compared, p.forked = false, false
	m := p.mark()
	switch p.tok {
	case lBrace:
		p.blockOrObject()
	case semicolon:
		p.takeIn(emptyStatement)
	case kwIf:
		p.ifStatement(m)
	case kwFor:
		p.forStatement(m)
	case kwWhile:
		p.condition(kwWhile)
		p.bodyStatement()
		p.close(m, whileStatement)
	case kwDo:
		p.take()
		p.bodyStatement()
		p.condition(kwWhile)
		p.acceptSemicolon(afterOther)
		p.close(m, doStatement)
	case kwSwitch:
		p.switchStatement(m)
	case kwTry:
		p.tryStatement(m)
	case kwReturn:
		if p.take(); !p.acceptSemicolon(afterOther) {
			p.expressions()
			p.semicolon(afterExpression)
		}
		p.close(m, returnStatement)
	case kwThrow:
		p.take()
		p.expressions()
		p.semicolon(afterExpression)
		p.close(m, throwStatement)
	case kwBreak:
		p.jump(m, breakStatement)
	case kwContinue:
		p.jump(m, continueStatement)
	case kwDebugger:
		p.take()
		p.semicolon(afterOther)
		p.close(m, debuggerStatement)
	case kwExport:
		p.exportStatement(m)
	case atSign:
		if p.decorators(); p.tok == kwExport {
			p.exportStatement(m)
		} else {
			p.classDeclaration(m)
		}
	default:
		p.otherStatement(m)
	}
	p.leave()
}

// otherStatement reads those that the first token alone does not tell apart.
func (p *parser) otherStatement(m flat.Mark) {
	// These could continue a function or a class before them.
	p.doubtIf(p.tok == kwAs || p.tok == kwSatisfies)
	switch {
	case p.tok == kwImport && p.following() != lParen && p.following() != dot:
		p.importStatement(m)
	case p.tryDeclaration():
		// The grammar takes a namespace at the end of its line for an expression.
		if p.last() == internalModule {
			p.doubtIf(p.tok == semicolon)
			p.semicolon(afterExpression)
			p.close(m, expressionStatement)
		}
	case p.atLabel():
		p.takeAs(statementIdentifier)
		p.role(fieldLabel)
		p.expect(colon)
		p.bodyStatement()
		p.close(m, labeledStatement)
	default:
		p.expressionStatement()
	}
}

func (p *parser) atLabel() bool { return isName(p.tok) && p.byteAt(p.end) == ':' }

func (p *parser) expressionStatement() {
	m := p.mark()
	p.expressions()
	// With a block on the next line, a call is also a method of an object.
	p.doubtIf(p.tok == lBrace)
	p.semicolon(afterExpression)
	p.close(m, expressionStatement)
}

func (p *parser) block() { p.blockRest(p.open(lBrace)) }

// blockOrObject reads a block where the grammar allows an object too, and prefers it.
func (p *parser) blockOrObject() {
	m := p.open(lBrace)
	p.doubtIf(p.atLabel())
	p.blockRest(m)
}

func (p *parser) blockRest(m flat.Mark) {
	for p.before(rBrace) {
		p.statement()
	}
	p.take()
	p.trailingComments()
	p.close(m, statementBlock)
}

func (p *parser) condition(keyword flat.Kind) {
	p.expect(keyword)
	p.parenthesized()
	p.role(fieldCondition)
}

func (p *parser) bodyStatement() {
	p.statement()
	p.role(fieldBody)
}

func (p *parser) ifStatement(m flat.Mark) {
	p.condition(kwIf)
	p.statement()
	p.role(fieldConsequence)
	if p.tok == kwElse {
		clause := p.open(kwElse)
		p.statement()
		p.close(clause, elseClause)
		p.role(fieldAlternative)
	}
	p.close(m, ifStatement)
}

func (p *parser) jump(m flat.Mark, kind flat.Kind) {
	if p.take(); !p.acceptSemicolon(afterOther) {
		p.name(statementIdentifier)
		p.role(fieldLabel)
		p.semicolon(afterOther)
	}
	p.close(m, kind)
}

func (p *parser) forStatement(m flat.Mark) {
	p.take()
	awaits := p.accept(kwAwait)
	p.expect(lParen)
	kind := forInStatement
	if !p.tryForIn() {
		p.require(!awaits)
		p.forClauses()
		kind = forStatement
	}
	p.expect(rParen)
	p.bodyStatement()
	p.close(m, kind)
}

func (p *parser) atVariables() bool { return p.tok == kwConst || p.tok == kwLet || p.tok == kwVar }

// tryForIn reads what stands between the parentheses of a loop with in or of.
func (p *parser) tryForIn() bool {
	start := p.save()
	if p.atVariables() {
		p.take()
		p.role(fieldKind)
		p.doubtIf(p.newline || isInfixName(p.tok))
		p.pattern(declaring)
	} else {
		p.doubtIf(p.tok == kwAsync || p.tok == kwNamespace)
		p.pattern(assigning)
	}
	if p.tok != kwOf && p.tok != kwIn {
		p.rewind(start)
		return false
	}
	p.doubtIf(p.newline)
	p.role(fieldLeft)
	p.take()
	p.role(fieldOperator)
	p.expressions()
	p.role(fieldRight)
	return true
}

func (p *parser) forClauses() {
	if p.atVariables() {
		p.variables()
	} else {
		p.forClause()
	}
	p.role(fieldInitializer)
	p.forClause()
	p.role(fieldCondition)
	if p.tok != rParen {
		p.expressions()
		p.role(fieldIncrement)
	}
}

func (p *parser) forClause() {
	if p.tok == semicolon {
		p.takeIn(emptyStatement)
	} else {
		p.expressionStatement()
	}
}

func (p *parser) switchStatement(m flat.Mark) {
	p.take()
	p.parenthesized()
	p.role(fieldValue)
	body := p.open(lBrace)
	for p.before(rBrace) {
		p.switchCase()
	}
	p.take()
	p.close(body, switchBody)
	p.role(fieldBody)
	p.close(m, switchStatement)
}

func (p *parser) switchCase() {
	m, kind := p.mark(), switchDefault
	if !p.accept(kwDefault) {
		p.expect(kwCase)
		p.expressions()
		p.role(fieldValue)
		kind = switchCase
	}
	p.expect(colon)
	for p.before(rBrace) && p.tok != kwCase && p.tok != kwDefault {
		p.bodyStatement()
	}
	p.close(m, kind)
}

func (p *parser) tryStatement(m flat.Mark) {
	p.take()
	p.body()
	if p.tok == kwCatch {
		clause := p.open(kwCatch)
		if p.accept(lParen) {
			p.pattern(declaring)
			p.role(fieldParameter)
			p.annotation()
			p.expect(rParen)
		}
		p.body()
		p.close(clause, catchClause)
		p.role(fieldHandler)
	}
	if p.tok == kwFinally {
		clause := p.open(kwFinally)
		p.body()
		p.close(clause, finallyClause)
		p.role(fieldFinalizer)
	}
	p.close(m, tryStatement)
}
