import type { Agent } from "../agent";
import { wrapped, type Entry } from "../entry";
import type { Scan } from "../scan";
import { readEditorSettings } from "../shared/editor-settings";
import { manualEntry, type Described } from "../shared/listed";
import { titleOf } from "../shared/offered";
import { standIn } from "../shared/stand-in";
import { attachments } from "./attachments";
import { hooks } from "./hooks";
import { instructionList, skillList, subagentList } from "./lists";
import { authoring, filesOf } from "./locations";
import { mcp } from "./mcp";
import { withPluginNames } from "./plugins";

export const copilot: Agent = {
  id: "copilot",
  name: "Copilot in VS Code",
  evidence: "source",
  defaultModel: "claude-sonnet-5-5",
  ownFiles: [
    ".github/copilot-instructions.md",
    ".github/instructions",
    ".github/prompts",
    ".github/agents",
    ".github/skills",
    ".vscode/mcp.json",
  ],
  nestedNames: ["AGENTS.md"],
  unmeasured: ["organisation instructions", "memories", "instructions, skills, agents and plugins from extensions"],
  authoring,
  mcp,

  load(scan) {
    const settings = readEditorSettings(scan);
    const instructionFiles = scan.remembered(filesOfKind, "instructions");
    const attached = attachments(scan, settings, instructionFiles);
    const entries = [
      ...attached,
      ...instructionList(scan, settings, instructionFiles, attached),
      ...scan.remembered(lists),
    ];
    const prompts = scan.remembered(filesOfKind, "prompts");
    return withPluginNames(scan, [
      ...wrapped(entries, `${standIn(140)}\n<instructions>\n`, "</instructions>\n"),
      ...prompts.map((prompt) => manualEntry("command", prompt, `when you type /${titleOf(prompt)}`)),
      ...hooks(scan, settings),
    ]);
  },
};

function lists(scan: Scan): Entry[] {
  const settings = readEditorSettings(scan);
  return [...skillList(scan, settings), ...subagentList(scan, settings)];
}

function filesOfKind(scan: Scan, kind: "instructions" | "prompts"): Described[] {
  return filesOf(scan, readEditorSettings(scan), kind);
}
