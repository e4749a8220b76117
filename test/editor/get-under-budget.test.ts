import { chmodSync, existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { filler } from "../support/filler";
import { standInClient } from "../support/stand-in-client";
import { DashboardPage } from "./support/dashboard";
import { ReviewPage } from "./support/review";
import { reportsFromCli, windowOn } from "./support/session";

// The diff draws only the lines in view. What follows Testing is in view whether or not it opens at the first change.
const [TESTING, RELEASING, NAMING] = [filler(1600, 1), filler(3200, 2), filler(2800, 3)];
const STACK = "We use <b>Node</b> and `pnpm`.";
const CLAUDE = `# Project\n\n## Stack\n\n${STACK}\n\n## Testing\n\n${TESTING}\n## Releasing\n\n${RELEASING}`;
const window = windowOn({
  "CLAUDE.md": CLAUDE,
  ".claude/rules/style.md": `# Naming\n\n${NAMING}`,
  ".token-budget.json": { model: "gpt-4o", budget: 400 },
});

const disk = () => [window.folder.snapshot(), window.folder.folders()];
const holders = () =>
  [TESTING, RELEASING, NAMING].map((text) =>
    Object.entries(window.folder.snapshot()).flatMap(([path, held]) => (held.includes(text) ? path : [])),
  );
const inHome = (name) => join(window.server.home, name);
const applied = () => expect.poll(() => window.ui.notifications()).toContainEqual(expect.stringMatching(/^Applied /));

const WHY = '<img src=x onerror="alert(1)"> [Run](command:workbench.action.quit) $(bug)';
const lines = CLAUDE.trimEnd().split("\n");
const PLAN = JSON.stringify({
  schemaVersion: 1,
  steps: [
    {
      do: "move",
      text: [`CLAUDE.md:${lines.indexOf("## Releasing") + 1}-${lines.length}`],
      to: "docs/release.md",
      why: WHY,
    },
    { do: "scope", text: ["CLAUDE.md#testing"], name: "tests", paths: ["test/**"] },
    { do: "move", text: [".claude/rules/style.md"], to: "docs/naming.md", when: "before you name things" },
    { do: "rewrite", text: ["CLAUDE.md#stack"], with: "", why: "package.json says it" },
  ],
});

test.each([
  [
    "meter",
    async (ui) => {
      await ui.meterTooltip();
      await ui.page.locator(".workbench-hover a", { hasText: "Get Under Budget" }).click();
    },
  ],
  [
    "tree",
    async (ui) => {
      await ui.openTree();
      await ui.treeRow("Get Under Budget").dblclick();
    },
  ],
  [
    "problem",
    async (ui) => {
      await ui.openFile("CLAUDE.md");
      await ui.editor.locator(".squiggly-warning").first().waitFor();
      await ui.quickFixes(1);
      await ui.applyFix("Get Under Budget…");
    },
  ],
  [
    "dashboard",
    async (ui) => {
      const dashboard = new DashboardPage(ui);
      await dashboard.open();
      await dashboard.frame.getByRole("button", { name: "Get Under Budget" }).click();
    },
  ],
])("the %s opens the choice of who plans", async (_, open) => {
  const { ui } = window;
  await open(ui);
  await ui.asked("Get Under Budget");
  await expect.poll(() => ui.choices()).toContainEqual(expect.stringMatching(/^Also move instructions/));
  await ui.page.keyboard.press("Escape");
});

test("a model's plan is corrected, reviewed, edited and applied, and one undo takes it back", async () => {
  const { ui, folder } = window;
  const review = new ReviewPage(ui);
  const calls = () => JSON.parse(folder.read(inHome("model.json"))).calls;
  folder.write({ [inHome("model.json")]: { replies: [PLAN.replace("#testing", "#tests"), `Sorry.\n${PLAN}`] } });
  await ui.run("Token Budget: Get Under Budget");
  await expect
    .poll(() => ui.choices())
    .toContainEqual(expect.stringMatching(/Sends ~[\d,]+ tokens: the text of CLAUDE/));
  await ui.screenshot("plan-ways");
  await review.choose("language models");
  await ui.quickInput.getByText("Scripted Model").waitFor();
  expect(calls()).toBeUndefined();
  await ui.pick("Scripted Model");

  await expect.poll(() => review.ticks()).toEqual([true, true, true, false]);
  expect(calls()).toEqual([
    { question: expect.stringContaining(STACK), tools: [] },
    { question: expect.stringContaining("Step 2: CLAUDE.md has no section #tests"), tools: [] },
  ]);
  expect(await review.total()).toMatch(/→ \d+ of 400$/);
  expect(await review.textOf("Releasing")).toMatch(/ unsafe saves \d+ CLAUDE\.md:\d+ /);
  expect(await review.textOf("Releasing")).toContain(WHY);
  expect(await review.textOf("Stack")).toContain(`These words would go ## Stack ${STACK}`);
  await expect.poll(() => review.diff.innerText()).toContain("docs/release.md");
  await ui.screenshot("plan");

  await review.edit("Releasing", "Move to", "../out.md");
  await expect.poll(() => review.textOf("Releasing")).toContain("outside the project");
  expect(await review.frame.getByRole("button", { name: "Correct or untick 1 step" }).isDisabled()).toBe(true);
  await ui.screenshot("plan-fault");
  await review.edit("Releasing", "Move to", "docs/ship.md");
  await expect.poll(() => review.diff.innerText()).toContain("docs/ship.md");
  await review.edit("Releasing", "When to read it", "before you ship");
  await review.edit("Testing", "For these files", "spec/**\n**/*.{test,spec}.ts");
  await review.step("style.md").getByRole("checkbox").click();
  await review.step("Stack").getByRole("checkbox").click();
  await expect.poll(() => review.total()).toMatch(/of 400, over by \d+$/);
  await ui.screenshot("plan-edited");
  // The diff's copies of the files add no problems.
  expect(await ui.statusText("status.problems")).toBe("0 1");

  // The lines that the first step names move down, on disk.
  const intro = "# Project\n\nOne more line.\n\nAnd another.\n";
  const promised = await review.promised();
  folder.write({ "CLAUDE.md": CLAUDE.replace("# Project\n", intro) });
  await expect.poll(() => review.promised()).toBeGreaterThan(promised);
  expect(await review.ticks()).toEqual([true, true, false, true]);
  const [before, total] = [disk(), await review.promised()];
  await review.press("Apply 3 steps");
  await applied();
  expect(holders()).toEqual([[".claude/rules/tests.md"], ["docs/ship.md"], [".claude/rules/style.md"]]);
  expect(folder.read("CLAUDE.md")).toBe(`${intro}\n## Releasing\n\n[docs/ship.md](docs/ship.md): before you ship\n`);
  expect(folder.read(".claude/rules/tests.md")).toMatch(/spec\/\*\*[^]*\*\.\{test,spec\}\.ts/);
  expect(reportsFromCli(folder.path)[0].total).toBe(total);
  await ui.screenshot("plan-applied");

  await ui.editorHasFocus();
  await ui.page.keyboard.press("Control+z");
  await expect.poll(disk).toEqual(before);
});

test("asking can be cancelled, an installed client can be asked, and discarding changes nothing", async () => {
  const { ui, folder } = window;
  const [review, before] = [new ReviewPage(ui), disk()];
  folder.write({ [inHome("model.json")]: { replies: [null] }, [inHome("bin/claude")]: standInClient([PLAN]) });
  chmodSync(inHome("bin/claude"), 0o755);
  await review.plan("language models");
  await ui.pick("Scripted Model");
  await expect.poll(() => folder.read(inHome("model.json"))).toContain("question");
  await ui.screenshot("plan-asking");
  await ui.page.getByRole("button", { name: "Cancel" }).click();
  await expect.poll(() => ui.notifications()).toEqual([]);
  expect(existsSync(inHome("bin/calls.json"))).toBe(false);

  await review.plan("Ask Claude Code");
  await review.frame.getByText("Chosen by Claude Code").waitFor();
  expect(JSON.parse(folder.read(inHome("bin/calls.json")))).toMatchObject([
    { args: expect.arrayContaining(["--tools="]) },
  ]);
  await review.press("Discard");
  expect(disk()).toEqual(before);
});

test("typing during the review is planned for, and the Undo button takes the plan back", async () => {
  const { ui, folder } = window;
  const review = new ReviewPage(ui);
  folder.write({ ".token-budget.json": { model: "gpt-4o", budget: 900 } });
  await expect.poll(() => ui.meter()).toContain("/ 900");
  await review.plan("Also move instructions");
  await review
    .step("Releasing")
    .getByRole("button", { name: /^CLAUDE\.md:/ })
    .click();
  await expect.poll(() => ui.activeTab()).toBe("CLAUDE.md");
  await ui.append("Typed, not saved.\n");
  await expect.poll(() => review.textOf("Releasing")).toContain("Its text has changed since the plan was made.");
  await review.frame.getByRole("button", { name: "Show the diff" }).click();
  await review.diff.waitFor();
  await review.press(/^Apply/);
  await applied();
  expect(folder.read(holders()[1][0])).toContain(`${RELEASING}Typed, not saved.`);
  expect(folder.read("CLAUDE.md")).not.toContain(RELEASING);

  await ui.page.getByRole("button", { name: "Tighten Budget" }).waitFor();
  await ui.page.getByRole("button", { name: "Undo" }).click();
  await expect.poll(() => folder.read("CLAUDE.md")).toBe(`${CLAUDE}Typed, not saved.\n`);
  await expect.poll(holders).toEqual([["CLAUDE.md"], ["CLAUDE.md"], [".claude/rules/style.md"]]);
});

test("within budget it asks for a target, and says how far the safe steps get", async () => {
  const { ui, folder } = window;
  const review = new ReviewPage(ui);
  folder.write({ ".token-budget.json": { model: "gpt-4o" }, ".claude/rules/testing.md": `# Testing\n\n${TESTING}` });
  await expect.poll(() => ui.meterLevel()).toBe("ok");
  await ui.run("Token Budget: Get Under Budget");
  await ui.asked(/Get Under Budget$/);
  await ui.answer("few");
  await expect.poll(() => ui.hint()).toMatch(/^Give /);
  await ui.answer("10");
  await review.choose(/Take only safe steps.*1 step: Claude Code .* of 10, over by/);
  await review.frame.getByText(/^What is left: [\d,]+ tokens/).waitFor();
  expect(await review.textOf("Remove")).toContain(" safe saves ");
  await ui.screenshot("plan-out-of-reach");
  await review.press("Discard");
});

test("the log says what was found and where a config is broken, and holds no file's text", async () => {
  const { ui, folder } = window;
  await expect.poll(() => ui.meter()).toContain("/ 400");
  folder.write({ ".token-budget.json": '{\n  "a secret": 1\n}\n' });
  await expect.poll(() => ui.meter()).toContain("out of date");
  await ui.run("Output: Show Output Channels...");
  await ui.pick("Token Budget");
  const log = async () => (await ui.page.locator(".output-view .view-lines").innerText()).replace(/\s+/g, " ");
  await expect.poll(log).toMatch(/The config is broken at \S*\.token-budget\.json:2/);
  expect(await log()).toContain("Claude Code: 2 entries, model gpt-4o, counter o200k_base, budget 400");
  expect(await log()).not.toContain("secret");
  await ui.screenshot("log");
});
