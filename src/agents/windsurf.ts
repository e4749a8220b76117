import { childOf, nameOf, parentOf } from "../files/paths";
import { firstOfEach } from "../base/lists";
import { wholeSchemasUpTo } from "./mcp/sending";
import { serversInFiles } from "./mcp/servers";
import { PREFIXED } from "./mcp/variables";
import { asGlobs, asText } from "../base/text/fields";
import { grouped } from "../base/text/numbers";
import type { Agent } from "./agent";
import type { Entry } from "./entry";
import type { Scan } from "./scan";
import { cutAt } from "./shared/caps";
import { nestedPaths, pathsIn, readFilled, readFolders } from "./shared/gather";
import { firstOfEachName } from "./shared/hidden";
import type { Described } from "./shared/listed";
import { commandsIn, plainSkills, plainlyListed } from "./shared/offered";
import { fileEntry, instructionsByFolder, noteOn, ruleEntry } from "./shared/rules";
import { always, manual, whenMatching } from "./shared/triggers";
import { projectFolders } from "./shared/walk";

const GLOBAL_RULES_CHARACTERS = 6000;
const FILE_CHARACTERS = 12_000;

/** The first wins where both have a rule of one name. */
const OWN_FOLDERS = [".devin", ".windsurf"];

const SYSTEM_RULES: Readonly<Record<string, string>> = {
  darwin: "/Library/Application Support/Devin/rules",
  win32: "C:/ProgramData/Devin/rules",
};

export const windsurf: Agent = {
  id: "windsurf",
  name: "Windsurf",
  evidence: "docs",
  defaultModel: "claude-sonnet-5-5",
  ownFiles: [".windsurfrules", ...pathsIn(OWN_FOLDERS, "rules", "skills", "workflows")],
  nestedNames: ["AGENTS.md", ...OWN_FOLDERS],
  unmeasured: ["memories", "the text that Windsurf puts around rules and lists"],
  authoring: {
    skillsFolder: ".devin/skills",
    scopedRule: {
      folder: ".windsurf/rules",
      extension: ".md",
      frontmatter: (globs) => ["trigger: glob", `globs: ${globs.join(",")}`],
    },
  },
  mcp: {
    servers: (scan) => serversInFiles(scan, ["~/.codeium/windsurf/mcp_config.json"], [PREFIXED]),
    send: wholeSchemasUpTo(100, "Windsurf offers 100 MCP tools. Turn some off."),
  },

  load(scan) {
    const own = pathsIn([scan.cwd], ...OWN_FOLDERS);
    const personal = pathsIn([scan.home], ".codeium/windsurf", ".agents");
    const system = readFolders(scan, [SYSTEM_RULES[scan.at.platform] ?? "/etc/devin/rules"], /\.md$/, 1);
    const global = readFilled(scan, [childOf(scan.home, ".codeium/windsurf/memories/global_rules.md")]);
    const legacy = readFilled(scan, [childOf(scan.cwd, ".windsurfrules")]);
    const workflows = commandsIn(scan, pathsIn(own, "workflows"));
    return [
      ...system.map((rule) => ruleEntry(rule, always("set by an administrator"))),
      ...global.map((document) =>
        capped(fileEntry("rule", document, always("your global rules")), GLOBAL_RULES_CHARACTERS, "the global rules"),
      ),
      ...legacy.map((document) => fileEntry("instructions", document, always("Windsurf's legacy rules file"))),
      ...instructionsByFolder(scan, "AGENTS.md"),
      ...scan.remembered(rules).map((rule) => capped(rule, FILE_CHARACTERS, "a rule")),
      ...plainSkills(scan, "Windsurf", pathsIn([...own, ...pathsIn([scan.cwd], ".agents"), ...personal], "skills")),
      ...workflows.map((workflow) => capped(workflow, FILE_CHARACTERS, "a workflow")),
    ];
  },
};

/** A subfolder's rules can be always on, so the search for them has to be complete. */
function rules(scan: Scan): Entry[] {
  const folders = new Set(projectFolders(scan));
  for (const name of OWN_FOLDERS) {
    for (const path of nestedPaths(scan, name, "complete")) folders.add(parentOf(path));
  }
  const entries: Entry[] = [];
  for (const folder of folders) {
    const found = readFolders(scan, pathsIn(pathsIn([folder], ...OWN_FOLDERS), "rules"), /\.md$/, 1);
    const preferred = firstOfEachName(scan, "Windsurf", found, ({ document }) => nameOf(document.path));
    entries.push(...preferred.map((rule) => byTrigger(scan, folder, rule)));
  }
  return firstOfEach(entries, ({ document, path }) => document?.realPath ?? path);
}

function byTrigger(scan: Scan, folder: string, rule: Described): Entry {
  const trigger = asText(rule.frontmatter.fields.trigger);
  const globs = asGlobs(rule.frontmatter.fields.globs);
  if (trigger === "model_decision") return plainlyListed("rule", rule, "its trigger is model_decision");
  if (trigger === "glob" && globs.length > 0) return ruleEntry(rule, whenMatching(scan, folder, globs));
  if (trigger === "glob") {
    const message = `Windsurf never applies ${rule.slug} by itself: its trigger is glob, and it has no globs. Add some.`;
    noteOn(scan, rule, "trigger", "not-loaded", message);
  }
  if (trigger === "glob" || trigger === "manual") return ruleEntry(rule, manual(`when you mention @${rule.slug}`));
  return ruleEntry(rule, always(trigger === "always_on" ? "its trigger is always_on" : "has no known trigger"));
}

function capped(entry: Entry, characters: number, what: string): Entry {
  return cutAt(entry, characters, `Windsurf reads ${grouped(characters)} characters of ${what}.`);
}
