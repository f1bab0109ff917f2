// Command reading-list is a reading list for agents, kept in memory.
package main

import (
	"context"
	"flag"
	"log"
	"net/http"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func main() {
	overHTTP := flag.Bool("http", false, "serve Streamable HTTP instead of stdio")
	flag.Parse()

	server := newServer(&shelf{})
	if *overHTTP {
		handler := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, nil)
		log.Fatal(http.ListenAndServe("127.0.0.1:8000", handler))
	}
	if err := server.Run(context.Background(), &mcp.StdioTransport{}); err != nil {
		log.Fatal(err)
	}
}

func newServer(books *shelf) *mcp.Server {
	server := mcp.NewServer(&mcp.Implementation{Name: "reading-list", Version: "1.0.0"}, nil)

	mcp.AddTool(server, &mcp.Tool{
		Name: "search_books",
		Description: "Search the reading list for books whose title contains some text. " +
			"Use it to find a book's id, or to see whether a book is already saved. " +
			"Do not use it to discover new books: it knows only those saved with add_book. It changes nothing. " +
			"Returns at most 100 matching books, oldest first, and the total number of matches.",
		InputSchema: object("query", map[string]*jsonschema.Schema{
			"query": {Type: "string", MaxLength: ptr(200), Description: `Text to look for in titles, ignoring case, such as "dune"`},
			"limit": {
				Type: "integer", Minimum: ptr(1.0), Maximum: ptr(100.0), Default: []byte("20"),
				Description: "Largest number of books to return, from 1 to 100",
			},
		}),
		Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true, OpenWorldHint: ptr(false)},
	}, books.search)

	mcp.AddTool(server, &mcp.Tool{
		Name: "add_book",
		Description: "Add one book to the end of the reading list. Use it when the user wants to read something later. " +
			"Do not use it to check for a book; use search_books instead. " +
			"Each call creates a new entry, so a retry saves a duplicate. " +
			`Returns the saved book with its new id, for example {"id": 7, "title": "Middlemarch"}.`,
		InputSchema: object("title", map[string]*jsonschema.Schema{
			"title": {
				Type: "string", MinLength: ptr(1), MaxLength: ptr(200),
				Description: `Full title as printed on the cover, such as "Middlemarch"`,
			},
		}),
		Annotations: &mcp.ToolAnnotations{DestructiveHint: ptr(false), OpenWorldHint: ptr(false)},
	}, books.add)

	mcp.AddTool(server, &mcp.Tool{
		Name: "remove_book",
		Description: "Remove one book from the reading list for good. Use it when the user has finished or given up a book. " +
			"Do not guess an id; use search_books instead to look it up. " +
			"This permanently deletes the entry unless dry_run is true. " +
			"Returns the book's title and whether it was removed, or an error if the id is unknown.",
		InputSchema: object("book_id", map[string]*jsonschema.Schema{
			"book_id": {Type: "integer", Minimum: ptr(1.0), Description: "Identifier from search_books or add_book, such as 7"},
			"dry_run": {Type: "boolean", Description: "When true, report which book would go and keep it"},
		}),
		Annotations: &mcp.ToolAnnotations{DestructiveHint: ptr(true), IdempotentHint: true, OpenWorldHint: ptr(false)},
	}, books.remove)

	return server
}

func object(required string, properties map[string]*jsonschema.Schema) *jsonschema.Schema {
	return &jsonschema.Schema{Type: "object", Properties: properties, Required: []string{required}}
}

func ptr[T any](value T) *T { return &value }
