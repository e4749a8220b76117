import { asList } from "../../base/text/fields";
import { childOf } from "../../files/paths";
import { functionDefinition, safeName, toolCount } from "../mcp/sending";
import { serversInFiles } from "../mcp/servers";
import type { McpSupport } from "../mcp/support";
import { PREFIXED } from "../mcp/variables";
import type { Scan } from "../scan";
import { extensionStorage } from "../shared/editor-folders";
import { pathFromVariable } from "../shared/layers";
import { readSettings } from "../shared/settings";
import { DISABLED, type Switches } from "../switches";
import { userFolder } from "./files";

const SERVERS = "settings/cline_mcp_settings.json";

export const mcp: McpSupport = {
  servers(scan) {
    // The first is where older releases of the extension keep them.
    const files = [
      extensionStorage(scan, `saoudrizwan.claude-dev/${SERVERS}`),
      dataFile(scan, "CLINE_MCP_SETTINGS_PATH", SERVERS),
    ];
    // A server's own `disabledTools` has no effect.
    const disabled = asList(readSettings(scan, globalSettings(scan), "json").disabledTools);
    return serversInFiles(scan, files, [PREFIXED]).map((server) => ({
      ...server,
      allowsTool: (tool) => !disabled.includes(plainName(server.name, tool) ?? ""),
    }));
  },
  send: ({ name, tools }) => ({
    tier: "always",
    what: `the schemas of ${toolCount(tools)}`,
    parts: tools.map((tool) => functionDefinition(safeName(`${name}__${tool.name}`), tool)),
  }),
};

export function switches(scan: Scan): Switches {
  return {
    mcp: ({ path, name }) => [{ path, keys: ["mcpServers", name, "disabled"], ...DISABLED }],
    tool(server, tool) {
      const append = plainName(server.name, tool);
      return append ? [{ path: globalSettings(scan), keys: ["disabledTools"], append }] : [];
    },
  };
}

/** Undefined for a name that is long or has other characters, which Cline ends with a hash. */
function plainName(server: string, tool: string): string | undefined {
  return /^[\w-]{1,64}$/.exec(`${server}__${tool}`)?.[0];
}

function globalSettings(scan: Scan): string {
  return dataFile(scan, "CLINE_GLOBAL_SETTINGS_PATH", "settings/global-settings.json");
}

function dataFile(scan: Scan, variable: string, name: string): string {
  const data = pathFromVariable(scan, "CLINE_DATA_DIR", childOf(userFolder(scan), "data"));
  return pathFromVariable(scan, variable, childOf(data, name));
}
