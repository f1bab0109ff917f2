package main

import (
	"encoding/json"
	"time"
)

type Level string

type Address struct {
	Street string  `json:"street" jsonschema:"The street, with its number"`
	Floor  *int    `json:"floor,omitempty"`
	Lines  [2]bool `json:"lines"`
}

type Paging struct {
	Page  uint   `json:"page,omitempty" jsonschema:"Counted from 1"`
	Token string `json:"token,omitzero"`
}

type Scalars struct {
	Text     string `json:"text" jsonschema:"Any text"`
	Untagged float64
	Small    int8          `json:"small"`
	Wide     int64         `json:"wide,omitempty"`
	Port     uint16        `json:"port"`
	Flag     *bool         `json:"flag"`
	Level    Level         `json:"level,omitempty"`
	When     time.Time     `json:"when"`
	Wait     time.Duration `json:"wait,omitempty"`
	Quoted   int           `json:"quoted,string"`
	Unnamed  string        `json:",omitempty"`
	Skipped  string        `json:"-"`
	hidden   string
}

type Nested struct {
	Paging
	Home     Address            `json:"home" jsonschema:"Where to deliver"`
	Work     *Address           `json:"work,omitempty"`
	Earlier  []Address          `json:"earlier,omitempty"`
	Grid     [][]int            `json:"grid"`
	Labels   map[string]string  `json:"labels,omitempty"`
	Rates    map[string]*Paging `json:"rates,omitempty"`
	Anything any                `json:"anything,omitempty"`
	Noted    any                `json:"noted,omitempty" jsonschema:"Anything at all"`
	Extra    map[string]any     `json:"extra,omitempty"`
	Raw      json.RawMessage    `json:"raw,omitempty"`
	Bytes    []byte             `json:"bytes,omitempty"`
	Inline   struct {
		Depth int `json:"depth"`
	} `json:"inline"`
}

type Page[T any] struct {
	Items []T  `json:"items"`
	More  bool `json:"more"`
}
