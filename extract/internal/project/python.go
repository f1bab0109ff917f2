package project

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"toolvet/extract/model"
	"toolvet/internal/facts"
	"toolvet/internal/syntax"
)

// readPythonManifests merges a folder's manifests: the first to give a field wins.
func (t *Tree) readPythonManifests(m *Manifest) {
	if file := t.Load(join(m.Dir, "pyproject.toml")); file != nil {
		readPyproject(m, t.toml(file, file.Text))
	}
	if file := t.Load(join(m.Dir, "setup.py")); file != nil {
		readSetup(m, setupArguments(file))
	}
	if file := t.Load(join(m.Dir, "requirements.txt")); file != nil {
		m.File = cmp.Or(m.File, file)
		if listed := t.readRequirements(file, 0); len(m.Dependencies) == 0 {
			m.Dependencies = listed
		} else {
			m.optional = append(m.optional, listed...)
		}
	}
}

func readPyproject(m *Manifest, root *model.JSON) {
	project, poetry := root.Get("project"), root.Get("tool").Get("poetry")
	if project == nil && poetry == nil {
		return
	}
	m.File = root.Span.File
	m.Name = cmp.Or(project.Get("name").Str(), poetry.Get("name").Str())
	m.Version = cmp.Or(project.Get("version").Str(), poetry.Get("version").Str())
	if slices.ContainsFunc(project.Get("dynamic").Elements(), func(field *model.JSON) bool { return field.Str() == "version" }) {
		m.Version = cmp.Or(m.Version, dynamicVersion)
	}
	if m.Dependencies = requirements(project.Get("dependencies")); len(m.Dependencies) == 0 {
		m.Dependencies = poetryRequirements(poetry.Get("dependencies"))
	}
	for _, group := range slices.Concat(project.Get("optional-dependencies").Fields(), root.Get("dependency-groups").Fields()) {
		m.optional = append(m.optional, requirements(group.Value)...)
	}
	for _, script := range slices.Concat(project.Get("scripts").Fields(), poetry.Get("scripts").Fields()) {
		m.addEntry(script.Value.Str())
	}
}

// dynamicVersion stands for a version that the build works out.
const dynamicVersion = "dynamic"

func (m *Manifest) addEntry(reference string) {
	reference, _, _ = strings.Cut(reference, "[")
	if reference = strings.ReplaceAll(reference, " ", ""); reference != "" {
		m.Entries = append(m.Entries, reference)
	}
}

func poetryRequirements(table *model.JSON) []model.Dependency {
	var found []model.Dependency
	for _, member := range table.Fields() {
		if member.Key != "python" {
			allowed := cmp.Or(member.Value.Str(), member.Value.Get("version").Str(), member.Value.Get("git").Str())
			found = append(found, newDependency(facts.PyPI, normalise(member.Key), allowed, memberSpan(member)))
		}
	}
	return found
}

func requirements(list *model.JSON) []model.Dependency {
	var found []model.Dependency
	for _, item := range list.Elements() {
		span := item.Span
		if at := strings.Index(span.Source(), item.Str()); at > 0 {
			span = span.File.Span(int(span.Start)+at, int(span.Start)+at+len(item.Str()))
		}
		if dependency, ok := parseRequirement(item.Str(), span); ok {
			found = append(found, dependency)
		}
	}
	return found
}

// parseRequirement reads one PEP 508 requirement, such as `mcp[cli]>=1.2; python_version > "3.9"`.
func parseRequirement(text string, span model.Span) (model.Dependency, bool) {
	text, _, _ = strings.Cut(strings.TrimSpace(text), ";")
	end := strings.IndexAny(text+" ", " \t[(<>=!~@")
	name, rest := text[:end], strings.TrimSpace(text[end:])
	if name == "" || name[0] == '-' || name[0] == '.' || strings.ContainsAny(name, ":/") {
		return model.Dependency{}, false
	}
	if strings.HasPrefix(rest, "[") {
		_, rest, _ = strings.Cut(rest, "]")
	}
	return newDependency(facts.PyPI, normalise(name), strings.Trim(rest, " \t()"), span), true
}

// normalise spells a distribution's name as PEP 503 does.
func normalise(name string) string {
	return strings.ReplaceAll(strings.ReplaceAll(strings.ToLower(name), "_", "-"), ".", "-")
}

