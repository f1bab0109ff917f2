package extract

import (
	"toolvet/extract/internal/catalog"
	"toolvet/extract/internal/driver"
	"toolvet/extract/internal/golang"
	golower "toolvet/extract/internal/golang/lower"
	"toolvet/extract/internal/python"
	pylower "toolvet/extract/internal/python/lower"
	"toolvet/extract/internal/sdk/gosdk"
	"toolvet/extract/internal/sdk/pysdk"
	"toolvet/extract/internal/sdk/tssdk"
	"toolvet/extract/internal/typescript"
	tslower "toolvet/extract/internal/typescript/lower"
	"toolvet/internal/facts"
)

// languages lists each front end with its models. To add an SDK, add its Install here.
func languages() []driver.Language {
	return []driver.Language{
		// Python.
		{Ecosystem: facts.PyPI, Lower: pylower.File, New: python.New, Models: []func(*catalog.Registry){pysdk.Install}},

		// TypeScript and JavaScript.
		{Ecosystem: facts.NPM, Lower: tslower.File, New: typescript.New, Models: []func(*catalog.Registry){tssdk.Install}},

		// Go.
		{Ecosystem: facts.GoModules, Lower: golower.File, New: golang.New, Models: []func(*catalog.Registry){gosdk.Install}},
	}
}
