package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func handle[In, Out any](context.Context, *mcp.CallToolRequest, In) (result *mcp.CallToolResult, out Out, err error) {
	return
}

func plain(context.Context, *mcp.CallToolRequest) (*mcp.CallToolResult, error) { return nil, nil }

func add[In, Out any](s *mcp.Server, name string) {
	mcp.AddTool(s, &mcp.Tool{Name: name, Description: fmt.Sprintf("Handles %q.", name)}, handle[In, Out])
}

func refined() *jsonschema.Schema {
	schema, err := jsonschema.For[Address](nil)
	if err != nil {
		log.Fatal(err)
	}
	schema.Properties["street"].Enum = []any{"High", "Low"}
	schema.Properties["floor"].Minimum = jsonschema.Ptr(0.0)
	schema.Required = append(schema.Required, "floor")
	return schema
}

func main() {
	s := mcp.NewServer(&mcp.Implementation{Name: "fixture", Version: "1"}, nil)
	add[Scalars, any](s, "scalars")
	add[*Nested, Page[Address]](s, "nested")
	add[struct{}, *Paging](s, "empty")
	add[any, map[string]int](s, "anything")
	add[map[string]any, any](s, "open")

	no := false
	mcp.AddTool(s, &mcp.Tool{
		Name: "refined", Title: "Refined", InputSchema: refined(),
		Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true, OpenWorldHint: &no, Title: "Hinted"},
	}, handle[Address, any])
	s.AddTool(&mcp.Tool{
		Name: "literal", Annotations: &mcp.ToolAnnotations{DestructiveHint: &no},
		InputSchema: &jsonschema.Schema{
			Type: "object", Required: []string{"id"}, AdditionalProperties: &jsonschema.Schema{Not: &jsonschema.Schema{}},
			Properties: map[string]*jsonschema.Schema{
				"id":    {Types: []string{"string", "null"}, MaxLength: jsonschema.Ptr(8), Default: json.RawMessage(`"a"`)},
				"tags":  {Type: "array", Items: &jsonschema.Schema{Type: "string"}, UniqueItems: true},
				"value": {AnyOf: []*jsonschema.Schema{{Type: "number"}, {Type: "boolean"}}},
				"free":  {},
			},
		},
	}, plain)
	s.AddTool(&mcp.Tool{Name: "raw", InputSchema: json.RawMessage(`{"type": "object", "properties": {"q": {"type": "string"}}}`)}, plain)
	s.AddTool(&mcp.Tool{Name: "mapped", Description: "Replaced.", InputSchema: map[string]any{"type": "object"}}, plain)
	s.AddTool(&mcp.Tool{Name: "mapped", InputSchema: map[string]any{"type": "object", "required": []string{"q"}}}, plain)
	add[Paging, any](s, "removed")
	s.RemoveTools("removed")

	log.Fatal(s.Run(context.Background(), &mcp.StdioTransport{}))
}
