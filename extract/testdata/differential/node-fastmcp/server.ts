import { FastMCP } from "fastmcp";
import { z } from "zod";

const server = new FastMCP({ name: "fast", version: "1.0.0" });
const execute = async () => "ok";

server.addTool({ name: "bare", description: "No parameters.", execute });
server.addTools([
  {
    name: "nested",
    annotations: { title: "Nested", readOnlyHint: true },
    parameters: z.object({ size: z.number().default(1), inner: z.object({ labels: z.record(z.string(), z.string()) }) }),
    outputSchema: z.object({ total: z.number() }),
    execute,
  },
  { name: "removed", execute },
]);
server.removeTool("removed");

server.start({ transportType: "stdio" });
