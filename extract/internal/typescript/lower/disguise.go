package lower

import (
	"regexp"
	"strings"
	"sync"
)

var usingAsName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\busing(\s*[^\s\w$])`) })

// disguiseUsing respells "using" where it is a name, as in a helper for SQL. The grammar takes it for a keyword everywhere.
func disguiseUsing(text string) string { return usingAsName().ReplaceAllString(text, "usinG$1") }

var importArray = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\bimport\(["'][\w@:./-]+["']\)(?:\.\w+)+\[\]`) })

// disguiseImportArrays respells the type import("m").T[], which the grammar lacks, as an array of a plain name.
func disguiseImportArrays(text string) string {
	return importArray().ReplaceAllStringFunc(text, func(written string) string { return strings.Repeat("T", len(written)-2) + "[]" })
}
