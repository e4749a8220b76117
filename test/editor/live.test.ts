import { join } from "node:path";
import { expect, test } from "vitest";
import { diskOperations, HIDDEN, IMPORTS } from "../support/disk-operations";
import { filler } from "../support/filler";
import { reportsFromCli, windowOn } from "./support/session";

const window = windowOn(
  { "README.md": "No agent reads this.\n", ".vscode/settings.json": { "files.watcherExclude": { [HIDDEN]: true } } },
  { isEmpty: true },
);
const totalInCi = (agent) => reportsFromCli(window.folder.path, "--agent", agent)[0].total;
const meterAgreesWithCi = (agent, message) =>
  expect.poll(() => window.ui.meterTotal(), { message }).toBe(totalInCi(agent));

test("with no context there is no meter, and a welcome view that offers to add paths", async () => {
  const { ui } = window;
  await ui.run("Token Budget: Focus on Context View");
  await expect.poll(() => ui.page.locator(".sidebar").innerText()).toMatch(/No agent context was found[^]*Add Path/);
  expect(await ui.meter()).toBe("");
  expect(await ui.notifications()).toEqual([]);
  await ui.screenshot("welcome");
});

test("the meter comes with the first file, equals the CLI through a seeded series on disk, and goes with the last", async () => {
  const { ui, folder } = window;
  folder.write({ "CLAUDE.md": IMPORTS });
  await meterAgreesWithCi("claude");
  const totals = new Set();
  for (const operation of diskOperations(folder.path, Number(process.env.DISK_SEED ?? 1), 2)) {
    await meterAgreesWithCi("claude", operation);
    totals.add(await ui.meterTotal());
  }
  expect(totals.size).toBeGreaterThan(12);
  folder.remove("CLAUDE.md");
  folder.remove(".claude");
  await expect.poll(() => ui.meter()).toBe("");
});

test("typing in a link counts for its target, and agents that share the cause share one problem", async () => {
  const { ui, folder } = window;
  folder.write({
    "AGENTS.md": filler(800),
    "CLAUDE.md": { target: "AGENTS.md" },
    ".token-budget.json": { model: "gpt-4o", budget: 600 },
  });
  await meterAgreesWithCi("claude");
  await ui.openProblems();
  await ui.openFile("CLAUDE.md");
  await ui.append(filler(3000));
  await expect
    .poll(() => ui.problems())
    .toEqual([expect.stringMatching(/^warning CLAUDE\.md:1 Claude Code: .* Also for Codex\. /)]);
  await ui.page.keyboard.press("Control+s");
  await expect.poll(() => folder.read("AGENTS.md").length).toBe(3800);
  await meterAgreesWithCi("claude");
  await ui.run("View: Close All Editors");

  folder.write({ "AGENTS.md": filler(400) });
  await meterAgreesWithCi("claude");
  await expect.poll(() => ui.problems()).toEqual([]);
});

test("the meter follows paths in the home folder and beside the workspace", async () => {
  const { ui, folder, server } = window;
  const notes = join(server.home, "live-notes/a.md");
  folder.write({ [notes]: "one two three", "../beside.md": "four five" });
  folder.write({ ".token-budget.json": { activeAgents: [], paths: ["~/live-notes", "../beside.md"] } });
  await expect.poll(() => ui.meter()).toContain("Custom paths 5 / 20k");
  folder.write({ [join(server.home, "live-notes/b.md")]: "six seven", "../beside.md": "four" });
  await expect.poll(() => ui.meter()).toContain("Custom paths 6 / 20k");
});

test("a setting applies unless it is empty, and the tooltip says that CI would not use it", async () => {
  const { ui, folder } = window;
  const settings = { "tokenBudget.budget": "7k", "tokenBudget.model": "" };
  folder.write({ "CLAUDE.md": filler(400), ".vscode/settings.json": settings });
  await expect.poll(() => ui.meter()).toMatch(/^Claude Code ~\d+ \/ 7k [▰▱]+$/);
  expect(await ui.meterTooltip()).toContain("CI would not use your budget");
});

test("the config gets completion from its schema", async () => {
  const { ui, folder } = window;
  folder.write({ ".token-budget.json": '{\n\n"warnAt": "soon"\n}\n' });
  await ui.openFile(".token-budget.json");
  // The editor's own JSON server starts with the first such file. Its warning shows that it has the schema.
  await ui.editor.locator(".squiggly-warning").first().waitFor({ state: "attached" });
  await ui.goToLine(2);
  await ui.page.keyboard.press("Control+Space");
  const suggestions = () => ui.page.locator(".suggest-widget .label-name").allInnerTexts();
  await expect.poll(suggestions).toContain("activeAgents");
});
