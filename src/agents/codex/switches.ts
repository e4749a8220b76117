import { childOf, isWithin } from "../../files/paths";
import type { Scan } from "../scan";
import { ENABLED, type Switches } from "../switches";
import { readConfig } from "./config";

/** A server is turned off where it is declared: a section with no command would stop Codex in every other project. */
export function switches(scan: Scan): Switches {
  const path = childOf(readConfig(scan).codexHome, "config.toml");
  return {
    plugin: (id) => [{ path, keys: ["plugins", id, "enabled"], ...ENABLED }],
    // By its file, a project's skill is turned off without its namesakes in other projects.
    skill(name, file) {
      const rules = { path, keys: ["skills", "config"] };
      const isForProject = isWithin(scan.root, file);
      const byFile = { ...rules, append: { path: file, enabled: false }, isForProject };
      const byName = { ...rules, append: { name, enabled: false } };
      return isForProject ? [byFile, byName] : [byName, byFile];
    },
    mcp: ({ path, name }) => [{ path, keys: ["mcp_servers", name, "enabled"], ...ENABLED }],
    tool: ({ path, name }, tool) => [{ path, keys: ["mcp_servers", name, "disabled_tools"], append: tool }],
  };
}
