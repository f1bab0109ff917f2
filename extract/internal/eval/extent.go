package eval

// From these sizes on, a string or a list is charged for its memory too, so that the budget of steps bounds that.
const (
	longText = 256 << 10
	longList = 4096
)

// MaxBoundArguments ends a chain of partial applications, each of which copies the arguments so far.
const MaxBoundArguments = 1000

// SchemaTooLarge is the reason of a schema past a limit on size.
const SchemaTooLarge = "the schema is too large, or has no end"
