package python

import "toolvet/internal/syntax/flat"

// Tokens and nodes share one numbering, so that a token becomes a leaf as it is.
const (
	// These three never reach the tree.
	endOfFile flat.Kind = iota
	newline
	bang

	lParen
	rParen
	lBracket
	rBracket
	lBrace
	rBrace
	comma
	colon
	semicolon
	dot
	arrow
	equals
	walrus
	tilde
	backslash
	underscore
	exceptStar
	notIn
	isNot

	// The binary operators, and then their assignments in the same order.
	plus
	minus
	star
	at
	slash
	percent
	slashSlash
	starStar
	pipe
	ampersand
	caret
	shiftLeft
	shiftRight
	plusEquals
	minusEquals
	starEquals
	atEquals
	slashEquals
	percentEquals
	slashSlashEquals
	starStarEquals
	pipeEquals
	ampersandEquals
	caretEquals
	shiftLeftEquals
	shiftRightEquals

	less
	lessOrEqual
	equal
	notEqual
	greaterOrEqual
	greater

	// The reserved words.
	kwAnd
	kwAs
	kwAssert
	kwAsync
	kwAwait
	kwBreak
	kwClass
	kwContinue
	kwDef
	kwDel
	kwElif
	kwElse
	kwExcept
	kwFinally
	kwFor
	kwFrom
	kwGlobal
	kwIf
	kwImport
	kwIn
	kwIs
	kwLambda
	kwNonlocal
	kwNot
	kwOr
	kwPass
	kwRaise
	kwReturn
	kwTry
	kwWhile
	kwWith
	kwYield

	// The lexer gives these words as identifiers.
	kwCase
	kwMatch
	kwType
	kwFuture

	// The kinds from here on are named.
	identifier
	integer
	float
	trueLiteral
	falseLiteral
	noneLiteral
	ellipsis
	comment
	lineContinuation
	stringStart
	stringEnd
	escapeSequence
	escapeInterpolation
	typeConversion

	module
	block
	expressionStatement
	assignment
	augmentedAssignment
	returnStatement
	deleteStatement
	raiseStatement
	passStatement
	breakStatement
	continueStatement
	assertStatement
	globalStatement
	nonlocalStatement
	typeAliasStatement
	importStatement
	importFromStatement
	futureImportStatement
	relativeImport
	importPrefix
	aliasedImport
	wildcardImport
	dottedName
	ifStatement
	elifClause
	elseClause
	forStatement
	whileStatement
	tryStatement
	exceptClause
	exceptGroupClause
	finallyClause
	withStatement
	withClause
	withItem
	matchStatement
	caseClause
	decoratedDefinition
	decorator
	functionDefinition
	classDefinition
	parameters
	lambdaParameters
	typedParameter
	defaultParameter
	typedDefaultParameter
	keywordSeparator
	positionalSeparator

	namedExpression
	conditionalExpression
	lambda
	yield
	await
	notOperator
	booleanOperator
	comparisonOperator
	binaryOperator
	unaryOperator
	attribute
	subscript
	slice
	call
	argumentList
	keywordArgument
	listSplat
	dictionarySplat
	parenthesizedExpression
	tuple
	list
	set
	dictionary
	pair
	expressionList
	generatorExpression
	listComprehension
	setComprehension
	dictionaryComprehension
	forInClause
	ifClause
	stringLiteral
	concatenatedString
	stringContent
	interpolation
	formatSpecifier
	formatExpression
	typeNode
	typeParameter
	genericType
	unionType
	memberType
	constrainedType
	splatType

	patternList
	tuplePattern
	listPattern
	listSplatPattern
	dictionarySplatPattern
	asPattern
	asPatternTarget
	casePattern
	unionPattern
	dictPattern
	classPattern
	keywordPattern
	splatPattern
	complexPattern

	kindCount
)

