import type { Agent } from "../agent";
import type { Entry } from "../entry";
import type { Scan } from "../scan";
import { authoring } from "../copilot/locations";
import { hookEntries } from "../shared/layers";
import { customAgents } from "./custom-agents";
import { instructions } from "./instructions";
import { mcp } from "./mcp";
import { chosenModel, windowOf } from "./models";
import { NESTED_NAMES, rules } from "./rules";
import { hookLayers, NAME, readCopilotSettings } from "./settings";
import { skills } from "./skills";
import { switches } from "./switches";

export const copilotCli: Agent = {
  id: "copilot-cli",
  name: NAME,
  evidence: "verified",
  version: "1.0.102",
  defaultModel: "claude-sonnet-4-5",
  // Every other file that it reads is also another agent's.
  ownFiles: [".github/copilot/settings.json"],
  nestedNames: NESTED_NAMES,
  unmeasured: ["organization instructions and agents"],
  authoring,
  fixedPrompt: () => ({ model: "claude-sonnet-4.5", o200kTokens: 5513 + 7019 }),
  window: windowOf,
  chosenModel,
  mcp,
  switches,
  userFiles: (scan) => [readCopilotSettings(scan).userFolder],

  load(scan) {
    const settings = readCopilotSettings(scan);
    return [
      ...scan.remembered(skillList),
      ...instructions(scan, settings),
      ...rules(scan, settings),
      ...customAgents(scan, settings),
      ...hookEntries(hookLayers(scan, settings), ["sessionStart", "SessionStart"]),
    ];
  },
};

function skillList(scan: Scan): Entry[] {
  return skills(scan, readCopilotSettings(scan));
}
