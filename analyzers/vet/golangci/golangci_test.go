package golangci

import (
	"testing"

	"github.com/golangci/plugin-module-register/register"
)

func TestSettingsReachTheAnalyzer(t *testing.T) {
	create, err := register.GetPlugin("toolvet")
	if err != nil {
		t.Fatal(err)
	}
	if _, err := create(map[string]any{"note": true}); err == nil {
		t.Error("a misspelt setting was accepted")
	}
	linter, err := create(map[string]any{"unsafe-fixes": true})
	if err != nil {
		t.Fatal(err)
	}
	built, err := linter.BuildAnalyzers()
	if err != nil || len(built) != 1 || built[0].Flags.Lookup("unsafe-fixes").Value.String() != "true" {
		t.Errorf("got %v, %v", built, err)
	}
}
