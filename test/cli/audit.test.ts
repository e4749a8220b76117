import { describe, expect, test } from "vitest";
import { audit } from "../../src/node/audit";
import { filler } from "../support/workspace";
import { BY_HAND, pathsIn, Project, tokens } from "./support";

const prompts = (config = {}) =>
  new Project({
    ".token-budget.json": { ...BY_HAND, paths: ["prompts"], ...config },
    "prompts/big.md": tokens(1500),
    "prompts/medium.md": tokens(400),
    "prompts/small.md": tokens(100),
  });

describe("the text report", () => {
  test("ranks, totals, and says by how much it is over and where to start", async () => {
    expect(await prompts().run("--budget 1600 --top 2")).toEqual({
      code: 1,
      stderr: "",
      stdout: `Custom paths (plain)

  ██████████████████████████████ 125% of the budget of 1,600
  Over budget by ~400 tokens. Start with prompts/big.md.

  Tokens  Share  File
  ~1,500    75%  prompts/big.md
    ~400    20%  prompts/medium.md
    ~100     5%  1 more (--top all)
  ~2,000         Total: 8,000 characters in 3 files

~ marks an estimate. --verbose says how each total is counted.
`,
    });
  });

  test("never rounds a total that is over, or under, to 100%", async () => {
    expect((await prompts().run("--budget 1999")).stdout).toContain("101% of the budget");
    expect((await prompts().run("--budget 2001")).stdout).toContain("░ 99% of the budget");
  });

  test("marks only estimates with ~", async () => {
    const { stdout } = await prompts().run("--model gpt-4o --verbose");
    expect(stdout).toMatch(/Counted exactly/);
    expect(stdout).not.toContain("~");
  });

  test("keeps lost tokens, this machine's files and the fixed prompt out of the total", async () => {
    const project = new Project({ "AGENTS.md": filler(40_000), "~/.codex/AGENTS.md": "Be brief." });
    const [personal, besides] = (await project.run("--agent codex --user --verbose")).stdout.split("Not in the total");
    expect(personal).toMatch(/Truncated and never sent: ~[\d,]+ tokens/);
    expect(personal).toMatch(/your home folder\n.*~\/.codex\/AGENTS.md/);
    expect(personal).toMatch(/\d +personal total/);
    expect(besides).toMatch(/~[\d,]+ +Codex's system prompt/);
    expect(besides).toMatch(/warning AGENTS.md:\d+ \[truncated\]/);
    expect(besides).toMatch(/Loading rules: verified .*\(\d/);
  });

  test("names conditional files and what cannot be measured", async () => {
    const project = new Project({ ".cursor/rules/api.mdc": "---\nglobs: api/**\n---\nValidate input." });
    const { stdout } = await project.run("--agent cursor");
    expect(stdout).toMatch(/api.mdc +\(loaded for matching files\)/);
    expect(stdout).toMatch(/not measured +user and team rules/);
  });

  test("opens with a line for each of several reports", async () => {
    const project = prompts({ activeAgents: ["codex"], agents: { custom: { budget: 1000 } } });
    expect((await project.run()).stdout).toMatch(/^Summary.*\n\n {2}Codex .* ok\n {2}Custom paths +~2,000 .* over\n/);
  });

  test("lists ten findings of a kind, and counts the rest", async () => {
    const project = new Project({ "CLAUDE.md": Array.from({ length: 13 }, (_, at) => `@gone-${at}.md\n`).join("") });
    expect((await project.run()).stdout).toContain("and 3 more [broken-import]");
    expect((await project.run("--top all")).stdout.match(/\[broken-import\]/g)).toHaveLength(13);
  });

  test("has colour on a terminal only, and none with NO_COLOR", async () => {
    const hasColour = async (options) => (await prompts().run([], options)).stdout.includes("\x1b[");
    expect(await hasColour({ isTTY: true })).toBe(true);
    expect(await hasColour({ isTTY: true, env: { NO_COLOR: "1" } })).toBe(false);
    expect(await hasColour({ env: { CI: "true" } })).toBe(false);
  });
});

test("the JSON is the library's result, whole whatever --top says", async () => {
  const project = prompts();
  const { stdout } = await project.run("audit --top 1 --format json");
  expect(JSON.parse(stdout)).toEqual(await audit({ cwd: project.root }));
});

test("with no agent, stderr says what to do and the JSON is still valid", async () => {
  const { code, stderr, reports } = await new Project().json();
  expect({ code, reports }).toEqual({ code: 0, reports: [] });
  expect(stderr).toMatch(/No agent has files here.*--agent/);
});

test("--search-all finishes a search that a large repository cut short", async () => {
  const many = Object.fromEntries(Array.from({ length: 2600 }, (_, at) => [`f${at}`, ""]));
  const project = new Project({ ...many, "CLAUDE.md": "a", "deep/CLAUDE.md": "b" });
  expect((await project.run("--agent claude")).stdout).toContain("--search-all finishes it");
  expect((await project.run("--agent claude --search-all")).stdout).toContain("deep/CLAUDE.md");
});

describe("the exit code", () => {
  test.each([
    [0, { budget: 2000 }],
    [1, { budget: 1999 }],
    [1, { budget: "1%" }],
    [0, { fileBudget: 1000 }],
    [1, { fileBudget: 1000, severity: { "over-file-budget": "error" } }],
  ])("is %i with %j", async (code, config) => {
    expect((await prompts(config).run()).code).toBe(code);
  });

  test.each([
    ["--nonsense", "unknown option"],
    ["--budget lots", "such as 20000"],
    ["--budget 0", "above 0"],
    ["--budget", "argument missing"],
    ["--top -1", "whole number"],
    ["--format xml", "text, json, markdown, sarif, github"],
    ["--agent codx", "Did you mean codex?"],
    ["--model gpt4-o-minni", "gpt-4o-mini"],
    ["--config nowhere.json", "no such file"],
    ["a.md --agent codex", "Leave out the paths or the agent"],
    ["diff", "missing required argument"],
    ["vocab install gpt", "claude"],
  ])("is 2 for %s, with advice and no stack trace", async (args, advice) => {
    const { code, stdout, stderr } = await new Project().run(args);
    expect({ code, stdout }).toEqual({ code: 2, stdout: "" });
    expect(stderr).toContain(advice);
    expect(stderr).not.toMatch(/\n\s+at /);
  });

  test.each(["--help", "--version", "help diff"])("is 0 for %s", async (args) => {
    expect(await new Project().run(args)).toEqual({ code: 0, stdout: expect.stringMatching(/\w/), stderr: "" });
  });
});

test("a mistyped command gets a hint", async () => {
  const { code, stderr } = await new Project().run("modles");
  expect(code).toBe(2);
  expect(stderr).toContain('Did you mean "token-budget models"');
});

test("flags may come before the command, and a flag's value is never taken for one", async () => {
  const project = new Project({ "AGENTS.md": "Use tabs.", plan: "{}" });
  expect(await project.run("--user --config plan --agent codex show")).toEqual(
    await project.run("show --user --agent codex"),
  );
  expect(pathsIn((await project.json("--top 1 ./plan")).reports[0])).toEqual(["plan"]);
});
