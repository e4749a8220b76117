import { childOf } from "../../files/paths";
import type { Scan } from "../scan";
import type { SettingChange, Switches } from "../switches";
import { fullName } from "./mcp";
import { projectKeys, readClaudeSettings, statePath } from "./settings";

/** All are for this user and this project, as those that `/plugin`, `/skills` and `/mcp` write. */
export function switches(scan: Scan): Switches {
  const { checkout } = readClaudeSettings(scan);
  const path = childOf(checkout, ".claude/settings.local.json");
  const deny = (rule: string): SettingChange => ({ path, keys: ["permissions", "deny"], append: rule });
  return {
    plugin: (id) => [{ path, keys: ["enabledPlugins", id], set: false }],
    skill: (name) => [{ path, keys: ["skillOverrides", name], set: "off" }],
    subagent: (name) => [deny(`Agent(${name})`)],
    mcp: ({ name }) => [
      { path, keys: ["disabledMcpjsonServers"], append: name },
      ...projectKeys(scan, checkout)
        .reverse()
        .map((key) => ({
          path: statePath(scan),
          keys: ["projects", key, "disabledMcpServers"],
          append: name,
          isForProject: true,
        })),
    ],
    tool: (server, name) => [deny(fullName(server.name, name))],
  };
}
