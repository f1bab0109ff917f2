// Package golangci registers toolvet as a module plugin of golangci-lint.
package golangci

import (
	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	"toolvet/analyzers/vet"
)

func init() {
	register.Plugin("toolvet", func(settings any) (register.LinterPlugin, error) {
		options, err := register.DecodeSettings[vet.Options](settings)
		return plugin{options}, err
	})
}

type plugin struct{ options vet.Options }

func (p plugin) BuildAnalyzers() ([]*analysis.Analyzer, error) {
	return []*analysis.Analyzer{vet.New(p.options)}, nil
}

func (plugin) GetLoadMode() string { return register.LoadModeTypesInfo }
