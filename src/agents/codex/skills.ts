import { absolutePath, below, besideFile, childOf, parentOf } from "../../files/paths";
import { firstOfEach, sortedByName, sum } from "../../base/lists";
import { asNumber, asText, fieldAt } from "../../base/text/fields";
import { grouped } from "../../base/text/numbers";
import { wrapped, type Entry } from "../entry";
import type { Scan } from "../scan";
import { everySetting, setting, valueIn } from "../shared/layers";
import { descriptionLoss, listedEntry, manualEntry, type Described } from "../shared/listed";
import { titleOf } from "../shared/offered";
import { readSettings } from "../shared/settings";
import { invalidYaml, missingField, skillsUnder, withoutFlawed, type Flaw } from "../shared/skills";
import { standIn } from "../shared/stand-in";
import { SYSTEM_FOLDER, type CodexConfig } from "./config";
import { enabledPlugins, pluginPaths } from "./plugins";
import { BUILT_IN_DESCRIPTIONS, fitListing, listingBudget, MAX_DESCRIPTION, tableCost } from "./skill-budget";
import { assumedWindow } from "./window";

const LEVELS = 6;
const MAX_NAME = 64;

interface Skill extends Described {
  readonly name: string;
  /** What its path is spelled from: its skills folder, or for a plugin's only skill its marketplace's folder. */
  readonly root: string;
  readonly plugin?: string;
}

/** One line for each skill. A path is spelled from an alias, and a table gives the folder of each alias. */
export function skills(scan: Scan, config: CodexConfig): Entry[] {
  const { layers } = config;
  if (valueIn(layers, "skills", "include_instructions") === false) return [];
  const [listed, manual]: [Skill[], Entry[]] = [[], []];
  for (const skill of enabledSkills(scan, config)) {
    const metadata = readSettings(scan, besideFile(skill.document.path, "agents/openai.yaml"), "yaml");
    if (fieldAt(metadata, "policy", "allow_implicit_invocation") !== false) listed.push(skill);
    else manual.push({ ...manualEntry("skill", skill, "allow_implicit_invocation is off"), plugin: skill.plugin });
  }

  const omission = setting(layers, "features", "omit_skill_descriptions");
  const budget = listingBudget(
    assumedWindow(scan.at.model, config),
    asNumber(valueIn(layers, "skills", "max_context_tokens")),
  );
  if (omission?.value !== false) return [...listing(scan, config, listed, budget, false), ...manual];
  const builtIn: Entry = {
    kind: "skill",
    tier: "listed",
    path: omission.path,
    name: "built-in skills",
    reason: "their descriptions, since omit_skill_descriptions is off",
    parts: [standIn(sum(BUILT_IN_DESCRIPTIONS))],
  };
  return [builtIn, ...listing(scan, config, listed, budget, true), ...manual];
}

function listing(
  scan: Scan,
  { codexHome }: CodexConfig,
  listed: readonly Skill[],
  budget: number,
  isDescribed: boolean,
): Entry[] {
  const roots = [...new Set(listed.map(({ root }) => root))];
  const aliasOf = (root: string): string => `r${roots.indexOf(root) + 1}`;
  const rowOf = (root: string): string => `- \`${aliasOf(root)}\` = \`${root}\`\n`;
  const table = [childOf(codexHome, "skills/.system"), ...roots].map(rowOf).join("");
  const lines = listed.map((skill) => ({
    skill,
    before: `- ${skill.name}: `,
    description: isDescribed ? (skill.description ?? "").replace(/\s+/g, " ") : "",
    after: `(file: ${aliasOf(skill.root)}/${below(skill.root, skill.document.path)})\n`,
  }));
  const room = `Codex's list of skills has room for about ${grouped(budget)} tokens.`;

  const entries = fitListing(lines, budget - tableCost(table), isDescribed).map(
    ({ line: { skill, description }, text, kept }): Entry => {
      const { plugin, root } = skill;
      const reason = plugin ? `a skill of the plugin ${plugin}` : `a skill in ${scan.display(root)}`;
      const entry = { ...listedEntry("skill", skill, text, reason), plugin };
      if (kept === undefined) {
        return {
          ...entry,
          parts: [],
          lost: [descriptionLoss(skill, text, "skill-dropped", `${room} Remove some skills.`)],
        };
      }
      const why =
        kept < MAX_DESCRIPTION ? room : `Codex truncates a description at ${grouped(MAX_DESCRIPTION)} characters.`;
      const rest = description.slice(kept);
      return { ...entry, lost: rest ? [descriptionLoss(skill, rest, "truncated", `${why} Shorten it.`)] : [] };
    },
  );
  return roots.reduce((all, root) => {
    const first = listed.findIndex((skill) => skill.root === root);
    return all.toSpliced(first, 1, ...wrapped(all.slice(first, first + 1), rowOf(root)));
  }, entries);
}

