package main

import (
	"context"
	"log"
	"time"

	mcp "github.com/metoro-io/mcp-golang"
	"github.com/metoro-io/mcp-golang/transport/stdio"
)

type Window struct {
	From time.Time `json:"from" jsonschema:"required"`
	To   *int64    `json:"to"`
}

type Query struct {
	Window
	Text   string              `json:"text" jsonschema:"required,description=What to find, cut here"`
	Kept   string              `json:"kept" jsonschema:"description=One\\, two,minLength=1,pattern=^a"`
	Order  string              `json:"order,omitempty" jsonschema:"enum=up,enum=down,default=up"`
	Limit  int                 `json:"limit" jsonschema:"minimum=1,maximum=9,default=3" jsonschema_description:"At most, this many"`
	Exact  bool                `json:"exact" jsonschema:"default=true,title=Exact"`
	Tones  []string            `json:"tones" jsonschema:"enum=warm,enum=dry,minItems=1"`
	Except []Window            `json:"except"`
	Inner  *Window             `json:"inner" jsonschema:"description=Another window"`
	Labels map[string][]string `json:"labels"`
	Extra  map[string]any      `json:"extra"`
	Hint   any                 `json:"hint"`
	Bytes  []byte
	Hidden string `json:"-"`
}

type Nothing struct{}

func main() {
	s := mcp.NewServer(stdio.NewStdioServerTransport())
	_ = s.RegisterTool("query", "Finds.", func(Query) (*mcp.ToolResponse, error) { return nil, nil })
	_ = s.RegisterTool("nothing", "Takes nothing.", func(context.Context, Nothing) (*mcp.ToolResponse, error) { return nil, nil })
	if err := s.Serve(); err != nil {
		log.Fatal(err)
	}
	select {}
}
