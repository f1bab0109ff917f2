package eval

import (
	"slices"

	"toolvet/extract/internal/ir"
	"toolvet/extract/model"
)

// Slice says what a run of start-up may leave out, where only a few tools are wanted of it.
type Slice struct {
	// Omitted holds elements of lists, decorators, and calls that are whole statements.
	Omitted map[Span]bool
	// Deferred holds the names whose binding at a file's top level waits for its first use.
	Deferred map[Span]bool
	// Hidden holds the files that show no members to a program which searches its modules for tools.
	Hidden map[*model.File]bool
	// Waiting holds the paths of those among them that, when imported by name, run only once a member is asked for.
	Waiting map[string]bool
	// Spares reports, given what has run so far, that a server's start hook need not run. It may be nil.
	Spares func(ran *Coverage, hook *ir.Func) bool
}

// Binding is a statement at a file's top level that gives a name its first value.
type Binding struct {
	Name, Value Span
	// Loaded holds the files that ran within it.
	Loaded []*model.File
	// Acts is set where it made Progress of its own, or handed out a callback.
	Acts bool
}

// leastDeferred is the cost in steps from which a binding is worth putting off.
const leastDeferred = 20

// Sliced reports a run that leaves things out.
func (c *Coverage) Sliced() bool { return c != nil && c.Slice != nil }

func (c *Coverage) omits(x ir.Expr) bool { return c.Sliced() && c.Slice.Omitted[x.Where()] }

// Hides reports a module whose members a slice has no use for.
func (c *Coverage) Hides(module *Module) bool {
	return c.Sliced() && len(module.Files) == 1 && c.Slice.Hidden[module.Files[0].Source]
}

// Waits reports a file that an import by name need not run yet.
func (c *Coverage) Waits(path string) bool { return c.Sliced() && c.Slice.Waiting[path] }

// Spares reports a server's start hook that a slice has no use for.
func (c *Coverage) Spares(hook *Func) bool {
	return c.Sliced() && c.Slice.Spares != nil && c.Slice.Spares(c, hook.Decl)
}

// Poll asks at once whether a slice has been cancelled, as it may be when it has enough.
func (m *Machine) Poll() {
	if m.Coverage.Sliced() && m.Cancelled() {
		m.stepLimit = 0
	}
}

// kept gives the expressions that are not omitted.
func (c *Coverage) kept(all []ir.Expr) []ir.Expr {
	if c == nil || !slices.ContainsFunc(all, c.omits) {
		return all
	}
	return slices.DeleteFunc(slices.Clone(all), c.omits)
}

func (c *Coverage) composite(x *ir.Composite) *ir.Composite {
	omitted := func(entry ir.Entry) bool { return c.omits(entry.Value) }
	if c == nil || !slices.ContainsFunc(x.Entries, omitted) {
		return x
	}
	return &ir.Composite{At: x.At, Type: x.Type, Entries: slices.DeleteFunc(slices.Clone(x.Entries), omitted)}
}

// enterFile gives a mark for leaveFile.
func (c *Coverage) enterFile(file *ir.File) (mark int) {
	if c == nil {
		return 0
	}
	c.Files = append(c.Files, file.Source)
	return len(c.Files)
}

func (c *Coverage) leaveFile(file *ir.File, mark int) {
	if c != nil && c.Slice == nil && mark < len(c.Files) {
		c.Nested[file.Source] = append(c.Nested[file.Source], c.Files[mark:]...)
	}
}

// NoteInert records an imported file that is not run, since its top level only declares.
func (c *Coverage) NoteInert(file *model.File) {
	if c != nil {
		c.Inert = append(c.Inert, file)
	}
}

// execTopLevel is exec for a statement of a file's own, which coverage records and a slice may put off.
func (m *Machine) execTopLevel(statement ir.Stmt) {
	c := m.Coverage
	if c == nil {
		m.exec(statement)
		return
	}
	scope, steps, progress, files, callbacks := m.frame.scope, m.steps, m.progress, len(c.Files), len(m.callbackSeen)
	name, assign := bindingOf(statement)
	if name != nil && (c.Slice != nil && !c.Slice.Deferred[name.Span] || scope.Lookup(name.Name) != nil) {
		name = nil
	}
	if name != nil && c.Slice != nil {
		m.Bind(name.Name, &Lazy{Span: name.Span, Compute: func(m *Machine) Value {
			m.frame.scope = scope
			return m.Language.Pass(m, m.Eval(assign.Value), assign.Type)
		}}, assign.Bind, name.Span)
		return
	}
	if m.exec(statement); name == nil {
		return
	}
	// An import of what has been loaded is cheap here, but may be the first in a slice.
	if _, isImport := assign.Value.(*ir.Import); isImport || m.steps-steps >= leastDeferred {
		// Running a file is Progress too.
		acts := m.progress-progress != len(c.Files)-files || len(m.callbackSeen) != callbacks
		c.Bindings = append(c.Bindings, Binding{name.Span, assign.Value.Where(), c.Files[files:], acts})
	}
}

func bindingOf(statement ir.Stmt) (*ir.Name, *ir.Assign) {
	if do, ok := statement.(*ir.Do); ok {
		if assign, ok := do.X.(*ir.Assign); ok && assign.Op == "" && assign.Value != nil {
			if name, ok := assign.Target.(*ir.Name); ok {
				return name, assign
			}
		}
	}
	return nil, nil
}
