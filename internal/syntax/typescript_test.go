package syntax

import (
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
)

// typeScriptSnippets are programs that both grammars read.
func typeScriptSnippets(tb testing.TB) []string {
	data, err := os.ReadFile("testdata/typescript.txt")
	if err != nil {
		tb.Fatal(err)
	}
	return strings.Split(string(data), "\n\n")
}

func TestTypeScriptTreesAreTreeSitters(t *testing.T) {
	check := func(g *Grammar, text string) {
		t.Helper()
		if accepted, difference := differs(g, text); !accepted || difference != "" {
			t.Errorf("%q: accepted is %v. %s", text, accepted, difference)
		}
	}
	for _, text := range append(typeScriptSnippets(t), "", " \n", "// only\n", "\uFEFFa") {
		check(TypeScript, text)
		check(TSX, text)
		check(TypeScript, strings.ReplaceAll(text, "\n", "\r\n"))
	}
	check(TypeScript, "x = <T>a.b + <const>[c]")
}

func TestTypeScriptTestdata(t *testing.T) {
	if share := compareSources(t, TypeScript, testdataSources(t, ".ts", ".mts", ".cts")); share < 0.95 {
		t.Errorf("only %.2f of the TypeScript is accepted", share)
	}
	compareSources(t, TSX, testdataSources(t, ".js", ".mjs", ".cjs", ".jsx", ".tsx"))
}

var malformedTypeScript = []string{
	"(", "a b", "a +", "f(a b)", "if (a", "{ a", "a }", "const = 1", "class A { b( }", "function () {}", "x = { a: }",
	"'a", "'a\nb'", `'\x4'`, `'\u{}'`, "`a", "`${a`", "`${}`", "/a", "/[a/", "/* a", "1a", "0x", "1__0", "a\x00", "'\xff'", "#",
	"import { a from 'm'", "export", "type A = ", "let a: B<C", "interface A { b: }", "enum A { b c }", "1 = a", "a ? b", "@a b",
	"for (a of) {}", "switch (a) { b }", "try", "(a, b) =>", "new", "a.", "a?.", "a\\",
}

// These are valid, but tree-sitter finds an error in each, reads it in an odd way, or reads JSX.
var oddTypeScript = []string{
	"x = <b>{name}</b>", "using(a)", "export type * from 'm'", "let a: import('m').B[]", "interface A { abstract: B }",
	"x as A.B.C", "() => { a: 1 }", "a<b>(c) * d * e", "f<typeof import('m')>('m')", "a\n/* b */ ? c : d",
	"type A = ({ a }) => void", "a\nin_stock", "a < (b) || c > (d)", "a < unknown", "(await a < b!)", "(await a<B>().c)",
	"a ? (b) : (c) => d", "// a\rb", "a\u00a0b",
}

func TestTypeScriptDeclines(t *testing.T) {
	for _, text := range slices.Concat(malformedTypeScript, oddTypeScript) {
		for _, g := range []*Grammar{TypeScript, TSX} {
			if _, accepted := g.direct(text); accepted {
				t.Errorf("%q is accepted", text)
			}
		}
	}
}

func TestTypeScriptCutShort(t *testing.T) {
	for _, text := range typeScriptSnippets(t) {
		for end := range len(text) {
			if _, difference := differs(TypeScript, text[:end]); difference != "" {
				t.Errorf("%q: %s", text[:end], difference)
			}
		}
	}
}

// Without the bounds, these would overflow the stack, fill memory or never end.
func TestTypeScriptBounds(t *testing.T) {
	nested := func(before, inside, after string, times int) string {
		return strings.Repeat(before, times) + inside + strings.Repeat(after, times)
	}
	texts := map[string]string{
		"arrows that are not":     nested("(a = ", "b", ")", 100),
		"literals that are not":   nested("[a = ", "b", "] = c", 100),
		"types that are not":      nested("a < ", "b", "", 200) + "/*" + strings.Repeat(" ", 1<<20) + "*/ + c",
		"function types, nested":  "let a: " + nested("({ b = c as ", "D", " })", 100),
		"a dense file":            strings.Repeat("a;", 1<<20),
		"a dense string":          "'" + strings.Repeat(`\n`, 1<<20) + "'",
		"a dense run of comments": strings.Repeat("//\n", 1<<20),
	}
	for _, opener := range []string{"(", "[", "{", "!", "a = ", "a => ", "`${", "if (a) ", "new ", "declare ", "class A extends ", "class A { b() {", "f(@a("} {
		texts[opener] = strings.Repeat(opener, 1<<18)
	}
	for _, opener := range []string{"(", "[", "{ a: ", "A<", "keyof ", "| ", "() => ", "`${"} {
		texts["type "+opener] = "let a: " + strings.Repeat(opener, 1<<18)
	}
	defer debug.SetMaxStack(debug.SetMaxStack(4 << 20))
	for name, text := range texts {
		if _, accepted := TypeScript.direct(text); accepted {
			t.Errorf("%s: accepted", name)
		}
	}
}

func FuzzDirectTypeScript(f *testing.F) {
	for i, text := range slices.Concat(typeScriptSnippets(f), malformedTypeScript, oddTypeScript) {
		f.Add(text, i%2 == 0)
	}
	f.Fuzz(func(t *testing.T, text string, tsx bool) {
		g := TypeScript
		if tsx {
			g = TSX
		}
		if _, difference := differs(g, text); difference != "" {
			t.Errorf("%q: %s", text, difference)
		}
	})
}

func BenchmarkTypeScript(b *testing.B) { benchmarkParsers(b, TypeScript, testdataSources(b, ".ts")) }
