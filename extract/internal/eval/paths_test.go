package eval

import (
	"fmt"
	"testing"
)

func TestPathsThatHashAlikeStayApart(t *testing.T) {
	m := &Machine{}
	// These differ only in bytes that sample leaves out, or in where the step begins.
	steps := [][3]string{
		{"a1.bc", ".", "get"}, {"a2.bc", ".", "get"}, {"a2.bc", ".", "g1ets"}, {"a2.bc", ".", "g2ets"},
		{"a2.bc", "()", ""}, {"a2.bc", "[]", ""},
	}
	for i := range 2 * len(m.recentPaths) {
		steps = append(steps, [3]string{fmt.Sprint("module", i), ".", "run"})
	}
	for range 2 {
		for _, step := range steps {
			if got, want := m.longerPath(&Unknown{Path: step[0]}, step[1], step[2]), step[0]+step[1]+step[2]; got != want {
				t.Fatalf("got %q, want %q", got, want)
			}
		}
	}
}
