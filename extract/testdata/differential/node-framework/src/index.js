import { MCPServer } from "mcp-framework";

await new MCPServer({ name: "framework", version: "1.0.0", basePath: import.meta.dirname }).start();