/** The system's, then the project's, then the user's with the plugins', each by name. A project's load whether or not it is trusted. */
function enabledSkills(scan: Scan, config: CodexConfig): Skill[] {
  const project = config.folders.flatMap((folder) => [childOf(folder, ".codex"), childOf(folder, ".agents")]);
  const under = (root: string): Skill[] =>
    skillsUnder(scan, root, { agentName: "Codex", levels: LEVELS })
      .filter((item) => !isLinkedFile(scan, item))
      .map((item) => ({ ...item, name: titleOf(item), root }));
  const own = (...folders: string[]): Skill[] => folders.flatMap((folder) => under(childOf(folder, "skills")));
  const ofPlugins = enabledPlugins(scan, config).flatMap((plugin) =>
    pluginPaths(scan, plugin, "skills", "skills")
      .flatMap(under)
      .map((skill, _, all) => {
        const root = all.length === 1 ? plugin.cache : skill.root;
        return { ...skill, name: `${plugin.name}:${skill.name}`, root, plugin: plugin.id };
      }),
  );
  const user = [...own(config.codexHome, childOf(scan.home, ".agents")), ...ofPlugins];
  const found = [own(SYSTEM_FOLDER), own(...project), user].flatMap((scope) => sortedByName(scope));
  const distinct = firstOfEach(found, ({ document }) => document.realPath);
  return withoutFlawed(scan, "Codex", distinct, flawOf).filter((skill) => isEnabled(scan, config, skill));
}

/** Codex follows a link to a folder, but not to a file. */
function isLinkedFile(scan: Scan, { document: { path }, slug }: Described): boolean {
  if (!scan.children(parentOf(path)).some(({ name, kind }) => name === "SKILL.md" && kind === "link")) return false;
  const message = `Codex does not list the skill ${slug}: its SKILL.md is a link. Link the skill's folder instead.`;
  scan.note({ code: "not-loaded", path, message });
  return true;
}

function flawOf(skill: Skill): Flaw | undefined {
  if (skill.document.hasBom) return { why: "it starts with a byte order mark. Save it as UTF-8 without one" };
  if (skill.name.length - (skill.plugin ? skill.name.indexOf(":") + 1 : 0) > MAX_NAME)
    return { field: "name", why: `its name is over ${MAX_NAME} characters. Shorten it` };
  return (
    invalidYaml(skill, (value) => !value.includes("\n") && /: |^[[{@`]/.test(value)) ??
    missingField(skill, "description")
  );
}

/** `[[skills.config]]` counts only in the user's config. The last rule that names a skill decides. */
function isEnabled(scan: Scan, { userLayers }: CodexConfig, { name, document }: Skill): boolean {
  const rules = everySetting(userLayers, "skills", "config").flatMap(
    ({ path, value }) =>
      (Array.isArray(value) ? value : []).filter((rule) => {
        const file = absolutePath(asText(fieldAt(rule, "path")) ?? "", parentOf(path), scan.home);
        return fieldAt(rule, "name") === name || file === document.path || file === document.realPath;
      }) as unknown[],
  );
  return fieldAt(rules.at(-1), "enabled") !== false;
}
