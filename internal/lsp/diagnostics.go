package lsp

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"toolvet/analyzers"
	"toolvet/extract/model"
	"toolvet/internal/config"
	"toolvet/internal/render"
)

// mostNamed is the most tools that one message names.
const mostNamed = 5

// Notes are hints, which editors mark quietly, as the command line only counts them.
var severities = map[analyzers.Severity]int{analyzers.Error: severityError, analyzers.Warning: severityWarning, analyzers.Note: severityHint}

// cause is a finding, and the other tools of which it says the same in the same place.
type cause struct {
	*analyzers.Finding
	alike []string
}

// causes groups findings, so that a shared helper or schema is not underlined once for each tool.
func causes(findings []analyzers.Finding) []cause {
	type identity struct {
		rule, before, after string
		severity            analyzers.Severity
		span                model.Span
	}
	found := make([]cause, 0, len(findings))
	seen := make(map[identity]int, len(findings))
	for i := range findings {
		finding := &findings[i]
		key := identity{rule: finding.Rule, severity: finding.Severity, span: finding.Span}
		key.before, key.after, _ = strings.Cut(finding.Message, finding.ToolName)
		at, repeated := seen[key]
		switch {
		case !repeated:
			seen[key], found = len(found), append(found, cause{Finding: finding})
		case finding.ToolName != found[at].ToolName && !slices.Contains(found[at].alike, finding.ToolName):
			found[at].alike = append(found[at].alike, finding.ToolName)
		}
	}
	return found
}

// diagnostics gives each file's, by its path in the project. An open file has an entry even with none.
func (v *view) diagnostics() map[string]publishParams {
	files := map[string]publishParams{}
	add := func(name string, more ...diagnostic) {
		file, seen := files[name]
		if !seen {
			file.URI, file.Version = v.identify(name)
		}
		file.Diagnostics = append(file.Diagnostics, more...)
		files[name] = file
	}
	for name := range v.documents {
		add(name)
	}
	for _, each := range causes(v.result.Findings) {
		if converted, ok := v.diagnostic(each); ok {
			add(each.Span.Path(), converted)
		}
	}
	if name, fault, ok := v.configDiagnostic(); ok {
		add(name, fault)
	}
	return files
}

func (v *view) diagnostic(c cause) (diagnostic, bool) {
	at, ok := v.locate(c.Span)
	if !ok {
		return diagnostic{}, false
	}
	message := render.Line(c.Message)
	if named := c.alike[:min(len(c.alike), mostNamed)]; len(named) > 0 {
		message += "\nalso in " + render.Line(strings.Join(named, ", "))
		if rest := len(c.alike) - len(named); rest > 0 {
			message += fmt.Sprintf(" and %d more", rest)
		}
	}
	if c.Help != "" {
		message += "\nhelp: " + render.Line(c.Help)
	}
	converted := diagnostic{Range: at.Range, Severity: severities[c.Severity], Code: c.Rule, Source: "toolvet", Message: message}
	for _, related := range c.Related {
		if at, ok := v.locate(related.Span); ok {
			converted.Related = append(converted.Related, relatedInfo{at, render.Line(related.Label)})
		}
	}
	return converted, true
}

// configFault takes an error of package config apart: the file, the line if it is known, and the cause.
var configFault = regexp.MustCompile(`(?s)^(.*?` + regexp.QuoteMeta(config.FileName) + `)(?::(\d+))?: (.*)$`)

// configDiagnostic shows what would end `toolvet check` with exit code 2.
func (v *view) configDiagnostic() (name string, fault diagnostic, ok bool) {
	texts := textsOf(v.documents)
	source := v.workspace.over(texts)
	_, err := config.Find(source.FS, source.Dir())
	parts := configFault.FindStringSubmatch(fmt.Sprint(err))
	if parts == nil {
		return "", diagnostic{}, false
	}
	name, message := parts[1], parts[3]
	text, _ := v.workspace.textIn(texts, name)
	file := &model.File{Path: name, Text: strings.TrimPrefix(text, byteOrderMark)}
	line, _ := strconv.Atoi(parts[2]) // Only a syntax error has one.
	span := file.LineSpan(max(line, 1))
	if quoted := strings.Split(message, `"`); line == 0 && len(quoted) > 2 {
		if start := strings.Index(file.Text, quoted[1]); start >= 0 {
			span = file.Span(start, start+len(quoted[1]))
		}
	}
	at, ok := v.locate(span)
	return name, diagnostic{Range: at.Range, Severity: severityError, Source: "toolvet", Message: render.Line(message)}, ok
}
