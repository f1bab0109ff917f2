module example.com/books

go 1.26

require github.com/mark3labs/mcp-go v0.44.0
