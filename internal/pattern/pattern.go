// Package pattern compiles regular expressions on first use. A run needs few of
// them, and compiling them all would be a tenth of a small scan.
package pattern

import (
	"hash/maphash"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
)

// Lazy is regexp.MustCompile, put off until the result is called.
func Lazy(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// recent holds the expressions that Compile saw last. Its fixed size bounds what a long-lived process keeps.
var (
	recent [256]atomic.Pointer[compiled]
	seed   = maphash.MakeSeed()
)

type compiled struct {
	expression string
	regexp     *regexp.Regexp
}

// Compile is for a scanned program's expressions, which come again each time that
// their code is evaluated. It gives nil for one that is not valid. The result is shared.
func Compile(expression string) *regexp.Regexp {
	slot := &recent[maphash.String(seed, expression)%uint64(len(recent))]
	found := slot.Load()
	if found == nil || found.expression != expression {
		// The copy lets go of the file that the text is a part of.
		found = &compiled{expression: strings.Clone(expression)}
		found.regexp, _ = regexp.Compile(found.expression)
		slot.Store(found)
	}
	return found.regexp
}
