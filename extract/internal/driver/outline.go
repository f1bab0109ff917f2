package driver

import (
	"cmp"
	"slices"
	"strings"

	"toolvet/extract/internal/eval"
	"toolvet/extract/internal/ir"
	"toolvet/extract/internal/survey"
)

// outline knows the outermost functions of the files in use, by name. It guesses
// who calls whom from their text, which translates no bodies.
type outline struct {
	vocabulary *survey.Vocabulary
	modules    int
	files      map[string]*ir.File
	// running holds the files that the machine has loaded.
	running map[string]bool
	named   map[string][]*ir.Func
	// names holds the name by which code calls each function: a constructor's is its class's.
	names map[*ir.Func]string
	// loadsByName is set where a running file may import modules that it finds at run time.
	loadsByName bool
	// leads holds the functions known to lead to a server.
	leads map[*ir.Func]bool
}

func newOutline(vocabulary *survey.Vocabulary) outline {
	return outline{
		vocabulary: vocabulary, files: map[string]*ir.File{}, running: map[string]bool{},
		named: map[string][]*ir.Func{}, names: map[*ir.Func]string{}, leads: map[*ir.Func]bool{},
	}
}

// refresh takes in the modules that the machine has loaded since the last call.
func (o *outline) refresh(m *eval.Machine) *outline {
	for _, module := range m.Modules()[o.modules:] {
		for _, file := range module.Files {
			o.running[file.Source.Path] = true
			o.loadsByName = o.loadsByName || survey.ContainsAny(file.Source.Text, "import_module", "pkgutil", "__import__", "spec_from_file", "import.meta.glob") ||
				(strings.Contains(file.Source.Text, "readdir") && survey.ContainsAny(file.Source.Text, "await import(", "require(path"))
			o.add(file)
		}
	}
	o.modules = len(m.Modules())
	return o
}

func (o *outline) has(path string) bool { return o.running[path] }

func (o *outline) add(file *ir.File) {
	if file == nil || o.files[file.Source.Path] != nil {
		return
	}
	o.files[file.Source.Path] = file
	var owner string
	ir.WalkAll(file.Body, func(node ir.Node) bool {
		switch node := node.(type) {
		case *ir.Do, *ir.Call:
			owner = ""
		case *ir.Assign:
			owner = survey.LastName(node.Target)
		case *ir.Declare:
			owner = node.Names[0].Name
		case *ir.Class:
			for _, member := range node.Body {
				if fn := assignedFunc(member); fn != nil && isConstructor(fn.Name) {
					o.names[fn] = node.Name
				}
			}
		case *ir.Func:
			name := cmp.Or(o.names[node], node.Name, owner)
			o.names[node], o.named[name] = name, append(o.named[name], node)
			return false
		}
		return true
	})
}

// nameOf is "" for a function that has no name.
func (o *outline) nameOf(fn *ir.Func) string { return cmp.Or(o.names[fn], fn.Name) }

func isConstructor(name string) bool { return name == "__init__" || name == "constructor" }

func assignedFunc(statement ir.Stmt) (fn *ir.Func) {
	if do, ok := statement.(*ir.Do); ok {
		if assign, ok := do.X.(*ir.Assign); ok {
			fn, _ = assign.Value.(*ir.Func)
		}
	}
	return fn
}

// leadsToServer guesses whether a function, or one that it names, makes, fills or serves a server.
func (o *outline) leadsToServer(fn *ir.Func) bool {
	// A command is seldom more than a few calls from its server, and each further step matches more by chance.
	const steps = 3
	level, seen := []*ir.Func{fn}, map[string]bool{}
	for range steps + 1 {
		var next []*ir.Func
		for _, each := range level {
			if o.speaksOfServer(each) {
				return true
			}
			for name := range survey.Names(each.Span.Source()) {
				if called := o.named[name]; called != nil && !seen[name] {
					seen[name], next = true, append(next, called...)
				}
			}
		}
		level = next
	}
	return false
}

func (o *outline) speaksOfServer(fn *ir.Func) bool {
	speaks, known := o.leads[fn]
	if !known {
		text := fn.Span.Source()
		speaks = survey.ContainsAny(text, "ransport", "tdio", "SSE", "sse_", "treamable", "http_app", "mcp.", "Mcp", "MCPServer", "FastMCP", survey.ListMethod, "server.run", "server.start") ||
			slices.ContainsFunc(o.vocabulary.Registrations, func(name string) bool { return strings.Contains(text, "."+name+"(") })
		o.leads[fn] = speaks
	}
	return speaks
}
