import { below, parentOf } from "../../files/paths";
import { asText } from "../../base/text/fields";
import { grouped } from "../../base/text/numbers";
import { textOf, wrapped, type Entry } from "../entry";
import type { Scan } from "../scan";
import type { EditorSettings } from "../shared/editor-settings";
import { nestedPaths, readFilled } from "../shared/gather";
import { firstOfEachName } from "../shared/hidden";
import { INSTRUCTIONS, launched, serversUnlessNarrowed } from "../shared/launch";
import { cappedDescription, described, descriptionLoss, listedEntry, type Described } from "../shared/listed";
import { xmlItem } from "../shared/markup";
import { foundIn, isUserOnly, titleOf, userOnlyEntry, withDescriptions } from "../shared/offered";
import { standIn } from "../shared/stand-in";
import { globsOf } from "./attachments";
import { filesOf, skillsOf } from "./locations";

const DESCRIPTION_CHARACTERS = 1024;
const SKILL_CHARACTERS = 15_000;
const NAME_CHARACTERS = 5000;

/** Every instruction file is listed, also one that is attached whole. */
export function instructionList(
  scan: Scan,
  settings: EditorSettings,
  files: readonly Described[],
  attached: readonly Entry[],
): Entry[] {
  const attachedPaths = new Set(attached.map(({ path }) => path));
  const entries = files.map((file): Entry => {
    const { path } = file.document;
    const line = xmlItem("instruction", {
      file: path,
      description: file.description,
      applyTo: globsOf(file).join(", "),
    });
    const entry = listedEntry("rule", file, line, "its line in the list of instruction files");
    return attachedPaths.has(path) ? { ...entry, unsent: [] } : entry;
  });
  const hasNested = settings("chat.useNestedAgentsMdFiles") === true;
  for (const document of readFilled(scan, hasNested ? nestedPaths(scan, "AGENTS.md", "complete") : [])) {
    const description = `Instructions in folder '${below(scan.cwd, parentOf(document.path))}'`;
    const line = xmlItem("instruction", { file: document.path, description });
    const entry = listedEntry("instructions", described(document), line, "chat.useNestedAgentsMdFiles is on");
    entries.push({ ...entry, name: undefined });
  }
  return section("instructions", 770, entries);
}

export function skillList(scan: Scan, settings: EditorSettings): Entry[] {
  if (settings("chat.useAgentSkills") === false) return [];
  // A skill goes by its folder, whatever its frontmatter says.
  const named = skillsOf(scan, settings).map((skill) => ({ ...skill, name: skill.slug }));
  const skills = firstOfEachName(scan, "Copilot", named, titleOf);
  const offered = withDescriptions(
    scan,
    "Copilot",
    skills.filter((skill) => !isUserOnly(skill)),
  );
  const hasSkillTool = settings("github.copilot.chat.skillTool.enabled") === true;
  let [spent, spentOnNames] = [0, 0];
  const entries = offered.map((skill): Entry => {
    const { description = "", document } = skill;
    const { kept, lost } = cappedDescription(skill, "Copilot", DESCRIPTION_CHARACTERS);
    const line = xmlItem("skill", { name: titleOf(skill), description: kept, file: document.path });
    const entry = { ...listedEntry("skill", skill, line, foundIn(scan, "skill", skill)), lost };
    spent += line.length;
    if (!hasSkillTool || spent <= SKILL_CHARACTERS) return entry;

    const [before, name] = [spentOnNames === 0 ? "More skills, which are listed by name only: " : ", ", titleOf(skill)];
    spentOnNames += (spentOnNames === 0 ? 0 : before.length) + name.length;
    const reason = `With its skill tool on, Copilot lists ${grouped(SKILL_CHARACTERS)} characters of skills, then ${grouped(NAME_CHARACTERS)} of bare names.`;
    return spentOnNames <= NAME_CHARACTERS
      ? { ...entry, parts: [before + name], lost: [descriptionLoss(skill, description, "truncated", reason)] }
      : { ...entry, parts: [], lost: [descriptionLoss(skill, textOf(entry), "skill-dropped", reason)] };
  });
  const notes = settings("chat.experimental.useSkillAdherencePrompt") === true ? 1370 : 350;
  const userOnly = skills.filter(isUserOnly).map((skill) => userOnlyEntry("skill", skill));
  return [...section("skills", notes, entries), ...userOnly];
}

export function subagentList(scan: Scan, settings: EditorSettings): Entry[] {
  const entries = filesOf(scan, settings, "agents").map((agent) => {
    if (isUserOnly(agent)) return userOnlyEntry("subagent", agent);
    const argumentHint = asText(agent.frontmatter.fields["argument-hint"]);
    const line = xmlItem("agent", { name: titleOf(agent), description: agent.description, argumentHint });
    const entry = listedEntry("subagent", agent, line, foundIn(scan, "subagent", agent));
    return launched(entry, agent, [...INSTRUCTIONS, "skill", ...serversUnlessNarrowed(agent.frontmatter.fields)]);
  });
  return section("agents", 295, entries);
}

/** Each list opens with notes from Copilot on how to use it. */
function section(tag: string, noteCharacters: number, entries: readonly Entry[]): Entry[] {
  return wrapped(entries, `<${tag}>\n${standIn(noteCharacters)}\n`, `</${tag}>\n\n`);
}
