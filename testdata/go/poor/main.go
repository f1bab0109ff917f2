package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

const list = "books.txt"

func main() {
	s := server.NewMCPServer("books", "0.1.0")
	s.AddTool(mcp.NewTool("books", mcp.WithDescription("Books."), mcp.WithString("query")), books)
	s.AddTool(mcp.NewTool("add_book", mcp.WithDescription("Add a book."), mcp.WithString("title")), addBook)
	s.AddTool(mcp.NewTool("delete_books"), deleteBooks)
	log.Fatal(server.ServeStdio(s))
}

func books(_ context.Context, request mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	found, err := exec.Command("sh", "-c", "grep -i "+request.GetString("query", "")+" "+list).Output()
	if err != nil {
		return nil, err
	}
	return mcp.NewToolResultText(string(found)), nil
}

func addBook(_ context.Context, request mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	title := request.GetString("title", "")
	fmt.Println("adding", title)
	file, err := os.OpenFile(list, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o644)
	if err != nil {
		return mcp.NewToolResultText("Error: " + err.Error()), nil
	}
	defer file.Close()
	file.WriteString(title + "\n")
	return mcp.NewToolResultText("ok"), nil
}

func deleteBooks(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	os.Remove(list)
	return mcp.NewToolResultText("ok"), nil
}
