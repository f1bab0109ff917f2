package survey

import (
	"path"
	"slices"
	"strings"

	"toolvet/extract/internal/project"
	"toolvet/internal/facts"
)

// The import graph is a guess from each file's text, made so that files need not
// be parsed to learn that they lead nowhere. A file mentions keys, and answers to
// some: a relative import's key is its path, and any other's is its last name.

func mentions(file *File, text string) []string {
	var keys []string
	switch file.Ecosystem {
	case facts.PyPI:
		keys = pythonMentions(text)
	case facts.NPM:
		keys = nodeMentions(path.Dir(file.Path), text)
	default:
		keys = goMentions(text)
	}
	slices.Sort(keys)
	keys = slices.Compact(keys)
	for i, key := range keys {
		keys[i] = strings.Clone(key) // The text is a buffer that the next file reuses.
	}
	return keys
}

func pythonMentions(text string) []string {
	var keys []string
	continued := false
	for line := range strings.Lines(text) {
		line = strings.TrimLeft(line, " \t")
		if !continued && !strings.HasPrefix(line, "import ") && (!strings.HasPrefix(line, "from ") || !strings.Contains(line, " import")) {
			continue
		}
		continued = (continued || strings.Contains(line, "(")) && !strings.Contains(line, ")")
		if !strings.HasPrefix(line, "from mcp.server") && !strings.HasPrefix(line, "from fastmcp.") {
			keys = slices.AppendSeq(keys, names(line))
		}
	}
	return keys
}

func nodeMentions(dir, text string) []string {
	var keys []string
	for _, keyword := range []string{"from", "import", "require"} {
		for _, at := range Words(text, keyword) {
			rest := strings.TrimLeft(text[at+len(keyword):], " \t\r\n(")
			if rest == "" || (rest[0] != '"' && rest[0] != '\'') {
				continue
			}
			specifier := rest[1 : 1+max(0, strings.IndexAny(rest[1:], "\"'\n"))]
			if strings.HasPrefix(specifier, ".") {
				keys = append(keys, "/"+moduleOf(path.Join(dir, specifier)))
			} else if !strings.HasPrefix(specifier, "@modelcontextprotocol/") {
				keys = append(keys, path.Base(moduleOf(specifier)))
			}
		}
	}
	return keys
}

// moduleOf spells alike the ways to import one file: without its extension or
// "index", and from the source where it names the build.
func moduleOf(name string) string {
	if project.LanguageOf(name) != "" {
		name = strings.TrimSuffix(name, path.Ext(name))
	}
	if path.Base(name) == "index" {
		name = path.Dir(name)
	}
	steps := strings.Split(name, "/")
	for i, step := range steps {
		if step == "dist" || step == "build" {
			steps[i] = "src"
		}
	}
	return strings.Join(steps, "/")
}

func goMentions(text string) []string {
	var keys []string
	head, _, _ := strings.Cut(text, "\nfunc ")
	for line := range strings.Lines(head) {
		if quoted := strings.Split(line, `"`); len(quoted) == 3 && !strings.ContainsAny(quoted[0], "=:") {
			keys = append(keys, path.Base(quoted[1]))
		}
	}
	return keys
}

// answers lists the keys by which other files may import this one.
func (s *Survey) answers(file *File) []string {
	dir, module := path.Dir(file.Path), moduleOf(file.Path)
	keys := []string{path.Base(module)}
	switch {
	case file.Ecosystem == facts.GoModules || path.Base(module) == "__init__":
		keys[0] = path.Base(dir)
	case file.Ecosystem == facts.NPM:
		keys = append(keys, "/"+module)
	}
	// A package's root file goes by the package's name.
	if m := s.tree.Manifest(dir, file.Ecosystem); m != nil && file.Ecosystem != facts.PyPI && m.Name != "" {
		if dir == m.Dir || module == path.Join(m.Dir, "src") {
			keys = append(keys, path.Base(m.Name))
		}
	}
	return keys
}
