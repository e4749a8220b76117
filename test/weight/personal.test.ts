import { expect, test } from "vitest";
import { agentNodes } from "../../src/vscode/host/text/tree";
import { Project, tokens } from "../cli/support";
import { analysisOf } from "../support/workspace";
import { installed, withSnapshot } from "./support";

const HOME_FILES = { "~/.claude/CLAUDE.md": tokens(2000), "~/.codex/AGENTS.md": tokens(50) };
const agentsOf = (files, options) =>
  analysisOf(files, options)
    .result()
    .reports.map(({ agent }) => agent);

test("with only home files, the agents that the user has set up are reported", () => {
  expect(agentsOf({ ...HOME_FILES, "~/.gemini/oauth_creds.json": {} }, { user: true })).toEqual(["claude", "codex"]);
  expect(agentsOf(HOME_FILES, {})).toEqual([]);
  expect(agentsOf(HOME_FILES, { user: true, needsProjectFiles: true })).toEqual([]);
  expect(agentsOf({ ...HOME_FILES, "CLAUDE.md": "Ours." }, { user: true })).toEqual(["claude"]);
});

const EVERY_SOURCE = withSnapshot({
  ...HOME_FILES,
  ...installed({ big: 20, small: 5 }),
  "CLAUDE.md": tokens(1000),
  "CLAUDE.local.md": "Mine.",
  "~/.claude.json": { mcpServers: { docs: { command: "x" } } },
});

test("the sources sum to the personal total, heaviest first", () => {
  const [{ personal, personalTotal }] = analysisOf(EVERY_SOURCE, { user: true }).result().reports;
  expect(
    personal.sources.map(({ kind, marketplace, name }) => [kind, marketplace, name].filter(Boolean).join(" ")),
  ).toEqual(["home", "project", "plugin shop big@shop", "plugin shop small@shop", "local", "mcp docs"]);
  expect(personal.sources.reduce((all, { tokens }) => all + tokens, 0)).toBe(personalTotal);
  expect(personal.costUsd.uncached).toBeGreaterThan(personal.costUsd.cached);
});

test("the tree groups a plugin's entries, and gives it a switch", () => {
  const { reports } = analysisOf(EVERY_SOURCE, { user: true }).result();
  const [agent] = agentNodes(reports, undefined, () => ({ switchKinds: ["plugin"] }));
  const rows = agent
    .children()
    .find(({ key }) => key === "user")
    .children();
  expect(rows.map(({ label, switchable }) => [label, switchable?.name])).toEqual([
    ["big@shop", "big@shop"],
    ["small@shop", "small@shop"],
    ["Always loaded", undefined],
    ["Descriptions only", undefined],
  ]);
});

test("the text leads with the personal total and its cost, and says how to turn the heaviest off", async () => {
  const project = new Project();
  project.write(installed({ kit: 3 }, 80, project.home));
  const { stdout, stderr } = await project.run("--user");
  expect(stdout).toMatch(
    /^Claude Code .*\n\n {2}This machine sends ~\d+ tokens with every request\. 1,000 requests cost ~\$/,
  );
  expect(stdout).toMatch(/marketplace shop\n.* plugin kit@shop \(3 skills\)\n/);
  expect(stdout).toContain("token-budget fix --only off:claude:plugin:kit@shop --apply");
  expect(stdout + stderr).not.toMatch(/~0 |add --user/);
});

test("with no files anywhere, --user does not ask for --user", async () => {
  expect((await new Project().run("--user")).stderr).toMatch(/^No agent has files here or in your home folder/);
});
