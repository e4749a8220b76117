import { expect, test } from "vitest";
import { appliedInWords, edited, outcomeOf, reviewOf, whatIsLeft } from "../../src/vscode/host/text/fix-plan";
import { analysisOf, filler } from "../support/workspace";

const grouped = (count) => count.toLocaleString("en-US");
const RULES = `# Project\n\n## Testing\n\n${filler(2400, 1)}\n## Releasing\n\n${filler(4800, 2)}`;
const planOf = (files, request, config = { model: "gpt-4o", budget: 300 }) =>
  analysisOf({ ...files, ".token-budget.json": config }).planFixes({ unsafe: true, ...request });

const rowsOf = (plan) => plan.steps.map((measured, at) => ({ step: plan.plan.steps[at], measured, isTicked: true }));

test("a row gives the step, what it saves each agent, where it is, and what can be edited", () => {
  const step = { do: "move", text: ["AGENTS.md#releasing"], to: "docs/ship.md", why: "Rarely needed" };
  const plan = planOf(
    { "AGENTS.md": RULES, "CLAUDE.md": "@AGENTS.md\n" },
    { plan: { schemaVersion: 1, steps: [step] } },
  );
  const [claude, codex] = plan.steps[0].changes.map(({ change }) => grouped(-change));
  expect(reviewOf(plan, rowsOf(plan)).steps).toMatchObject([
    {
      title: 'Move "Releasing" to docs/ship.md',
      safety: "unsafe",
      saving: `saves ${claude} for Claude Code, ${codex} for Codex`,
      source: "AGENTS.md:36",
      why: "Rarely needed",
      fields: [
        { key: "to", value: "docs/ship.md" },
        { key: "when", value: "" },
      ],
    },
  ]);
});

test("a heading cannot turn the rest of its row around", () => {
  const plan = planOf({ "CLAUDE.md": RULES.replace("Releasing", "Bugs \u202egnp") });
  expect(
    reviewOf(plan, rowsOf(plan))
      .steps.map(({ title }) => title)
      .join(),
  ).toContain("Bugs \\u202egnp");
});

test("globs are typed on a line each, and an emptied field is left out", () => {
  const step = { do: "scope", text: ["a.md"], name: "a", paths: ["a/**"], when: "always" };
  expect(edited(step, "paths", " b/**\n\n*.{c,h}\n")).toEqual({ ...step, paths: ["b/**", "*.{c,h}"] });
  expect(edited(step, "when", " ")).toEqual({ ...step, when: undefined });
});

test("a plan that reaches the target leaves nothing to explain", () => {
  const plan = planOf({ "CLAUDE.md": RULES });
  const change = `Claude Code ${grouped(plan.totals[0].before)} → ${plan.totals[0].after}`;
  expect([outcomeOf(plan), whatIsLeft(plan), appliedInWords(plan)]).toEqual([
    `2 steps: ${change} of 300`,
    "",
    `Applied 2 steps: ${change}.`,
  ]);
});

test("with a step left out, it says by how much the target is missed, and why", () => {
  const files = { "CLAUDE.md": RULES };
  const plan = planOf(files, { only: [planOf(files).steps[0].id] });
  const { after } = plan.totals[0];
  expect(outcomeOf(plan)).toMatch(new RegExp(`→ ${grouped(after)} of 300, over by ${after - 300}$`));
  expect(appliedInWords(plan)).toContain(
    `${grouped(after)}. The target is not reached. What is left: ${grouped(after)} tokens in text that the chosen steps leave in place.`,
  );
});

test("the running total is of the agent that is furthest over its own target, and marks an estimate", () => {
  const config = { budget: 2000, agents: { codex: { budget: 10 } } };
  const plan = planOf({ "CLAUDE.md": RULES, "AGENTS.md": filler(400) }, { only: [] }, config);
  expect(outcomeOf(plan)).toMatch(/^0 steps: Codex ~(\d+) → ~\1 of 10, over by/);
  expect(whatIsLeft(plan)).toMatch(/~\d+ tokens for Codex in /);
});

test("a plan for text past a cap is told of the agent that cuts it, though another is nearer its budget", () => {
  const files = { "AGENTS.md": `${RULES}\n## History\n\n${filler(32_000)}`, "CLAUDE.md": "@AGENTS.md\n" };
  const plan = planOf(files, {}, {});
  const cut = `truncated ${grouped(plan.totals.find(({ agent }) => agent === "codex").lostBefore)} → 0`;
  expect(reviewOf(plan, rowsOf(plan)).steps[0].saving).toMatch(/\([\d,]+ fewer truncated\)/);
  expect([outcomeOf(plan), appliedInWords(plan)]).toEqual([expect.stringContaining(cut), expect.stringContaining(cut)]);
});
