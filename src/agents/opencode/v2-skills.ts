import { asList, fieldAt } from "../../base/text/fields";
import { absolutePath, childOf, foldersDownTo, nameOf, parentOf } from "../../files/paths";
import type { Entry } from "../entry";
import type { Listed, Scan } from "../scan";
import { pathsIn } from "../shared/gather";
import { everySetting } from "../shared/layers";
import { listedEntry, readDescribed, type Described } from "../shared/listed";
import { rawXmlItem } from "../shared/markup";
import { foundIn, userOnlyEntry } from "../shared/offered";
import {
  missingField,
  mistyped,
  outermost,
  skillsUnder,
  TEXT_FIELDS,
  withoutFlawed,
  withRawDescription,
} from "../shared/skills";
import { denialTest, isOn, NAME, yamlFlaw, type OpencodeConfig } from "./config";

const LEVELS = 6;

/** A skill goes by its folder's name, and the last one found of each name is kept. */
export function v2Skills(scan: Scan, config: OpencodeConfig): Entry[] {
  const readsClaude = !isOn(scan, "OPENCODE_DISABLE_CLAUDE_CODE", "OPENCODE_DISABLE_CLAUDE_CODE_SKILLS");
  const bases = [scan.home, ...(config.readsProject ? foldersDownTo(scan.cwd) : [])];
  const folders = new Set([
    ...(readsClaude ? pathsIn(bases, ".claude/skills") : []),
    ...pathsIn(bases, ".agents/skills"),
    ...pathsIn(config.configFolders, "skill", "skills"),
    ...everySetting(config.layers, "skills", "paths")
      .flatMap(({ value }) => asList(value))
      .map((path) => absolutePath(path, scan.cwd, scan.home)),
  ]);
  const found = [...folders].flatMap((folder) => skillsIn(scan, folder)).map(withRawDescription);
  const valid = withoutFlawed(
    scan,
    NAME,
    found,
    (skill) => yamlFlaw(skill) ?? mistyped(skill, TEXT_FIELDS) ?? missingField(skill, "description"),
  );
  const isDenied = denialTest(config, "skill");
  return [...new Map(valid.map((skill) => [idOf(skill), skill]))]
    .filter(([id]) => !isDenied(id))
    .map(([id, skill]) => {
      const named = { ...skill, name: id };
      if (!isOffered(skill)) return userOnlyEntry("skill", named);
      const line = rawXmlItem("skill", { id, name: skill.name ?? id, description: skill.description ?? "" });
      return listedEntry("skill", named, line, foundIn(scan, "skill", skill));
    });
}

/** A folder that is a skill is not searched further. A Markdown file at the top is a skill too. */
function skillsIn(scan: Scan, folder: string): Described[] {
  const enters = ({ name }: Listed): boolean => !/^\.|^(?:node_modules|venv|__pycache__)$/.test(name);
  const skills = outermost(skillsUnder(scan, folder, { agentName: NAME, levels: LEVELS, enters }));
  if (scan.find(childOf(folder, "SKILL.md"))) return skills;
  const flat = readDescribed(scan, folder, /^[^.].*\.md$/, 1).filter(({ description }) => description !== undefined);
  return [...flat, ...skills];
}

function idOf({ document: { path } }: Described): string {
  return nameOf(path) === "SKILL.md" ? nameOf(parentOf(path)) : nameOf(path).slice(0, -".md".length);
}

function isOffered({ frontmatter: { fields } }: Described): boolean {
  const isTrue = (value: unknown): boolean => /^\s*(?:true|yes|on|1)\s*$/i.test(String(value));
  const autoinvoke = fieldAt(fields, "metadata", "opencode/autoinvoke");
  return autoinvoke === undefined ? !isTrue(fields["disable-model-invocation"]) : isTrue(autoinvoke);
}
