import { alphabetical } from "../../base/lists";
import { childOf } from "../../files/paths";
import { wrapped, type Entry } from "../entry";
import { agentsOwnTools } from "../mcp/sending";
import type { Scan } from "../scan";
import { pathsIn } from "../shared/gather";
import { listedEntry } from "../shared/listed";
import { foundIn, titleOf } from "../shared/offered";
import { skillsUnder, withoutFlawed } from "../shared/skills";
import { isNotPackages } from "../shared/walk";
import { flawOf, isDisabled, lastOfEachName, RULE_FIELDS, userFolder } from "./files";

/** Of the tool that lists them, which Cline adds when there is a skill. */
const SKILL_TOOL_TOKENS = 209;
const SKILL_FIELDS = { ...RULE_FIELDS, description: "string" } as const;

/** Only their names are sent. Unlike rules, they come from the git root. */
export function skills(scan: Scan): Entry[] {
  const project = scan.at.hasGit ? scan.root : scan.cwd;
  const folders = [
    ...pathsIn([project], ".clinerules/skills", ".cline/skills", ".claude/skills", ".agents/skills"),
    childOf(userFolder(scan), "skills"),
    childOf(scan.home, ".agents/skills"),
  ];
  const search = { agentName: "Cline", levels: 1, enters: isNotPackages };
  const found = [...new Set(folders)].flatMap((folder) => skillsUnder(scan, folder, search));
  const sound = withoutFlawed(scan, "Cline", found, (skill) => flawOf(skill, SKILL_FIELDS), { mayBeBare: true });
  const kept = lastOfEachName(
    scan,
    sound.map((skill) => ({ ...skill, name: titleOf(skill) })),
  );
  const entries = alphabetical(kept, ({ name }) => name)
    .filter((skill) => !isDisabled(skill))
    .map((skill) => listedEntry("skill", skill, skill.name, foundIn(scan, "skill", skill)));
  return wrapped(entries, agentsOwnTools(SKILL_TOOL_TOKENS), ".\n", ",");
}
