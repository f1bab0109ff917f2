package syntax

import (
	"strings"
	"testing"
)

// wellFormedPython holds a sample of each construct, and of each quirk of the grammar that the direct parser follows.
var wellFormedPython = []string{
	// Layout.
	"", "\n\n  \n", "# only", "\n\n# c\nx\n\n\n", "\ufeffx = 1", "x # c\r\nif a:\r\n\ty\r\n\r\n\t# d\r\nz\r\n", "a\n\f\nb; c;\n",
	"if a: # c\n  # d\n  x # e\n  # f\n# g\n  # h\nelse: y # i\n# j\nz\n",
	"class A:\n  def f():\n    if a:\n      b\n        # c\n      # d\n    # e\n      # f\n  # g\n# h",
	"def f():\n  x = [\n1,\n# c\n2\n]\n  y = g(a,\nb) + (c +\n'd')\n",
	"x = 1 + \\\n 2 \\\n \\\r\n - 3\ny = 'a' \\\n f'b' + \\\n r'c'\n",
	"x = ( # a\n  b # c\n  . # d\n  e # f\n  not # g\n  in h # i\n)\n",
	"größe = λ + имя + 名前 + データ + 이름 # 説明\n",

	// Simple statements.
	"import a.b as c, d\nfrom . import a\nfrom ...a.b import (a as b, c,)\nfrom .... import *\nfrom __future__ import (a, b)\n",
	"def f():\n  global a, b\n  nonlocal c\n  del a, b[0]\n  assert a, b\n  raise\n  raise a from b\n  return\n  return a, *b\n",
	"while a:\n  pass\n  break\n  continue\nelse: b\n",
	"a = b = c, d = e, f\na.b[c] += 1, 2\na: int\na.b: int = yield c, d\nx = yield\nyield from a\na, b\nf(),\nx = 1,\n",
	"a -= 1; a *= 1; a @= 1; a /= 1; a %= 1; a //= 1; a **= 1; a |= 1; a &= 1; a ^= 1; a <<= 1; a >>= 1",
	"*a, b = c\n[*a, b.c] = d\n(a) = b\n() = a\n(a, (b, c)), d = e\n(a).b = c\nx = *a, *b\na, = b\n",
	"type X = a[b]\ntype X[T] = a | b\ntype(a).b = c\ntype(a).b += 1\ntype(a)\ntype = 1\ntype.a = 1\ntype: a = 1\n",
	"match = 1\nmatch.a()\nmatch(a)\nmatch[a] = 1\nmatch: a\ncase = print\nprint(a, *b, d=e)\nprint()\nexec(a)\n_ = 1\n",

	// Compound statements.
	"if a: b\nelif c:\n  d\nelif e: f\nelse:\n  g\n",
	"async def f():\n  async for a, (b, *c) in d, e:\n    await f\n  else: g\n  async with a: b\n",
	"try: a\nexcept A as e: b\nexcept (A, B): c\nexcept A, B: d\nexcept: e\nelse: f\nfinally: g\n",
	"try: a\nexcept* A as e: b\nexcept* B: c\ntry: a\nfinally: b\n",
	"with a as b, c as (d, e), f: pass\nwith (a as b): pass\nwith (a,): pass\nwith (a as b, c,): pass\nwith (a) as b, (c).d: pass\nwith (a, b) as c: pass\n",
	"@a # c\n# d\n@b.c(d)\nasync def f(a, b=1, /, c: d = 2, *, e: f, **g: h) -> i: ...\n@a\nclass B(C, d=e, **f): pass\n",
	"def f[T: int, *Ts, **P](*a: *Ts): pass\nclass A[T](): pass\n",
	"match a, b: # c\n  # d\n  case -1 | 2.0 | _: pass\n  case {-1: a, 'b': _, **c}: pass\n  case A.B(b=1 | 2, c=d as e), *_ if x: pass\n" +
		"  case [a, *b] | (c) | () as d:\n    pass\n  case -1+2j | 'a' 'b' | None | a.b: pass\n  # e\nmatch (a):\n  case _: pass\n",

	// Types.
	"x: a[b]\nx: a.b[c]\nx: a | b[c]\nx: a[b] | c | d\nx: a[b] | c[d] | e\nx: a[b].c\nx: a[[b], ...]\nx: type[a,]\nx: a[*b, c:d]\nx: 'a'\n",

	// Expressions.
	"a or b and not c == d < e | f ^ g & h << i + j * -k ** ~l ** m // n @ o % p / q - +r >> s\n",
	"a not in b is not c in d is e != f <= g >= h > i\nawait a.b() ** c * d\n",
	"a if b else c if d else lambda: e\nlambda a, b=1, *c, d, **e: f if g else h\n(a := b if c else d)\n",
	"a[1:2, ::3, :, b:, :c]\na[*b]\na[b,]\na[b:=1]\nf(a, *b or c, d=e, **f)(g for h in i)\n",
	"f((), (a), (a,), (yield), (*a.b, c), [], [a], [a, *b(),], {}, {a}, {a, *b}, {a: b, **c,}, {**a})\n",
	"f([*a], [*a.b(c)], {*a[0]}, [*a + b], [*a if b else c], [*(a)])\n",
	"[a for b in c if d if e async for f, g in h or i], {a for b in c}, {a: b for c in d}, (a for b in c)\n",
	"1_0, 1., .5, 1e5, 1E-5j, 1j, 0x_fF, 0o7, 0B1, 00, 1.5.real, ..., True, False, None\n",

	// Strings.
	`'', "", """""", 'a' "b", """a""b"c` + "\n" + `""", u'a', B'\u1234\n', "\d\x1\x12\8\1234\u12\u1234\U00012345\N{DASH}\'\\"`,
	`r"\\", r"\"", r"\d", r"a\\", R'''a'\\''', rb"\x", 'a\` + "\n" + `b', r'a\` + "\n" + `b'`,
	`f"a{b!r:>{w}}c{{d}}\n{e=}{f = !s}{a, b}{a:}{a :x y }{a:{b}{c} d}{a:=3}{a!=b}{ a }{a:#x}{a: }{a:'^3}\{a}"`,
	`rf"\{a}a\{a}\\{a}\{{", f"{f'{a}' "b"}", f"{ {a: b}[c] }", f"""{` + "\na # c\n" + `}"""`,
}

