const { McpServer } = require("@modelcontextprotocol/sdk/server/mcp.js");
const { StdioServerTransport } = require("@modelcontextprotocol/sdk/server/stdio.js");
const { z } = require("zod");

const server = new McpServer({ name: "early-sdk", version: "1.0.0" });
const ok = async () => ({ content: [] });

server.tool("bare", ok);
server.tool("empty_shape", "No parameters.", {}, ok);
server.tool("piped", { size: z.string().pipe(z.coerce.number()) }, ok);
server.tool("json_schema", "The schema is taken for annotations.", { type: "object", properties: { id: { type: "string" } } }, ok);
server.registerTool("titled", { title: "Not listed yet", description: "Has a title.", inputSchema: { id: z.string() } }, ok);

server.connect(new StdioServerTransport());
