package main

import (
	"encoding/json"
	"log"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

func paged() mcp.ToolOption {
	return func(tool *mcp.Tool) {
		for _, name := range []string{"page", "size"} {
			mcp.WithNumber(name, mcp.Description("The "+name+"."), mcp.Min(1.0))(tool)
		}
	}
}

func edited() mcp.Tool {
	tool := mcp.NewTool("edited", mcp.WithString("old"))
	delete(tool.InputSchema.Properties, "old")
	tool.InputSchema.Properties["new"] = map[string]any{"type": "integer"}
	tool.InputSchema.Required = append(tool.InputSchema.Required, "new")
	tool.Description += "Edited."
	return tool
}

func main() {
	s := server.NewMCPServer("fixture", "1")
	s.AddTool(mcp.NewTool("bare"), nil)
	s.AddTool(mcp.NewTool("options",
		mcp.WithDescription("Uses each option."), mcp.WithTitleAnnotation("Options"), mcp.WithReadOnlyHintAnnotation(true), paged(),
		mcp.WithString("mode", mcp.Required(), mcp.Enum("a", "b"), mcp.DefaultString("a"), mcp.Title("Mode")),
		mcp.WithString("code", mcp.MinLength(2), mcp.MaxLength(4), mcp.Pattern("^[a-z]+$")),
		mcp.WithNumber("rate", mcp.Max(1.5), mcp.MultipleOf(0.5), mcp.DefaultNumber(1.0)),
		mcp.WithBoolean("dry", mcp.DefaultBool(false)),
		mcp.WithArray("any"),
		mcp.WithArray("ids", mcp.Required(), mcp.Items(map[string]any{"type": "string"}), mcp.MinItems(1), mcp.UniqueItems(true)),
		mcp.WithObject("free"),
		mcp.WithObject("point", mcp.Required(), mcp.Properties(map[string]any{"x": map[string]string{"type": "number"}}), mcp.AdditionalProperties(false)),
	), nil)
	s.AddTools(
		server.ServerTool{Tool: edited()},
		server.ServerTool{Tool: mcp.NewTool("hints", mcp.WithToolAnnotation(mcp.ToolAnnotation{IdempotentHint: mcp.ToBoolPtr(true)}))},
		server.ServerTool{Tool: mcp.NewToolWithRawSchema("raw", "Raw.", json.RawMessage(`{"type": "object", "minProperties": 1}`))},
		server.ServerTool{Tool: mcp.Tool{Name: "literal", InputSchema: mcp.ToolInputSchema{Type: "object"}}},
		server.ServerTool{Tool: mcp.NewTool("removed")},
	)
	s.DeleteTools("removed")
	log.Fatal(server.ServeStdio(s))
}
