import { expect, test } from "vitest";
import { sum } from "../../src/base/lists";
import { dollars, percent } from "../../src/base/text/numbers";
import { windowSegments } from "../../src/dashboard/window-segments";
import { filler } from "../support/workspace";
import { detailsOf } from "./latest";

const priced = (price) => ({
  "AGENTS.md": filler(4000),
  ".token-budget.json": { model: "mine", models: { mine: { contextWindow: 100_000, price } } },
});

test("the project's entries sum to the total, and each one's sections to the entry", async () => {
  const { report, entries } = await detailsOf({
    "CLAUDE.md": `# A\n\n@docs/b.md\n\n${filler(800)}\n## B\n\n${filler(400)}`,
    "docs/b.md": filler(500),
    ".claude/rules/later.md": `---\npaths: ["src/**"]\n---\n${filler(300)}`,
    "~/.claude/CLAUDE.md": filler(200),
  });
  expect(entries.map(({ scope, path }) => `${scope} ${path}`)).toEqual([
    "project CLAUDE.md",
    "project docs/b.md",
    "user ~/.claude/CLAUDE.md",
  ]);
  expect(sum(entries.filter(({ scope }) => scope === "project").map(({ tokens }) => tokens))).toBe(report.total);
  for (const { tokens, sections } of entries) expect(sum(sections.map((section) => section.tokens))).toBe(tokens);
});

test("a cut has the line and the tokens that its finding has", async () => {
  const { report, entries } = await detailsOf({ "AGENTS.md": filler(40_000) });
  const { line } = report.findings.find(({ code }) => code === "truncated");
  expect(entries[0].cuts).toMatchObject([{ line, tokens: report.lostTokens }]);
});

test("the window's segments fill it exactly", async () => {
  const { report } = await detailsOf({ "CLAUDE.md": filler(4000), "~/.claude/CLAUDE.md": filler(900) });
  const { alwaysLoaded, rest } = windowSegments(report);
  expect(alwaysLoaded.map(({ label, tokens }) => [label, tokens])).toEqual([
    ["System prompt and built-in tools", report.fixedPrompt.tokens],
    ["Project", report.total],
    ["Personal", report.personalTotal - report.total],
  ]);
  expect(sum([...alwaysLoaded, ...rest].map(({ tokens }) => tokens))).toBe(report.window.contextWindow);
});

test("no segment is negative where this machine leaves out a shared file", async () => {
  const { report } = await detailsOf({ "AGENTS.md": filler(4000) });
  const { alwaysLoaded } = windowSegments({ ...report, personalTotal: 10 });
  expect(alwaysLoaded.slice(-2).map(({ tokens }) => tokens)).toEqual([10, 0]);
});

test("the cost is the context at the model's input rates", async () => {
  const { report, cost } = await detailsOf(priced({ input: 2, output: 8, cachedInput: 0.5 }));
  expect(cost.tokens).toBe(report.personalTotal);
  expect(cost.uncached).toBeCloseTo((cost.tokens * 2) / 1e6, 10);
  expect(cost.cached).toBeCloseTo((cost.tokens * 0.5) / 1e6, 10);
});

test("a price that is not known is absent, never zero", async () => {
  expect((await detailsOf(priced(undefined))).cost.uncached).toBeUndefined();
  expect((await detailsOf(priced({ input: 2, output: 8 }))).cost.cached).toBeUndefined();
});

test("the rate is the config's, else the setting's, else 10,000", async () => {
  const rateOf = async (config, settings) =>
    (await detailsOf({ "AGENTS.md": "Hi", ".token-budget.json": config }, { settings })).cost.requestsPerMonth;
  expect(await rateOf({ requestsPerMonth: 5 }, { requestsPerMonth: 7 })).toBe(5);
  expect(await rateOf({}, { requestsPerMonth: 7 })).toBe(7);
  expect(await rateOf({}, {})).toBe(10_000);
});

test("a small cost or share never reads as zero", () => {
  expect([0.0000042, 0.0822, 0.5, 12.3, 1234.5].map(dollars)).toEqual([
    "$0.0000042",
    "$0.082",
    "$0.50",
    "$12.30",
    "$1,235",
  ]);
  expect([0, 0.00004, 0.29, 0.9999, 1, 1.0001].map(percent)).toEqual(["0%", "<1%", "29%", "99%", "100%", "101%"]);
});
