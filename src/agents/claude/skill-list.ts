import { childOf } from "../../files/paths";
import { grouped } from "../../base/text/numbers";
import type { Entry, Loss } from "../entry";
import type { Scan } from "../scan";
import { characterStart } from "../shared/caps";
import { valueIn } from "../shared/layers";
import { descriptionLoss, listedEntry, manualEntry } from "../shared/listed";
import { noteUnreadDescription } from "../shared/skills";
import { whenInside } from "../shared/triggers";
import { isOn } from "./frontmatter";
import { mainHasTool } from "./main-agent";
import { nestedFolders } from "./memory-files";
import { scopeOf } from "./rules";
import type { Settings } from "./settings";
import { BUILT_IN_WIDTHS, descriptionLimit, isHiddenBy, overBudget, skillBudget, type Line } from "./skill-budget";
import { findSkillsAndCommands, skillsIn, type Skill } from "./skills";

const MAX_FIRST_LINE = 100;

interface SkillLine extends Line {
  readonly skill: Skill;
  readonly lost: readonly Loss[];
}

/** A line for each skill and command that the model may use. */
export function listSkills(scan: Scan, settings: Settings): Entry[] {
  const skills = findSkillsAndCommands(scan, settings);
  const takenNames = new Set([...BUILT_IN_WIDTHS.keys(), ...skills.map(({ id }) => id)]);
  const hasSkillTool = mainHasTool(scan, "Skill");
  const lines: SkillLine[] = [];
  const others: Entry[] = [];
  const add = (skill: Skill, nestedIn?: string): void => {
    const whyUnlisted = hasSkillTool ? reasonUnlisted(skill, settings) : "the settings take the Skill tool away";
    if (whyUnlisted !== undefined)
      return void others.push({ ...manualEntry(skill.kind, skill, whyUnlisted), name: skill.id, plugin: skill.plugin });
    const line = lineOf(skill, settings, takenNames);
    const scope = skill.kind === "skill" && !skill.plugin ? scopeOf(scan, scan.cwd, skill.frontmatter) : undefined;
    const trigger = nestedIn === undefined ? scope : whenInside(scan, nestedIn);
    if (trigger) others.push({ ...entryOf(skill, line.title + line.tail, []), ...trigger });
    else lines.push(line);
    noteUnreadDescription(scan, "Claude Code", { ...skill, name: skill.id }, "its first line");
  };
  for (const skill of skills) add(skill);
  for (const folder of nestedFolders(scan)) {
    for (const skill of skillsIn(scan, [childOf(folder, ".claude/skills")])) add(skill, folder);
  }

  const budget = skillBudget(scan, settings);
  const dropped = overBudget(scan, lines, budget, settings);
  const reason = `Claude Code's list of skills has room for ${grouped(budget)} characters, so only the name is listed. Shorten descriptions, or set disable-model-invocation on skills that you start yourself.`;
  const listed = lines.map((line) => {
    const { skill, title, tail, lost } = line;
    if (!dropped.has(line)) return entryOf(skill, title + tail, lost);
    return entryOf(skill, title, [descriptionLoss(skill, tail, "skill-dropped", reason)]);
  });
  return [...listed, ...others];
}

function entryOf(skill: Skill, line: string, lost: readonly Loss[]): Entry {
  return { ...listedEntry(skill.kind, skill, `${line}\n`, skill.reason), name: skill.id, plugin: skill.plugin, lost };
}

function reasonUnlisted(skill: Skill, settings: Settings): string | undefined {
  const { fields } = skill.frontmatter;
  if (isOn(fields["disable-model-invocation"])) return "disable-model-invocation keeps it off the list";
  if (isHiddenBy(overrideOf(skill, settings))) return "skillOverrides keeps it off the list";
  const isUndescribed = skill.plugin !== undefined && !skill.description && !fields.when_to_use;
  return isUndescribed ? `a plugin's ${skill.kind} is listed only with a description` : undefined;
}

/** A plugin's skills can be turned off only all together. */
function overrideOf({ id, plugin }: Skill, { layers }: Settings): unknown {
  return plugin ? undefined : valueIn(layers, "skillOverrides", id);
}

/** The name in a skill's frontmatter is shown after its folder's, if it is one word that no other skill has. */
function lineOf(skill: Skill, settings: Settings, takenNames: Set<string>): SkillLine {
  const { id, name = id, frontmatter } = skill;
  if (overrideOf(skill, settings) === "name-only") return { id, skill, title: `- ${id}`, tail: "", lost: [] };
  const title = name === id || takenNames.has(name) || /\s/.test(name) ? `- ${id}` : `- ${id} (${name})`;
  takenNames.add(name);

  const { when_to_use: whenToUse } = frontmatter.fields;
  const text =
    `${skill.description ?? firstLineOf(skill)}${typeof whenToUse === "string" && whenToUse ? ` - ${whenToUse}` : ""}`
      .replace(/[\t\n\r]+/g, " ")
      .replaceAll("<", "&lt;")
      .replaceAll(">", "&gt;");
  const most = descriptionLimit(settings);
  if (text.length <= most) return { id, skill, title, tail: `: ${text}`, lost: [] };
  const cut = characterStart(text, most - 1);
  const reason = `Claude Code truncates a description at ${grouped(most)} characters (skillListingMaxDescChars). Shorten it.`;
  const lost = [descriptionLoss(skill, text.slice(cut), "truncated", reason)];
  return { id, skill, title, tail: `: ${text.slice(0, cut)}…`, lost };
}

function firstLineOf({ document, frontmatter, kind }: Skill): string {
  const first = /\S.*/.exec(document.text.slice(frontmatter.end))?.[0];
  const line = first?.trim().replace(/^#+\s+/, "") ?? (kind === "skill" ? "Skill" : "Custom command");
  return line.length > MAX_FIRST_LINE ? `${line.slice(0, MAX_FIRST_LINE - 3)}...` : line;
}
