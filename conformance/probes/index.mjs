import "./locations.mjs";
import "./text.mjs";
import "./imports.mjs";
import "./rules.mjs";
import "./skills.mjs";
import "./field-types.mjs";
import "./mcp.mjs";
import "./claude.mjs";
import "./claude-plugins.mjs";
import "./claude-plugin-parts.mjs";
import "./claude-setups.mjs";
import "./setups.mjs";
import "./claude-combinations.mjs";
import "./reported.mjs";
import "./neighbours.mjs";
import "./codex.mjs";
import "./gemini.mjs";
import "./opencode.mjs";
import "./copilot-cli.mjs";
import "./cline.mjs";
import "./continue.mjs";
import "./globs.mjs";
import "./mistakes.mjs";
import { PROBES } from "./kit.mjs";

/** opencode 2 has every run that opencode 1 has. */
function withOpencode2(runs) {
  const again = runs.filter(([label]) => label.split(":")[0] === "opencode");
  return [...runs, ...again.map(([label, args]) => [label.replace("opencode", "opencode2"), args])];
}

/** Every run of every probe. */
export const RUNS = PROBES.flatMap((probe) =>
  withOpencode2(Object.entries(probe.runs)).map(([label, args]) => ({
    id: `${probe.name} ${label}`,
    probe,
    agent: label.split(":")[0],
    args,
    needsSnapshot: probe.name.startsWith("mcp"),
    // What depends on a client's own flags, or on its interactive mode, is recorded only for reference.
    isPredictable: !args.includes("--") && !args.includes("--tty"),
  })),
);
