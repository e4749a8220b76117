import { absolutePath, childOf } from "../../files/paths";
import { firstOfEach, sortedByName } from "../../base/lists";
import { parsedOnce } from "../../base/text/document";
import { asList } from "../../base/text/fields";
import { grouped } from "../../base/text/numbers";
import { wrapped, type Entry } from "../entry";
import type { Scan } from "../scan";
import { pathsIn, readFolders } from "../shared/gather";
import { firstOfEachName } from "../shared/hidden";
import { valueIn } from "../shared/layers";
import { descriptionLoss, listedEntry, type Described } from "../shared/listed";
import { escapedXml, rawXmlItem } from "../shared/markup";
import { foundIn, isUserOnly, titleOf, userOnlyEntry } from "../shared/offered";
import {
  invalidYaml,
  mistyped,
  noteUnreadDescription,
  outermost,
  skillsUnder,
  withoutFlawed,
  withRawDescription,
  type Flaw,
} from "../shared/skills";
import { FIELD_TYPES } from "./field-types";
import { enabledPlugins, markdownAt, pluginPaths, skillFolders, type Plugin } from "./plugins";
import { foldersIn, NAME, searchedFolders, type CopilotSettings } from "./settings";

const BUDGET_CHARACTERS = 15_000;
const MAX_DESCRIPTION = 1024;
const VALID_NAME = /^[a-z0-9][\w.:-]{0,63}$/i;

interface Skill extends Described {
  readonly kind: "skill" | "command";
  readonly name: string;
  readonly location: "project" | "user" | "custom" | "plugin";
  readonly plugin?: string;
}

/** Skills and Claude's commands share one list. From the first that has no room on, only names are sent. */
export function skills(scan: Scan, settings: CopilotSettings): Entry[] {
  const disabled = asList(valueIn(settings.layers, "disabledSkills"));
  const all = skillsAndCommands(scan, settings).filter(({ name }) => !disabled.includes(name));
  const [full, namesOnly]: [Entry[], Entry[]] = [[], []];
  let characters = 0;
  for (const skill of all.filter((item) => !isUserOnly(item))) {
    const { kind, name, location, description = "", plugin } = skill;
    const line = rawXmlItem("skill", { name, description: escapedXml(description), location }, "", "  ");
    const own = kind === "skill" ? foundIn(scan, kind, skill) : "a command in .claude/commands";
    const reason = plugin ? `a ${kind} of the plugin ${plugin}` : own;
    characters += line.length;
    if (characters <= BUDGET_CHARACTERS) full.push({ ...listedEntry(kind, skill, line, reason), plugin });
    else {
      const why = `${NAME} describes skills for ${grouped(BUDGET_CHARACTERS)} characters, then gives only names. Shorten descriptions, or remove skills.`;
      const lost = [descriptionLoss(skill, description, "skill-dropped", why)];
      namesOnly.push({ ...listedEntry(kind, skill, name, reason), plugin, lost });
    }
  }
  const manual = all.filter(isUserOnly).map((skill) => userOnlyEntry(skill.kind, skill));
  return [...full, ...wrapped(namesOnly, "Further skills, which are listed by name only: ", "\n", ","), ...manual];
}

/** In the order of the list. Of two with one name, the first found is kept. */
function skillsAndCommands(scan: Scan, { userFolder, layers, top }: CopilotSettings): Skill[] {
  const upward = searchedFolders(scan);
  let kept: Skill[] = [];
  const accepted = (items: readonly Described[], kind: Skill["kind"], location: Skill["location"]): Skill[] => {
    const skills = items.map((item) => ({
      ...item,
      kind,
      location,
      name: titleOf(item).replace(/\s+/g, "-"),
      description: withRawDescription(item).description ?? openingOf(item),
    }));
    const distinct = firstOfEach(skills, ({ document }) => document.realPath);
    const valid = withoutFlawed(scan, NAME, distinct, flawOf, { mayBeBare: kind === "command" });
    for (const skill of valid)
      noteUnreadDescription(scan, NAME, { ...skill, description: undefined }, "its first lines");
    const earlier = kept.length;
    kept = firstOfEachName(scan, NAME, [...kept, ...valid], ({ name }) => name);
    return kept.slice(earlier);
  };
  const skillsIn = (folder: string): Described[] => outermost(skillsUnder(scan, folder, { agentName: NAME }));
  const under = (folders: readonly string[], location: Skill["location"]): Skill[] =>
    accepted(folders.flatMap(skillsIn), "skill", location);

  const project = under(
    [".github", ".agents", ".claude"].flatMap((name) => pathsIn(upward, `${name}/skills`)),
    "project",
  );
  const shared = scan.at.env.COPILOT_HOME ? [] : [childOf(scan.home, ".agents")];
  const user = under(pathsIn([userFolder, ...shared], "skills"), "user");
  const named = asList(valueIn(layers, "skillDirectories")).map((path) => absolutePath(path, scan.cwd, scan.home));
  const custom = under([...foldersIn(scan, "COPILOT_SKILLS_DIRS"), ...named], "custom");
  const commands = readFolders(scan, pathsIn(upward, ".claude/commands"), /\.md$/, 1);
  const ofPlugins = (kind: Skill["kind"], find: (plugin: Plugin) => Described[]): Skill[] => {
    const items = enabledPlugins(scan).flatMap((plugin) =>
      find(plugin).map((item) => ({ ...item, plugin: plugin.id, prefix: plugin.name })),
    );
    // A name that several plugins have gets the plugin's before it.
    const isShared = (item: (typeof items)[number]): boolean =>
      items.some((other) => other.plugin !== item.plugin && titleOf(other) === titleOf(item));
    const named = items.map((item) => (isShared(item) ? { ...item, name: `${item.prefix}:${titleOf(item)}` } : item));
    return accepted(named, kind, "plugin");
  };
  // Started in a subfolder, it leaves the project's skills in the order that it found them.
  return [
    ...(scan.cwd === top ? sortedByName(project) : project),
    ...user,
    ...custom,
    ...ofPlugins("skill", (plugin) => skillFolders(scan, plugin).flatMap(skillsIn)),
    ...sortedByName(accepted(commands, "command", "project")),
    ...ofPlugins("command", (plugin) =>
      pluginPaths(scan, plugin, "commands").flatMap((path) => markdownAt(scan, path, 1)),
    ),
  ];
}

const openingLinesOf = parsedOnce((text) => {
  const body = text.replace(/^---.*?\n---[^\n]*/s, "");
  return body
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => line !== "" && !line.startsWith("#"))
    .slice(0, 3);
});

/** What stands in for a missing description: the body's first three lines that are not headings. */
function openingOf({ document }: Described): string {
  return openingLinesOf(document).join(" ").slice(0, MAX_DESCRIPTION);
}

function flawOf(skill: Skill): Flaw | undefined {
  const { name, description = "", frontmatter, document } = skill;
  if (frontmatter.end === 0 && /^\s*---/.test(document.text))
    return { why: "its frontmatter must start on line 1 and end with a line of ---" };
  const flaw = invalidYaml(skill) ?? mistyped(skill, FIELD_TYPES[skill.kind]);
  if (flaw) return flaw;
  if (!VALID_NAME.test(name))
    return { field: "name", why: "its name is not valid. Use up to 64 letters, digits and hyphens" };
  if (description.length > MAX_DESCRIPTION) {
    return { field: "description", why: `its description is over ${grouped(MAX_DESCRIPTION)} characters. Shorten it` };
  }
  return frontmatter.fields["argument-hint"] === null ? undefined : mistyped(skill, { "argument-hint": "string" });
}
