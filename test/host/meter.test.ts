import { expect, test } from "vitest";
import { usageOf } from "../../src/cli/wording/audit";
import { parseSettings } from "../../src/config/parse";
import { meterFace } from "../../src/vscode/host/text/meter";
import { agentNodes } from "../../src/vscode/host/text/tree";
import { shownOf } from "../../src/vscode/host/text/urgency";
import { numbersOf } from "../../src/vscode/worker/outcome";
import { filler, fullAuditOf } from "../support/workspace";

async function faceOf(files, options = {}, state = {}) {
  const { reports } = numbersOf(await fullAuditOf(files, options));
  return meterFace({ report: shownOf(reports, options.picked), reports, ...state });
}

const words = (count) => "word ".repeat(count).trim();
const custom = (count, config) => ({
  "a.md": words(count),
  ".token-budget.json": { paths: ["a.md"], budget: 100, ...config },
});

test("nothing is shown where there is no context", async () => {
  expect(await faceOf({ "README.md": "Hello" })).toBeUndefined();
});

test.each([
  [1, "ok", "$(dashboard) Custom paths 1 / 100 ▰▱▱▱▱▱▱▱"],
  [79, "ok", "$(dashboard) Custom paths 79 / 100 ▰▰▰▰▰▰▱▱"],
  [80, "warning", "$(warning) Custom paths 80 / 100 ▰▰▰▰▰▰▱▱"],
  [99, "warning", "$(warning) Custom paths 99 / 100 ▰▰▰▰▰▰▰▱"],
  [100, "warning", "$(warning) Custom paths 100 / 100 ▰▰▰▰▰▰▰▰"],
  [101, "error", "$(error) Custom paths 101 / 100 ▰▰▰▰▰▰▰▰ · over budget"],
])("%i of 100 tokens is %s, which shows without colour", async (tokens, level, text) => {
  expect(await faceOf(custom(tokens))).toMatchObject({ text, level });
});

test("an estimate carries a tilde", async () => {
  expect((await faceOf(custom(10, { model: "claude-sonnet-4-5" }))).text).toMatch(/ ~\d+ \//);
});

const readable = ({ tooltip }) => tooltip.replace(/\(command:[^)]*\)|\$\([\w-]+\) |&emsp;|[\\*]/g, "").split(/\s*\n+/);

test("the tooltip leads with the total, the heaviest files and one action", async () => {
  expect(readable(await faceOf(custom(126)))).toEqual([
    "Custom paths loads 126 tokens with every request",
    "That is 26 over the budget of 100.",
    "| Heaviest | Tokens | Share |",
    "|:--|--:|--:|",
    "| a.md | 126 | 100% |",
    "[Get Under Budget]",
    "---",
    "No other agent has files here.",
    "[Open Dashboard] · [Select Agent] · [Select Model] · [Set Budget]",
  ]);
});

test("the tooltip says that a budget is the default, and why its agent is shown", async () => {
  const files = { "CLAUDE.md": words(4000), "AGENTS.md": "Short." };
  const lines = readable(await faceOf(files));
  expect(lines[1]).toMatch(/^That is \d+% of the default budget of 20,000\.$/);
  expect(lines).toEqual(expect.arrayContaining(["[Set Budget]", "Shown because it is the nearest to its budget."]));
  expect((await faceOf({ ...files, ".token-budget.json": { budget: 20_000 } })).tooltip).not.toContain("default");
  expect((await faceOf(files, {}, { picks: { shown: { agent: "claude" } } })).tooltip).not.toContain("Shown because");
});

test.each([
  [16_512, "82%"],
  [19_999, "99%"],
])("%i of 20,000 is %s in the meter, the tree, Problems and the CLI", async (tokens, share) => {
  const files = custom(tokens, { budget: 20_000 });
  const { reports } = numbersOf(await fullAuditOf(files));
  const said = [(await faceOf(files)).spoken, agentNodes(reports)[0].description, reports[0].findings[0].message];
  expect([...said, usageOf(reports[0])].map((text) => /\d+%/.exec(text)[0])).toEqual([share, share, share, share]);
});