var kindNames = [kindCount]string{
	lParen: "(", rParen: ")", lBracket: "[", rBracket: "]", lBrace: "{", rBrace: "}", comma: ",", colon: ":",
	semicolon: ";", dot: ".", arrow: "->", equals: "=", walrus: ":=", tilde: "~", backslash: "\\", underscore: "_",
	exceptStar: "except*", notIn: "not in", isNot: "is not",

	plus: "+", minus: "-", star: "*", at: "@", slash: "/", percent: "%", slashSlash: "//", starStar: "**", pipe: "|",
	ampersand: "&", caret: "^", shiftLeft: "<<", shiftRight: ">>", plusEquals: "+=", minusEquals: "-=", starEquals: "*=",
	atEquals: "@=", slashEquals: "/=", percentEquals: "%=", slashSlashEquals: "//=", starStarEquals: "**=",
	pipeEquals: "|=", ampersandEquals: "&=", caretEquals: "^=", shiftLeftEquals: "<<=", shiftRightEquals: ">>=",

	less: "<", lessOrEqual: "<=", equal: "==", notEqual: "!=", greaterOrEqual: ">=", greater: ">",

	kwAnd: "and", kwAs: "as", kwAssert: "assert", kwAsync: "async", kwAwait: "await", kwBreak: "break", kwClass: "class",
	kwContinue: "continue", kwDef: "def", kwDel: "del", kwElif: "elif", kwElse: "else", kwExcept: "except",
	kwFinally: "finally", kwFor: "for", kwFrom: "from", kwGlobal: "global", kwIf: "if", kwImport: "import", kwIn: "in",
	kwIs: "is", kwLambda: "lambda", kwNonlocal: "nonlocal", kwNot: "not", kwOr: "or", kwPass: "pass", kwRaise: "raise",
	kwReturn: "return", kwTry: "try", kwWhile: "while", kwWith: "with", kwYield: "yield",

	kwCase: "case", kwMatch: "match", kwType: "type", kwFuture: "__future__",

	identifier: "identifier", integer: "integer", float: "float", trueLiteral: "true", falseLiteral: "false",
	noneLiteral: "none", ellipsis: "ellipsis", comment: "comment", lineContinuation: "line_continuation",
	stringStart: "string_start", stringEnd: "string_end", escapeSequence: "escape_sequence",
	escapeInterpolation: "escape_interpolation", typeConversion: "type_conversion",

	module: "module", block: "block", expressionStatement: "expression_statement", assignment: "assignment",
	augmentedAssignment: "augmented_assignment", returnStatement: "return_statement", deleteStatement: "delete_statement",
	raiseStatement: "raise_statement", passStatement: "pass_statement", breakStatement: "break_statement",
	continueStatement: "continue_statement", assertStatement: "assert_statement", globalStatement: "global_statement",
	nonlocalStatement: "nonlocal_statement", typeAliasStatement: "type_alias_statement",
	importStatement: "import_statement", importFromStatement: "import_from_statement",
	futureImportStatement: "future_import_statement", relativeImport: "relative_import", importPrefix: "import_prefix",
	aliasedImport: "aliased_import", wildcardImport: "wildcard_import", dottedName: "dotted_name",
	ifStatement: "if_statement", elifClause: "elif_clause", elseClause: "else_clause", forStatement: "for_statement",
	whileStatement: "while_statement", tryStatement: "try_statement", exceptClause: "except_clause",
	exceptGroupClause: "except_group_clause", finallyClause: "finally_clause", withStatement: "with_statement",
	withClause: "with_clause", withItem: "with_item", matchStatement: "match_statement", caseClause: "case_clause",
	decoratedDefinition: "decorated_definition", decorator: "decorator", functionDefinition: "function_definition",
	classDefinition: "class_definition", parameters: "parameters", lambdaParameters: "lambda_parameters",
	typedParameter: "typed_parameter", defaultParameter: "default_parameter",
	typedDefaultParameter: "typed_default_parameter", keywordSeparator: "keyword_separator",
	positionalSeparator: "positional_separator",

	namedExpression: "named_expression", conditionalExpression: "conditional_expression", lambda: "lambda", yield: "yield",
	await: "await", notOperator: "not_operator", booleanOperator: "boolean_operator",
	comparisonOperator: "comparison_operator", binaryOperator: "binary_operator", unaryOperator: "unary_operator",
	attribute: "attribute", subscript: "subscript", slice: "slice", call: "call", argumentList: "argument_list",
	keywordArgument: "keyword_argument", listSplat: "list_splat", dictionarySplat: "dictionary_splat",
	parenthesizedExpression: "parenthesized_expression", tuple: "tuple", list: "list", set: "set",
	dictionary: "dictionary", pair: "pair", expressionList: "expression_list", generatorExpression: "generator_expression",
	listComprehension: "list_comprehension", setComprehension: "set_comprehension",
	dictionaryComprehension: "dictionary_comprehension", forInClause: "for_in_clause", ifClause: "if_clause",
	stringLiteral: "string", concatenatedString: "concatenated_string", stringContent: "string_content",
	interpolation: "interpolation", formatSpecifier: "format_specifier", formatExpression: "format_expression",
	typeNode: "type", typeParameter: "type_parameter", genericType: "generic_type", unionType: "union_type",
	memberType: "member_type", constrainedType: "constrained_type", splatType: "splat_type",

	patternList: "pattern_list", tuplePattern: "tuple_pattern", listPattern: "list_pattern",
	listSplatPattern: "list_splat_pattern", dictionarySplatPattern: "dictionary_splat_pattern", asPattern: "as_pattern",
	asPatternTarget: "as_pattern_target", casePattern: "case_pattern", unionPattern: "union_pattern",
	dictPattern: "dict_pattern", classPattern: "class_pattern", keywordPattern: "keyword_pattern",
	splatPattern: "splat_pattern", complexPattern: "complex_pattern",
}

const (
	aliasField flat.Field = iota + 1
	alternativeField
	argumentField
	argumentsField
	attributeField
	bodyField
	causeField
	conditionField
	consequenceField
	definitionField
	expressionField
	formatSpecifierField
	functionField
	guardField
	keyField
	leftField
	moduleNameField
	nameField
	objectField
	operatorField
	operatorsField
	parametersField
	returnTypeField
	rightField
	subjectField
	subscriptField
	superclassesField
	typeField
	typeConversionField
	typeParametersField
	valueField
)

var fieldNames = [...]string{
	aliasField: "alias", alternativeField: "alternative", argumentField: "argument", argumentsField: "arguments",
	attributeField: "attribute", bodyField: "body", causeField: "cause", conditionField: "condition",
	consequenceField: "consequence", definitionField: "definition", expressionField: "expression",
	formatSpecifierField: "format_specifier", functionField: "function", guardField: "guard", keyField: "key",
	leftField: "left", moduleNameField: "module_name", nameField: "name", objectField: "object", operatorField: "operator",
	operatorsField: "operators", parametersField: "parameters", returnTypeField: "return_type", rightField: "right",
	subjectField: "subject", subscriptField: "subscript", superclassesField: "superclasses", typeField: "type",
	typeConversionField: "type_conversion", typeParametersField: "type_parameters", valueField: "value",
}

var names = flat.Names{Kinds: kindNames[:], Fields: fieldNames[:]}
