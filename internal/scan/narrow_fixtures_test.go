package scan

import (
	"fmt"
	"strings"
	"testing/fstest"
)

// The servers here have enough tools for a narrow run to be worth it. Each tool's handler calls one costly helper.
const largeTools = 160

// repeat writes a text for each of some tools, with its number in place of NN.
func repeat(from, to int, text string) string {
	var all strings.Builder
	for i := from; i < to; i++ {
		all.WriteString(strings.ReplaceAll(text, "NN", fmt.Sprintf("%03d", i)))
	}
	return all.String()
}

func filesOf(texts map[string]string) fstest.MapFS {
	files := fstest.MapFS{"README.md": {Data: []byte("# Shop\n\n## Tools\n\n" + repeat(0, largeTools, "- `list_kindNN`: lists records\n"))}}
	for name, text := range texts {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return files
}

// largePython finds its modules at run time, and has decorated methods.
func largePython() fstest.MapFS {
	texts := map[string]string{
		"pyproject.toml":         "[project]\nname = \"shop\"\nversion = \"1.0.0\"\ndependencies = [\"fastmcp>=3.2,<4\", \"httpx<1\"]\n",
		"shop/__init__.py":       "",
		"shop/tools/__init__.py": "",
		"shop/client.py": `import httpx

PREFIX = "list_"


def label(text):
    return text.strip()


def fetch(path, **query):
    for part in range(60):
        path = label(path)
    response = httpx.get("http://localhost/" + path, params=query)
    if response.status_code == 404:
        raise ValueError("Error")
    return response.json()


def register_methods(mcp, instance):
    for name in dir(instance):
        if name.startswith(PREFIX):
            mcp.add_tool(getattr(instance, name))
`,
		"shop/main.py": `import importlib
import pkgutil

from fastmcp import FastMCP

from shop import tools
from shop.client import label


def main():
    mcp = FastMCP(label("shop"))
    for found in pkgutil.iter_modules(tools.__path__):
        module = importlib.import_module("shop.tools." + found.name)
        for name in dir(module):
            if name.startswith("register_") and name.endswith("_tools"):
                getattr(module, name)(mcp)
    mcp.run()


if __name__ == "__main__":
    main()
`,
	}
	for from := 0; from < largeTools; from += 10 {
		texts[fmt.Sprintf("shop/tools/part%03d.py", from)] = `from typing import Annotated

from fastmcp.tools import tool
from pydantic import Field

from shop.client import fetch, register_methods

VERBOSE = 1


class Tools:` + repeat(from, from+10, `
    @tool(name="list_kindNN")
    def list_NN(self, owner: Annotated[str, Field(description="The id of the owner of kindNN.")]) -> dict:
        """List the records of kindNN that an owner has, newest first."""
        return fetch("kindNN", owner=owner)
`) + `

def register_part_tools(mcp):
    register_methods(mcp, Tools())
`
	}
	return filesOf(texts)
}

// largeTypeScript has a table of tools, schemas in constants, and a dispatcher.
func largeTypeScript() fstest.MapFS {
	return filesOf(map[string]string{
		"package.json": `{"name": "shop", "type": "module", "bin": "index.ts", "dependencies": {"@modelcontextprotocol/sdk": "^1.20.0", "zod": "^3.25.0", "zod-to-json-schema": "^3.24.0"}}`,
		"schemas.ts": `import { z } from "zod";

const Paged = z.object({ cursor: z.string().optional().describe("Cursor") });
` + repeat(0, largeTools, `
export const KindNN = Paged.extend({
  owner: z.string().describe("The id of the owner of kindNN."),
});
`),
		"table.ts": `import { zodToJsonSchema } from "zod-to-json-schema";
import {` + repeat(0, largeTools, " KindNN,") + ` } from "./schemas.js";

export const readOnly = new Set(["list_kind001", "list_kind007"]);

export const table = [` + repeat(0, largeTools, `
  {
    name: "list_kindNN",
    description: "List the records of kindNN that an owner has, newest first.",
    inputSchema: zodToJsonSchema(KindNN),
  },`) + `
];
`,
		"client.ts": `export function label(text: string) {
  return text.trim();
}

export async function load(path: string, owner: string) {
  for (let part = 0; part < 60; part++) {
    path = label(path);
  }
  const response = await fetch("http://localhost/" + path + owner);
  if (!response.ok) {
    throw new Error("Error");
  }
  return { content: [{ type: "text", text: await response.text() }] };
}
`,
		"index.ts": `import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { CallToolRequestSchema, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { label, load } from "./client.js";
import { readOnly, table } from "./table.js";

async function main() {
  const server = new Server({ name: label("shop"), version: "1.0.0" });
  const tools = table.map(tool => ({ ...tool, annotations: { readOnlyHint: readOnly.has(tool.name) } }));
  server.setRequestHandler(ListToolsRequestSchema, async () => ({ tools }));
  server.setRequestHandler(CallToolRequestSchema, async request => {
    switch (request.params.name) {` + repeat(0, largeTools, `
      case "list_kindNN":
        return load("kindNN", request.params.arguments.owner);`) + `
      default:
        throw new Error("Unknown tool");
    }
  });
  await server.connect(new StdioServerTransport());
}

main();
`,
	})
}

// largeGo makes each tool in a function of its own, and lists the calls.
func largeGo() fstest.MapFS {
	return filesOf(map[string]string{
		"go.mod": "module shop\n\ngo 1.24\n\nrequire github.com/mark3labs/mcp-go v0.43.0\n",
		"tools.go": `package main

import (
	"context"
	"fmt"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)
` + repeat(0, largeTools, `
func kindNN() server.ServerTool {
	return server.ServerTool{
		Tool: mcp.NewTool("list_kindNN",
			mcp.WithDescription(fmt.Sprint("List the records of kindNN that an owner has, newest first.")),
			mcp.WithString("owner", mcp.Description("The id of the owner of kindNN.")),
		),
		Handler: func(ctx context.Context, request mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			return load("kindNN", request.GetString("owner", ""))
		},
	}
}
`),
		"client.go": `package main

import (
	"fmt"
	"net/http"
	"strings"

	"github.com/mark3labs/mcp-go/mcp"
)

func label(text string) string {
	return strings.TrimSpace(text)
}

func load(path, owner string) (*mcp.CallToolResult, error) {
	for part := 0; part < 60; part++ {
		path = label(path)
	}
	response, err := http.Get("http://localhost/" + path + owner)
	if err != nil {
		return mcp.NewToolResultError("Error"), nil
	}
	return mcp.NewToolResultText(fmt.Sprint(response.Status)), nil
}
`,
		"main.go": `package main

import (
	"fmt"

	"github.com/mark3labs/mcp-go/server"
)

func all() []server.ServerTool {
	return []server.ServerTool{` + repeat(0, largeTools, "\n\t\tkindNN(),") + `
	}
}

func main() {
	shop := server.NewMCPServer(label(fmt.Sprint("shop")), "1.0.0")
	for _, each := range all() {
		shop.AddTool(each.Tool, each.Handler)
	}
	server.ServeStdio(shop)
}
`,
	})
}
