import { expect, test } from "vitest";
import { filler } from "../support/workspace";
import { DashboardPage } from "./support/dashboard";
import { reportsFromCli, windowOn } from "./support/session";

const [TESTING, RELEASING, NAMING] = [filler(2400, 1), filler(3200, 2), filler(2800, 3)];
const window = windowOn({
  "CLAUDE.md": `# Project\n\n## Testing\n\n${TESTING}\n## Releasing\n\n${RELEASING}`,
  ".claude/rules/style.md": `# Naming\n\n${NAMING}`,
  ".token-budget.json": { model: "gpt-4o", budget: 400 },
});

const grouped = (count) => count.toLocaleString("en-US");
const disk = () => [window.folder.snapshot(), window.folder.folders()];
const title = () => window.ui.quickInput.locator(".quick-input-title").innerText();
const promised = async () => Number(/→ ([\d,]+)/.exec(await title())[1].replaceAll(",", ""));
const diff = () => window.ui.page.locator(".multiDiffEditor");
const holders = () =>
  [TESTING, RELEASING, NAMING].map((text) =>
    Object.entries(window.folder.snapshot()).flatMap(([path, held]) => (held.includes(text) ? path : [])),
  );
const IN_PLACE = [["CLAUDE.md"], ["CLAUDE.md"], [".claude/rules/style.md"]];
const MOVED = [["agent-docs/testing.md"], ["agent-docs/releasing.md"], ["agent-docs/naming.md"]];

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
])("the %s offers the plan, and dismissing it changes nothing", async (_, open) => {
  const { ui } = window;
  const before = disk();
  await open(ui);
  await ui.asked(`Get Under Budget: Claude Code ${grouped(await ui.meterTotal())} → `);
  await diff().waitFor();
  await ui.page.keyboard.press("Escape");
  await diff().waitFor({ state: "hidden" });
  expect(disk()).toEqual(before);
});

test("an unticked step leaves the running total and the diff, and its text stays where it is", async () => {
  const { ui, folder } = window;
  const before = disk();
  await ui.run("Token Budget: Get Under Budget");
  await ui.asked(/→ \d+ of 400$/);
  await expect.poll(() => ui.choices()).toHaveLength(3);
  await expect.poll(() => diff().innerText()).toMatch(/agent-docs\/testing\.md\)/);
  await ui.screenshot("plan");

  await ui.quickInput.locator(".monaco-list-row", { hasText: "Testing" }).getByRole("checkbox").click();
  await ui.asked(/of 400, over by \d+$/);
  await expect.poll(() => diff().innerText()).not.toMatch(/agent-docs\/testing\.md\)/);
  await ui.screenshot("plan-unticked");
  // The diff's copies of the files add no problems.
  expect(await ui.statusText("status.problems")).toBe("0 1");
  const total = await promised();
  await ui.quickInput.getByRole("button", { name: "OK" }).click();
  await expect.poll(() => ui.notifications()).toEqual([expect.stringMatching(/^Applied 2 steps.*not reached/)]);
  await ui.screenshot("plan-applied");
  expect(holders()).toEqual([IN_PLACE[0], ...MOVED.slice(1)]);
  expect(reportsFromCli(folder.path)[0].total).toBe(total);
  await expect.poll(() => ui.meterTotal()).toBe(total);

  await ui.page.getByRole("button", { name: "Undo" }).click();
  await expect.poll(disk).toEqual(before);
});

test.each(["off", "afterDelay"])(
  "with auto-save %s, one undo takes back every file, and the text is on disk through redo and closing",
  async (autoSave) => {
    const { ui, folder } = window;
    folder.write({ ".vscode/settings.json": { "files.autoSave": autoSave, "files.autoSaveDelay": 1 } });
    const before = disk();
    await ui.run("Token Budget: Get Under Budget");
    await ui.asked(/→ \d+ of 400$/);
    await ui.page.keyboard.press("Enter");
    await expect.poll(() => ui.notifications()).toContainEqual(expect.stringMatching(/^Applied 3 steps/));
    expect(holders()).toEqual(MOVED);
    await expect.poll(() => ui.meterLevel()).not.toBe("error");

    await ui.undo();
    await expect.poll(disk).toEqual(before);
    await ui.redo();
    await expect.poll(holders).toEqual(MOVED);
    await ui.undo();
    await expect.poll(disk).toEqual(before);
    await ui.revertAndClose();
    expect(disk()).toEqual(before);
  },
);

test("unsaved typing is planned for, and an undo leaves alone what has been edited since", async () => {
  const { ui, folder } = window;
  await ui.openFile("CLAUDE.md");
  await ui.append("Typed, not saved.\n");
  await ui.run("Token Budget: Get Under Budget");
  await ui.asked(/→ \d+ of 400$/);
  await ui.page.keyboard.press("Enter");
  await expect.poll(() => ui.notifications()).toContainEqual(expect.stringMatching(/^Applied 3 steps/));
  expect(folder.read("agent-docs/releasing.md")).toContain("Typed, not saved.");

  await ui.openFile(".claude/rules/style.md");
  await ui.append("A later rule.\n");
  await ui.openFile("CLAUDE.md");
  await ui.undo();
  await expect.poll(() => ui.notifications()).toContainEqual(expect.stringContaining("style.md has changed since"));
  await ui.revertAndClose();
  expect(holders()).toEqual(MOVED);
});

test("within budget it asks for a target, and says what is left of one that is out of reach", async () => {
  const { ui, folder } = window;
  folder.write({ ".token-budget.json": { model: "gpt-4o" } });
  await expect.poll(() => ui.meterLevel()).toBe("ok");
  await ui.run("Token Budget: Get Under Budget");
  await ui.asked(/Get Under Budget$/);
  await ui.answer("few");
  await expect.poll(() => ui.hint()).toMatch(/^Give /);
  await ui.answer("10");
  await ui.asked(/of 10, over by \d+$/);
  expect(await ui.input.getAttribute("placeholder")).toMatch(/^What is left: \d+ tokens/);
  await ui.screenshot("plan-out-of-reach");
  await ui.page.keyboard.press("Escape");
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
