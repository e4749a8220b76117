import { asList } from "../../base/text/fields";
import type { Agent } from "../agent";
import type { Entry } from "../entry";
import type { Scan } from "../scan";
import { pathsIn } from "../shared/gather";
import { cannotSeeNamed, everySetting, modelIn, setting } from "../shared/layers";
import { commandsIn } from "../shared/offered";
import { agents } from "./agents";
import { NAME, readConfig } from "./config";
import { instructions } from "./instructions";
import { mcp } from "./mcp";
import { skills } from "./skills";
import { v2Skills } from "./v2-skills";
import { windowOf } from "./window";
import { switches } from "./switches";

export const opencode: Agent = {
  id: "opencode",
  name: NAME,
  evidence: "verified",
  version: "1.19.5",
  defaultModel: "claude-sonnet-4-5",
  ownFiles: ["opencode.json", "opencode.jsonc", ".opencode"],
  nestedNames: ["AGENTS.md", "CLAUDE.md", "CONTEXT.md"],
  unmeasured: ["text and tools that plugins add"],
  authoring: { skillsFolder: ".opencode/skills" },
  fixedPrompt: (scan) => ({
    model: "claude-sonnet-4-5",
    ...(readConfig(scan).isV2 ? { version: "2.2.5", o200kTokens: 2028 + 2724 } : { o200kTokens: 1886 + 5057 }),
  }),
  window: windowOf,
  chosenModel: (scan) => modelIn(scan, setting(readConfig(scan).layers, "model")),
  mcp,
  switches,
  userFiles: (scan) => [readConfig(scan).userFolder],

  load(scan) {
    const config = readConfig(scan);
    for (const { path, value } of everySetting(config.layers, "plugin")) {
      for (const name of asList(value)) cannotSeeNamed(scan, "plugin", name, path);
    }
    return [
      ...agents(scan, config),
      ...instructions(scan, config),
      ...scan.remembered(skillList),
      ...commandsIn(scan, pathsIn(config.configFolders, "command", "commands")),
    ];
  },
};

function skillList(scan: Scan): Entry[] {
  const config = readConfig(scan);
  return config.isV2 ? v2Skills(scan, config) : skills(scan, config);
}
