// Command toolvet-vet reports toolvet's findings in Go servers, on its own or through go vet:
//
//	go vet -vettool=$(which toolvet-vet) ./...
package main

import (
	"golang.org/x/tools/go/analysis/singlechecker"

	"toolvet/analyzers/vet"
)

func main() { singlechecker.Main(vet.Analyzer) }
