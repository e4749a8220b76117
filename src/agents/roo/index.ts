import { sum } from "../../base/lists";
import { wholeSchemas } from "../mcp/sending";
import { serversInFiles } from "../mcp/servers";
import { EDITOR_VARIABLES } from "../mcp/variables";
import type { Agent } from "../agent";
import { textOf, wrapped, type Entry } from "../entry";
import type { Scan } from "../scan";
import { extensionStorage } from "../shared/editor-folders";
import { readEditorSettings } from "../shared/editor-settings";
import { nestedPaths, pathsIn } from "../shared/gather";
import { commandsIn } from "../shared/offered";
import { standIn } from "../shared/stand-in";
import { BUILT_IN_MODES, modeList, modesOf, noteUnknownMode, ownText, type Mode } from "./modes";
import { agentRules, rulesOf } from "./rules";
import { skillSection, skillsByMode, type ModeSkill } from "./skills";
import { DISABLED } from "../switches";

/** Roo Code has shut down. Zoo Code continues it under another id, with the same files in the project. */
const EXTENSIONS = ["rooveterinaryinc.roo-cline", "zoocodeorganization.zoo-code"];

export const roo: Agent = {
  id: "roo",
  name: "Roo Code",
  evidence: "source",
  defaultModel: "claude-sonnet-5-5",
  ownFiles: [
    ".roorules",
    ".roomodes",
    ...pathsIn([".roo"], "rules", "skills", "commands"),
    ...BUILT_IN_MODES.flatMap((slug) => [`.roo/rules-${slug}`, `.roo/skills-${slug}`, `.roorules-${slug}`]),
    ".roo/mcp.json",
  ],
  nestedNames: [".roo"],
  unmeasured: ["instructions and modes that are saved in Roo's own settings"],
  authoring: { skillsFolder: ".roo/skills" },
  mcp: {
    servers(scan) {
      const own = EXTENSIONS.map((id) => extensionStorage(scan, `${id}/settings/mcp_settings.json`));
      return serversInFiles(scan, [...own, ".roo/mcp.json"], EDITOR_VARIABLES);
    },
    send: wholeSchemas,
  },
  switches: () => ({
    mcp: ({ path, name }) => [{ path, keys: ["mcpServers", name, "disabled"], ...DISABLED }],
    tool: ({ path, name }, tool) => [{ path, keys: ["mcpServers", name, "disabledTools"], append: tool }],
  }),

  load(scan) {
    const settings = readEditorSettings(scan);
    const setting = (name: string): unknown => settings(`zoo-code.${name}`) ?? settings(`roo-cline.${name}`);
    const hasSubfolders = setting("enableSubfolderRules") === true;
    const nested = hasSubfolders ? nestedPaths(scan, ".roo", "complete") : [];
    const folders = [...pathsIn([scan.home, scan.cwd], ".roo"), ...nested];
    const modes = modesOf(scan, folders);
    const skillsOf = skillsByMode(scan);

    const loads: ModeLoad[] = [];
    for (const mode of modes) {
      const rules = [...ownText(mode), ...rulesOf(scan, folders, mode.slug)];
      loads.push({ mode, rules, skills: skillsOf(mode.slug) });
    }
    const named = loads.find(({ mode }) => mode.slug === scan.at.mode);
    const chosen = named ?? heaviest(scan, loads);
    if (!named) noteUnknownMode(scan, modes, chosen.mode);

    const why = `, ${named ? "the mode that the config names" : "the heaviest mode"}`;
    const explained = (entry: Entry): Entry => ({ ...entry, reason: entry.reason + why });
    const rules = [
      ...chosen.rules.map(explained),
      ...(setting("useAgentRules") === false ? [] : agentRules(scan, nested)),
      ...rulesOf(scan, folders),
    ];
    return [
      ...modeList(modes),
      ...skillSection(chosen.skills.map(({ entry, isForMode }) => (isForMode ? explained(entry) : entry))),
      ...wrapped(rules, `====\n\n${standIn(140)}\n\nRules:\n\n`),
      ...loads.filter((load) => load !== chosen).flatMap(whileInMode),
      ...commandsIn(scan, pathsIn([scan.cwd, scan.home], ".roo/commands")),
    ];
  },
};

interface ModeLoad {
  readonly mode: Mode;
  readonly rules: readonly Entry[];
  readonly skills: readonly ModeSkill[];
}

/** Of equals, the first. Each entry is counted by itself, as the report does, so that its count is found cached. */
function heaviest(scan: Scan, loads: readonly ModeLoad[]): ModeLoad {
  const weighed = loads.map((load) => {
    const entries = [...load.rules, ...skillSection(load.skills.map(({ entry }) => entry))];
    return { load, tokens: sum(entries.map((entry) => scan.at.count(textOf(entry)))) };
  });
  return weighed.reduce((most, next) => (next.tokens > most.tokens ? next : most)).load;
}

function whileInMode({ rules, skills }: ModeLoad): Entry[] {
  const entries = [...rules, ...skills.flatMap(({ entry, isForMode }) => (isForMode ? entry : []))];
  return entries.map((entry) => ({ ...entry, tier: "conditional" }));
}
