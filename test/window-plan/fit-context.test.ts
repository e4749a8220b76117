import { expect, test } from "vitest";
import { AGENT_IDS } from "../../src/config/agent-ids";
import { sentText } from "../../src/agents/entry";
import { fitContext, type FittedContext } from "../../src/features/window-plan/fit-context";
import { filler, measurementOf } from "../support/workspace";

const SKILL = "---\nname: release\ndescription: Ships a version of the app to its users.\n---\nSteps.\n";
const SECTIONS = Array.from({ length: 30 }, (_, at) => `## Part ${at}\n\n${filler(400, at)}\n`).join("");
const CLAUDE = {
  "CLAUDE.md": `@docs/more.md\n\n${filler(2000)}`,
  "docs/more.md": filler(2400),
  ".claude/rules/style.md": filler(1600),
  ".claude/skills/release/SKILL.md": SKILL,
};

async function fitOf(files: object, budget: number, options = {}): Promise<FittedContext> {
  return fitContext(await measurementOf(files, { agent: "claude", model: "gpt-4o", budget, ...options }));
}

function went({ trimmed }: FittedContext): string[] {
  return trimmed.map(({ action, path }) => `${action} ${path}`).sort();
}

function prioritised(path: string, priority: string): object {
  return { ...CLAUDE, ".token-budget.json": { agents: { claude: { paths: [{ path, priority }] } } } };
}

test("one large file loses its end at a section, keeps its wrapper, and the line of the cut is named", async () => {
  const { text, trimmed, tokens } = await fitOf({ "CLAUDE.md": SECTIONS }, 2000);
  expect(trimmed).toMatchObject([{ path: "CLAUDE.md", action: "shortened", priority: "rules" }]);
  const lines = SECTIONS.split("\n");
  const cut = (trimmed[0]?.line ?? 0) - 1;
  expect(lines[cut]).toMatch(/^## Part/);
  expect(text).toContain(`${lines.slice(0, cut).join("\n").trimEnd()}\n</system-reminder>`);
  expect(tokens).toBeGreaterThan(1800);
});

test("index lines go first, then rules, then imports, and the wrapper closes after what stays", async () => {
  const whole = await fitOf(CLAUDE, 20_000);
  expect(went(await fitOf(CLAUDE, whole.tokens - 1))).toEqual(["dropped .claude/skills/release/SKILL.md"]);
  const fitted = await fitOf(CLAUDE, 800);
  expect(went(fitted)).toEqual([
    "dropped .claude/rules/style.md",
    "dropped .claude/skills/release/SKILL.md",
    "shortened docs/more.md",
  ]);
  expect(fitted.text).toMatch(/^<system-reminder>\n.*\n<\/system-reminder>\n$/s);
  expect(fitted.text).not.toContain("style.md");
});

test("the config's priority holds for a file that the agent loads itself, and the wrapper opens before it", async () => {
  const files = prioritised(".claude/rules/style.md", "goal");
  expect((await fitOf(files, 20_000)).text).toBe((await fitOf(CLAUDE, 20_000)).text);
  const fitted = await fitOf(files, 300);
  expect(went(fitted)).toEqual(expect.arrayContaining(["dropped CLAUDE.md", "shortened .claude/rules/style.md"]));
  expect(fitted.text).toMatch(/^<system-reminder>\n.*style\.md.*<\/system-reminder>\n$/s);
});

test("a directive and its imports stay whole, or the error names them with the numbers", async () => {
  const files = prioritised("CLAUDE.md", "directive");
  await expect(fitOf(files, 500)).rejects.toThrow(
    /\(CLAUDE\.md, docs\/more\.md\) stay whole and need \d+ tokens, but the limit is 500/,
  );
  expect((await fitOf(files, 1200)).text).toContain(CLAUDE["docs/more.md"].trim());
});

test("an estimate's margin is kept when trimming, and takes nothing from a context that fits", async () => {
  const options = { model: "claude-sonnet-4-5" };
  const { tokens } = await fitOf({ "CLAUDE.md": SECTIONS }, 20_000, options);
  expect(await fitOf({ "CLAUDE.md": SECTIONS }, tokens + 1, options)).toMatchObject({ trimmed: [], safetyMargin: 0 });
  const fitted = await fitOf({ "CLAUDE.md": SECTIONS }, 2000, options);
  expect(fitted.safetyMargin).toBeGreaterThan(0);
  expect(fitted.tokens).toBeLessThanOrEqual(2000 - fitted.safetyMargin);
});

const FOR_EVERY_AGENT = {
  ...CLAUDE,
  "AGENTS.md": SECTIONS,
  "GEMINI.md": `${filler(800)}\n@docs/more.md\n${filler(880)}`,
  ".github/copilot-instructions.md": filler(960),
  ".agents/skills/release/SKILL.md": SKILL,
  ".claude/agents/release.md": SKILL,
  ".continue/rules/a.md": filler(1040),
  ".aider.conf.yml": "read: [AGENTS.md, docs/more.md]\n",
  ".token-budget.json": { paths: ["docs"] },
};

test.each(AGENT_IDS)("%s's context comes out whole when it fits, and never exceeds a budget", async (agent) => {
  const measurement = await measurementOf(FOR_EVERY_AGENT, { agent });
  const { report, counter, project } = measurement;
  expect(report.total).toBeGreaterThan(0);
  expect(fitContext(measurement)).toMatchObject({ text: sentText(project.entries), trimmed: [] });
  for (let budget = report.total - 1; budget > 0; budget = Math.floor(budget * 0.7)) {
    const { text, tokens, trimmed } = fitContext({ ...measurement, report: { ...report, budget } });
    expect(counter.count(text)).toBe(tokens);
    expect(tokens).toBeLessThanOrEqual(budget);
    expect(trimmed.length).toBeGreaterThan(0);
    expect(trimmed.filter(({ action }) => action === "shortened").length).toBeLessThanOrEqual(1);
  }
});
