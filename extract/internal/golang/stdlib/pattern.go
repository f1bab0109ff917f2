package stdlib

import (
	"regexp"
	"sync"

	"toolvet/extract/internal/eval"
)

// compilePattern models a regular expression at start-up. In a handler its calls stay opaque, for the pass to see.
func compilePattern(m *eval.Machine, made *eval.Call) eval.Value {
	source, known := m.AsString(made.Arg(0, ""))
	if !known {
		return m.Opaque(made)
	}
	return &pattern{made.Arg(0, ""), sync.OnceValues(func() (*regexp.Regexp, error) { return regexp.Compile(source) }), m.Opaque(made)}
}

type pattern struct {
	source  eval.Value
	compile func() (*regexp.Regexp, error)
	rest    *eval.Unknown
}

func (p *pattern) Attr(m *eval.Machine, name string, at eval.Span) (eval.Value, bool) {
	if name == "String" {
		return method(constant(p.source))
	}
	if !m.Sandboxed() {
		if compiled, err := p.compile(); err == nil {
			methods := map[string]any{
				"MatchString": compiled.MatchString, "FindString": compiled.FindString,
				"ReplaceAllString": func(s, with string) (string, overflow) {
					if (len(s)+1)*(len(with)+1) > eval.MaxStringBytes {
						return "", true
					}
					return compiled.ReplaceAllString(s, with), false
				},
			}
			if fn := methods[name]; fn != nil {
				return &eval.Native{Run: lift(fn), Pure: true}, true
			}
		}
	}
	return m.Attr(p.rest, name, at), true
}
