// Has each real client grow its instructions past the budget under the hook that `init --hooks` installs, and looks for
// the hook's words in the model's next request. The same session without the CLI must show no error.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { captured } from "./captured.mjs";
import { layOut } from "./lay-out.mjs";

const DIST = fileURLToPath(new URL("../dist", import.meta.url));
const FILE = "/box/ws/AGENTS.md";
const [OLD, MORE] = ["Run the tests.", "Name each migration after the table that it changes. ".repeat(40)];
const NEW = `${OLD}\n${MORE}`;
const APPEND = `echo '${MORE}' >> ${FILE}`;
const PATCH = `*** Begin Patch\n*** Update File: ${FILE}\n@@\n ${OLD}\n+${MORE}\n*** End Patch`;

const call = (tool, input) => ({ tool, input });
const inCode = (tool, input) => ({
  ...call("exec", `text(JSON.stringify(await tools.${tool}(${JSON.stringify(input)})));`),
  namespace: "functions",
});

/** `flags` let the client use its tools unasked. The last two steps grow the file: by the edit tool, then by the shell. */
const SCRIPTS = {
  claude: {
    flags: ["--allowedTools", "Read,Edit,Bash"],
    steps: [
      call("Read", { file_path: FILE }),
      call("Edit", { file_path: FILE, old_string: OLD, new_string: NEW }),
      call("Bash", { command: APPEND }),
    ],
  },
  codex: {
    flags: ["--dangerously-bypass-approvals-and-sandbox", "--dangerously-bypass-hook-trust"],
    steps: [inCode("apply_patch", PATCH), inCode("exec_command", { cmd: APPEND })],
  },
  gemini: {
    flags: ["--yolo"],
    steps: [
      call("replace", { file_path: FILE, instruction: "Add a rule.", old_string: OLD, new_string: NEW }),
      call("run_shell_command", { command: APPEND }),
    ],
  },
  "copilot-cli": {
    flags: ["--allow-all-tools"],
    steps: [
      call("edit", { path: FILE, old_str: OLD, new_str: NEW }),
      call("bash", { command: APPEND, description: "Add" }),
    ],
  },
};

const { values } = parseArgs({ options: { agent: { type: "string" } } });
const agents = Object.keys(SCRIPTS).filter((agent) => agent === (values.agent ?? agent));
if (agents.length === 0 || !process.env.AGENT_CLIENTS) {
  console.error(`usage: AGENT_CLIENTS=FOLDER node conformance/hooks.mjs [--agent ${Object.keys(SCRIPTS).join("|")}]`);
  process.exit(2);
}

const scratch = mkdtempSync(join(tmpdir(), "hooks-"));
const [bare, installed] = [join(scratch, "ws"), join(scratch, "installed")];
layOut(scratch, { "AGENTS.md": `${OLD}\n`, "GEMINI.md": "@AGENTS.md\n" });
execFileSync(process.execPath, [join(DIST, "cli.cjs"), "init", "--hooks"], { cwd: bare, env: { HOME: scratch } });
cpSync(bare, installed, { recursive: true });
cpSync(DIST, join(installed, "node_modules/token-budget/dist"), { recursive: true });
mkdirSync(join(installed, "node_modules/.bin"));
symlinkSync("../token-budget/dist/cli.cjs", join(installed, "node_modules/.bin/token-budget"));

let passed = 0;
for (const agent of agents) {
  const { flags, steps } = SCRIPTS[agent];
  const session = join(scratch, "session.json");
  writeFileSync(session, JSON.stringify(steps));
  const play = (workspace, ...more) => captured(agent, workspace, "--session", session, ...more, "--", ...flags);

  const requests = JSON.parse(await play(installed)).map((request) => JSON.stringify(request));
  const warnings = requests.map((request) => request.match(/Token Budget: .*?linked page\./g) ?? []);
  const counts = warnings.slice(-3).map(({ length }) => length);
  const complaint = /^.*(?:not found|no such file|EPIPE|hook.*(?:fail|error)).*$/im.exec(
    await play(bare, "--stdout"),
  )?.[0];
  console.log(`${agent}: ${counts.join(", then ")} warnings in its last three requests. ${warnings.at(-1)[0] ?? ""}`);
  if (complaint) console.log(`${agent}, without the CLI: ${complaint}`);
  if (counts.join() === "0,1,2" && !complaint) passed++;
}
rmSync(scratch, { recursive: true });
console.log(`${passed} of ${agents.length} clients pass the hook's words on, and are quiet without the CLI`);
process.exitCode = passed === agents.length ? 0 : 1;
