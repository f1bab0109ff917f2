import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { z } from "zod";

enum Oven { Deck = "deck", Rack = "rack" }
enum Shelf { Low, High }

const server = new McpServer({ name: "zod3", version: "1.0.0" });
const ok = async () => ({ content: [] });

server.tool("strings", "String checks.", {
  plain: z.string().describe("Any text"),
  bounded: z.string().min(2).max(40).min(1),
  exact: z.string().length(3),
  filled: z.string().trim().nonempty(),
  email: z.string().email(),
  link: z.string().url(),
  id: z.string().uuid(),
  when: z.string().datetime(),
  day: z.string().date(),
  slug: z.string().regex(/^[a-z]+\/\d+$/i),
  twice: z.string().startsWith("b-").endsWith(".txt"),
  address: z.string().ip(),
  blob: z.string().base64(),
  early: z.string().describe("Kept through later checks").min(1).optional(),
}, ok);

server.tool("numbers", "Number checks.", {
  count: z.number().int().min(1).max(100).default(10),
  price: z.number().positive().multipleOf(0.5),
  range: z.number().gt(0).lte(1),
  floor: z.coerce.number().nonnegative(),
  big: z.bigint(),
  flag: z.coerce.boolean(),
  date: z.date(),
}, ok);

server.tool("choices", "Enums, literals and unions.", {
  flour: z.enum(["rye", "spelt", "wheat"]).exclude(["wheat"]),
  oven: z.nativeEnum(Oven),
  shelf: z.nativeEnum(Shelf),
  one: z.literal(1),
  literals: z.union([z.literal("a"), z.literal(2)]),
  primitives: z.string().or(z.number()),
  enums: z.union([z.enum(["a", "b"]), z.enum(["b", "c"])]),
  mixed: z.union([z.string().min(1), z.array(z.string()), z.any()]),
  tagged: z.discriminatedUnion("kind", [
    z.object({ kind: z.literal("loaf"), grams: z.number() }),
    z.object({ kind: z.literal("roll") }),
  ]),
}, ok);

server.tool("wrappers", "What is required.", {
  nullable: z.string().nullable(),
  checked: z.string().min(1).nullable().describe("May be null"),
  nullish: z.number().nullish(),
  inner: z.string().optional().nullable(),
  computed: z.array(z.string()).default(() => []),
  caught: z.string().catch("x"),
  anything: z.any(),
  unknown: z.unknown(),
  refined: z.string().optional().refine((s) => s !== "x"),
  mapped: z.string().describe("Split on commas").transform((s) => s.split(",")),
  prepared: z.preprocess((v) => (typeof v === "string" ? Number(v) : v), z.number()),
  preparedOptional: z.preprocess((v) => v, z.number().optional()),
  preparedDefault: z.preprocess((v) => v ?? 1, z.number()),
  piped: z.string().pipe(z.coerce.number()),
  branded: z.string().brand("Id").readonly(),
}, ok);

server.tool("collections", "Arrays, tuples and records.", {
  tags: z.string().describe("A tag").array().min(1).max(5),
  loose: z.array(z.any()).nonempty(),
  pair: z.tuple([z.string(), z.number()]),
  open: z.tuple([z.string()]).rest(z.number()),
  labels: z.record(z.string()),
  keyed: z.record(z.enum(["a", "b"]), z.unknown()),
  set: z.set(z.string()),
  map: z.map(z.string(), z.number()),
}, ok);

const Batch = z.object({ id: z.string(), grams: z.number().optional(), note: z.string() }).describe("A batch");
const tool = (name: string, inputSchema: z.ZodTypeAny) => server.registerTool(name, { inputSchema }, ok);
tool("extended", Batch.extend({ note: z.boolean(), oven: z.string() }));
tool("merged", Batch.merge(z.object({ extra: z.string() }).passthrough()));
tool("picked", Batch.pick({ note: true, id: true }).strict());
tool("omitted", Batch.omit({ note: true }).catchall(z.number()));
tool("partial", Batch.partial({ id: true }));
tool("required", Batch.required());
tool("keys", z.object({ key: Batch.keyof(), id: Batch.shape.id, both: Batch.and(z.object({ x: z.null() })) }));

const Step: z.ZodTypeAny = z.lazy(() => z.object({ name: z.string(), steps: z.array(Step).optional() }));
server.registerTool("references", {
  inputSchema: { first: Batch, second: Batch.optional(), plan: Step },
  outputSchema: { size: z.string().pipe(z.coerce.number()) },
}, ok);

await server.connect(new StdioServerTransport());
