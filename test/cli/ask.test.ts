// `fix --ask` with a stand-in for each client. conformance/ask.mjs does the same with the real ones.
import { chmodSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { claudeHeadless } from "../../src/agents/claude/headless";
import { HEADLESS_CLIENTS } from "../../src/agents/headless";
import { askClient } from "../../src/node/ask-client";
import { standInClient, type Call, type Reply } from "../support/stand-in-client";
import { BY_HAND, Project, tokens } from "./support";

const TEXT = `# App\n\n## Style\n\n${tokens(300)}\n\n## Releasing\n\n${tokens(2000).toUpperCase()}\n`;
const plan = (text: string, to = "docs/more.md"): string =>
  JSON.stringify({ schemaVersion: 1, steps: [{ do: "move", text: [text], to, why: "Rarely needed" }] });
const [GOOD, SHORT] = [plan("CLAUDE.md#releasing"), plan("CLAUDE.md#style")];

/** The stand-in is a script with a #! line. */
const onPosix = test.skipIf(process.platform === "win32");

function setUp(replies: readonly Reply[], program = "claude") {
  const project = new Project({
    "CLAUDE.md": TEXT,
    "CLAUDE.local.md": "My private words",
    ".token-budget.json": { ...BY_HAND, budget: 1000 },
    [`~/bin/${program}`]: standInClient(replies),
  });
  chmodSync(project.path(`~/bin/${program}`), 0o755);
  // Nothing else is on the PATH, so no real client can be found.
  const env = { PATH: project.path("~/bin"), TOKEN_BUDGET_CACHE: project.path("~/cache") };
  const log = project.path("~/bin/calls.json");
  const calls = (): Call[] => (existsSync(log) ? JSON.parse(readFileSync(log, "utf8")) : []);
  return { project, env, calls, fix: (flags: string) => project.run(`fix ${flags}`, { env }) };
}

function isRunning(pid = 0): boolean {
  try {
    process.kill(pid, 0);
    return !existsSync("/proc/self") || !readFileSync(`/proc/${pid}/stat`, "utf8").includes(") Z ");
  } catch {
    return false;
  }
}

onPosix.each([
  ["claude", "--tools="],
  ["codex", 'mcp_servers={"my.server"={enabled=false}}'],
  ["gemini", "--extensions=none"],
])("%s is sent the prompt outside the project, and its plan is saved and not applied", async (agent, flag) => {
  const { project, calls, fix } = setUp([`Here you are:\n\n\`\`\`json\n${GOOD}\n\`\`\`\nMore?`], agent);
  const { code, stdout, stderr } = await fix(`--ask ${agent}`);
  expect(stderr).toMatch(/will be sent ~[\d,]+ tokens: the text of CLAUDE\.md, [^]*Waiting for answer 1 /);
  expect(stdout).toMatch(/Why: Rarely needed[^]*the target is reached.*the plan is in token-budget-plan\.json/);
  expect(code).toBe(0);
  expect(calls()).toMatchObject([{ cwd: project.path(`~/cache/ask/${agent}`) }]);
  expect(calls()[0]?.question.replaceAll("\\@", "@")).toBe((await fix("--prompt")).stdout);
  expect(calls()[0]?.args).toContain(flag);
  expect(calls()[0]?.question).not.toContain("private words");
  expect(readFileSync(project.path("CLAUDE.md"), "utf8")).toBe(TEXT);

  await fix(`--ask ${agent}`);
  expect(readdirSync(project.root).filter((name) => name.includes("plan"))).toHaveLength(2);
  expect((await project.run("fix --plan token-budget-plan-2.json --apply --allow-dirty")).code).toBe(0);
  expect(existsSync(project.path("docs/more.md"))).toBe(true);
});

onPosix("faults and a shortfall are handed back", async () => {
  const { calls, fix } = setUp([plan("CLAUDE.md#releasng"), SHORT, GOOD]);
  expect((await fix("--ask claude")).code).toBe(0);
  const [, second, third] = calls().map(({ question }) => question.split("# Your last answer")[1]);
  expect(second).toContain("- Step 1: CLAUDE.md has no section #releasng. Did you mean #releasing?");
  expect(third).toMatch(/#style[^]*Take out 1,\d{3} more\. Step 1 saves \d{3}\./);
});

onPosix.each([["No."], [{ fails: "Error: out of credit" }]])("the closest plan is kept after %j", async (later) => {
  const { project, calls, fix } = setUp([SHORT, later]);
  const { code, stdout } = await fix("--ask claude --out plan.json --format json");
  expect([code, JSON.parse(stdout).steps.length]).toEqual([1, 1]);
  expect(calls()).toHaveLength(later === "No." ? 3 : 2);
  expect(readFileSync(project.path("plan.json"), "utf8")).toContain("#style");
});

onPosix("three bad answers save nothing, and their words reach the terminal as text", async () => {
  const { project, calls, fix } = setUp([
    plan("CLAUDE.md#releasing", "../out.md"),
    "",
    '{"schemaVersion":1,"steps":[{"do":"unload","file":"a","\\u001b[2J":1}]}',
  ]);
  const { code, stderr } = await fix("--ask claude");
  expect([code, calls().length]).toEqual([2, 3]);
  expect(stderr).toContain("None of 3 answers held a plan");
  expect(stderr).not.toContain("\u001b");
  expect(readdirSync(project.root).sort()).toEqual([".token-budget.json", "CLAUDE.local.md", "CLAUDE.md"]);
});

onPosix.each([
  ["--ask gemini", 2, 'there is no "gemini" on the PATH'],
  ["--ask cursor", 2, "claude, codex, gemini"],
  ["--ask claude --apply", 2, "cannot be used with"],
  ["--ask claude --out CLAUDE.md", 2, "CLAUDE.md exists and is not a plan"],
  ["--timeout 5", 2, "--timeout does nothing without --ask"],
  ["--ask claude --to 10k", 0, "the target is already reached"],
])("%s sends nothing", async (flags, expected, words) => {
  const { calls, fix } = setUp([GOOD]);
  const { code, stdout, stderr } = await fix(flags);
  expect(stdout + stderr).toContain(words);
  expect([code, calls()]).toEqual([expected, []]);
});

onPosix("a client that is not signed in is quoted, and not asked again", async () => {
  const { calls, fix } = setUp([{ fails: "Not logged in\n    at main (cli.js:1)" }]);
  const { code, stderr } = await fix("--ask claude");
  expect(stderr).toContain(
    'said: "Not logged in". Check that it is up to date, and signed in (run "claude auth login")',
  );
  expect([code, calls().length]).toEqual([2, 1]);
});

onPosix("the time limit ends the client", async () => {
  const { calls, fix } = setUp([{ hangs: true }]);
  expect((await fix("--ask claude --timeout 0.5")).stderr).toContain("did not answer within 0.5 seconds");
  expect(calls().flatMap(({ pids }) => pids.filter(isRunning))).toEqual([]);
});

onPosix("a stop ends the client and what it has started", async () => {
  const { env, calls } = setUp([{ hangs: true }]);
  const stop = new AbortController();
  const asked = askClient(claudeHeadless, "Well?", { env, seconds: 60, signal: stop.signal });
  await expect.poll(() => calls()[0]?.pids.filter(isRunning), { timeout: 20_000 }).toHaveLength(2);
  stop.abort(new Error("Stopped"));
  await expect(asked).rejects.toThrow("Stopped");
  expect(calls()[0]?.pids.filter(isRunning)).toEqual([]);
});

test("what a question mentions is not attached to it", async () => {
  const listed = (args: readonly string[]) => Promise.resolve(args.includes("mcp") ? "[]" : '{"models":[]}');
  const [claude, codex, gemini] = await Promise.all(
    HEADLESS_CLIENTS.map(async (client) => client.invocation("See @~/mine.md and $deploy.", "/folder", listed)),
  );
  expect(claude?.env).toMatchObject({ CLAUDE_CODE_DISABLE_ATTACHMENTS: "1" });
  expect(codex?.args).toContain('skills.config=[{name="deploy",enabled=false}]');
  expect(gemini?.input).toBe("See \\@~/mine.md and $deploy.");
});
