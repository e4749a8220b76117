import { childOf } from "../../files/paths";
import type { Scan } from "../scan";
import { setting } from "../shared/layers";
import { ENABLED, type OffSetting, type Switches } from "../switches";
import { readCopilotSettings } from "./settings";

export function switches(scan: Scan): Switches {
  const { userFolder, layers } = readCopilotSettings(scan);
  // A key in settings.json replaces that of the older config.json, so it is extended where it is.
  const pathOf = (key: string): string => setting(layers, key)?.path ?? childOf(userFolder, "settings.json");
  const listed = (key: string, name: string): OffSetting[] => [{ path: pathOf(key), keys: [key], append: name }];
  return {
    plugin: (id) => [{ path: pathOf("enabledPlugins"), keys: ["enabledPlugins", id], ...ENABLED }],
    skill: (name) => listed("disabledSkills", name),
    mcp: ({ name }) => listed("disabledMcpServers", name),
    tool: ({ path, name, plugin }, tool, others) =>
      plugin ? [] : [{ path, keys: ["mcpServers", name, "tools"], allow: others, omit: tool }],
  };
}
