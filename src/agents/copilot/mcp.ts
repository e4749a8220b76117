import { firstOfEach } from "../../base/lists";
import { asNumber } from "../../base/text/fields";
import { childOf } from "../../files/paths";
import { safeName, toolCount, toolsBefore, wholeSchemas } from "../mcp/sending";
import { declaredByPlugin, declaredIn, serverOf, serversInFiles, type Server } from "../mcp/servers";
import type { McpSupport, Measured, Sent } from "../mcp/support";
import { BRACED, constant, EDITOR_VARIABLES } from "../mcp/variables";
import type { Scan } from "../scan";
import { profilePath } from "../shared/editor-folders";
import { readEditorSettings } from "../shared/editor-settings";
import { readSettings } from "../shared/settings";
import { partPaths, pluginsOf } from "./plugins";

const USUAL_THRESHOLD = 128;

/** From `modelSupportsToolSearch` in VS Code: Claude 4.5 and later but for Haiku, and GPT-5.4 to 5.6. */
const DEFERRING_MODEL = /^claude-(?!haiku)[a-z]+-(?:4[.-][5-9](?!\d)|[5-9])|^gpt-5\.(?:[45]$|6)/;

export const mcp: McpSupport = {
  servers(scan) {
    const inFile = (path: string): Server[] => serversInFiles(scan, [path], EDITOR_VARIABLES, "servers");
    const strongestFirst = [...inFile(".vscode/mcp.json"), ...rootServers(scan), ...inFile(profilePath(scan, "mcp"))];
    return firstOfEach([...strongestFirst, ...pluginServers(scan)], ({ name }) => name);
  },

  send(server, all, scan) {
    const { name, instructions, tools } = server;
    const sent = DEFERRING_MODEL.test(scan.at.model.id) ? names(server) : schemas(server, all, scan);
    if (!instructions || tools.length === 0) return sent;
    const tag = `<instruction forToolsWithPrefix="mcp_${safeName(name)}">\n${instructions}\n</instruction>\n`;
    return { ...sent, what: `its instructions and ${sent.what}`, parts: [tag, ...sent.parts] };
  },
};

/** `.mcp.json` has its servers under `mcpServers`, or at its top level. */
function rootServers(scan: Scan): Server[] {
  const path = childOf(scan.cwd, ".mcp.json");
  const fields = readSettings(scan, path, "jsonc");
  return declaredIn([{ path, fields: { servers: fields.mcpServers ?? fields } }], "servers")
    .filter(({ fields: { command, url } }) => command ?? url)
    .flatMap((declaration) => serverOf(scan, declaration, { syntaxes: [BRACED] }));
}

function pluginServers(scan: Scan): Server[] {
  return pluginsOf(scan).flatMap((plugin) => {
    const roots = ["PLUGIN_ROOT", "CLAUDE_PLUGIN_ROOT"].map((name) => constant(name, plugin.folder));
    return declaredByPlugin(scan, plugin, partPaths(scan, plugin, "mcpServers")).flatMap((declaration) =>
      serverOf(scan, declaration, { syntaxes: [...roots, BRACED] }),
    );
  });
}

function names({ name, tools }: Measured): Sent {
  const parts = tools.map((tool) => `${safeName(`mcp_${name}_${tool.name}`)}\n`);
  return { tier: "listed", what: `the names of ${toolCount(tools)}`, parts };
}

/** Past the threshold, tools go in groups that open on demand. A model makes the groups, so this is the most it sends. */
function schemas(server: Measured, all: readonly Measured[], scan: Scan): Sent {
  const threshold = asNumber(readEditorSettings(scan)("github.copilot.chat.virtualTools.threshold")) || USUAL_THRESHOLD;
  const room = Math.max(0, threshold - toolsBefore(server, all));
  const sent = wholeSchemas({ name: `mcp_${server.name}`, tools: server.tools.slice(0, room) });
  const inGroups = server.tools.slice(room);
  return inGroups.length > 0
    ? { ...sent, what: `${sent.what}, and ${toolCount(inGroups)} in groups that open on demand` }
    : sent;
}
