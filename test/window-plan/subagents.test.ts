import { expect, test } from "vitest";
import type { Report, SubagentStart } from "../../src/audit/report";
import { BY_HAND, tokens } from "../cli/support";
import { auditOf, findings } from "../support/workspace";

const HANDOFF = 50;

function defined(name: string, size: number, fields = ""): string {
  return `---\nname: ${name}\ndescription: Helps.\n${fields}---\n\n${tokens(size)
    .trimEnd()
    .padEnd(size * 4, ".")}\n`;
}

function startOf({ entries }: Report, name = "reviewer"): SubagentStart | undefined {
  return entries.find((entry) => entry.kind === "subagent" && entry.name === name)?.start;
}

function tokensOf({ entries }: Report, ...kinds: string[]): number {
  return entries.reduce((sum, { kind, tokens }) => sum + (kinds.includes(kind) ? (tokens ?? 0) : 0), 0);
}

function claudeWith(fields: string, config = {}, size = 300): Promise<Report> {
  return auditOf(
    {
      ".token-budget.json": { ...BY_HAND, ...config },
      "CLAUDE.md": tokens(500),
      ".claude/skills/release/SKILL.md": defined("release", 200),
      ".claude/agents/reviewer.md": defined("reviewer", size, fields),
    },
    { agent: "claude" },
  );
}

test("a subagent starts with its prompt, a hand-off, the instructions and the list of skills", async () => {
  const report = await claudeWith("");
  const inherited = tokensOf(report, "instructions", "skill");
  expect(startOf(report)).toEqual({
    tokens: 300 + HANDOFF + inherited,
    prompt: 300,
    inherited,
    handoff: HANDOFF,
    budget: 80_000,
    status: "ok",
  });
});

test("a subagent's prompt is no part of the total", async () => {
  expect((await claudeWith("", {}, 9000)).total).toBe((await claudeWith("")).total);
});

test("Claude Code's fields decide what is inherited and preloaded", async () => {
  const narrowed = await claudeWith("tools: Read, Grep\n");
  expect(startOf(narrowed)?.inherited).toBe(tokensOf(narrowed, "instructions"));
  expect(startOf(await claudeWith("tools: Read\nomitClaudeMd: true\n"))?.inherited).toBe(0);
  expect(startOf(await claudeWith("skills: [release, release, gone]\n"))?.prompt).toBe(500);
});

test("a finding comes past 80% of the budget, and a graver one past all of it", async () => {
  const alone = "tools: Read\nomitClaudeMd: true\n";
  const at = (size: number): Promise<Report> => claudeWith(alone, { subagentBudget: 1000 }, size - HANDOFF);
  expect(findings(await at(800))).toEqual([]);
  expect(findings(await at(801))).toEqual(["subagent-near-budget .claude/agents/reviewer.md:1"]);
  expect((await at(1000)).findings).toMatchObject([{ code: "subagent-near-budget", severity: "info" }]);
  const over = await at(1001);
  expect(over.status).toBe("ok");
  expect(over.findings).toMatchObject([{ code: "subagent-over-budget", severity: "warning" }]);
  expect(over.findings[0]?.message).toContain(
    "starts with ~1,001 tokens, over the budget of 1,000 for a subagent by 1",
  );
});

test("this machine's files change nothing for the project's subagents, and its own get no finding", async () => {
  const files = {
    ".token-budget.json": { ...BY_HAND, subagentBudget: 1000 },
    "~/.claude/CLAUDE.md": tokens(2000),
    "~/.claude/agents/mine.md": defined("mine", 100),
    ".claude/agents/reviewer.md": defined("reviewer", 100),
  };
  const report = await auditOf(files, { agent: "claude", user: true });
  expect(startOf(report)).toEqual(startOf(await auditOf(files, { agent: "claude" })));
  expect(startOf(report, "mine")).toMatchObject({ prompt: 100, status: "over" });
  expect(findings(report)).toEqual([]);
});

const ROLE = `name = "reviewer"\ndescription = "Helps."\ndeveloper_instructions = "${"word".repeat(300)}"\n`;
const OPTED_IN = defined("reviewer", 300, "include-custom-instructions: true\n");

test.each([
  ["codex", ".codex/agents/reviewer.toml", ROLE, ["instructions"]],
  ["gemini", ".gemini/agents/reviewer.md", defined("reviewer", 300), ["instructions", "environment"]],
  ["copilot", ".github/agents/reviewer.agent.md", defined("reviewer", 300), ["instructions"]],
  ["cursor", ".cursor/agents/reviewer.md", defined("reviewer", 300), ["instructions"]],
  ["copilot-cli", ".github/agents/reviewer.md", defined("reviewer", 300), []],
  ["copilot-cli", ".github/agents/reviewer.md", OPTED_IN, ["instructions"]],
])("%s gives the subagent in %s its prompt and its share of the context", async (agent, path, text, kinds) => {
  const files = { ".token-budget.json": BY_HAND, "AGENTS.md": tokens(500), "GEMINI.md": tokens(400), [path]: text };
  const report = await auditOf(files, { agent });
  expect(tokensOf(report, "instructions")).toBeGreaterThan(400);
  expect(startOf(report)).toMatchObject({ prompt: 300, inherited: tokensOf(report, ...kinds) });
});

test("opencode's subagent gets the prompt that the config names, and not that of the main agent", async () => {
  const agent = { build: { prompt: tokens(900) }, reviewer: { description: "Helps.", prompt: "{file:review.txt}" } };
  const files = { ".token-budget.json": BY_HAND, "opencode.json": { agent }, "review.txt": tokens(300) };
  const start = startOf(await auditOf(files, { agent: "opencode" }));
  expect(start?.inherited).toBe(0);
  expect(start?.prompt).toBeCloseTo(300, -1);
});
