package python

import "toolvet/internal/syntax/flat"

// simpleStatements reads a logical line of them.
func (p *parser) simpleStatements() {
	for more := true; more; more = p.accept(semicolon) && p.token != newline {
		p.simpleStatement()
	}
	p.endLine()
}

func (p *parser) simpleStatement() {
	switch p.token {
	case kwReturn:
		from := p.open()
		if startsExpression[p.token] {
			p.expressions()
		}
		p.close(from, returnStatement)
	case kwRaise:
		p.raise()
	case kwImport:
		p.importStatement()
	case kwFrom:
		p.importFrom()
	case kwPass:
		p.close(p.open(), passStatement)
	case kwBreak:
		p.close(p.open(), breakStatement)
	case kwContinue:
		p.close(p.open(), continueStatement)
	case kwDel:
		from := p.open()
		p.expressions()
		p.close(from, deleteStatement)
	case kwAssert:
		from := p.open()
		if p.expression(); p.accept(comma) {
			p.expression()
		}
		p.close(from, assertStatement)
	case kwGlobal:
		p.declaration(globalStatement)
	case kwNonlocal:
		p.declaration(nonlocalStatement)
	default:
		switch p.word() {
		case "type":
			p.forked = true
			p.typeAliasOrExpression()
		case "print", "match":
			// Alone, either may take in the next line. Python 2's `print >> file` is a statement of its own.
			next := p.peek()
			require(next != shiftRight && next != newline)
			p.forked = p.forked || startsExpression[next]
			p.expressionStatement()
		default:
			p.expressionStatement()
		}
	}
}

func (p *parser) raise() {
	from := p.open()
	if startsExpression[p.token] {
		if p.expression(); p.accept(kwFrom) {
			p.expression()
			p.field(causeField)
		}
	}
	p.close(from, raiseStatement)
}

func (p *parser) declaration(kind flat.Kind) {
	from := p.open()
	for more := true; more; more = p.accept(comma) {
		p.expect(identifier)
	}
	p.close(from, kind)
}

// expressionStatement reports whether the statement is a plain or an annotated assignment.
func (p *parser) expressionStatement() (assigns bool) {
	before := p.checkpoint()
	if p.token == kwYield {
		p.yield()
	} else if several := p.items(); p.token == equals || p.token == colon || isUpdate(p.token) {
		p.reviseAsTargets(before, several)
		assigns = !isUpdate(p.token)
		p.assignment(before.mark)
	}
	p.close(before.mark, expressionStatement)
	return assigns
}

// refuseRunOn ends a statement that has a second reading, as targets or as the start
// of a type alias. tree-sitter lets such a reading run on into the next line.
func (p *parser) refuseRunOn() {
	if p.token != newline {
		return
	}
	here := p.cursor
	p.startLine()
	require(p.token == identifier || p.token == endOfFile || p.token == at || kwAnd <= p.token && p.token <= kwYield && p.token != kwNot)
	p.cursor = here
}

func isUpdate(token flat.Kind) bool { return plusEquals <= token && token <= shiftRightEquals }

// reviseAsTargets reads again what was taken for expressions, where targets have other kinds.
func (p *parser) reviseAsTargets(start checkpoint, several bool) {
	if several || !isPlainTarget(p.last()) {
		p.rewind(start)
		p.targets()
	}
}

// assignment reads what follows the targets.
func (p *parser) assignment(from flat.Mark) {
	p.field(leftField)
	if isUpdate(p.token) {
		p.take()
		p.field(operatorField)
		p.yieldOrExpressions()
		p.field(rightField)
		p.close(from, augmentedAssignment)
		return
	}
	if p.accept(colon) {
		p.annotation(typeField)
	} else {
		require(p.token == equals)
	}
	if p.accept(equals) {
		p.assigned()
		p.field(rightField)
	}
	p.close(from, assignment)
}

// assigned reads a value, or the rest of a chain of assignments.
func (p *parser) assigned() {
	before := p.checkpoint()
	if p.yieldOrExpressions(); p.token == equals {
		p.reviseAsTargets(before, false)
		p.descend()
		p.assignment(before.mark)
		p.ascend()
	}
}

// typeAliasOrExpression reads a statement that starts with the word type.
// The grammar prefers an alias wherever one fits, as in `type(x).name = value`.
func (p *parser) typeAliasOrExpression() {
	before := p.checkpoint()
	switch p.peek() {
	case identifier, newline:
	case equals, colon, dot, comma:
		p.expressionStatement()
		return
	default:
		if !p.expressionStatement() {
			p.refuseRunOn()
			return
		}
		p.rewind(before)
	}
	p.takeAs(kwType)
	p.annotation(leftField)
	p.expect(equals)
	p.annotation(rightField)
	p.close(before.mark, typeAliasStatement)
}

func (p *parser) importStatement() {
	from := p.open()
	p.importedNames()
	p.close(from, importStatement)
}

func (p *parser) importFrom() {
	from, kind := p.open(), importFromStatement
	if p.word() == "__future__" {
		p.takeAs(kwFuture)
		kind = futureImportStatement
	} else {
		p.moduleName()
		p.field(moduleNameField)
	}
	p.expect(kwImport)
	switch {
	case p.token == star && kind == importFromStatement:
		p.close(p.open(), wildcardImport)
	case p.accept(lParen):
		for more := true; more; more = p.another(rParen) {
			p.importedName()
		}
	default:
		p.importedNames()
	}
	p.close(from, kind)
}

func (p *parser) moduleName() {
	if p.token == identifier {
		p.dottedName()
		return
	}
	from := p.begin()
	require(p.token == dot || p.token == ellipsis)
	for p.token == dot || p.token == ellipsis {
		p.end = p.start + 1
		p.takeAs(dot)
	}
	p.close(from, importPrefix)
	if p.token == identifier {
		p.dottedName()
	}
	p.close(from, relativeImport)
}

func (p *parser) importedNames() {
	for more := true; more; more = p.accept(comma) {
		p.importedName()
	}
}

func (p *parser) importedName() {
	from := p.begin()
	p.dottedName()
	p.field(nameField)
	if p.accept(kwAs) {
		p.expect(identifier)
		p.field(aliasField)
		p.close(from, aliasedImport)
		p.field(nameField)
	}
}

func (p *parser) dottedName() {
	from := p.begin()
	for more := true; more; more = p.accept(dot) {
		p.expect(identifier)
	}
	p.close(from, dottedName)
}
