// A reading list for agents, kept in memory.
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { z } from "zod";

const book = z.object({
  id: z.number().int().describe("Identifier that remove_book takes"),
  title: z.string().describe("Title as it was saved"),
});

const books = new Map<number, z.infer<typeof book>>();
let lastId = 0;

function reply<T extends Record<string, unknown>>(data: T) {
  return { content: [{ type: "text" as const, text: JSON.stringify(data) }], structuredContent: data };
}

export function createServer(): McpServer {
  const server = new McpServer({ name: "reading-list", version: "1.0.0" });

  server.registerTool(
    "search_books",
    {
      description:
        "Search the reading list for books whose title contains some text. " +
        "Use it to find a book's id, or to see whether a book is already saved. " +
        "Do not use it to discover new books: it knows only those saved with add_book. It changes nothing. " +
        "Returns at most 100 matching books, oldest first, and the total number of matches.",
      inputSchema: {
        query: z.string().max(200).describe('Text to look for in titles, ignoring case, such as "dune"'),
        limit: z.number().int().min(1).max(100).default(20).describe("Largest number of books to return, from 1 to 100"),
      },
      outputSchema: {
        books: z.array(book).describe("Matching books, oldest first"),
        total: z.number().int().describe("How many books match, before the limit is applied"),
      },
      annotations: { readOnlyHint: true, openWorldHint: false },
    },
    async ({ query, limit }) => {
      const matches = [...books.values()].filter(({ title }) => title.toLowerCase().includes(query.toLowerCase()));
      return reply({ books: matches.slice(0, limit), total: matches.length });
    },
  );

  server.registerTool(
    "add_book",
    {
      description:
        "Add one book to the end of the reading list. Use it when the user wants to read something later. " +
        "Do not use it to check for a book; use search_books instead. " +
        "Each call creates a new entry, so a retry saves a duplicate. " +
        'Returns the saved book with its new id, for example {"id": 7, "title": "Middlemarch"}.',
      inputSchema: {
        title: z.string().min(1).max(200).describe('Full title as printed on the cover, such as "Middlemarch"'),
      },
      outputSchema: book.shape,
      annotations: { readOnlyHint: false, destructiveHint: false, idempotentHint: false, openWorldHint: false },
    },
    async ({ title }) => {
      const added = { id: ++lastId, title };
      books.set(added.id, added);
      return reply(added);
    },
  );

  server.registerTool(
    "remove_book",
    {
      description:
        "Remove one book from the reading list for good. Use it when the user has finished or given up a book. " +
        "Do not guess an id; use search_books instead to look it up. " +
        "This permanently deletes the entry unless dry_run is true. " +
        "Returns the book's title and whether it was removed, or an error if the id is unknown.",
      inputSchema: {
        book_id: z.number().int().min(1).describe("Identifier from search_books or add_book, such as 7"),
        dry_run: z.boolean().default(false).describe("When true, report which book would go and keep it"),
      },
      outputSchema: {
        title: z.string().describe("Title of the book that the id names"),
        removed: z.boolean().describe("False after a dry run"),
      },
      annotations: { readOnlyHint: false, destructiveHint: true, idempotentHint: true, openWorldHint: false },
    },
    async ({ book_id, dry_run }) => {
      const found = books.get(book_id);
      if (!found) {
        const text = `No book has the id ${book_id}. Call search_books to find the right id, then try again.`;
        return { content: [{ type: "text", text }], isError: true };
      }
      if (!dry_run) {
        books.delete(book_id);
      }
      return reply({ title: found.title, removed: !dry_run });
    },
  );

  return server;
}
