import { ValibotJsonSchemaAdapter } from "@tmcp/adapter-valibot";
import { StdioTransport } from "@tmcp/transport-stdio";
import { McpServer } from "tmcp";
import { defineTool } from "tmcp/tool";
import * as v from "valibot";

enum Oven { Deck = "deck", Rack = "rack" }

const server = new McpServer(
  { name: "tiny", version: "1.0.0", description: "A tmcp server" },
  { adapter: new ValibotJsonSchemaAdapter(), capabilities: { tools: {} } },
);
const ok = async () => ({ content: [] });

const Batch = v.object({
  id: v.pipe(v.string(), v.minLength(1), v.maxLength(9), v.description("Its id")),
  count: v.optional(v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(50)), 10),
  tags: v.pipe(v.array(v.picklist(["a", "b"])), v.nonEmpty()),
  oven: v.nullish(v.enum(Oven)),
  link: v.nullable(v.pipe(v.string(), v.url(), v.regex(/^https/))),
});

server.tool({ name: "bare", description: "No schema." }, ok);
server.tool({ name: "hidden", description: "Never listed.", enabled: () => false }, ok);
server.tool({ name: "batch", title: "Batch", description: "Valibot.", schema: Batch, annotations: { readOnlyHint: true } }, ok);
server.tools([
  defineTool({
    name: "derived",
    description: "Derived objects.",
    schema: v.strictObject({
      picked: v.partial(v.pick(Batch, ["id", "tags"])),
      spread: v.object({ id: Batch.entries.id, labels: v.record(v.string(), v.unknown()) }),
      tagged: v.variant("kind", [v.object({ kind: v.literal("a") }), v.object({ kind: v.literal("b") })]),
      pair: v.union([v.tuple([v.string(), v.boolean()]), v.null()]),
    }),
    outputSchema: v.omit(Batch, ["count", "oven", "link"]),
  }, ok),
]);

new StdioTransport(server).listen();
