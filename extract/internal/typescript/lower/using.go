package lower

import (
	"regexp"
	"sync"
)

var usingAsName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\busing(\s*[^\s\w$])`) })

// disguiseUsing respells "using" where it is a name, as in a helper for SQL. The grammar takes it for a keyword everywhere.
func disguiseUsing(text string) string { return usingAsName().ReplaceAllString(text, "usinG$1") }
