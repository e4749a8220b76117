import { largestPassing } from "../../window/cut";
import { absolutePath, childOf } from "../../files/paths";
import { alphabetical, sum } from "../../base/lists";
import { asList, asNumber, asText, fieldAt } from "../../base/text/fields";
import type { Fields } from "../../base/text/frontmatter";
import { grouped } from "../../base/text/numbers";
import { wrapped, type Entry } from "../entry";
import type { Scan } from "../scan";
import { pathsIn } from "../shared/gather";
import { firstOfEachName } from "../shared/hidden";
import { descriptionLoss, listedEntry, type Described } from "../shared/listed";
import { xmlItem } from "../shared/markup";
import { foundIn, isUserOnly, titleOf, userOnlyEntry, withDescriptions } from "../shared/offered";
import { noteOn } from "../shared/rules";
import { findSkills, outermost } from "../shared/skills";
import { standIn } from "../shared/stand-in";

/** By their names under `skills.limits` in openclaw.json. */
const LIMITS = {
  maxSkillsInPrompt: 150,
  maxSkillsPromptChars: 18_000,
  maxSkillsLoadedPerSource: 200,
  maxSkillFileBytes: 256_000,
};

const LEVELS = 6;
const SHORTENED_CHARACTERS = { least: 4, most: 220 };

/** The sizes of OpenClaw's own text. The notes before the list do not count against the limit; the rest does. */
const NOTES = 235;
const INTRODUCTION = 330;
const LIMIT_NOTICE = 105;

export interface Setup {
  readonly workspace: string | undefined;
  readonly state: string;
  readonly config: Fields;
}

type LimitOf = (name: keyof typeof LIMITS) => number;

export function skills(scan: Scan, { workspace, state, config }: Setup): Entry[] {
  const limit: LimitOf = (name) => asNumber(fieldAt(config, "skills", "limits", name)) ?? LIMITS[name];
  const agents = [
    ...pathsIn(workspace === undefined ? [] : [workspace], "skills", ".agents/skills"),
    childOf(scan.home, ".agents/skills"),
    ...pathsIn([state], "skills", "agents/main/agent/workshop-skills"),
    ...asList(fieldAt(config, "skills", "load", "extraDirs")).map((folder) => absolutePath(folder, state, scan.home)),
  ];
  const projects = workspace === scan.cwd ? [] : pathsIn([scan.cwd], "skills", ".agents/skills");
  const found = [...sortedSkills(scan, agents, limit), ...sortedSkills(scan, projects, limit)];
  const enabled = firstOfEachName(scan, "OpenClaw", found, titleOf).filter(
    (skill) => fieldAt(config, "skills", "entries", keyOf(skill), "enabled") !== false,
  );
  return [
    ...withinLimits(
      scan,
      enabled.filter((skill) => !isUserOnly(skill)),
      limit,
    ),
    ...enabled.filter(isUserOnly).map((skill) => userOnlyEntry("skill", skill)),
  ];
}

/** A skill's key under `skills.entries` in the config. */
export function keyOf(skill: Described): string {
  return asText(fieldAt(skill.frontmatter.fields, "metadata", "openclaw", "skillKey")) ?? titleOf(skill);
}

/** By name. The first folder wins a name, and a skill's own folder holds no further skills. */
function sortedSkills(scan: Scan, folders: readonly string[], limit: LimitOf): Described[] {
  const admitted: Described[] = [];
  for (const folder of folders) {
    const found = outermost(findSkills(scan, [folder], LEVELS));
    for (const [at, skill] of withDescriptions(scan, "OpenClaw", found).entries()) {
      const passed =
        (skill.document.bytes.length > limit("maxSkillFileBytes") &&
          `${grouped(limit("maxSkillFileBytes"))} bytes a file`) ||
        (at >= limit("maxSkillsLoadedPerSource") && `${grouped(limit("maxSkillsLoadedPerSource"))} skills a folder`);
      if (!passed) admitted.push(skill);
      else
        noteOn(
          scan,
          skill,
          "name",
          "skill-dropped",
          `OpenClaw does not list ${titleOf(skill)}: it is past the limit of ${passed}.`,
        );
    }
  }
  return alphabetical(firstOfEachName(scan, "OpenClaw", admitted, titleOf), titleOf);
}

/** Descriptions shrink, all to one length, and then vanish. Only after that are skills dropped from the end. */
function withinLimits(scan: Scan, offered: readonly Described[], limit: LimitOf): Entry[] {
  const most = Math.min(offered.length, limit("maxSkillsInPrompt"));
  const opening = (isLimited: boolean): string =>
    `${standIn(INTRODUCTION + (isLimited ? LIMIT_NOTICE : 0))}\n\n<available_skills>\n`;
  const closing = "</available_skills>\n";
  const fits = (count: number, length: number): boolean =>
    sum(offered.slice(0, count).map((skill) => lineOf(skill, length).length)) <=
    limit("maxSkillsPromptChars") - opening(count < offered.length || length < Infinity).length - closing.length;

  const isWhole = fits(most, Infinity);
  const count = isWhole ? most : largestPassing(most, (tried) => fits(tried, 0));
  const length = isWhole ? Infinity : largestPassing(SHORTENED_CHARACTERS.most, (tried) => fits(count, tried));
  const reason = `OpenClaw lists at most ${grouped(limit("maxSkillsInPrompt"))} skills in ${grouped(limit("maxSkillsPromptChars"))} characters, and shortens descriptions first.`;
  const entries = offered.map((skill, at): Entry => {
    const entry = listedEntry("skill", skill, lineOf(skill, length), foundIn(scan, "skill", skill));
    if (at >= count)
      return { ...entry, parts: [], lost: [descriptionLoss(skill, lineOf(skill, Infinity), "skill-dropped", reason)] };
    const { lost } = shortened(skill, length);
    return lost ? { ...entry, lost: [descriptionLoss(skill, lost, "truncated", reason)] } : entry;
  });
  const notes = `## Skills\n${standIn(NOTES)}\n`;
  return wrapped(entries, notes + opening(!isWhole || count < offered.length), closing);
}

function lineOf(skill: Described, length: number): string {
  const description = shortened(skill, length).kept;
  return xmlItem("skill", { name: titleOf(skill), description, location: skill.document.path }, "  ");
}

function shortened({ description = "" }: Described, length: number): { kept: string; lost: string } {
  const text = length === Infinity ? description : description.replace(/\s+/g, " ");
  if (text.length <= length) return { kept: text, lost: "" };
  if (length < SHORTENED_CHARACTERS.least) return { kept: "", lost: text };
  const cut = length - "...".length;
  return { kept: `${text.slice(0, cut).trimEnd()}...`, lost: text.slice(cut) };
}
