import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { z } from "zod";

enum Shelf { Low, High }

const server = new McpServer({ name: "zod4", version: "1.0.0" });
const ok = async () => ({ content: [] });
const tool = (name: string, inputSchema: any, outputSchema?: any) =>
  server.registerTool(name, { inputSchema, outputSchema }, ok);

tool("strings", {
  bounded: z.string().describe("Kept through later checks").min(2).max(40),
  email: z.email(),
  link: z.url(),
  id: z.string().uuid(),
  when: z.iso.datetime(),
  offset: z.iso.datetime({ offset: true }),
  day: z.iso.date(),
  slug: z.string().regex(/^[a-z]+$/),
  twice: z.string().startsWith("b.").regex(/x/),
  blob: z.base64(),
  titled: z.string().meta({ title: "Title", description: "From meta", examples: ["a"] }),
});

tool("numbers", {
  count: z.number().min(1).max(100).int().default(10),
  whole: z.int(),
  small: z.int32(),
  price: z.number().int().positive().multipleOf(5),
  coerced: z.coerce.number().lt(1),
  checked: z.number().check(z.gte(3)),
});

tool("choices", {
  flour: z.enum(["rye", "spelt", "wheat"]).extract(["rye", "spelt"]),
  shelf: z.enum(Shelf),
  one: z.literal("one"),
  several: z.literal([1, 2]),
  primitives: z.union([z.string(), z.number()]).nullable(),
  tagged: z.discriminatedUnion("kind", [z.object({ kind: z.literal("a") }), z.object({ kind: z.literal("b") })]),
});

const wrappers = {
  nullish: z.string().min(1).nullish(),
  filled: z.string().default("a"),
  prefilled: z.string().prefault("a"),
  caught: z.string().catch("x"),
  anything: z.any(),
  prepared: z.preprocess((v) => v, z.number()),
  preparedOptional: z.preprocess((v) => v, z.number().optional()),
  piped: z.string().pipe(z.coerce.number()),
  frozen: z.array(z.string()).readonly(),
  forced: z.string().optional().nonoptional(),
  toggle: z.stringbool(),
};
tool("wrappers", { ...wrappers, mapped: z.string().transform((s) => s.length).default(0) }, wrappers);

tool("collections", {
  tags: z.array(z.any()).min(1).max(5),
  pair: z.tuple([z.string(), z.number().optional()]),
  labels: z.record(z.string(), z.unknown()),
  keyed: z.record(z.enum(["a", "b"]), z.number()),
  some: z.partialRecord(z.enum(["a", "b"]), z.number()),
  strict: z.strictObject({ a: z.string() }),
  loose: z.looseObject({ a: z.string() }),
  both: z.object({ a: z.string() }).and(z.object({ b: z.string().optional() })),
});

const Batch = z.object({ id: z.string().describe("Its id"), grams: z.number().optional() }).describe("A batch");
tool("refined", Batch.refine((b) => b.id !== ""));
tool("derived", { extended: Batch.extend({ x: z.null() }), partial: Batch.partial(), required: Batch.required() });

const Step = z.object({
  name: z.string(),
  get steps() {
    return z.array(Step).optional();
  },
});
const Named = z.object({ at: z.string() }).meta({ id: "Named" });
tool("recursive_root", Step);
tool("references", { plan: Step, named: Named, maybe: Named.optional(), data: z.json() });
tool("root_union", z.union([z.object({ a: z.string() }), z.object({ b: z.string() })]));

await server.connect(new StdioServerTransport());
