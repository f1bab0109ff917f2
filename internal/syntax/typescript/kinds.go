package typescript

import "toolvet/internal/syntax/flat"

// The kinds of node that are not tokens.
const (
	program = tokenCount + iota
	comment
	hashBangLine
	propertyIdentifier
	shorthandPropertyIdentifier
	shorthandPropertyIdentifierPattern
	statementIdentifier
	typeIdentifier
	stringLiteral
	stringFragment
	escapeSequence
	templateString
	templateSubstitution
	regex
	regexPattern
	regexFlags

	importStatement
	importClause
	importSpecifier
	importRequireClause
	importAlias
	importAttribute
	namedImports
	namespaceImport
	exportStatement
	exportClause
	exportSpecifier
	namespaceExport
	module
	internalModule
	nestedIdentifier
	ambientDeclaration

	statementBlock
	expressionStatement
	emptyStatement
	variableDeclaration
	lexicalDeclaration
	variableDeclarator
	ifStatement
	elseClause
	switchStatement
	switchBody
	switchCase
	switchDefault
	forStatement
	forInStatement
	whileStatement
	doStatement
	tryStatement
	catchClause
	finallyClause
	breakStatement
	continueStatement
	debuggerStatement
	returnStatement
	throwStatement
	labeledStatement

	functionDeclaration
	functionExpression
	functionSignature
	generatorFunction
	generatorFunctionDeclaration
	arrowFunction
	formalParameters
	requiredParameter
	optionalParameter
	objectPattern
	arrayPattern
	pairPattern
	restPattern
	assignmentPattern
	objectAssignmentPattern

	class
	classDeclaration
	abstractClassDeclaration
	classHeritage
	extendsClause
	implementsClause
	classBody
	classStaticBlock
	methodDefinition
	methodSignature
	abstractMethodSignature
	publicFieldDefinition
	accessibilityModifier
	overrideModifier
	decorator
	computedPropertyName

	object
	pair
	array
	spreadElement
	arguments
	optionalChain
	metaProperty
	parenthesizedExpression
	sequenceExpression
	memberExpression
	subscriptExpression
	callExpression
	newExpression
	awaitExpression
	yieldExpression
	unaryExpression
	updateExpression
	binaryExpression
	ternaryExpression
	assignmentExpression
	augmentedAssignmentExpression
	asExpression
	satisfiesExpression
	nonNullExpression
	instantiationExpression
	typeAssertion

	typeAliasDeclaration
	interfaceDeclaration
	interfaceBody
	extendsTypeClause
	enumDeclaration
	enumBody
	enumAssignment
	typeAnnotation
	optingTypeAnnotation
	addingTypeAnnotation
	omittingTypeAnnotation
	assertsAnnotation
	typePredicate
	typePredicateAnnotation
	typeArguments
	typeParameters
	typeParameter
	constraint
	defaultType
	predefinedType
	literalType
	thisType
	nestedTypeIdentifier
	genericType
	parenthesizedType
	arrayType
	lookupType
	tupleType
	optionalType
	restType
	unionType
	intersectionType
	conditionalType
	inferType
	readonlyType
	functionType
	constructorType
	typeQuery
	indexTypeQuery
	templateLiteralType
	templateType
	objectType
	propertySignature
	callSignature
	constructSignature
	indexSignature
	mappedTypeClause
)

const (
	fieldAlias flat.Field = 1 + iota
	fieldAlternative
	fieldArgument
	fieldArguments
	fieldBody
	fieldCondition
	fieldConsequence
	fieldConstraint
	fieldConstructor
	fieldDeclaration
	fieldDecorator
	fieldFinalizer
	fieldFlags
	fieldFunction
	fieldHandler
	fieldIncrement
	fieldIndex
	fieldIndexType
	fieldInitializer
	fieldKey
	fieldKind
	fieldLabel
	fieldLeft
	fieldModule
	fieldName
	fieldObject
	fieldOperator
	fieldOptionalChain
	fieldParameter
	fieldParameters
	fieldPattern
	fieldProperty
	fieldReturnType
	fieldRight
	fieldSign
	fieldSource
	fieldType
	fieldTypeArguments
	fieldTypeParameters
	fieldValue
)

var names = func() *flat.Names {
	copy(kindNames[:], spellings[:])
	return &flat.Names{Kinds: kindNames[:], Fields: fieldNames[:]}
}()

