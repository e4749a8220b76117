import { childOf, isWithin } from "../../files/paths";
import type { Server } from "../mcp/servers";
import type { Scan } from "../scan";
import { ENABLED, type OffSetting, type Switches } from "../switches";
import { readConfig } from "./config";

/** A server is turned off where it is declared: a section with no command would stop Codex in every other project. */
export function switches(scan: Scan): Switches {
  const path = childOf(readConfig(scan).codexHome, "config.toml");
  const placeOf = ({ name, plugin, path: declaredIn }: Server, key: string): Pick<OffSetting, "path" | "keys"> =>
    plugin === undefined
      ? { path: declaredIn, keys: ["mcp_servers", name, key] }
      : { path, keys: ["plugins", plugin, "mcp_servers", name, key] };
  return {
    plugin: (id) => [{ path, keys: ["plugins", id, "enabled"], ...ENABLED }],
    // By its file, a project's skill is turned off without its namesakes in other projects.
    skill(name, file = name) {
      const rules = { path, keys: ["skills", "config"] };
      const isForProject = isWithin(scan.root, file);
      const byFile = { ...rules, append: { path: file, enabled: false }, isForProject };
      const byName = { ...rules, append: { name, enabled: false } };
      return isForProject ? [byFile, byName] : [byName, byFile];
    },
    mcp: (server) => [{ ...placeOf(server, "enabled"), ...ENABLED }],
    tool: (server, tool) => [{ ...placeOf(server, "disabled_tools"), append: tool }],
  };
}
