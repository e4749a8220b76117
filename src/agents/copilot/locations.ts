import { isGlob } from "../../files/glob";
import { absolutePath, nameOf, parentOf } from "../../files/paths";
import { firstOfEach } from "../../base/lists";
import { asFields } from "../../base/text/fields";
import type { Authoring } from "../agent";
import type { Scan } from "../scan";
import { profilePath } from "../shared/editor-folders";
import type { EditorSettings } from "../shared/editor-settings";
import { described, readDescribed, type Described } from "../shared/listed";
import { findSkills, outermost, skillsUnder } from "../shared/skills";
import { expandGlob, isNotPackages, projectFolders } from "../shared/walk";
import { partPaths, pluginsOf } from "./plugins";

interface Locations {
  /** It adds folders, and switches the usual ones off. */
  readonly setting: string;
  readonly usual: readonly string[];
}

const LOCATIONS = {
  instructions: {
    setting: "chat.instructionsFilesLocations",
    usual: [".github/instructions", ".claude/rules", "~/.copilot/instructions", "~/.claude/rules"],
  },
  skills: {
    setting: "chat.agentSkillsLocations",
    usual: [
      ".github/skills",
      ".agents/skills",
      ".claude/skills",
      "~/.copilot/skills",
      "~/.agents/skills",
      "~/.claude/skills",
    ],
  },
  agents: {
    setting: "chat.agentFilesLocations",
    usual: [".github/agents", ".claude/agents", "~/.copilot/agents", "~/.claude/agents"],
  },
  prompts: { setting: "chat.promptFilesLocations", usual: [".github/prompts"] },
} satisfies Record<string, Locations>;

type Kind = keyof typeof LOCATIONS;

/** Copilot CLI reads the same files. */
export const authoring: Authoring = {
  skillsFolder: ".github/skills",
  scopedRule: {
    folder: ".github/instructions",
    extension: ".instructions.md",
    frontmatter: (globs) => [`applyTo: ${JSON.stringify(globs.join(","))}`],
  },
};

/** The opened folder, then those above it if the settings ask for them. */
export function rootsOf(scan: Scan, settings: EditorSettings): string[] {
  return settings("chat.useCustomizationsInParentRepositories") === true ? projectFolders(scan).reverse() : [scan.cwd];
}

export function isClaudeRule(path: string): boolean {
  return path.includes("/.claude/rules/");
}

export function skillsOf(scan: Scan, settings: EditorSettings): Described[] {
  const own = findSkills(
    scan,
    locationsOf(scan, settings, "skills").flatMap(({ paths }) => paths),
  );
  const ofPlugins = pluginsOf(scan).flatMap((plugin) => {
    const found = partPaths(scan, plugin, "skills").flatMap((folder) => skillsUnder(scan, folder, { levels: 1 }));
    // Without any, the plugin may itself be one skill.
    return found.length > 0 ? outermost(found) : skillsUnder(scan, plugin.folder, { levels: 0 });
  });
  return [...own, ...ofPlugins];
}

export function filesOf(scan: Scan, settings: EditorSettings, kind: Exclude<Kind, "skills">): Described[] {
  const ending = { instructions: /\.instructions\.md$/, agents: /\.agent\.md$/, prompts: /\.prompt\.md$/ }[kind];
  const candidates: Described[] = [];
  for (const { typed, paths, bases } of locationsOf(scan, settings, kind)) {
    if (isGlob(typed)) for (const base of bases) candidates.push(...matching(scan, base, typed));
    else
      for (const path of paths)
        candidates.push(...readDescribed(scan, path, /\.md$/, kind === "instructions" ? Infinity : 1));
  }
  const wanted = candidates.filter(({ document: { path } }) => {
    if (nameOf(path) === "README.md") return false;
    if (ending.test(path) || kind === "agents" || (kind === "instructions" && isClaudeRule(path))) return true;
    if (kind === "instructions" && parentOf(path).endsWith("/.github/instructions")) {
      const message = `Copilot does not load ${scan.display(path)}: its name must end in .instructions.md. Rename it.`;
      scan.note({ code: "not-loaded", path, message });
    }
    return false;
  });
  const inProfile = readDescribed(scan, profilePath(scan, "prompts"), ending, 1);
  const ofPlugins = pluginsOf(scan)
    .flatMap((plugin) =>
      partPaths(scan, plugin, { instructions: "rules", agents: "agents", prompts: "commands" }[kind]),
    )
    .flatMap((path) => {
      const document = scan.read(path);
      return document ? described(document) : readDescribed(scan, path, /\.mdc?$/, 1);
    });
  return firstOfEach([...wanted, ...inProfile, ...ofPlugins], ({ document }) => document.path);
}

function locationsOf(
  scan: Scan,
  settings: EditorSettings,
  kind: Kind,
): { typed: string; bases: string[]; paths: string[] }[] {
  const { setting, usual } = LOCATIONS[kind];
  const switches = { ...Object.fromEntries(usual.map((folder) => [folder, true])), ...asFields(settings(setting)) };
  const bases = rootsOf(scan, settings);
  return Object.keys(switches)
    .filter((typed) => switches[typed] === true)
    .map((typed) => ({ typed, bases, paths: [...new Set(bases.map((base) => absolutePath(typed, base, scan.home)))] }));
}

/** A location's glob may name files, or the folders that hold them. */
function matching(scan: Scan, base: string, glob: string): Described[] {
  const pattern = glob.endsWith(".md") ? glob : `${glob.replace(/\/$/, "")}/*.md`;
  const found: Described[] = [];
  for (const { path } of expandGlob(scan, base, pattern, { enters: isNotPackages })) {
    const document = scan.read(path);
    if (document) found.push(described(document));
  }
  return found;
}
