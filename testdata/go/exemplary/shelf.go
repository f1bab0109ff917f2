package main

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type book struct {
	ID    int    `json:"id" jsonschema:"Identifier that remove_book takes"`
	Title string `json:"title" jsonschema:"Title as it was saved"`
}

type shelf struct {
	mu     sync.Mutex
	books  []book
	lastID int
}

type searchArgs struct {
	Query string `json:"query"`
	Limit int    `json:"limit"`
}

type page struct {
	Books []book `json:"books" jsonschema:"Matching books, oldest first"`
	Total int    `json:"total" jsonschema:"How many books match, before the limit is applied"`
}

func (s *shelf) search(_ context.Context, _ *mcp.CallToolRequest, args searchArgs) (*mcp.CallToolResult, page, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	matches := []book{}
	for _, candidate := range s.books {
		if strings.Contains(strings.ToLower(candidate.Title), strings.ToLower(args.Query)) {
			matches = append(matches, candidate)
		}
	}
	return nil, page{Books: matches[:min(args.Limit, len(matches))], Total: len(matches)}, nil
}

type addArgs struct {
	Title string `json:"title"`
}

func (s *shelf) add(_ context.Context, _ *mcp.CallToolRequest, args addArgs) (*mcp.CallToolResult, book, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.lastID++
	added := book{ID: s.lastID, Title: args.Title}
	s.books = append(s.books, added)
	return nil, added, nil
}

type removeArgs struct {
	BookID int  `json:"book_id"`
	DryRun bool `json:"dry_run"`
}

type removal struct {
	Title   string `json:"title" jsonschema:"Title of the book that the id names"`
	Removed bool   `json:"removed" jsonschema:"False after a dry run"`
}

func (s *shelf) remove(_ context.Context, _ *mcp.CallToolRequest, args removeArgs) (*mcp.CallToolResult, removal, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	index := slices.IndexFunc(s.books, func(candidate book) bool { return candidate.ID == args.BookID })
	if index < 0 {
		return nil, removal{}, fmt.Errorf("no book has the id %d; call search_books to find the right id, then try again", args.BookID)
	}
	title := s.books[index].Title
	if !args.DryRun {
		s.books = slices.Delete(s.books, index, index+1)
	}
	return nil, removal{Title: title, Removed: !args.DryRun}, nil
}
