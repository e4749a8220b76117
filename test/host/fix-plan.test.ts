import { expect, test } from "vitest";
import { appliedInWords, runningTotal, stepRows, whatIsLeft } from "../../src/vscode/host/text/fix-plan";
import { analysisOf, filler } from "../support/workspace";

const grouped = (count) => count.toLocaleString("en-US");
const RULES = `# Project\n\n## Testing\n\n${filler(2400, 1)}\n## Releasing\n\n${filler(4800, 2)}`;
const planOf = (files, request, config = { model: "gpt-4o", budget: 300 }) =>
  analysisOf({ ...files, ".token-budget.json": config }).planFixes({ unsafe: true, ...request });

test("a row gives the step, what it saves each agent, and where it is", () => {
  const plan = planOf({ "AGENTS.md": RULES, "CLAUDE.md": "@AGENTS.md\n" });
  const [claude, codex] = plan.steps[1].changes.map(({ change }) => -change);
  expect(stepRows(plan)[1]).toEqual({
    id: plan.steps[1].id,
    label: 'Move "Releasing" to agent-docs/releasing.md',
    detail: `Claude Code saves ${claude} · Codex saves ${codex} · AGENTS.md:36`,
  });
});

test("a heading cannot draw an icon in a row", () => {
  const labels = stepRows(planOf({ "CLAUDE.md": RULES.replace("Releasing", "$(bug) Bugs") })).map(({ label }) => label);
  expect(labels.join()).toContain("bug) Bugs");
  expect(labels.join()).not.toContain("$(");
});

test("a plan that reaches the target leaves nothing to explain", () => {
  const plan = planOf({ "CLAUDE.md": RULES });
  const change = `Claude Code ${grouped(plan.totals[0].before)} → ${plan.totals[0].after}`;
  expect([runningTotal(plan), whatIsLeft(plan), appliedInWords(plan)]).toEqual([
    `${change} of 300`,
    "",
    `Applied 2 steps: ${change}.`,
  ]);
});

test("with a step left out, it says by how much the target is missed, and why", () => {
  const files = { "CLAUDE.md": RULES };
  const plan = planOf(files, { only: [planOf(files).steps[0].id] });
  const { after } = plan.totals[0];
  expect(runningTotal(plan)).toMatch(new RegExp(`→ ${grouped(after)} of 300, over by ${after - 300}$`));
  expect(appliedInWords(plan)).toContain(
    `${grouped(after)}. The target is not reached. What is left: ${grouped(after)} tokens in text that the chosen steps leave in place.`,
  );
});

test("the running total is of the agent that is furthest over its own target, and marks an estimate", () => {
  const config = { budget: 2000, agents: { codex: { budget: 10 } } };
  const plan = planOf({ "CLAUDE.md": RULES, "AGENTS.md": filler(400) }, { only: [] }, config);
  expect(runningTotal(plan)).toMatch(/^Codex ~(\d+) → ~\1 of 10, over by/);
  expect(whatIsLeft(plan)).toMatch(/~\d+ tokens for Codex in /);
});

test("a plan for text past a cap is told of the agent that cuts it, though another is nearer its budget", () => {
  const files = { "AGENTS.md": `${RULES}\n## History\n\n${filler(32_000)}`, "CLAUDE.md": "@AGENTS.md\n" };
  const plan = planOf(files, {}, {});
  const cut = `cut off ${grouped(plan.totals.find(({ agent }) => agent === "codex").lostBefore)} → 0`;
  expect(stepRows(plan)[0].detail).toMatch(/\([\d,]+ fewer cut off\)/);
  expect([runningTotal(plan), appliedInWords(plan)]).toEqual([
    expect.stringContaining(cut),
    expect.stringContaining(cut),
  ]);
});
