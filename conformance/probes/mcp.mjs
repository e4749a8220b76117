// MCP servers.
import { readFileSync } from "node:fs";
import { ALL, each, json, probe } from "./kit.mjs";

function mcp(extra) {
  const server = { command: "node", args: ["/box/ws/mcp-server.mjs", `${extra}`] };
  return {
    "mcp-server.mjs": readFileSync(new URL("mcp-server.mjs", import.meta.url)),
    ".mcp.json": json({ mcpServers: { probe: server } }),
    ".gemini/settings.json": json({ mcpServers: { probe: { ...server, trust: true } } }),
    ".codex/config.toml": `[mcp_servers.probe]\ncommand = "node"\nargs = ${json(server.args)}\nrequired = true\n`,
    "opencode.json": json({ mcp: { probe: { type: "local", command: ["node", ...server.args] } } }),
  };
}

probe(
  "mcp",
  {
    ...each(ALL),
    ...each(["claude"], "haiku", "--model", "claude-haiku-4-5"),
    ...each(["codex"], "gpt55", "--model", "gpt-5.5"),
    ...each(["claude"], "search-off", "--env", "ENABLE_TOOL_SEARCH=false"),
    ...each(["gemini"], "yolo", "--", "--yolo"),
  },
  mcp(0),
);

probe("mcp-many", each(ALL), mcp(120));
