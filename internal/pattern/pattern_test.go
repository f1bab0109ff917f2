package pattern

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"strconv"
	"testing"
)

func TestLazyCompilesOnce(t *testing.T) {
	Lazy(`(`) // It would panic, were it compiled here.
	digits := Lazy(`\d+`)
	if first := digits(); first != digits() || first.FindString("a12") != "12" {
		t.Error("the pattern was compiled twice, or wrongly")
	}
}

func TestCompileKeepsExpressionsApart(t *testing.T) {
	if first := Compile(`a+`); first != Compile(`a+`) || Compile(`(`) != nil {
		t.Error("a valid expression was compiled twice, or an invalid one was taken")
	}
	// There are more of these than slots, so some share one.
	for i := range 4 * len(recent) {
		if expression := strconv.Itoa(i); Compile(expression).String() != expression {
			t.Fatalf("%s gave another's pattern", expression)
		}
	}
}

// No start-up shows a faulty pattern, so this test must.
func TestEveryPatternCompiles(t *testing.T) {
	call, module, count := regexp.MustCompile("pattern\\.Lazy\\(`([^`]*)`\\)"), os.DirFS("../.."), 0
	for _, dir := range []string{"analyzers", "extract", "internal"} {
		err := fs.WalkDir(module, dir, func(name string, _ fs.DirEntry, err error) error {
			if err != nil || path.Ext(name) != ".go" {
				return err
			}
			text, err := fs.ReadFile(module, name)
			for _, match := range call.FindAllSubmatch(text, -1) {
				count++
				if _, err := regexp.Compile(string(match[1])); err != nil {
					t.Errorf("%s: %v", name, err)
				}
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	if count == 0 {
		t.Error("no pattern was found")
	}
}
