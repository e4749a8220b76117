// Files that were meant to be skills, and lie where the agent does not look for one.
import { meantFrontmatterOf } from "../../base/text/meant-frontmatter";
import { labelledTokens } from "../../base/text/numbers";
import { below, childOf, nameOf, parentOf } from "../../files/paths";
import type { Scan } from "../scan";
import { described } from "./listed";

const SKILL = "SKILL.md";
/** Kept out of the list on purpose. */
const SET_ASIDE = /^[._]|archive|disabled|deprecated|draft|template|example|backup|^(?:old|node_modules)$/i;
/** Pages about the skills, or for them. */
const ABOUT_SKILLS = /^(?:[A-Z_-]+|readme|index|skills)\.md$/;
const MISNAMED = /^skills?(?:\.md)?\.(?:md|mdx|mdc|markdown|txt)$/i;

/** What an agent takes for a skill in a folder of skills, beside `<name>/SKILL.md`. */
export interface SkillLayout {
  /** A SKILL.md in the folder itself. */
  readonly takesTop?: boolean;
  /** Skills in folders that only group them. */
  readonly takesGroups?: boolean;
}

export function noteStraySkills(scan: Scan, agentName: string, folder: string, layout: SkillLayout = {}): void {
  const isFolder = (path: string): boolean => scan.find(path)?.stat.kind === "folder";
  const hasSkill = (path: string): boolean => scan.find(childOf(path, SKILL)) !== undefined;
  const skillsIn = (parent: string): string[] =>
    scan.names(parent).flatMap((name) => (hasSkill(childOf(parent, name)) ? childOf(parent, name) : []));

  /** `from` is the file, or its folder. */
  function note(path: string, from: string, to: string, why: string): void {
    const document = scan.readAsSaved(path);
    if (!document?.text.trim()) return;
    const meant = meantFrontmatterOf(document);
    const { name, slug, description = "" } = described(document, meant);
    const tokens = scan.at.count(document.text);
    const message = `${agentName} does not list ${scan.display(path)} (${labelledTokens(tokens, "estimate")}) as a skill: ${why}. Move ${from === path ? "it" : "its folder"} to ${scan.display(to)}${description ? "" : ", and give it a name and a description in frontmatter"}.`;
    // A move to another depth would break its relative links.
    const links = from === path ? /\]\((?!https?:|#)|\.\.\// : /\.\.\//;
    const keepsLinks = from.split("/").length === to.split("/").length || !links.test(document.text);
    const move = keepsLinks && !scan.find(to) && { from: scan.display(from), to: scan.display(to) };
    const unlessLoaded = document.realPath;
    scan.note({ code: "not-loaded", path, message, name: name ?? slug, tokens, unlessLoaded, ...(move && { move }) });
  }

  function describesItself(path: string): boolean {
    const document = /\.md$/i.test(path) ? scan.readAsSaved(path) : undefined;
    return document !== undefined && meantFrontmatterOf(document)?.spans.has("description") === true;
  }

  function noteFile(name: string, path: string): void {
    if (name === SKILL) {
      const document = layout.takesTop ? undefined : scan.readAsSaved(path);
      const title = document && /^[\w-]+$/.exec(described(document).name ?? "")?.[0];
      if (title) note(path, path, `${folder}/${title}/${SKILL}`, "each skill needs a folder of its own");
      return;
    }
    if (!name.endsWith(".md") || hasSkill(folder)) return;
    const isMentioned = (skill: string): boolean =>
      scan.readAsSaved(childOf(skill, SKILL))?.text.includes(name) ?? false;
    if (/^readme\.md$/i.test(name)) return;
    if (!describesItself(path) && (ABOUT_SKILLS.test(name) || skillsIn(folder).some(isMentioned))) return;
    const stem = name.replace(/(?:[.-]skill)?\.md$/i, "");
    if (!hasSkill(childOf(folder, stem)))
      note(path, path, `${folder}/${stem}/${SKILL}`, `a skill is a folder with a ${SKILL}`);
  }

  function noteFolder(path: string): void {
    const names = scan.names(path);
    const own = names.filter((name) => name === `${nameOf(path)}.md` || /^readme\.md$/i.test(name));
    const meant = names.find((name) => MISNAMED.test(name)) ?? own.find((name) => describesItself(childOf(path, name)));
    if (meant !== undefined) {
      const why = `its name must be ${SKILL}${meant.toUpperCase() === "SKILL.MD" ? " where letter case matters, as on Linux" : ""}`;
      note(childOf(path, meant), childOf(path, meant), childOf(path, SKILL), why);
      return;
    }
    // A folder with a manifest is a plugin.
    if (layout.takesGroups || names.some((name) => /^\..*plugin$/.test(name))) return;
    for (const skill of skillsIn(path))
      note(childOf(skill, SKILL), skill, childOf(folder, nameOf(skill)), "it looks only one folder deep");
  }

  for (const name of scan.names(folder).filter((one) => !SET_ASIDE.test(one))) {
    const path = childOf(folder, name);
    if (!isFolder(path)) noteFile(name, path);
    else if (!hasSkill(path)) noteFolder(path);
  }
  if (nameOf(folder) !== "skills") return;
  for (const name of scan.names(parentOf(folder)).filter((one) => /^skills?$/i.test(one) && one !== "skills")) {
    for (const skill of skillsIn(childOf(parentOf(folder), name))) {
      const to = childOf(folder, nameOf(skill));
      const why = `it looks in ${below(parentOf(parentOf(folder)), folder)}, not in ${name}`;
      // It is there already where the file system ignores letter case.
      if (!scan.find(to)) note(childOf(skill, SKILL), skill, to, why);
    }
  }
}
