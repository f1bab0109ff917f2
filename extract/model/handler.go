package model

// Handler summarises what calling a tool does, through all its helpers.
type Handler struct {
	State HandlerState
	// Span is the function, or the dispatcher's branch.
	Span Span
	// Complete is set when every path was followed to its end. Without it the
	// lists below are true but may lack entries, so nothing follows from absence.
	Complete bool
	// OnEventLoop is set where a blocking call in the handler stalls the server.
	OnEventLoop bool

	// Reads holds the first read of each top-level argument.
	Reads []ArgumentRead
	// PassesArguments is set where the arguments are passed on whole.
	PassesArguments bool
	Checks          []Check
	Results         []Result
	Failures        []Failure
	Effects         []Effect
}

// HandlerState says whether a tool's handler was found.
type HandlerState uint8

// The states of a handler.
const (
	HandlerUnknown HandlerState = iota
	HandlerRead
	// HandlerAbsent is a listed tool for which the dispatcher has no branch.
	HandlerAbsent
)

// ArgumentRead is a read of one argument.
type ArgumentRead struct {
	Name string
	Span Span

	// Optional is set where only some configurations make the read, or a table and not the code names the argument.
	Optional bool
	// Fields names the keys read from the argument or from its elements.
	Fields []string
}

// Check is a comparison of an argument with constants.
type Check struct {
	Argument string
	Span     Span
	// Values holds the constants that the argument is told apart by.
	Values           []*JSON
	Minimum, Maximum *JSON
	// Enforced is set where a value outside these leads to a failure.
	Enforced bool
}

// Result is one way in which the handler succeeds.
type Result struct {
	Span Span
	Kind ResultKind
	// Structured is set where the result carries structured content.
	Structured bool
	// Literal is set where the handler's return statement spells out the value that the SDK is to check.
	Literal bool
	// Data is the object or array returned, or serialised into the text, with
	// unknown leaves; nil where there is none.
	Data *JSON
	Text Text
}

// ResultKind says what a successful result holds.
type ResultKind uint8

// The kinds of result.
const (
	UnknownResult ResultKind = iota
	TextResult
	// DataResult is structured data, whether or not it travels as text.
	DataResult
	MediaResult
	EmptyResult
)

// Failure is one way in which a call fails, with what the agent would read.
type Failure struct {
	Cause    Cause
	Delivery Delivery
	// Span is the return or throw that gives the text, or the operation that fails unhandled.
	Span Span
	// Branch is the except, catch or `if err != nil` that handles it, if one does.
	Branch Span
	// Trail holds the calls from the handler down to Span.
	Trail []Span
	Text  Text
	// Inner holds the project's own messages that an ExceptionHole in Text may carry.
	Inner []Text
	// FromValidator is set where the error comes from an argument getter or a
	// validator, which names the parameter.
	FromValidator bool
	// Argument is the argument at fault, where one is.
	Argument string
}

// Cause says how a failure arises.
type Cause uint8

// The causes of failure.
const (
	// Caught is a written except, catch or `if err != nil` branch.
	Caught Cause = iota
	// Raised is a check of the author's that throws or returns an error.
	Raised
	// UnhandledIO is input or output whose failure nothing handles.
	UnhandledIO
	// UnhandledLookup is an unchecked lookup by an argument.
	UnhandledLookup
)

// Delivery says how a failure reaches the client.
type Delivery uint8

// The ways in which a failure is delivered.
const (
	UnknownDelivery Delivery = iota
	// AsToolError is a result with isError.
	AsToolError
	// AsProtocolError is a JSON-RPC error, which the model may never see.
	AsProtocolError
	// AsMasked is a tool error whose text the SDK withholds.
	AsMasked
	// AsSuccess is an ordinary result that describes the failure.
	AsSuccess
	// Swallowed is an empty or normal result that hides the failure.
	Swallowed
)

// Effect is a call that reaches outside the program, or changes its stored data.
type Effect struct {
	Kind EffectKind
	// API is the call as its library names it, such as "subprocess.run".
	API string
	// Span is the call, and Trail the calls that lead to it.
	Span  Span
	Trail []Span
	// Subject is the command, query, path, address or variable name.
	Subject Text
	// Change says what the call does to what it reaches.
	Change Change
	// Flows holds the arguments that reach Subject.
	Flows []Flow

	Blocking  bool
	NoTimeout bool
	// InheritsStdin and InheritsStdout are set where a child process shares the server's own stream.
	InheritsStdin, InheritsStdout bool
	// UnderStdio is set where the call can run while stdio is the transport.
	UnderStdio bool
}

// EffectKind says what an effect reaches.
type EffectKind string

// The kinds of effect.
const (
	// Shell is a command line that a shell reads; Process is a program with an argument list.
	Shell       EffectKind = "shell"
	Process     EffectKind = "process"
	FileRead    EffectKind = "file-read"
	FileWrite   EffectKind = "file-write"
	SQL         EffectKind = "sql"
	Network     EffectKind = "network"
	Environment EffectKind = "environment"
	Stdout      EffectKind = "stdout"
	Sleep       EffectKind = "sleep"
	// Memory is data that the server keeps between calls.
	Memory EffectKind = "memory"
)

// IsIO reports an effect that reaches a process, a file, a database or the network, and so can fail.
func (k EffectKind) IsIO() bool {
	return k == Shell || k == Process || k == FileRead || k == FileWrite || k == SQL || k == Network
}

// Change says what an effect does to the data that it reaches.
type Change uint8

// The kinds of change, from mildest to worst.
const (
	UnknownChange Change = iota
	Reads
	Writes
	Deletes
)

// Flow is the way of one argument into an effect.
type Flow struct {
	Argument string
	// Whole is set where the argument is the entire command, query or path.
	Whole bool
	// Leads is set where nothing comes before it, as with a folder that a name is joined to.
	Leads bool
	// Safe is set where it is quoted, checked, numeric or one of a fixed set.
	Safe bool
	// Steps holds the places that it passes, from the first read on.
	Steps []Span
}
