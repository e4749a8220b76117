import { fieldAt } from "../../base/text/fields";
import type { Scan } from "../scan";
import { pathsIn } from "../shared/gather";
import { readSettings } from "../shared/settings";
import { DISABLED, ENABLED, type OffSetting, type Switches } from "../switches";
import { readConfig } from "./config";
import { fullName } from "./mcp";

const PERMISSION = { off: "deny", on: "allow" };

/** The user's config, or where a project's config overrules that, the project's. */
export function switches(scan: Scan): Switches {
  const { userFolder, layers, isV2 } = readConfig(scan);
  const [plain = "", commented = ""] = pathsIn([userFolder], "opencode.json", "opencode.jsonc");
  const inUse = layers.filter(({ fields }) => Object.keys(fields).length > 0).map(({ path }) => path);
  const paths = [...new Set([scan.find(commented) ? commented : plain, ...inUse])];
  const written = (path: string, keys: readonly string[]): unknown =>
    fieldAt(readSettings(scan, path, "jsonc"), ...keys);
  const setting = (keys: readonly string[], values: { off: boolean | string; on: boolean | string }): OffSetting[] =>
    // Turning it on again could not bring "ask" back, and would allow it unasked.
    paths.some((path) => written(path, keys) === "ask") ? [] : paths.map((path) => ({ path, keys, ...values }));
  return {
    skill: (name) => setting(["permission", "skill", name], PERMISSION),
    // In opencode 2 an agent's file overrules `disable`, and a server can be turned off only where it is declared.
    subagent: (name) =>
      isV2 ? setting(["permission", "task", name], PERMISSION) : setting(["agent", name, "disable"], DISABLED),
    mcp({ name, path }) {
      if (!isV2) return setting(["mcp", name, "enabled"], ENABLED);
      const isNewStyle = written(path, ["mcp", "servers", name]) !== undefined;
      return [
        isNewStyle
          ? { path, keys: ["mcp", "servers", name, "disabled"], ...DISABLED }
          : { path, keys: ["mcp", name, "enabled"], ...ENABLED },
      ];
    },
    tool: (server, name) => setting(["permission", fullName(server.name, name)], PERMISSION),
  };
}
