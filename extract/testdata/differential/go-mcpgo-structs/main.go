package main

import (
	"log"
	"time"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

type Window struct {
	From time.Time  `json:"from"`
	To   *time.Time `json:"to,omitempty"`
}

type Query struct {
	Window
	Text    string            `json:"text" jsonschema:"What to find"`
	Limit   uint8             `json:"limit,omitempty" jsonschema_description:"At most this many"`
	Exact   *bool             `json:"exact"`
	Fields  []string          `json:"fields,omitempty"`
	Except  []Window          `json:"except,omitempty"`
	Labels  map[string]string `json:"labels,omitempty"`
	Options map[string]any    `json:"options,omitempty"`
	Hint    any               `json:"hint,omitempty"`
}

// Keyed is in the dialect that the SDK read up to 0.45.
type Keyed struct {
	Order string `json:"order,omitempty" jsonschema:"required,description=How to sort,enum=up,enum=down,default=up"`
	Count int    `json:"count" jsonschema:"minimum=1,maximum=9"`
}

type Choice struct {
	Unit string `json:"unit" jsonschema:"enum=m,enum=ft" jsonschema_description:"The unit"`
}

type Hits struct {
	Total int      `json:"total"`
	Names []string `json:"names,omitempty"`
}

func main() {
	s := server.NewMCPServer("fixture", "1")
	s.AddTool(mcp.NewTool("query", mcp.WithInputSchema[Query](), mcp.WithOutputSchema[Hits]()), nil)
	s.AddTool(mcp.NewTool("keyed", mcp.WithInputSchema[Keyed]()), nil)
	s.AddTool(mcp.NewTool("choice", mcp.WithInputSchema[Choice]()), nil)
	s.AddTool(mcp.NewTool("empty", mcp.WithInputSchema[struct{}]()), nil)
	s.AddTool(mcp.NewTool("list", mcp.WithOutputSchema[[]Hits](), mcp.WithArray("names", mcp.WithStringItems(mcp.MaxLength(3)))), nil)
	s.AddTool(mcp.NewTool("pointer", mcp.WithOutputSchema[*Hits](), mcp.WithArray("units", mcp.WithStringEnumItems([]string{"m"}))), nil)
	log.Fatal(server.ServeStdio(s))
}
