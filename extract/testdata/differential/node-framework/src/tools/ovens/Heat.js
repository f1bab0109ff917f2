import { MCPTool } from "mcp-framework";
import { z } from "zod";

export default class Heat extends MCPTool {
  name = "heat";
  description = "A zod object.";
  annotations = { idempotentHint: true };
  schema = z.object({
    degrees: z.number().int().positive().max(300).default(200).describe("The heat"),
    oven: z.enum(["deck", "rack"]).nullable().describe("The oven"),
    trays: z.array(z.object({ label: z.string().min(1).url().describe("Its label") })).optional().describe("The trays"),
  });

  async execute({ degrees }) {
    return degrees;
  }
}
