import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { normalizeObjectSchema } from "@modelcontextprotocol/sdk/server/zod-compat.js";
import { toJsonSchemaCompat } from "@modelcontextprotocol/sdk/server/zod-json-schema-compat.js";
import { CallToolRequestSchema, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { Type } from "@sinclair/typebox";
import { z } from "zod";
import * as z4 from "zod/v4";
import { zodToJsonSchema } from "zod-to-json-schema";

const Grams = z.number().int().describe("A weight");
const Recipe = z.object({ flour: Grams, water: Grams, note: z.string().nullable().optional() });

function byHand(schema: z.AnyZodObject) {
  const properties: Record<string, object> = {};
  const required = [];
  for (const [key, field] of Object.entries<z.ZodTypeAny>(schema.shape)) {
    let inner = field;
    while (inner instanceof z.ZodOptional || inner._def.typeName === "ZodNullable") inner = inner._def.innerType;
    properties[key] = { type: inner instanceof z.ZodNumber ? "number" : "string", description: field.description };
    if (!field.isOptional()) required.push(key);
  }
  return { type: "object", properties, required };
}

function asTheSDK(schema: any, options?: object) {
  const normalized = normalizeObjectSchema(schema);
  return normalized ? toJsonSchemaCompat(normalized, options) : { type: "object" };
}

const edited = zodToJsonSchema(Recipe, { $refStrategy: "none" }) as any;
delete edited.$schema;
edited.properties.note.description = "Added later";

const tools = [
  { name: "literal", description: "A literal.", inputSchema: { type: "object", properties: { id: { type: "string" } } } },
  { name: "converted", inputSchema: zodToJsonSchema(Recipe) },
  { name: "named", inputSchema: (zodToJsonSchema(Recipe, "Recipe") as any).definitions.Recipe },
  { name: "open_api", inputSchema: zodToJsonSchema(Recipe, { target: "openApi3", $refStrategy: "none" }) },
  { name: "edited", inputSchema: edited },
  { name: "by_hand", inputSchema: byHand(Recipe) },
  { name: "compat_object", inputSchema: asTheSDK(Recipe, { strictUnions: true, pipeStrategy: "input" }) },
  { name: "compat_shape", inputSchema: asTheSDK({ id: z.string() }) },
  { name: "compat_empty", inputSchema: asTheSDK({}) },
  { name: "compat_refined", inputSchema: asTheSDK(Recipe.refine(() => true)) },
  { name: "compat_zod4", inputSchema: asTheSDK({ size: z4.number().default(1) }) },
  { name: "compat_output", inputSchema: asTheSDK(z4.object({ size: z4.number().default(1) }), { pipeStrategy: "output", target: "draft-2020-12" }) },
  { name: "native", inputSchema: z4.toJSONSchema(z4.object({ size: z4.number().default(1) })) },
  {
    name: "overridden",
    inputSchema: z4.toJSONSchema(z4.object({ sizes: z4.array(z4.int()).optional(), id: z4.union([z4.string(), z4.int()]) }), {
      override: ({ jsonSchema }) => {
        if (jsonSchema.type === "integer") delete jsonSchema.minimum;
        if (jsonSchema.anyOf) jsonSchema.title = "Either";
      },
    }),
  },
  { name: "zod4_unconverted", inputSchema: { type: "object", ...zodToJsonSchema(z4.object({ id: z4.string() }) as any) } },
  {
    name: "typebox",
    inputSchema: Type.Object({
      id: Type.String({ description: "Its id", minLength: 1 }),
      size: Type.Optional(Type.Integer({ maximum: 9 })),
      tags: Type.Array(Type.Union([Type.Literal("a"), Type.Literal("b")])),
      labels: Type.Record(Type.String(), Type.Any()),
      some: Type.Partial(Type.Object({ on: Type.Boolean() })),
    }, { additionalProperties: false }),
  },
];

const server = new Server({ name: "low-level", version: "1.0.0" }, { capabilities: { tools: {} } });
server.setRequestHandler(ListToolsRequestSchema, async () => ({ tools }));
server.setRequestHandler(CallToolRequestSchema, async () => ({ content: [] }));

await server.connect(new StdioServerTransport());
