import { MCPTool } from "mcp-framework";
import { z } from "zod";

export default class Weigh extends MCPTool {
  name = "weigh";
  description = "Fields with a type and a description.";
  schema = {
    flour: { type: z.enum(["rye", "spelt"]), description: "The flour" },
    grams: { type: z.number().min(1).default(5), description: "The weight" },
  };

  async execute({ flour, grams }) {
    return `${grams} g of ${flour}`;
  }
}
