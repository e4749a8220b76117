import { childOf } from "../../files/paths";
import type { Scan } from "../scan";
import { ENABLED, type OffSetting, type Switches } from "../switches";
import { userFolder } from "./folders";
import { fullName } from "./mcp";
import { projectKeys, readClaudeSettings, statePath } from "./settings";

/** All are for this user and this project, as those that `/plugin`, `/skills` and `/mcp` write. */
export function switches(scan: Scan): Switches {
  const { checkout } = readClaudeSettings(scan);
  const local = { path: childOf(checkout, ".claude/settings.local.json"), isForProject: true };
  const alsoIn = childOf(userFolder(scan), "settings.json");
  const state = { path: statePath(scan), isForProject: true };
  const deny = (rule: string): OffSetting => ({ ...local, keys: ["permissions", "deny"], append: rule });
  return {
    plugin: (id) => [{ ...local, alsoIn, keys: ["enabledPlugins", id], ...ENABLED }],
    skill: (name) => [{ ...local, alsoIn, keys: ["skillOverrides", name], off: "off", on: "on" }],
    subagent: (name) => [deny(`Agent(${name})`)],
    mcp: ({ name }) => [
      { ...local, keys: ["disabledMcpjsonServers"], append: name },
      ...projectKeys(scan, checkout)
        .reverse()
        .map((key) => ({ ...state, keys: ["projects", key, "disabledMcpServers"], append: name })),
    ],
    tool: (server, name) => [deny(fullName(server.name, name))],
  };
}