// maxIncludes bounds the depth of `-r` lines, which may form a cycle.
const maxIncludes = 2

func (t *Tree) readRequirements(file *model.File, depth int) []model.Dependency {
	var found []model.Dependency
	start := 0
	for line := range strings.Lines(file.Text) {
		text, _, _ := strings.Cut(line, "#")
		text, _, _ = strings.Cut(text, " --")
		text = strings.TrimRight(text, " \t\r\n\\")
		if other, includes := strings.CutPrefix(text, "-r "); includes && depth < maxIncludes {
			if included := t.Load(path.Join(path.Dir(file.Path), strings.TrimSpace(other))); included != nil && included != file {
				found = append(found, t.readRequirements(included, depth+1)...)
			}
		} else if dependency, ok := parseRequirement(text, file.Span(start, start+len(text))); ok {
			found = append(found, dependency)
		}
		start += len(line)
	}
	return found
}

// readScriptMetadata reads a PEP 723 block. All around the block's TOML is
// blanked, so that offsets in it are offsets in the script.
func (t *Tree) readScriptMetadata(m *Manifest, name string) {
	file := t.Load(name)
	if file == nil || !strings.Contains(file.Text, "# /// script") {
		return
	}
	var text strings.Builder
	inside := false
	for line := range strings.Lines(file.Text) {
		switch bare := strings.TrimRight(line, " \r\n"); {
		case !inside:
			inside = bare == "# /// script"
			text.WriteString(strings.Repeat(" ", len(line)))
		case bare == "# ///":
			m.File, m.Dependencies = file, requirements(t.toml(file, text.String()).Get("dependencies"))
			return
		case line[0] != '#':
			return
		default:
			text.WriteString(" " + line[1:])
		}
	}
}

func readSetup(m *Manifest, arguments *model.JSON) {
	if arguments == nil {
		return
	}
	m.File = cmp.Or(m.File, arguments.Span.File)
	m.Name = cmp.Or(m.Name, arguments.Get("name").Str())
	if version := arguments.Get("version"); version != nil {
		m.Version = cmp.Or(m.Version, version.Str(), dynamicVersion)
	}
	if len(m.Dependencies) == 0 {
		m.Dependencies = requirements(arguments.Get("install_requires"))
	}
	for _, script := range arguments.Get("entry_points").Get("console_scripts").Elements() {
		_, reference, _ := strings.Cut(script.Str(), "=")
		m.addEntry(reference)
	}
}

// setupArguments gives the keyword arguments of the call to setup, or nil.
func setupArguments(file *model.File) *model.JSON {
	if len(file.Text) > MaxSourceSize {
		return nil
	}
	root, err := syntax.Python.Parse(file)
	if err != nil {
		return nil
	}
	variables := setupVariables{}
	for node := range root.All() {
		switch callee := node.Field("function").Text(); {
		case node.Kind() == "assignment":
			variables[node.Field("left").Text()] = variables.literal(node.Field("right"), 0)
		case node.Kind() == "call" && (callee == "setup" || callee == "setuptools.setup"):
			return variables.literal(node.Field("arguments"), 0)
		}
	}
	return nil
}

// setupVariables holds the literals that a setup.py has named so far.
type setupVariables map[string]*model.JSON

func (v setupVariables) literal(node syntax.Node, depth int) *model.JSON {
	value := &model.JSON{Span: node.Span()}
	if depth > MaxJSONDepth {
		return value
	}
	switch node.Kind() {
	case "identifier":
		return cmp.Or(v[node.Text()], value)
	case "string":
		value.Kind, value.Text.Value = model.StringKind, node.Child("string_content").Text()
	case "list", "tuple":
		value.Kind = model.ArrayKind
		for item := range node.Named() {
			value.Items = append(value.Items, v.literal(item, depth+1))
		}
	case "dictionary", "argument_list":
		value.Kind = model.ObjectKind
		for entry := range node.Named() {
			key := cmp.Or(entry.Field("name").Text(), entry.Field("key").Child("string_content").Text())
			value.Members = append(value.Members, model.Member{Key: key, Value: v.literal(entry.Field("value"), depth+1)})
		}
	}
	return value
}
