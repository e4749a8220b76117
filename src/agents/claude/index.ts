import type { Agent } from "../agent";
import { isCounted, wrapped, wrapperOf, type Entry } from "../entry";
import type { Scan } from "../scan";
import { standIn } from "../shared/stand-in";
import { loadAutoMemory } from "./auto-memory";
import { fixedPrompt } from "./fixed-prompt";
import { userFolder } from "./folders";
import { isOn } from "./frontmatter";
import { listHooks } from "./hooks";
import { install } from "./install";
import { loadMainAgent, mainAgentFields, mainHasTool } from "./main-agent";
import { mcp } from "./mcp";
import { loadMemoryFiles, NESTED_NAMES } from "./memory-files";
import { chosenModel, DEFAULT_MODEL, modelAlias, windowOf } from "./models";
import { loadLanguage, loadOutputStyle } from "./output-style";
import { isBare } from "./policy";
import { readClaudeSettings, statePath, type Settings } from "./settings";
import { listSkills } from "./skill-list";
import { listSubagents } from "./subagents";
import { AGENT_TOOL } from "./tools";
import { switches } from "./switches";

/** The characters of Claude Code's own words before the memory files, and before the auto-memory alone. */
const WORDING = { files: 193, autoMemory: 27 };

const REMINDER = { opening: "<system-reminder>\n", closing: "\n</system-reminder>", separator: "\n\n" };
const reminderOfNotes = wrapperOf(REMINDER);
const reminderOfFiles = wrapperOf({ ...REMINDER, opening: `${REMINDER.opening}${standIn(WORDING.files)}\n\n` });

export const claude: Agent = {
  id: "claude",
  name: "Claude Code",
  evidence: "verified",
  version: "2.1.358",
  defaultModel: DEFAULT_MODEL,
  ownFiles: [
    "CLAUDE.md",
    "CLAUDE.local.md",
    ".claude/CLAUDE.md",
    ".claude/settings.json",
    ".claude/rules",
    ".claude/skills",
    // It loads nothing from here, which its report then says.
    ".claude/skill",
    ".claude/commands",
    ".claude/agents",
    ".mcp.json",
  ],
  nestedNames: NESTED_NAMES,
  authoring: {
    skillsFolder: ".claude/skills",
    scopedRule: {
      folder: ".claude/rules",
      extension: ".md",
      frontmatter: (globs) => [`paths: [${globs.map((glob) => JSON.stringify(glob)).join(", ")}]`],
    },
  },
  fixedPrompt,
  window: windowOf,
  modelAlias,
  chosenModel,
  mcp,
  switches,
  install,
  userFiles: (scan) => [userFolder(scan), statePath(scan)],

  load(scan) {
    const settings = readClaudeSettings(scan);
    if (isBare(settings)) return [];
    return [
      ...loadMainAgent(scan),
      ...loadMemory(scan, settings),
      ...loadLanguage(scan, settings),
      ...loadOutputStyle(scan),
      ...scan.remembered(lists),
    ];
  },
};

/** The memory files and the auto-memory go in one reminder. */
function loadMemory(scan: Scan, settings: Settings): Entry[] {
  if (isOn(settings.variable("CLAUDE_CODE_DISABLE_CLAUDE_MDS"))) return [];
  const files = loadMemoryFiles(scan, settings);
  const notes = wrapped(loadAutoMemory(scan, settings), `${standIn(WORDING.autoMemory)}\n\n`);
  return (files.some(isCounted) ? reminderOfFiles : reminderOfNotes)([...files, ...notes]);
}

function lists(scan: Scan): Entry[] {
  const settings = readClaudeSettings(scan);
  return [
    ...(mainHasTool(scan, ...AGENT_TOOL) ? listSubagents(scan, settings, mainAgentFields(scan)) : []),
    ...listSkills(scan, settings),
    ...listHooks(scan, settings),
  ];
}