var kindNames = [...]string{
	program: "program", comment: "comment", hashBangLine: "hash_bang_line", propertyIdentifier: "property_identifier",
	shorthandPropertyIdentifier:        "shorthand_property_identifier",
	shorthandPropertyIdentifierPattern: "shorthand_property_identifier_pattern", statementIdentifier: "statement_identifier",
	typeIdentifier: "type_identifier", stringLiteral: "string", stringFragment: "string_fragment",
	escapeSequence: "escape_sequence", templateString: "template_string", templateSubstitution: "template_substitution",
	regex: "regex", regexPattern: "regex_pattern", regexFlags: "regex_flags", importStatement: "import_statement",
	importClause: "import_clause", importSpecifier: "import_specifier", importRequireClause: "import_require_clause",
	importAlias: "import_alias", importAttribute: "import_attribute", namedImports: "named_imports",
	namespaceImport: "namespace_import", exportStatement: "export_statement", exportClause: "export_clause",
	exportSpecifier: "export_specifier", namespaceExport: "namespace_export", module: "module",
	internalModule: "internal_module", nestedIdentifier: "nested_identifier", ambientDeclaration: "ambient_declaration",
	statementBlock: "statement_block", expressionStatement: "expression_statement", emptyStatement: "empty_statement",
	variableDeclaration: "variable_declaration", lexicalDeclaration: "lexical_declaration",
	variableDeclarator: "variable_declarator", ifStatement: "if_statement", elseClause: "else_clause",
	switchStatement: "switch_statement", switchBody: "switch_body", switchCase: "switch_case", switchDefault: "switch_default",
	forStatement: "for_statement", forInStatement: "for_in_statement", whileStatement: "while_statement",
	doStatement: "do_statement", tryStatement: "try_statement", catchClause: "catch_clause", finallyClause: "finally_clause",
	breakStatement: "break_statement", continueStatement: "continue_statement", debuggerStatement: "debugger_statement",
	returnStatement: "return_statement", throwStatement: "throw_statement", labeledStatement: "labeled_statement",
	functionDeclaration: "function_declaration", functionExpression: "function_expression",
	functionSignature: "function_signature", generatorFunction: "generator_function",
	generatorFunctionDeclaration: "generator_function_declaration", arrowFunction: "arrow_function",
	formalParameters: "formal_parameters", requiredParameter: "required_parameter", optionalParameter: "optional_parameter",
	objectPattern: "object_pattern", arrayPattern: "array_pattern", pairPattern: "pair_pattern", restPattern: "rest_pattern",
	assignmentPattern: "assignment_pattern", objectAssignmentPattern: "object_assignment_pattern", class: "class",
	classDeclaration: "class_declaration", abstractClassDeclaration: "abstract_class_declaration",
	classHeritage: "class_heritage", extendsClause: "extends_clause", implementsClause: "implements_clause",
	classBody: "class_body", classStaticBlock: "class_static_block", methodDefinition: "method_definition",
	methodSignature: "method_signature", abstractMethodSignature: "abstract_method_signature",
	publicFieldDefinition: "public_field_definition", accessibilityModifier: "accessibility_modifier",
	overrideModifier: "override_modifier", decorator: "decorator", computedPropertyName: "computed_property_name",
	object: "object", pair: "pair", array: "array", spreadElement: "spread_element", arguments: "arguments",
	optionalChain: "optional_chain", metaProperty: "meta_property", parenthesizedExpression: "parenthesized_expression",
	sequenceExpression: "sequence_expression", memberExpression: "member_expression",
	subscriptExpression: "subscript_expression", callExpression: "call_expression", newExpression: "new_expression",
	awaitExpression: "await_expression", yieldExpression: "yield_expression", unaryExpression: "unary_expression",
	updateExpression: "update_expression", binaryExpression: "binary_expression", ternaryExpression: "ternary_expression",
	assignmentExpression: "assignment_expression", augmentedAssignmentExpression: "augmented_assignment_expression",
	asExpression: "as_expression", satisfiesExpression: "satisfies_expression", nonNullExpression: "non_null_expression",
	instantiationExpression: "instantiation_expression", typeAssertion: "type_assertion",
	typeAliasDeclaration: "type_alias_declaration", interfaceDeclaration: "interface_declaration",
	interfaceBody: "interface_body", extendsTypeClause: "extends_type_clause", enumDeclaration: "enum_declaration",
	enumBody: "enum_body", enumAssignment: "enum_assignment", typeAnnotation: "type_annotation",
	optingTypeAnnotation: "opting_type_annotation", addingTypeAnnotation: "adding_type_annotation",
	omittingTypeAnnotation: "omitting_type_annotation", assertsAnnotation: "asserts_annotation",
	typePredicate: "type_predicate", typePredicateAnnotation: "type_predicate_annotation", typeArguments: "type_arguments",
	typeParameters: "type_parameters", typeParameter: "type_parameter", constraint: "constraint", defaultType: "default_type",
	predefinedType: "predefined_type", literalType: "literal_type", thisType: "this_type",
	nestedTypeIdentifier: "nested_type_identifier", genericType: "generic_type", parenthesizedType: "parenthesized_type",
	arrayType: "array_type", lookupType: "lookup_type", tupleType: "tuple_type", optionalType: "optional_type",
	restType: "rest_type", unionType: "union_type", intersectionType: "intersection_type", conditionalType: "conditional_type",
	inferType: "infer_type", readonlyType: "readonly_type", functionType: "function_type", constructorType: "constructor_type",
	typeQuery: "type_query", indexTypeQuery: "index_type_query", templateLiteralType: "template_literal_type",
	templateType: "template_type", objectType: "object_type", propertySignature: "property_signature",
	callSignature: "call_signature", constructSignature: "construct_signature", indexSignature: "index_signature",
	mappedTypeClause: "mapped_type_clause",
}

var fieldNames = [...]string{
	fieldAlias: "alias", fieldAlternative: "alternative", fieldArgument: "argument", fieldArguments: "arguments",
	fieldBody: "body", fieldCondition: "condition", fieldConsequence: "consequence", fieldConstraint: "constraint",
	fieldConstructor: "constructor", fieldDeclaration: "declaration", fieldDecorator: "decorator", fieldFinalizer: "finalizer",
	fieldFlags: "flags", fieldFunction: "function", fieldHandler: "handler", fieldIncrement: "increment", fieldIndex: "index",
	fieldIndexType: "index_type", fieldInitializer: "initializer", fieldKey: "key", fieldKind: "kind", fieldLabel: "label",
	fieldLeft: "left", fieldModule: "module", fieldName: "name", fieldObject: "object", fieldOperator: "operator",
	fieldOptionalChain: "optional_chain", fieldParameter: "parameter", fieldParameters: "parameters", fieldPattern: "pattern",
	fieldProperty: "property", fieldReturnType: "return_type", fieldRight: "right", fieldSign: "sign", fieldSource: "source",
	fieldType: "type", fieldTypeArguments: "type_arguments", fieldTypeParameters: "type_parameters", fieldValue: "value",
}
