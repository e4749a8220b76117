// Follows Continue's CLI. What only the editor extension sends is shown, and not counted.
import { childOf, nameOf } from "../../files/paths";
import type { Agent } from "../agent";
import type { Entry } from "../entry";
import type { Scan } from "../scan";
import { pathsIn } from "../shared/gather";
import { described, listedEntry } from "../shared/listed";
import { foundIn, titleOf } from "../shared/offered";
import { findSkills, invalidYaml, missingField, mistyped, TEXT_FIELDS, withoutFlawed } from "../shared/skills";
import { noteStraySkills } from "../shared/stray-skills";
import { userFolder } from "./config";
import { mcp } from "./mcp";
import { bomFlaw, frontmatterOf, rules } from "./rules";

export const continueAgent: Agent = {
  id: "continue",
  name: "Continue",
  evidence: "verified",
  version: "1.5.47",
  defaultModel: "claude-sonnet-5-5",
  ownFiles: [".continuerules", ".continue/rules", ".continue/prompts", ".continue/skills", ".continue/mcpServers"],
  nestedNames: ["rules.md"],
  unmeasured: ["rules from the hub", "what only Continue's editor extension sends"],
  authoring: {
    skillsFolder: ".continue/skills",
    scopedRule: {
      folder: ".continue/rules",
      extension: ".md",
      frontmatter: (globs) => [`globs: ${JSON.stringify(globs)}`, "alwaysApply: false"],
    },
  },
  fixedPrompt: () => ({ model: "claude-sonnet-4-5", o200kTokens: 276 + 815 }),
  mcp,
  load: (scan) => [...rules(scan), ...scan.remembered(skills)],
};

function skills(scan: Scan): Entry[] {
  const folders = [...pathsIn([scan.cwd], ".continue/skills", ".claude/skills"), childOf(userFolder(scan), "skills")];
  const listed = folders.flatMap((folder) => {
    const links = scan.children(folder).flatMap(({ name, kind }) => (kind === "link" ? name : []));
    noteStraySkills(scan, "Continue", folder);
    const found = findSkills(scan, [folder]).map(({ document }) => described(document, frontmatterOf(document)));
    return withoutFlawed(scan, "Continue", found, (skill) => {
      if (links.includes(skill.slug)) return { why: `its folder is a link. Link all of ${nameOf(folder)}, or copy it` };
      return (
        bomFlaw(skill) ??
        invalidYaml(skill) ??
        missingField(skill, "name", "description") ??
        mistyped(skill, TEXT_FIELDS)
      );
    });
  });
  return listed.map((skill) => {
    const lines = `,\nname: ${titleOf(skill)}\ndescription: ${skill.description ?? ""}\n`;
    return listedEntry("skill", skill, lines, foundIn(scan, "skill", skill));
  });
}
