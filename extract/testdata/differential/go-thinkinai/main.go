package main

import (
	"encoding/json"
	"log"

	"github.com/ThinkInAIXYZ/go-mcp/protocol"
	"github.com/ThinkInAIXYZ/go-mcp/server"
	"github.com/ThinkInAIXYZ/go-mcp/transport"
)

type Die struct {
	Sides int `json:"sides" description:"Its faces"`
}

type Roll struct {
	Name   string  `json:"name" description:"Who rolls" enum:"ann,bo"`
	Seed   string  `json:"seed" required:"false"`
	Times  uint    `json:"times,omitempty"`
	Weight float64 `json:"weight,omitempty" required:"true"`
	Loud   *bool   `json:"loud"`
	First  Die     `json:"first" description:"The first die"`
	Rest   []Die   `json:"rest,omitempty"`
	Bare   []string
	Hidden string `json:"-"`
}

func main() {
	s, err := server.NewServer(transport.NewStdioServerTransport())
	if err != nil {
		log.Fatal(err)
	}
	for name, arguments := range map[string]any{"roll": Roll{}, "rest": &struct{}{}} {
		tool, err := protocol.NewTool(name, "Does "+name+".", arguments)
		if err != nil {
			log.Fatal(err)
		}
		s.RegisterTool(tool, nil)
	}
	s.RegisterTool(protocol.NewToolWithRawSchema("raw", "Raw.", json.RawMessage(`{"type": "object"}`)), nil)
	log.Fatal(s.Run())
}
