// Package render writes a report in each output format. Scanned text stays text
// in all of them: it never becomes an escape code, markup or a command.
package render

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"toolvet/internal/report"
)

// Line makes text safe to show on one line. Line ends and tabs become spaces,
// and control and invisible characters are spelled out.
func Line(text string) string {
	if isPrintableASCII(text) {
		return text
	}
	var out strings.Builder
	for _, char := range strings.ToValidUTF8(text, string(utf8.RuneError)) {
		switch {
		case char == '\n' || char == '\r' || char == '\t':
			out.WriteByte(' ')
		case isHidden(char):
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(char), "'"))
		default:
			out.WriteRune(char)
		}
	}
	return out.String()
}

// isHidden spares the two joiners, which Persian, Indic scripts and emoji need.
func isHidden(char rune) bool {
	if char < utf8.RuneSelf {
		return unicode.IsControl(char)
	}
	return unicode.In(char, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp) && char != '\u200c' && char != '\u200d'
}

// Count is a number with its noun, such as "1 tool" or "2 tools".
func Count(number int, noun string) string {
	if number != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", number, noun)
}

// Unread says what could not be read, where and why.
func Unread(item *report.Unread) string {
	return join(": ", place(item.Location), item.Pointer, item.Reason)
}

// place is file:line, or "" for nowhere.
func place(at report.Location) string {
	if at.File == "" {
		return ""
	}
	return fmt.Sprintf("%s:%d", at.File, at.Line)
}

// join leaves out the empty parts.
func join(separator string, parts ...string) string {
	var kept []string
	for _, part := range parts {
		if part != "" {
			kept = append(kept, part)
		}
	}
	return strings.Join(kept, separator)
}

// block is Line for text that keeps its lines and indentation.
func block(text string) string {
	lines := strings.Split(strings.Trim(text, "\r\n"), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight(Line(strings.ReplaceAll(line, "\t", "    ")), " ")
	}
	return strings.Join(lines, "\n")
}

func isPrintableASCII(text string) bool {
	for i := range len(text) {
		if text[i] < ' ' || text[i] > '~' {
			return false
		}
	}
	return true
}
