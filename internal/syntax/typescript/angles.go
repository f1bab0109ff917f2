package typescript

import "toolvet/internal/syntax/flat"

// angles is what decides whether a < in an expression is safe to read. Tree-sitter follows both
// of its readings, as an operator and as type arguments, and its choice between them hangs on
// details such as comments. No guess takes these facts back.
type angles struct {
	// typeOnlyAt is the place of the last token after which tree-sitter may drop the operator.
	typeOnlyAt int
	// misreadAt is the place of the last type that it misreads as a type argument of a call.
	misreadAt int
	// genericCallAt is the place of the last call with type arguments.
	genericCallAt int
	// compared is set from a < operator to the next statement, and forked too if its left side is an operation.
	compared, forked bool
}

// tryTypeArguments reads f<T>(x) or f<T>, unless the < is an operator. The grammar gives
// both the operator's precedence, so await f<T>(x) is (await f)<T>(x).
func (p *parser) tryTypeArguments(m flat.Mark, outer level) bool {
	start, left := p.save(), p.last()
	isOperation := left == awaitExpression || left == unaryExpression || left == binaryExpression
	p.typeArguments()
	p.role(fieldTypeArguments)
	switch p.tok {
	case lParen, backtick:
		p.doubtIf(outer == levelRelation || p.compared || p.misreadAt > start.start)
		p.tree.At(start.nodes - 1).Field = fieldFunction
		p.genericCall(m)
		// In parentheses, await f<T>().a may be read as the language has it.
		p.doubtIf(isOperation && (p.last() != callExpression || p.tok == bang || outer > levelAnd))
		return true
	case semicolon, comma, rParen:
		p.doubtIf(outer != levelNone || p.compared || p.misreadAt > start.start)
		p.close(m, instantiationExpression)
		return true
	}
	isOperator := p.failed() || !p.newline && (isName(p.tok) && !isInfixName(p.tok) || p.tok == number || p.tok == assign)
	p.rewind(start)
	p.doubtIf(!isOperator || p.typeOnlyAt > start.start)
	p.compared, p.forked = true, p.forked || isOperation
	return false
}

// genericCall reads what follows the type arguments of a call.
func (p *parser) genericCall(m flat.Mark) {
	p.genericCallAt = p.start
	if p.tok == lParen {
		p.callArguments()
	} else {
		p.doubtIf(p.newline)
		p.template(templateString)
		p.role(fieldArguments)
	}
	p.close(m, callExpression)
	for p.tok == dot || p.tok == questionDot || p.tok == lBracket || p.tok == lParen {
		p.suffix(m, levelUnary)
	}
	// An operator may tip the choice to f < T > (x).
	if operator := levels[p.tok]; operator > levelRelation || p.tok == less || p.tok == increment || p.tok == decrement {
		p.doubted = true
	} else if operator > levelAnd {
		p.doubtIf(p.commented || p.commentFollows())
	}
}

// takeTypeOnly takes a token after which the grammar no longer looks for an expression.
func (p *parser) takeTypeOnly() {
	p.typeOnlyAt = p.start
	p.take()
}

// noteBracketed follows a word such as number, which the grammar takes for a type in a < (number).
func (p *parser) noteBracketed() {
	if p.tok == rParen || p.tok == rBracket || p.tok == comma {
		p.typeOnlyAt = p.start
	}
}

func (p *parser) commentFollows() bool {
	here := p.save()
	p.next()
	commented := p.commented
	p.rewind(here)
	return commented
}

// checkGreater doubts the > of a < b || c > (d), since a type may hold || as two bars.
func (p *parser) checkGreater() {
	if p.compared && startsWithGreater(p.tok) && p.tok != greaterEqual {
		after := p.following()
		p.doubtIf(after == lParen || after == backtick)
	}
}

func (p *parser) typeAssertion(m flat.Mark) {
	// <template> opens a Glimmer template.
	p.require(!p.tsx && !p.startsWithWord("<template"))
	p.typeArguments()
	constructs := p.tok == kwNew
	p.operand(levelUnary)
	p.doubtIf(p.tok == less || p.tok == power || p.last() == updateExpression || constructs && p.last() != newExpression)
	p.close(m, typeAssertion)
}
