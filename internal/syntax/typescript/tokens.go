package typescript

import "toolvet/internal/syntax/flat"

// The kinds of token. Each is also the kind of its node, and their order makes a class of them a range.
const (
	invalid flat.Kind = iota
	endOfFile
	number
	privateName
	identifier

	// Keywords in a few places, and plain identifiers in the rest.
	kwAbstract
	kwAccessor
	kwAs
	kwAsserts
	kwFrom
	kwGlobal
	kwImplements
	kwInfer
	kwInterface
	kwIs
	kwKeyof
	kwNever
	kwOf
	kwRequire
	kwSatisfies
	kwTarget
	kwUnique
	kwUnknown

	// The same, but the grammar lexes these as keywords wherever an expression may start.
	kwAny
	kwBoolean
	kwNumber
	kwObject
	kwString
	kwSymbol
	kwAsync
	kwDeclare
	kwGet
	kwModule
	kwNamespace
	kwOverride
	kwPrivate
	kwProtected
	kwPublic
	kwReadonly
	kwSet
	kwStatic
	kwType

	// Words that are taken as names of properties only.
	kwAwait
	kwBreak
	kwCase
	kwCatch
	kwClass
	kwConst
	kwContinue
	kwDebugger
	kwDefault
	kwDelete
	kwDo
	kwElse
	kwEnum
	kwExport
	kwExtends
	kwFalse
	kwFinally
	kwFor
	kwFunction
	kwIf
	kwImport
	kwIn
	kwInstanceof
	kwLet
	kwNew
	kwNull
	kwReturn
	kwSuper
	kwSwitch
	kwThis
	kwThrow
	kwTrue
	kwTry
	kwTypeof
	kwUndefined
	kwUsing
	kwVar
	kwVoid
	kwWhile
	kwWith
	kwYield

	lParen
	rParen
	lBracket
	rBracket
	lBrace
	rBrace
	comma
	semicolon
	colon
	dot
	ellipsis
	question
	questionDot
	arrow
	atSign
	quote
	doubleQuote
	backtick
	dollarBrace
	bang
	tilde
	increment
	decrement
	assign
	nullish
	or
	and
	pipe
	caret
	ampersand
	equal
	notEqual
	identical
	notIdentical
	less
	lessEqual
	shiftLeft
	plus
	minus
	star
	slash
	percent
	power
	greater
	greaterEqual
	shiftRight
	shiftUnsigned
	shiftRightAssign
	shiftUnsignedAssign
	shiftLeftAssign
	plusAssign
	minusAssign
	starAssign
	slashAssign
	percentAssign
	powerAssign
	pipeAssign
	caretAssign
	ampersandAssign
	nullishAssign
	orAssign
	andAssign

	// The parser makes these of other tokens.
	optingColon
	addingColon
	omittingColon
	uniqueSymbol

	tokenCount
)

