// A small MCP server on stdio, which the probes put in their workspaces: node mcp-server.mjs [EXTRA_TOOLS] [NAME]
// With a NAME it has only two tools, whose markers start with that.
import { createInterface } from "node:readline";

const padding = (characters) => "lorem ".repeat(characters / 6);
const tool = (name, description, parameter = "query") => ({
  name,
  description,
  inputSchema: { type: "object", properties: { q: { type: "string", description: parameter } } },
});

const tools = [
  tool("mk-mcp-tool-name-zz", "mk-mcp-tool-desc-zz", "mk-mcp-tool-param-zz"),
  tool("long", `mk-mcp-long-start-zz ${padding(6000)} mk-mcp-long-end-zz`),
  { ...tool("pinned", "mk-mcp-always-load-zz"), _meta: { "anthropic/alwaysLoad": true } },
  ...Array.from({ length: Number(process.argv[2] ?? 0) }, (_, at) => tool(`filler_${at}`, padding(300))),
];

const name = process.argv[3];
const named = ["first", "second"].map((which) => tool(which, `mk-${name}-${which}-zz`));

const results = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {}, prompts: {}, resources: {} },
    serverInfo: { name: "probe", version: "1" },
    instructions: name ? "" : `mk-mcp-instr-start-zz ${padding(6000)} mk-mcp-instr-end-zz`,
  }),
  "tools/list": () => ({ tools: name ? named : tools }),
  "prompts/list": () => ({ prompts: [{ name: "p", description: "mk-mcp-prompt-zz" }] }),
  "resources/list": () => ({ resources: [{ uri: "probe://r", name: "r", description: "mk-mcp-resource-zz" }] }),
  ping: () => ({}),
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  const reply = results[method]
    ? { result: results[method](params) }
    : { error: { code: -32601, message: "unknown method" } };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, ...reply }));
}
