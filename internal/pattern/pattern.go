// Package pattern compiles regular expressions on first use. A run needs few of
// them, and compiling them all would be a tenth of a small scan.
package pattern

import (
	"regexp"
	"sync"
)

// Lazy is regexp.MustCompile, put off until the result is called.
func Lazy(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
