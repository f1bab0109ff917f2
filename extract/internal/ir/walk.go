package ir

// Walk visits a node and, while visit returns true, all within it. Entering a
// Func lowers its body.
func Walk(node Node, visit func(Node) bool) {
	walker(visit).node(node)
}

// WalkAll walks each statement in turn.
func WalkAll(body []Stmt, visit func(Node) bool) {
	walker(visit).stmts(body)
}

type walker func(Node) bool

func (w walker) exprs(list ...Expr) {
	for _, x := range list {
		if x != nil {
			w.node(x)
		}
	}
}

func (w walker) stmts(lists ...[]Stmt) {
	for _, list := range lists {
		for _, s := range list {
			w.node(s)
		}
	}
}

func (w walker) entries(list []Entry) {
	for _, entry := range list {
		w.exprs(entry.Key, entry.Value)
	}
}

func (w walker) args(list []Arg) {
	for _, arg := range list {
		w.exprs(arg.Value)
	}
}

func (w walker) params(list []Param) {
	for _, param := range list {
		w.exprs(param.Pattern, param.Type, param.Default)
	}
}

func (w walker) node(node Node) {
	if !w(node) {
		return
	}
	if x, ok := node.(Expr); ok {
		w.withinExpr(x)
	} else {
		w.withinStmt(node)
	}
}

func (w walker) withinExpr(node Expr) {
	switch n := node.(type) {
	case *Template:
		w.exprs(n.Parts...)
	case *Attr:
		w.exprs(n.X)
	case *Index:
		w.exprs(n.X, n.Key)
	case *Slice:
		w.exprs(n.X, n.Low, n.High)
	case *Call:
		w.exprs(n.Func)
		w.args(n.Args)
	case *Unary:
		w.exprs(n.X)
	case *Binary:
		w.exprs(n.X, n.Y)
	case *Conditional:
		w.exprs(n.Cond, n.Then, n.Else)
	case *List:
		w.exprs(n.Items...)
	case *Spread:
		w.exprs(n.X)
	case *Record:
		w.entries(n.Entries)
	case *Composite:
		w.exprs(n.Type)
		w.entries(n.Entries)
	case *Comprehension:
		for _, clause := range n.Clauses {
			w.exprs(clause.Target, clause.Over)
			w.exprs(clause.Filters...)
		}
		w.exprs(n.Key, n.Value)
	case *Assign:
		w.exprs(n.Target, n.Type, n.Value)
	case *ListPattern:
		w.exprs(n.Items...)
	case *RecordPattern:
		w.entries(n.Entries)
	case *DefaultPattern:
		w.exprs(n.Target, n.Default)
	case *Yield:
		w.exprs(n.X)
	case *Type:
		w.exprs(n.Key, n.Elem)
		w.params(n.Params)
		w.exprs(n.Results...)
	case *Func:
		w.exprs(n.Decorators...)
		w.params(n.Params)
		w.params(n.Results)
		w.stmts(n.Body())
	case *Class:
		w.exprs(n.Decorators...)
		w.args(n.Bases)
		w.exprs(n.Underlying)
		for _, field := range n.Fields {
			w.exprs(field.Type, field.Value)
		}
		w.stmts(n.Body)
	}
}

func (w walker) withinStmt(node Node) {
	switch n := node.(type) {
	case *Do:
		w.exprs(n.X)
	case *Block:
		w.stmts(n.Body)
	case *If:
		w.exprs(n.Cond)
		w.stmts(n.Then, n.Else)
	case *Switch:
		w.exprs(n.Subject)
		for _, arm := range n.Cases {
			w.exprs(arm.Tests...)
			w.stmts(arm.Body)
		}
	case *ForEach:
		w.exprs(n.Target, n.Over)
		w.stmts(n.Body)
	case *Loop:
		w.exprs(n.Cond)
		w.stmts(n.Body, n.Post)
	case *Return:
		w.exprs(n.X)
	case *Throw:
		w.exprs(n.X)
	case *Try:
		w.stmts(n.Body)
		for _, catch := range n.Catches {
			w.exprs(catch.Type, catch.Target)
			w.stmts(catch.Body)
		}
		w.stmts(n.Else, n.Finally)
	case *Defer:
		w.exprs(n.X)
	case *ImportAll:
		w.exprs(n.From)
	case *Declare:
		w.exprs(n.Type, n.Value)
	}
}
