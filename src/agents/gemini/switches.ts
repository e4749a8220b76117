import { childOf } from "../../files/paths";
import type { Scan } from "../scan";
import { ENABLED, type Switches } from "../switches";
import { readGeminiSettings } from "./settings";

/** Gemini CLI has no settings that are both personal and for one project, but an extension's rule names its folder. */
export function switches(scan: Scan): Switches {
  const { userFolder } = readGeminiSettings(scan);
  const path = childOf(userFolder, "settings.json");
  const extensions = childOf(userFolder, "extensions/extension-enablement.json");
  const servers = childOf(userFolder, "mcp-server-enablement.json");
  return {
    plugin: (name) => [
      { path: extensions, keys: [name, "overrides"], append: `!/${scan.cwd.replace(/^\//, "")}/*`, isForProject: true },
    ],
    skill: (name) => [{ path, keys: ["skills", "disabled"], append: name }],
    subagent: (name) => [{ path, keys: ["agents", "overrides", name, "enabled"], ...ENABLED }],
    mcp: ({ name }) => [{ path: servers, keys: [name.toLowerCase(), "enabled"], ...ENABLED }],
    // An extension's manifest is replaced by its next update.
    tool: ({ path, name, plugin }, tool) =>
      plugin ? [] : [{ path, keys: ["mcpServers", name, "excludeTools"], append: tool }],
  };
}
