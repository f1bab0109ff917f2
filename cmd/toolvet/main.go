// Command toolvet grades MCP servers from their source.
package main

import (
	"os"

	"toolvet/internal/cli"
)

func main() { os.Exit(cli.Main()) }
