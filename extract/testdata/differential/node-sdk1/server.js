import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { z } from "zod";

import { InMemoryTaskStore } from "@modelcontextprotocol/sdk/experimental/tasks/index.js";

const server = new McpServer({ name: "overloads", version: "1.0.0" }, { taskStore: new InMemoryTaskStore() });
const ok = async () => ({ content: [] });

server.tool("bare", ok);
server.tool("described", "Only a description.", ok);
server.tool("shaped", { id: z.string() }, ok);
server.tool("empty_shape", "No parameters.", {}, ok);
server.tool("hinted", "Hints in place of a shape.", { readOnlyHint: true }, ok);
server.tool("everything", "All five.", { id: z.string() }, { title: "Everything", destructiveHint: false }, ok);
server.registerTool("configured", {
  title: "Configured",
  description: "With a configuration.",
  inputSchema: z.object({ id: z.string() }),
  outputSchema: { total: z.number() },
  annotations: { idempotentHint: true },
  _meta: { team: "ovens" },
}, ok);
server.registerTool("refined_root", { inputSchema: z.object({ id: z.string() }).refine(() => true) }, ok);

server.tool("old_name", "Before.", ok).update({ name: "new_name", description: "After.", paramsSchema: { n: z.number() } });
server.tool("removed", ok).remove();
server.tool("disabled", ok).disable();
const toggled = server.tool("toggled", ok);
toggled.disable();
toggled.enable();

server.experimental.tasks.registerToolTask("long_bake", { description: "Runs as a task.", inputSchema: { minutes: z.number() } }, {
  createTask: async (_args, extra) => ({ task: await extra.taskStore.createTask({}) }),
  getTask: async (_args, extra) => extra.taskStore.getTask(extra.taskId),
  getTaskResult: async (_args, extra) => extra.taskStore.getTaskResult(extra.taskId),
});
server.prompt("a_prompt", async () => ({ messages: [] }));

await server.connect(new StdioServerTransport());
