// Which logs are a project's, and what is never done with them.
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { minutesAgo } from "../support/logs";
import { skillIn } from "../support/skills";
import { LoggedProject, OpencodeLog } from "./support";

const DAY = 24 * 60;
const fillsOf = ({ sessions }) => sessions.map(({ lastTokens }) => lastTokens).sort();

test("sessions in a subfolder or a worktree count, and those beside it or in a repository inside it do not", async () => {
  const project = new LoggedProject().commit({ "web/index.ts": "" }).write({ "vendor/lib/.git/HEAD": "" });
  project.git("worktree", "add", "../branch");
  const folders = [".", "web", "../branch", "../app-web", "vendor/lib", "../other"];
  project.save(...folders.map((folder, at) => project.claude({}, project.path(folder)).reply(1000 + at)));
  for (const cwd of [".", "web", "../branch"])
    expect(fillsOf(await project.usage("", { cwd }))).toEqual([1000, 1001, 1002]);
});

test("the period is 30 days unless --days says otherwise, and --log has none", async () => {
  const project = new LoggedProject();
  const logs = [2, 20, 40].map((days) => project.claude({ timestamp: minutesAgo(days * DAY) }).reply(1000 + days));
  project.save(...logs);
  expect(fillsOf(await project.usage())).toEqual([1002, 1020]);
  expect(fillsOf(await project.usage("--days 7"))).toEqual([1002]);
  expect(fillsOf(await project.usage(`--log ~/${logs[2].path}`))).toEqual([1040]);
});

test("--log takes folders and repeats, and reads each log once", async () => {
  const project = new LoggedProject({ "logs/notes.jsonl": "{}\n", "logs/package.json": {} });
  const [a, b, c] = [1000, 2000, 3000].map((tokens) => project.claude({}, "/elsewhere").reply(tokens).text);
  project.write({ "logs/a.jsonl": a, "logs/deep/b.jsonl": b, "c.jsonl": c });
  const result = await project.usage("--log logs --log c.jsonl --log logs/a.jsonl");
  expect(fillsOf(result)).toEqual([1000, 2000, 3000]);
  expect(result.notes).toEqual([expect.stringMatching(/^Did not read logs\/notes\.jsonl: it is no session log/)]);
});

test("with no log it says where it looked, which each agent's variable moves", async () => {
  const project = new LoggedProject();
  const names = [
    "CLAUDE_CONFIG_DIR",
    "CODEX_HOME",
    "GEMINI_CLI_HOME",
    "XDG_DATA_HOME",
    "COPILOT_HOME",
    "XDG_CONFIG_HOME",
    "CLINE_DATA_DIR",
  ];
  const env = Object.fromEntries(names.map((name, at) => [name, project.path(`~/${at}`)]));
  const { code, stdout } = await project.run("usage", { env });
  expect(code).toBe(0);
  expect(stdout).toContain(
    "Looked in ~/0/projects, ~/1/sessions, ~/2/.gemini/tmp, ~/3/opencode, ~/4/session-state, ~/5/Code/User/workspaceStorage, ~/6/sessions.",
  );
  expect(fillsOf(await project.write(movedLog(project)).usage("", { env }))).toEqual([1000]);
});

function movedLog(project) {
  const log = project.claude().reply(1000);
  return { [log.path.replace(".claude", "~/0")]: log.text };
}

test("--agent keeps one agent's, and refuses one whose logs are not read", async () => {
  const project = new LoggedProject();
  new OpencodeLog(project.save(project.claude().reply(1000))).session("a", project.root).reply("a", 2000);
  expect(fillsOf(await project.usage())).toEqual([1000, 2000]);
  expect(fillsOf(await project.usage("--agent opencode"))).toEqual([2000]);
  expect(await project.run("usage --agent cursor")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("not read"),
  });
});

test("no format gives a log's text, a name stays text, and nothing on disk changes", async () => {
  const secret = "hunter2";
  const project = new LoggedProject({ "CLAUDE.md": "Be brief." });
  const log = project
    .claude()
    .hook(secret)
    .attach("instructions", { files: [{ path: project.path("CLAUDE.md"), content: secret }] })
    .attach("skill_listing", { content: `- ship: Use it.\n- ${secret}: is part of the line above.`, skillCount: 1 })
    .prompt(`<command-name>/${secret}</command-name>`)
    .reply(5000, { tool: "\u001b[31m<img>|", input: { command: secret } })
    .result(secret)
    .row({ type: secret })
    .reply(6000);
  project.write({ [`~/${log.path}`]: `${log.text}{"${secret}\n${secret}` });
  new OpencodeLog(project).session("a", project.root).message("a", { role: "user" }, [{ text: secret }]);
  const stamps = () =>
    readdirSync(project.folder, { recursive: true }).map((name) => [
      name,
      statSync(join(project.folder, name)).mtimeMs,
    ]);
  const before = stamps();

  for (const format of ["text", "json", "markdown"]) {
    const { stdout, stderr } = await project.run(`usage --format ${format}`);
    expect(stdout).toContain("img");
    expect(stdout + stderr).not.toContain(secret);
    expect(stdout + stderr).not.toContain("\u001b");
    if (format === "markdown") expect(stdout).not.toMatch(/(?<!\\)<img/);
  }
  expect(stamps()).toEqual(before);
});

test("logs change no audit", async () => {
  const hooks = { SessionStart: [{ hooks: [{ type: "command", command: "cat notes" }] }] };
  const project = new LoggedProject({
    ".claude/settings.json": { hooks },
    ...skillIn(".claude/skills", "ship", "Ships."),
  });
  const before = await project.json("audit --user");
  project.saveMany(10, (log) => log.hook("word ".repeat(30_000)).skills("ship").reply(60_000));
  expect(await project.json("audit --user")).toEqual(before);
});