test("an agent that loses text comes before one that is nearer its budget, and after one that is over", async () => {
  const files = (bytes) => ({
    "AGENTS.md": filler(34_000),
    "CLAUDE.md": filler(bytes),
    ".token-budget.json": { model: "gpt-4o" },
  });
  expect(await faceOf(files(80_000))).toMatchObject({
    text: expect.stringMatching(/Codex .* · \d+ truncated$/),
    level: "warning",
  });
  expect(await faceOf(files(120_000))).toMatchObject({ text: expect.stringContaining("Claude Code"), level: "error" });
  expect((await faceOf(files(120_000), { picked: { agent: "codex" } })).text).toContain("Codex");
});

test("a total with something unreadable says that it is incomplete", async () => {
  const face = await faceOf({ ...custom(5, { paths: ["a.md", "b.md"] }), "b.md": { target: "nowhere.md" } });
  expect(face).toMatchObject({ text: expect.stringMatching(/ · incomplete$/), level: "warning" });
});

test("a failure marks the last numbers out of date, and with none says that nothing was measured", async () => {
  expect((await faceOf(custom(5), {}, { failure: "Unknown key." })).text).toMatch(/ 5 \/ 100 .* · out of date$/);
  expect(meterFace({ reports: [], failure: "Unknown key." })).toMatchObject({
    text: "$(warning) Token Budget: not measured",
  });
});

test("the tooltip flags a pick and a setting, and not a setting that the config overrides", async () => {
  const options = { pickedModels: { custom: "gpt-4" }, settings: { budget: 5, warnAt: 0.5 } };
  expect((await faceOf(custom(5), options)).tooltip).toContain("CI would not use your model, warnAt:");
});

test("the tooltip flags a picked start folder, and settings that select what is measured", async () => {
  const options = { startFolder: "web", settings: { exclude: ["drafts"] } };
  expect((await faceOf({ ...custom(5), "web/a.ts": "" }, options)).tooltip).toContain(
    "CI would not use your exclude, start folder:",
  );
});

test("a file's name cannot put a link, an icon or markup in the tooltip", async () => {
  const name = "[x](command:evil) $(bug) <b> *y* | www.example.com.md";
  const { tooltip } = await faceOf({ [`n/${name}`]: "text", ".token-budget.json": { paths: ["n"] } });
  expect(tooltip).toContain("\\[x\\]\\(command:evil\\) $\u200b\\(bug\\) \\<b\\> \\*y\\* \\| www\u200b.example");
});

test.each([
  [1876, 1850, "1,876 / 1,850", "101% of the budget, over budget"],
  [1876, 1900, "1,876 / 1,900", "98% of the budget"],
  [1999, 2000, "1,999 / 2k", "99% of the budget"],
  [1599, 2000, "1,599 / 2k", "79% of the budget"],
])("no rounding blurs %i against %i", async (tokens, budget, shown, statusText) => {
  const { text, spoken } = await faceOf(custom(tokens, { budget }));
  expect([text, spoken]).toEqual([expect.stringContaining(` ${shown} `), expect.stringContaining(statusText)]);
});

test("a total within its budget that leaves no room is said not to fit the window", async () => {
  const face = await faceOf(custom(50, { model: "tiny", models: { tiny: { contextWindow: 300 } } }));
  expect(face).toMatchObject({ text: expect.stringMatching(/ · does not fit the window$/), level: "error" });
  expect(face.tooltip).not.toContain("over");
});

test("paths that match nothing do not give a green meter", async () => {
  const face = await faceOf(custom(5, { paths: ["typo.md"] }));
  expect(face).toMatchObject({ text: expect.stringMatching(/ 0 \/ 100 .* · nothing loads$/), level: "warning" });
  expect(face.tooltip).toContain("typo.md matches no text file");
});

test.each(["", "  "])("a setting of %j is not set", async (blank) => {
  const settings = { model: blank, budget: blank, paths: [blank], agents: { custom: { model: blank } } };
  expect(await faceOf(custom(5), { settings: parseSettings(settings) })).toEqual(await faceOf(custom(5)));
});
