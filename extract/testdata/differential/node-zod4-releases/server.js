import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { z } from "zod";

// Each field is listed differently by some release of zod 4.
const server = new McpServer({ name: "zod4-releases", version: "1.0.0" });

server.registerTool("early_zod", {
  inputSchema: {
    describedFirst: z.string().describe("Lost at the next check").min(1),
    integerLast: z.number().min(1).max(5).int(),
    prepared: z.preprocess((v) => v, z.string().optional()),
    nullable: z.string().nullable(),
    pair: z.tuple([z.string(), z.number()]),
    keyed: z.record(z.enum(["a", "b"]), z.number()),
    both: z.object({ a: z.string() }).and(z.object({ b: z.string() })),
    email: z.email(),
    when: z.iso.datetime(),
  },
}, async () => ({ content: [] }));

await server.connect(new StdioServerTransport());
