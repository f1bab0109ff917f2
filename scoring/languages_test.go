package scoring_test

import (
	"testing"

	"golang.org/x/tools/txtar"

	"toolvet/extract"
	"toolvet/scoring"
)

func TestSameServerScoresAlikeInEachLanguage(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/same_server.txtar")
	if err != nil {
		t.Fatal(err)
	}
	fsys, err := txtar.FS(archive)
	if err != nil {
		t.Fatal(err)
	}
	var first scoring.Card
	for i, language := range []string{"python", "typescript", "go"} {
		project, err := extract.Read(t.Context(), fsys, extract.Options{Target: language})
		if err != nil || len(project.Servers) != 1 {
			t.Fatalf("%s: %v in %+v", language, err, project)
		}
		card := grade(project.Servers[0])
		if card.Coverage.Full != 2 {
			t.Fatalf("%s: %+v", language, card.Coverage)
		}
		if i == 0 {
			first = card
		}
		if card.Protocol != first.Protocol {
			t.Errorf("%s has Protocol %d, and python %d", language, card.Protocol, first.Protocol)
		}
		for n, row := range card.Tools {
			want := first.Tools[n]
			want.Tool = row.Tool
			if row != want {
				t.Errorf("%s scores %+v, and python %+v", language, row, want)
			}
		}
	}
}
