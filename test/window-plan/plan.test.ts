import { expect, test } from "vitest";
import { listModels } from "../../src/models/catalog";
import { planOf } from "../../src/features/window-plan/plan";
import { tokens } from "../cli/support";
import { measurementOf } from "../support/workspace";

const plain = { contextWindow: 100_000, maxOutput: 10_000, tokenizer: "chars_div_4" };
const config = { model: "plain", models: { plain } };

test("the context is the system reserve, and memory and history share the rest", async () => {
  const files = { ".token-budget.json": { ...config, paths: ["a.md"] }, "a.md": tokens(10_000) };
  const plan = planOf(await measurementOf(files), { historyTokens: 5000, turnTokens: 2000, memShare: 0.25 });
  expect(plan.context).toEqual({ tokens: 10_000, workspace: 10_000, fixedPrompt: 0 });
  expect(plan.recall).toMatchObject({ available: 80_000, memory: 20_000, history: 60_000, k: 54, fallback: "none" });
  const limit = 90_000 - plan.safetyBuffer;
  const room = limit * 0.9 - 15_000;
  expect(plan.compaction).toEqual({
    used: 15_000,
    limit,
    startsAt: limit * 0.9,
    room,
    turnsLeft: Math.floor(room / 2000),
  });
});

test("the fixed prompt, this machine's files and the config's response reserve all count", async () => {
  const files = {
    ".token-budget.json": { ...config, responseReserve: 123 },
    "CLAUDE.md": tokens(1000),
    "~/.claude/CLAUDE.md": tokens(500),
  };
  const measurement = await measurementOf(files, { agent: "claude", user: true });
  const { personalTotal, fixedPrompt } = measurement.report;
  expect(planOf(measurement).recall).toMatchObject({
    systemReserve: personalTotal + fixedPrompt.tokens,
    responseReserve: 123,
  });
});

test("a fork and a shared subagent start with all that the parent has, an isolated one with its own", async () => {
  const agent = (name: string, size: number): string => `---\nname: ${name}\ndescription: Helps.\n---\n${tokens(size)}`;
  const files = {
    ".token-budget.json": config,
    ".claude/agents/a.md": agent("small", 100),
    ".claude/agents/b.md": agent("large", 70_000),
  };
  const plan = planOf(await measurementOf(files, { agent: "claude" }), { historyTokens: 80_000 });
  const fromParent = { tokens: plan.context.tokens + 80_000, status: "over" };
  expect(plan.subagents).toMatchObject([
    { name: "large", modes: { isolated: { tokens: 70_050, status: "near" }, fork: fromParent, shared: fromParent } },
    { name: "small", modes: { isolated: { tokens: 150, status: "ok" }, fork: fromParent, shared: fromParent } },
  ]);
});

test("for every model, the reserves and shares fill the window exactly, or nothing is left to share", async () => {
  for (const { id } of listModels()) {
    const measurement = await measurementOf({ "CLAUDE.md": tokens(2000) }, { agent: "claude", model: id });
    const { context, responseReserve, recall, contextWindow } = planOf(measurement);
    expect(recall.memory + recall.history, id).toBe(Math.max(0, contextWindow - context.tokens - responseReserve));
  }
});
