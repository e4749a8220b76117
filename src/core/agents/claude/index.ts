import type { Agent } from "../agent";
import { wrapped } from "../entry";
import { loadMemoryFiles } from "./memory-files";
import { Settings } from "./settings";

/** A stand-in of the same size for Claude Code's own sentences. */
const OPENING =
  "<system-reminder>\nThe files below hold the instructions of this project and of its user. Claude Code introduces them here with a short notice about their precedence, of about the same length as this placeholder.\n\n";

export const claude: Agent = {
  id: "claude",
  name: "Claude Code",
  evidence: "verified",
  version: "2.1.358",
  defaultModel: "claude-opus-5-6",
  ownFiles: [
    "CLAUDE.md",
    "CLAUDE.local.md",
    ".claude/CLAUDE.md",
    ".claude/settings.json",
    ".claude/rules",
    ".claude/skills",
    ".claude/commands",
    ".claude/agents",
  ],
  authoring: {
    skillsFolder: ".claude/skills",
    scopedRule: {
      folder: ".claude/rules",
      extension: ".md",
      frontmatter: (globs) => [`paths: [${globs.map((glob) => JSON.stringify(glob)).join(", ")}]`],
    },
  },
  fixedPrompt: () => ({ model: "claude-opus-5-6", o200kTokens: 4332 + 7766 }),

  async load(scan) {
    const settings = await Settings.read(scan);
    return wrapped(await loadMemoryFiles(scan, settings), OPENING, "\n</system-reminder>", "\n\n");
  },
};