var spellings = [tokenCount]string{
	number: "number", privateName: "private_property_identifier", identifier: "identifier", kwAbstract: "abstract",
	kwAccessor: "accessor", kwAsserts: "asserts", kwFrom: "from", kwGlobal: "global", kwImplements: "implements",
	kwInfer: "infer", kwInterface: "interface", kwIs: "is", kwKeyof: "keyof", kwNever: "never", kwOf: "of",
	kwRequire: "require", kwTarget: "target", kwUnique: "unique", kwUnknown: "unknown", kwAny: "any", kwBoolean: "boolean",
	kwNumber: "number", kwObject: "object", kwString: "string", kwSymbol: "symbol", kwAsync: "async", kwDeclare: "declare",
	kwGet: "get", kwModule: "module", kwNamespace: "namespace", kwOverride: "override", kwPrivate: "private",
	kwProtected: "protected", kwPublic: "public", kwReadonly: "readonly", kwSet: "set", kwStatic: "static", kwType: "type",
	kwAs: "as", kwAwait: "await", kwBreak: "break", kwCase: "case", kwCatch: "catch", kwClass: "class", kwConst: "const",
	kwContinue: "continue", kwDebugger: "debugger", kwDefault: "default", kwDelete: "delete", kwDo: "do", kwElse: "else",
	kwEnum: "enum", kwExport: "export", kwExtends: "extends", kwFalse: "false", kwFinally: "finally", kwFor: "for",
	kwFunction: "function", kwIf: "if", kwImport: "import", kwIn: "in", kwInstanceof: "instanceof", kwLet: "let", kwNew: "new",
	kwNull: "null", kwReturn: "return", kwSatisfies: "satisfies", kwSuper: "super", kwSwitch: "switch", kwThis: "this",
	kwThrow: "throw", kwTrue: "true", kwTry: "try", kwTypeof: "typeof", kwUndefined: "undefined", kwUsing: "using",
	kwVar: "var", kwVoid: "void", kwWhile: "while", kwWith: "with", kwYield: "yield", lParen: "(", rParen: ")", lBracket: "[",
	rBracket: "]", lBrace: "{", rBrace: "}", comma: ",", semicolon: ";", colon: ":", dot: ".", ellipsis: "...", question: "?",
	questionDot: "?.", arrow: "=>", atSign: "@", quote: "'", doubleQuote: `"`, backtick: "`", dollarBrace: "${", bang: "!",
	tilde: "~", increment: "++", decrement: "--", assign: "=", nullish: "??", or: "||", and: "&&", pipe: "|", caret: "^",
	ampersand: "&", equal: "==", notEqual: "!=", identical: "===", notIdentical: "!==", less: "<", lessEqual: "<=",
	shiftLeft: "<<", plus: "+", minus: "-", star: "*", slash: "/", percent: "%", power: "**", greater: ">", greaterEqual: ">=",
	shiftRight: ">>", shiftUnsigned: ">>>", shiftRightAssign: ">>=", shiftUnsignedAssign: ">>>=", shiftLeftAssign: "<<=",
	plusAssign: "+=", minusAssign: "-=", starAssign: "*=", slashAssign: "/=", percentAssign: "%=", powerAssign: "**=",
	pipeAssign: "|=", caretAssign: "^=", ampersandAssign: "&=", nullishAssign: "??=", orAssign: "||=", andAssign: "&&=",
	optingColon: "?:", addingColon: "+?:", omittingColon: "-?:", uniqueSymbol: "unique symbol",
}

// isName reports a word that can name a variable.
func isName(k flat.Kind) bool { return identifier <= k && k <= kwType }

// isWord reports a word of any kind, which can name a property.
func isWord(k flat.Kind) bool { return identifier <= k && k <= kwYield }

// isExpressionKeyword reports a name that the grammar lexes as a keyword wherever an expression may start.
func isExpressionKeyword(k flat.Kind) bool { return kwAny <= k && k <= kwType }

// isInfixName reports a name that is a keyword after a variable. To the grammar, let, new, type and the like are variables too.
func isInfixName(k flat.Kind) bool { return k == kwAs || k == kwSatisfies || k == kwOf }

func isPredefinedType(k flat.Kind) bool {
	return kwAny <= k && k <= kwSymbol || k == kwVoid || k == kwUnknown || k == kwNever
}

func isAccessibility(k flat.Kind) bool { return kwPrivate <= k && k <= kwPublic }

func isQuote(k flat.Kind) bool { return k == quote || k == doubleQuote }

func startsWithGreater(k flat.Kind) bool { return greater <= k && k <= shiftUnsignedAssign }

func isAugmentedAssign(k flat.Kind) bool { return shiftRightAssign <= k && k <= andAssign }

// keywords is an open hash table, sparse enough that most identifiers meet an empty slot.
var keywords = func() (table [1024]uint8) {
	for k := kwAbstract; k <= kwYield; k++ {
		slot := keywordSlot(spellings[k])
		for table[slot] != 0 {
			slot = (slot + 1) % uint(len(table))
		}
		table[slot] = uint8(k)
	}
	return table
}()

func keywordSlot(word string) uint {
	return (uint(word[0])*97 + uint(word[len(word)-1])*13 + uint(len(word))*211) % 1024
}

func wordKind(word string) flat.Kind {
	for slot := keywordSlot(word); keywords[slot] != 0; slot = (slot + 1) % uint(len(keywords)) {
		if k := flat.Kind(keywords[slot]); spellings[k] == word {
			return k
		}
	}
	return identifier
}
