import type { Scan } from "../scan";
import { pathsIn } from "../shared/gather";
import { valueIn } from "../shared/layers";
import { DISABLED, ENABLED, type OffSetting, type Switches } from "../switches";
import { readConfig } from "./config";
import { fullName } from "./mcp";

const PERMISSION = { off: "deny", on: "allow" };

/** The user's config, or where a project's config overrules that, the project's. */
export function switches(scan: Scan): Switches {
  const { userFolder, layers } = readConfig(scan);
  const [plain = "", commented = ""] = pathsIn([userFolder], "opencode.json", "opencode.jsonc");
  const inUse = layers.filter(({ fields }) => Object.keys(fields).length > 0).map(({ path }) => path);
  const paths = [...new Set([scan.find(commented) ? commented : plain, ...inUse])];
  const setting = (keys: readonly string[], values: { off: boolean | string; on: boolean | string }): OffSetting[] =>
    // Turning it on again could not bring "ask" back, and would allow it unasked.
    valueIn(layers, ...keys) === "ask" ? [] : paths.map((path) => ({ path, keys, ...values }));
  return {
    skill: (name) => setting(["permission", "skill", name], PERMISSION),
    subagent: (name) => setting(["agent", name, "disable"], DISABLED),
    mcp: ({ name }) => setting(["mcp", name, "enabled"], ENABLED),
    tool: (server, name) => setting(["permission", fullName(server.name, name)], PERMISSION),
  };
}
