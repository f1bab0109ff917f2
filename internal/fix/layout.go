package fix

import (
	"strings"

	"toolvet/extract/model"
)

func start(s model.Span) model.Span { return s.File.Span(int(s.Start), int(s.Start)) }

func end(s model.Span) model.Span { return s.File.Span(int(s.End), int(s.End)) }

// lineOf covers the line on which a span starts.
func lineOf(s model.Span) model.Span { return s.File.LineSpan(s.Line()) }

// indentOf is the white space that opens the line on which a span starts.
func indentOf(s model.Span) string {
	line := lineOf(s).Source()
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// newline is the line end that a file uses first.
func newline(file *model.File) string {
	if at := strings.IndexByte(file.Text, '\n'); at > 0 && file.Text[at-1] == '\r' {
		return "\r\n"
	}
	return "\n"
}
