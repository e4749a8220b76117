// Asks the real clients whether they find the skill or the rule that a quick fix writes.
// AGENT_CLIENTS=FOLDER npx tsx conformance/new-files.ts
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { applied, offered } from "../test/fixes/editing";
import { filler } from "../test/support/workspace";
import { captured } from "./captured.mjs";

const OWN_FILES = {
  claude: "CLAUDE.md",
  codex: "AGENTS.md",
  gemini: "GEMINI.md",
  opencode: "AGENTS.md",
  "copilot-cli": ".github/copilot-instructions.md",
};
/** It ends the section, since a skill's description quotes the first words. */
const BODY = "MARK_BODY";

for (const [agent, path] of Object.entries(OWN_FILES)) {
  const files = { [path]: `Be brief.\n\n## 测试\n\n${filler(8000)}\n${BODY}\n`, "src/api/a.ts": "export {};\n" };
  const { fixes, scope } = offered(files, path, { agent });
  for (const fix of fixes.filter(({ kind }) => kind === "make-skill" || kind === "scope-rule")) {
    const resolved = scope(fix, "src/api/**");
    const folder = mkdtempSync(join(tmpdir(), "new-files-"));
    for (const [name, text] of Object.entries<string>(applied(files, resolved))) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), text);
    }
    const request: string = await captured(agent, folder);
    // Codex lists a skill by its name alone. A client either lists a rule, or sends it once a matching file comes up.
    const isFound =
      fix.kind === "make-skill"
        ? request.includes(basename(dirname(resolved.edit.created[0]?.path ?? "")))
        : request.includes("src/api/**") ||
          (await captured(agent, folder, "--prompt", "See @src/api/a.ts")).includes(BODY);
    const verdict = !isFound ? "NOT FOUND" : request.includes(BODY) ? "STILL ALWAYS LOADED" : "found";
    console.log(`${agent} ${fix.kind}: ${verdict}`);
    if (verdict !== "found") process.exitCode = 1;
    rmSync(folder, { recursive: true });
  }
}
