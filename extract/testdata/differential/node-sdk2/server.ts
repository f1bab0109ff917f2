import { fromJsonSchema, McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { toStandardJsonSchema } from "@valibot/to-json-schema";
import * as v from "valibot";
import * as z from "zod/v4";

const ok = async () => ({ content: [] });

serveStdio(() => {
  const server = new McpServer({ name: "second", version: "1.0.0" });
  server.registerTool("bare", { description: "No schema." }, ok);
  server.registerTool("object", {
    title: "Object",
    inputSchema: z.object({ pair: z.tuple([z.string(), z.number()]) }),
    outputSchema: z.object({ total: z.number().default(0) }),
    annotations: { readOnlyHint: true },
  }, ok);
  server.registerTool("shape", { inputSchema: { id: z.string() } }, ok);
  server.registerTool("prepared", { inputSchema: z.preprocess((x) => x, z.object({ id: z.string() })) }, ok);
  server.registerTool("tagged", {
    inputSchema: z.discriminatedUnion("kind", [z.object({ kind: z.literal("a") }), z.object({ kind: z.literal("b") })]),
  }, ok);
  server.registerTool("json", { inputSchema: fromJsonSchema({ properties: { id: { type: "string" } } }) }, ok);
  server.registerTool("valibot", { inputSchema: toStandardJsonSchema(v.object({ id: v.string() })) }, ok);
  return server;
});
