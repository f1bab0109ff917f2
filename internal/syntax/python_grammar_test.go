package syntax

import (
	"math/rand/v2"
	"strings"
	"testing"
)

// pythonRules is a loose grammar, rich in what tree-sitter reads in more than one way.
// A capital letter is a rule, whose first choice ends soonest. ↵ is a new line, and » and « indent it and go back.
var pythonRules = map[rune][]string{
	'S': {
		"L↵", "L↵", "L↵", "L↵", "L; L↵", "S#S", "if E:B", "if E:B#elif E:B#else:B", "for G in X:B", "while E:B#else:B",
		"try:B#except W:B", "try:B#finally:B", "try:B#except* W:B#else:B", "with W:B", "with W, W:B", "with (W):B", "with (W, W,):B",
		"def N(Q):B", "async def N(Q, Q) -> T:B", "@E↵#def N[T]():B", "class N(A):B", "match X:»#case C:B#case C, C if E:B«",
	},
	'B': {" L↵", "»#S«", "»#S#S#«"},
	'L': {
		"X", "X", "G = X", "G = G = X", "G += X", "G: T", "G: T = X", "return X", "del X", "yield X", "G = yield X", "raise E from E",
		"assert E, E", "print(A)", "print(A, A)", "print(A, A, A)", "type(A).N = E", "type N = T", "match(A, A)", "from .N import (N as N,_N)",
	},
	'X': {"E", "E", "E", "I, I", "I,"},
	'G': {"N", "N", "P.N", "P[E]", "G, G", "(G)", "[G]", "*N, G"},
	'W': {"E", "E as P"},
	'Q': {"N", "N: T", "N=E", "N: T = E", "*N", "**N: T", "*", "/", "*N: T"},
	'T': {"N", "E", "N[T]", "N[T,_T]", "T | T", "T.N", "*N", "N[T: T]"},
	'E': {"P", "P", "P", "P", "O", "O", "O if O else E", "lambda: E", "lambda Q, N: E", "N := E"},
	'O': {"P", "O or O", "O and_O", "not O", "O < O", "O not_in O", "O is not O", "O | O", "O + O", "O * O", "O ** O", "-O", "await P", "O ^ O & O"},
	'P': {
		"N", "N", "N", "1", "R", "P.N", "P.N", "P(A)", "P()", "P(_A,_A_)", "P[I]", "P[E:E]", "P[I, ::E]", "(_E_)", "(I,_I)", "(I,)", "[I]", "[_I,_I_]",
		"{I}", "{I, I}", "{E:_E,_**E}", "[E_for G in O_if O]", "P(E for G in O)", "{E: E for G in O}", "(yield X)", "()", "[]", "R_R", "...",
	},
	'I': {"E", "E", "*N", "*P", "*P", "*E"},
	'A': {"E", "I", "I", "N=E", "**E"},
	'N': {"a", "a", "a", "a", "b", "b", "b", "f", "r", "print", "type", "match", "case", "exec"},
	'R': {"'a'", "'Z'", "r'ZZ'", "b'ZZ'", `f"ZFZ"`, `rf"""ZFZZ"""`, "'''ZZZ'''", "r'''ZZZ'''"},
	'F': {"{a}", "{X}", "{E!r}", "{E=}", "{E:Z}", "{E:>F}", "{_E_}"},
	'Z': {"", "a", " ", `\`, `\\`, `\n`, `\'`, `\"`, "'", `"`, "{{", "}}", "\n", "#", `\u`},
	'C': {"N", "1", "-1", "R", "N.N", "C | C", "C as N", "[C,_*N]", "(C)", "N(C,_N=C)", "{C: C, **N}"},
	'_': {" ", " ", " ", " ", " ", " ", " ", " ", "\n", "\n         ", " \x23 c\n        ", " \\\n", "\n\x23 c\n        "},
}

// pythonWriter writes a random program from pythonRules.
type pythonWriter struct {
	*rand.Rand
	text   []byte
	indent int
}

func (w *pythonWriter) write(template string, depth int) {
	for _, r := range template {
		switch choices := pythonRules[r]; {
		case r == '_' || r == 'Z' || r == 'N':
			w.text = append(w.text, choices[w.IntN(len(choices))]...)
		case choices != nil && w.IntN(8) < depth-1:
			w.write(choices[0], depth+1)
		case choices != nil:
			w.write(choices[w.IntN(len(choices))], depth+1)
		case r == '#':
			// A statement starts here, perhaps below comments.
			for w.text = []byte(strings.TrimRight(string(w.text), " ")); w.IntN(6) == 0; {
				w.text = append(w.text, strings.Repeat(" ", w.IntN(w.indent+3))+"# c\n"...)
			}
			w.text = append(w.text, strings.Repeat(" ", w.indent)...)
		case r == '«':
			w.indent -= 2
		case r == '»':
			w.indent += 2
			fallthrough
		case r == '↵':
			w.text = append(w.text, []string{"\n", "\n", "\n", "\r\n", " # c\n"}[w.IntN(5)]...)
		default:
			w.text = append(w.text, byte(r))
		}
	}
}

// FuzzGeneratedPython reaches the nested constructs that changing bytes seldom does.
func FuzzGeneratedPython(f *testing.F) {
	for seed := range uint64(10) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, seed uint64) {
		random := rand.New(rand.NewPCG(seed, 0))
		for range 500 {
			w := pythonWriter{Rand: random}
			w.write("S#S", 0)
			if _, difference := differs(Python, string(w.text)); difference != "" {
				t.Errorf("%q: %s", w.text, difference)
			}
		}
	})
}
