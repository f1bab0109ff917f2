// Command toolvet grades MCP servers from their source.
package main

import (
	"os"

	"toolvet/internal/cli"
	"toolvet/internal/heap"
)

func main() {
	heap.Tune()
	growStack(false)
	os.Exit(cli.Main())
}
