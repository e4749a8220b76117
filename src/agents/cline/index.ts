import { childOf } from "../../files/paths";
import type { Agent } from "../agent";
import { pathsIn } from "../shared/gather";
import { commandsIn } from "../shared/offered";
import { userFolder } from "./files";
import { mcp, switches } from "./mcp";
import { rules } from "./rules";
import { skills } from "./skills";

export const cline: Agent = {
  id: "cline",
  name: "Cline",
  evidence: "verified",
  version: "3.0.76",
  defaultModel: "claude-sonnet-5-5",
  ownFiles: [".clinerules", ".cline/rules", ".cline/skills", ".cline/workflows"],
  unmeasured: ["rules and skills that are switched off in Cline's panel", "plugins"],
  // No scoped rule: Cline sends a rule whatever its `paths` say.
  authoring: { skillsFolder: ".cline/skills" },
  fixedPrompt: () => ({ model: "claude-sonnet-4-5", o200kTokens: 943 + 1728 }),
  mcp,
  switches,

  load(scan) {
    const workflows = [
      ...pathsIn([scan.cwd], ".clinerules/workflows", ".cline/workflows"),
      childOf(scan.home, "Documents/Cline/Workflows"),
      childOf(userFolder(scan), "workflows"),
    ];
    return [...scan.remembered(rules), ...scan.remembered(skills), ...commandsIn(scan, workflows)];
  },
};
