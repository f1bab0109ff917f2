package analyzers

import (
	"slices"
	"testing"

	"toolvet/extract/model"
)

func TestFindingsComeByPlaceAndRuleWithoutRepeats(t *testing.T) {
	a, b, tool := &model.File{Path: "a.py"}, &model.File{Path: "b.py"}, &model.Tool{}
	want := []*Finding{
		{Rule: "second"},
		{Rule: "first", Span: a.Span(1, 2), Message: "one"},
		{Rule: "first", Span: a.Span(1, 2), Message: "one", Tool: tool},
		{Rule: "first", Span: a.Span(1, 2), Message: "other"},
		{Rule: "second", Span: a.Span(1, 2), Message: "one"},
		// An excerpt of a file ranks with the file.
		{Rule: "first", Span: (&model.File{Path: "a.py"}).Span(3, 4)},
		{Rule: "first", Span: a.Span(5, 6)},
		{Rule: "first", Span: b.Span(0, 1)},
	}
	found := []*Finding{want[7], want[6], want[4], want[1], want[2], want[5], want[3], new(*want[1]), want[0], new(*want[7])}
	if got := appendSorted(nil, found); !slices.Equal(got, want) {
		for _, finding := range got {
			t.Errorf("got number %d", slices.Index(want, finding))
		}
	}
}
