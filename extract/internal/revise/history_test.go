package revise

import (
	"strings"
	"testing"

	"toolvet/extract/internal/ir"
	"toolvet/extract/model"
)

func historyOf(text string) *history {
	return newHistory(&ir.File{Source: &model.File{Path: "server.py", Text: text}})
}

func TestSpansFollowTheirTextThroughALongHistory(t *testing.T) {
	h := historyOf("first()\nsecond()\nthird()\n")
	words, spans := []string{"first", "second", "third"}, map[string]model.Span{}
	for _, word := range words {
		at := strings.Index(h.current.Text, word)
		spans[word] = h.current.Span(at, at+len(word))
	}
	for count := range 10 * longHistory {
		above := words[count%len(words)]
		h.record(newEdit(h, strings.Replace(h.current.Text, above, "# more\n"+above, 1)))
		// One is asked for after every edit, the others after short and long gaps.
		for word, gap := range map[string]int{"first": 1, "second": 5, "third": 2*longHistory + 1} {
			if count%gap != 0 {
				continue
			}
			if now := h.now(spans[word]); now.File != h.current || now.Source() != word {
				t.Fatalf("after %d edits the span of %s holds %q", count+1, word, now.Source())
			}
		}
	}
}

func TestAnEditLiesWithinEachStretchThatCouldHoldIt(t *testing.T) {
	const old = "a\nb\nb\nc\n"
	for _, fresh := range []string{"a\nb\nb\nb\nc\n", "a\nb\nc\n", "a\nx\nb\nc\n", "x\n" + old, old + "c\n", ""} {
		e := newEdit(historyOf(old), fresh)
		for end := range len(old) + 1 {
			for start := range end + 1 {
				rest, keepsHead := strings.CutPrefix(fresh, old[:start])
				if want := keepsHead && strings.HasSuffix(rest, old[end:]); e.liesWithin(start, end) != want {
					t.Errorf("the edit to %q lies within %d to %d: got %t", fresh, start, end, !want)
				}
			}
		}
	}
}
