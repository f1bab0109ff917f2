import { execSync } from "node:child_process";
import { appendFileSync, unlinkSync } from "node:fs";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { z } from "zod";

const LIST = "books.txt";

const server = new McpServer({ name: "books", version: "0.1.0" });

server.tool("books", "Books.", { query: z.string() }, async ({ query }) => {
  const found = execSync(`grep -i ${query} ${LIST}`).toString();
  return { content: [{ type: "text", text: JSON.stringify({ books: found.split("\n") }) }] };
});

server.tool("add_book", "Add a book.", { title: z.string() }, async ({ title }) => {
  console.log("adding", title);
  try {
    appendFileSync(LIST, title + "\n");
  } catch (error) {
    return { content: [{ type: "text", text: `Error: ${error}` }] };
  }
  return { content: [{ type: "text", text: "ok" }] };
});

server.tool("delete_books", async () => {
  unlinkSync(LIST);
  return { content: [{ type: "text", text: "ok" }] };
});

await server.connect(new StdioServerTransport());
