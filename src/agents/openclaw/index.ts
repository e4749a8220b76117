import { absolutePath, childOf } from "../../files/paths";
import { asNumber, asText, fieldAt } from "../../base/text/fields";
import type { Agent } from "../agent";
import { wrapped, type Entry } from "../entry";
import type { Scan } from "../scan";
import { pathsIn, readFilled } from "../shared/gather";
import { pathFromVariable } from "../shared/layers";
import { described } from "../shared/listed";
import { readSettings } from "../shared/settings";
import { standIn } from "../shared/stand-in";
import { ENABLED } from "../switches";
import { BOOTSTRAP_FILES, bootstrapFiles } from "./bootstrap";
import { keyOf, skills } from "./skills";

export const openclaw: Agent = {
  id: "openclaw",
  name: "OpenClaw",
  evidence: "source",
  defaultModel: "gpt-6-astra",
  ownFiles: ["SOUL.md", "IDENTITY.md"],
  unmeasured: ["bundled and plugin skills", "daily memory on the first turn after /new or /reset"],
  authoring: { skillsFolder: "skills" },
  switches: (scan) => ({
    skill(name, file) {
      const document = file === undefined ? undefined : scan.read(file);
      const keys = ["skills", "entries", document ? keyOf(described(document)) : name, "enabled"];
      return [{ path: childOf(stateFolder(scan), "openclaw.json"), keys, ...ENABLED }];
    },
  }),

  load(scan) {
    const state = stateFolder(scan);
    const config = readSettings(scan, childOf(state, "openclaw.json"), "json5");
    const defaults = fieldAt(config, "agents", "defaults");
    const configured = absolutePath(asText(fieldAt(defaults, "workspace")) ?? "workspace", state, scan.home);
    const workspace = agentWorkspace(scan, configured);

    const files = bootstrapFiles(scan, workspace, {
      file: asNumber(fieldAt(defaults, "bootstrapMaxChars")) || 20_000,
      total: asNumber(fieldAt(defaults, "bootstrapTotalMaxChars")) || 60_000,
    });
    const notice = files.some(({ lost }) => lost?.length) ? `${standIn(205)}\n` : "";
    if (workspace === scan.cwd) noteRetired(scan);
    return [
      ...skills(scan, { workspace, state, config }),
      ...wrapped(files, `# Project Context\n\n${introduction(files)}\n`, notice),
    ];
  },
};

function stateFolder(scan: Scan): string {
  return pathFromVariable(scan, "OPENCLAW_STATE_DIR", "~/.openclaw");
}

/** The start folder if it has the files of an agent's workspace. Else it is a project that the agent works in. */
function agentWorkspace(scan: Scan, configured: string): string | undefined {
  const names = scan.names(scan.cwd);
  if (BOOTSTRAP_FILES.some((name) => name !== "AGENTS.md" && names.includes(name))) return scan.cwd;
  const found = scan.find(configured);
  return found?.stat.kind === "folder" ? found.realPath : undefined;
}

/** It has a sentence for each of three files. */
function introduction(files: readonly Entry[]): string {
  const explained = files.filter(({ path }) => /\/(?:SOUL|USER|MEMORY)\.md$/.test(path));
  return `${standIn(24 + 100 * explained.length)}\n`;
}

function noteRetired(scan: Scan): void {
  for (const { path } of readFilled(scan, pathsIn([scan.cwd], "TOOLS.md", "HEARTBEAT.md"))) {
    const message = `OpenClaw no longer sends ${scan.display(path)} with every request. Move what must always be known to AGENTS.md.`;
    scan.note({ code: "not-loaded", path, message });
  }
}
