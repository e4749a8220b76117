import { childOf } from "../../files/paths";
import type { Agent } from "../agent";
import type { Entry } from "../entry";
import type { Scan } from "../scan";
import { hookEntries, modelIn, readLayers, setting } from "../shared/layers";
import { readConfig } from "./config";
import { agentsFiles, configuredInstructions, NAMES } from "./instructions";
import { mcp } from "./mcp";
import { memorySummary, ON_MEMORY_TOKENS } from "./memory";
import { roles } from "./roles";
import { skills } from "./skills";
import { noteCutInSubfolders } from "./subfolders";
import { windowOf } from "./window";
import { switches } from "./switches";

export const codex: Agent = {
  id: "codex",
  name: "Codex",
  evidence: "verified",
  version: "0.177.3",
  defaultModel: "gpt-6.3-astra",
  ownFiles: ["AGENTS.md", "AGENTS.override.md", ".codex"],
  nestedNames: NAMES,
  unmeasured: ["apps and connectors"],
  authoring: { skillsFolder: ".agents/skills" },
  fixedPrompt: (scan) => ({
    model: "gpt-6.3-astra",
    o200kTokens: 5245 + 4817 + (memorySummary(scan, readConfig(scan)).length > 0 ? ON_MEMORY_TOKENS : 0),
  }),
  window: (scan, model) => windowOf(model, readConfig(scan)),
  chosenModel: (scan) => modelIn(scan, setting(readConfig(scan).layers, "model")),
  mcp,
  switches,
  userFiles: (scan) => [readConfig(scan).codexHome],

  load(scan) {
    const config = readConfig(scan);
    scan.remembered(noteCutInSubfolders);
    const hookFiles = config.configFolders.map((folder) => childOf(folder, "hooks.json"));
    const hookLayers = [...config.layers, ...readLayers(scan, hookFiles, "json")];
    return [
      ...roles(scan, config),
      ...configuredInstructions(scan, config),
      ...memorySummary(scan, config),
      ...scan.remembered(skillList),
      ...agentsFiles(scan, config),
      ...hookEntries(hookLayers, ["SessionStart", "UserPromptSubmit"]),
    ];
  },
};

function skillList(scan: Scan): Entry[] {
  return skills(scan, readConfig(scan));
}