// declinedPython starts with syntax errors.
var declinedPython = []string{
	"x = (1 2)", "x = ", "x = \n1", "(", ")", "(]", "a b", "a.", "a..b", "a ? b", "$", "a!", "1a", "0x", "1__0", "a\x00", "'\xff'", "a\rb",
	" a", "a\n b", "if a:\nb", "if a:", "if a:\n  b\n c", "if a\n  b", "else: a", "if a: if b: c", "try: a", "try: a\nelse: b",
	"try: a\nexcept* A: b\nexcept B: c", "a \\", "a \\ b", "a;;", "def (", "def f: pass", "def f(a b): pass", "class: pass", "@a", "@a\nb",
	"'a", "'a\nb'", `"""a""`, "'a\\", "f'{'", "f'{}'", "f'}'", "f'{a'", "f'{a!}'", "f'{a:{'", "z'a'", "`a`", "print a", "print >> a, b",
	"1 = a", "f() = a", "a + b += c", "for 1 in a: pass", "for a: pass", "import", "import a,", "from a import", "from import a",
	"f(,)", "f(a.b=c)", "[,]", "{a: b, c}", "{a, b: c}", "a[]", "a if b", "lambda", "not", "a not b", "a + not b", "[a for]", "(*a)",
	"match a:\n  b", "match a:\n  case: b", "async a", "class = 1", "x: a[b](c)",
	// Python accepts these, but tree-sitter does not.
	"def f():\n  x = (a +\nb)\n", "class A:\n  @a\n# c\n  def f(): pass\n", "def f() -> a: b[c].d()",
	// tree-sitter reads these in ways that hang on the order of its attempts.
	"print(a, *b.c())", "x = *a.b, c", "x = [a, *b], (c,)", "x = a, lambda: b", "with (*a.b, c): pass",
	// tree-sitter reads these lines as one.
	"a,\nb = c", "x = a,\nb = c", "a, b\n[c] = d", "type\na = b", "type(a)\n(b).c = d",
}

func TestPythonTreesAreTreeSitters(t *testing.T) {
	for _, text := range wellFormedPython {
		if accepted, difference := differs(Python, text); !accepted || difference != "" {
			t.Errorf("%q: accepted = %v; %s", text, accepted, difference)
		}
	}
}

func TestPythonTestdata(t *testing.T) {
	if share := compareSources(t, Python, testdataSources(t, ".py", ".pyi")); share < 0.99 {
		t.Errorf("the direct parser accepts %.1f%% of the bytes, want 99%%", 100*share)
	}
}

func TestMalformedPythonIsDeclined(t *testing.T) {
	for _, text := range declinedPython {
		if _, ok := Python.direct(text); ok {
			t.Errorf("%q is accepted", text)
		}
	}
}

func TestCostlyPythonIsDeclined(t *testing.T) {
	nest := func(depth int, opener, closer string) string {
		return strings.Repeat(opener, depth) + "a" + strings.Repeat(closer, depth)
	}
	const deep = 100_000
	var blocks strings.Builder
	for depth := range 300 {
		blocks.WriteString(strings.Repeat(" ", depth) + "if a:\n")
	}
	for name, text := range map[string]string{
		"brackets":       nest(deep, "[", "]"),
		"calls":          nest(deep, "f(", ")"),
		"signs":          nest(deep, "-", ""),
		"negations":      nest(deep, "not ", ""),
		"powers":         nest(deep, "a**", ""),
		"lambdas":        nest(deep, "lambda:", ""),
		"conditionals":   nest(deep, "a if a else ", ""),
		"assignments":    nest(deep, "a=", ""),
		"comprehensions": nest(deep, "[a for a in ", "]"),
		"targets":        "for " + nest(deep, "(", ")") + " in a: pass",
		"types":          "a: " + nest(deep, "a[", "]"),
		"fields":         nest(deep, "f'{", "}'"),
		"specifiers":     "f'" + nest(deep, "{a:", "}") + "'",
		"patterns":       "match a:\n case " + nest(deep, "A(", ")") + ": pass",
		"blocks":         blocks.String() + strings.Repeat(" ", 300) + "a",
		"rereading":      nest(60, "[*f(", ")]"),
		"nodes":          "[" + strings.Repeat("1,", 1_000_000) + "]",
		"escapes":        "'" + strings.Repeat(`\n`, 1_000_000) + "'",
	} {
		if _, ok := Python.direct(text); ok {
			t.Errorf("%s: accepted", name)
		}
	}
}

func FuzzDirectPython(f *testing.F) {
	for _, text := range append(wellFormedPython, declinedPython...) {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if _, difference := differs(Python, text); difference != "" {
			t.Errorf("%q: %s", text, difference)
		}
	})
}

func BenchmarkPython(b *testing.B) { benchmarkParsers(b, Python, testdataSources(b, ".py")) }
