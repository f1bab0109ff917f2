package vet

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"strings"

	"golang.org/x/mod/modfile"

	"toolvet/extract/model"
)

// importGraph reads a module's imports from its files, since a driver's export data leaves most of them out.
type importGraph struct {
	fsys fs.FS
	// module is the module's path, and top its folder.
	module, top string
	imports     map[string][]string
	parsed      map[*model.File]*ast.File
}

func newImportGraph(fsys fs.FS, dir string) *importGraph {
	g := &importGraph{fsys: fsys, top: dir, imports: map[string][]string{}, parsed: map[*model.File]*ast.File{}}
	for ; ; g.top = path.Dir(g.top) {
		manifest, err := fs.ReadFile(fsys, path.Join(g.top, "go.mod"))
		if g.module = modfile.ModulePath(manifest); err == nil || g.top == "." {
			return g
		}
	}
}

// distance counts the imports that lead from a package to a folder.
func (g *importGraph) distance(from, goal string) (steps int, leads bool) {
	seen := map[string]bool{}
	for level := []string{from}; len(level) > 0; steps++ {
		var next []string
		for _, imported := range level {
			within, inside := strings.CutPrefix(imported+"/", g.module+"/")
			dir := path.Join(g.top, within)
			if inside && dir == goal {
				return steps, true
			}
			if inside && !seen[dir] {
				seen[dir] = true
				next = append(next, g.importsOf(dir)...)
			}
		}
		level = next
	}
	return 0, false
}

func (g *importGraph) importsOf(dir string) []string {
	if imports, known := g.imports[dir]; known {
		return imports
	}
	// What cannot be read leads nowhere, and the finding is then reported at main.
	entries, _ := fs.ReadDir(g.fsys, dir)
	g.imports[dir] = nil
	for _, entry := range entries {
		if path.Ext(entry.Name()) != ".go" || isTest(entry.Name()) {
			continue
		}
		text, _ := fs.ReadFile(g.fsys, path.Join(dir, entry.Name()))
		file, _ := parser.ParseFile(token.NewFileSet(), "", string(text), parser.ImportsOnly)
		for _, spec := range file.Imports {
			g.imports[dir] = append(g.imports[dir], strings.Trim(spec.Path.Value, "\"`"))
		}
	}
	return g.imports[dir]
}

func isTest(name string) bool { return strings.HasSuffix(name, "_test.go") }

// functionAt names the function or method that holds a span, or gives "".
func (g *importGraph) functionAt(at model.Span) string {
	file := g.parsed[at.File]
	if file == nil {
		file, _ = parser.ParseFile(token.NewFileSet(), "", at.File.Text, parser.SkipObjectResolution) // A part of it will do.
		g.parsed[at.File] = file
	}
	position := file.FileStart + token.Pos(at.Start)
	for _, declaration := range file.Decls {
		if function, ok := declaration.(*ast.FuncDecl); ok && function.Pos() <= position && position < function.End() {
			return function.Name.Name
		}
	}
	return ""
}
