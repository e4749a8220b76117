import { expect, test } from "vitest";
import { filler } from "../support/filler";
import { reportsFromCli, windowOn } from "./support/session";

const config = { model: "gpt-4o", budget: 2000 };
const window = windowOn({
  "CLAUDE.md": `# Project\n\n@docs/style.md\n\n${filler(3200)}`,
  "docs/style.md": filler(1200),
  "AGENTS.md": `For Codex. Claude Code has CLAUDE.md.\n\n${filler(760)}`,
  "notes/plan.md": filler(400),
  ".token-budget.json": config,
});
const totalInCi = (agent, ...args) => reportsFromCli(window.folder.path, "--agent", agent, ...args)[0].total;
const grouped = (count) => count.toLocaleString("en-US");

test("with no set-up, the meter shows the agent nearest its budget, and its tooltip the heaviest files and one action", async () => {
  const { ui } = window;
  await expect.poll(() => ui.meter()).toMatch(new RegExp(`^Claude Code ${grouped(totalInCi("claude"))} / 2k ▰+▱+$`));
  expect(await ui.meterLevel()).toBe("ok");
  expect(await ui.notifications()).toEqual([]);

  const tooltip = await ui.meterTooltip();
  expect(tooltip).toMatch(/^Claude Code loads [\d,]+ tokens with every request That is \d+% of the budget of 2,000/);
  expect(tooltip).toMatch(/CLAUDE\.md [\d,]+ \d+% docs\/style\.md [\d,]+ \d+% Show All Files Shown because/);
  await ui.screenshot("meter-tooltip");
  await ui.page.locator(".workbench-hover a", { hasText: "Show All Files" }).click();
  await ui.treeRow("Always loaded").waitFor();
});

test("a click opens the tree: agents, then files heaviest first, imports under their importer", async () => {
  const { ui } = window;
  await ui.statusItem("tokenBudget.meter").click();
  await expect
    .poll(async () => (await ui.tree()).map((row) => row.replace(/\d[\d,]*/g, "N")))
    .toEqual([
      "Claude Code | N / Nk · N% · gpt-No",
      "  Always loaded | N · N items",
      expect.stringMatching(/^ {4}CLAUDE\.md \| N · N% · N with imports · /),
      "      style.md | N · docs · N% · imported by CLAUDE.md:N",
      "  Not from your files | not in the budget",
      "Codex | N / Nk · N% · gpt-No",
      "  Always loaded | N · N item",
      expect.stringMatching(/^ {4}AGENTS\.md \| N · N% · /),
      "  Not from your files | not in the budget · N not measured",
    ]);
  await ui.treeRow("style.md").click();
  await expect.poll(() => ui.activeTab()).toBe("style.md");
});

test("typing past the budget turns the meter and raises one problem, and reverting clears both", async () => {
  const { ui } = window;
  const before = totalInCi("claude");
  await ui.openProblems();
  await ui.openFile("CLAUDE.md");
  await ui.append(filler((1750 - before) * 5));
  await expect.poll(() => ui.meterLevel()).toBe("warning");

  await ui.append(filler(3000));
  await expect.poll(() => ui.meterLevel()).toBe("error");
  const over = grouped((await ui.meterTotal()) - 2000);
  await expect
    .poll(() => ui.problems())
    .toEqual([
      expect.stringMatching(
        `^warning CLAUDE.md:1 .* by ${over}\\. Start with CLAUDE.md .*\\[Token Budget over-budget\\]$`,
      ),
    ]);
  await expect.poll(() => ui.page.locator(".markers-panel").innerText()).toMatch(/docs\/style\.md \([\d,]+ tokens/);
  await ui.screenshot("over-budget");

  await ui.revertAndClose();
  await expect.poll(() => ui.meterTotal()).toBe(before);
  await expect.poll(() => ui.problems()).toEqual([]);
});

test("Select Model recounts the agent shown, is flagged as not CI's, and can be reset", async () => {
  const { ui } = window;
  await ui.openTree();
  await ui.run("Token Budget: Select Model");
  await ui.asked("Model for Claude Code");
  await ui.screenshot("model-picker");
  expect(await ui.choices()).toContainEqual(
    expect.stringMatching(/^gpt-4o ?128k window · \$2\.50 in, \$10 out per 1M · exact/),
  );
  await ui.pick("claude-sonnet-4-5");
  const picked = `Claude Code ~${grouped(totalInCi("claude", "--model", "claude-sonnet-4-5"))} / 2k`;
  await expect.poll(() => ui.meter()).toContain(picked);
  await expect.poll(() => ui.tree()).toContainEqual(expect.stringMatching(/^Codex .* gpt-4o$/));
  expect(await ui.meterTooltip()).toContain("CI would not use your model");

  await ui.run("Token Budget: Select Model");
  await ui.asked("Model for Claude Code");
  await ui.pick("Reset");
  await expect.poll(() => ui.meterTotal()).toBe(totalInCi("claude"));
});

test("Select Agent fixes the meter on one agent, until Automatic is picked", async () => {
  const { ui } = window;
  await ui.run("Token Budget: Select Agent");
  await ui.asked("Agent for the meter");
  await ui.pick("Codex");
  await expect.poll(() => ui.meter()).toContain(`Codex ${totalInCi("codex")} / 2k`);
  await ui.run("Token Budget: Select Agent");
  await ui.asked("Agent for the meter");
  await ui.pick("Automatic");
  await expect.poll(() => ui.meter()).toContain("Claude Code");
});

test("a file over fileBudget is a warning, and a window with no room an error that is not called over budget", async () => {
  const { ui, folder } = window;
  const models = { tiny: { contextWindow: 8000, tokenizer: "o200k_base" } };
  folder.write({ ".token-budget.json": { ...config, fileBudget: 500, models, agents: { claude: { model: "tiny" } } } });
  await ui.openProblems();
  await expect
    .poll(() => ui.problems())
    .toEqual([
      expect.stringMatching(/^error CLAUDE\.md:1 .*leave no room in tiny's window.*window-constrained/),
      expect.stringMatching(/^warning CLAUDE\.md:1 .*over the budget of 500 for one file.*over-file-budget/),
    ]);
  expect(await ui.meter()).toMatch(/^Claude Code .* \/ 2k .* does not fit the window$/);
  const badge = ui.page.locator('.activitybar a[aria-label^="Token Budget"]');
  await expect.poll(() => badge.getAttribute("aria-label")).toMatch(/1 does not fit the window$/);
});

test("a broken config leaves the last good numbers, marked out of date, and a problem and a click lead to its line", async () => {
  const { ui, folder } = window;
  const before = totalInCi("claude");
  await expect.poll(() => ui.meterTotal()).toBe(before);
  await ui.openProblems();
  folder.write({ ".token-budget.json": '{\n  "model": "gpt-4o",\n  "budgit": 100\n}\n' });
  await expect.poll(() => ui.meter()).toContain("out of date");
  expect(await ui.meterTotal()).toBe(before);
  await expect
    .poll(() => ui.problems())
    .toContainEqual(expect.stringMatching(/^error \.token-budget\.json:3 .*Did you mean "budget"\?/));
  expect(await ui.meterTooltip()).toContain('.token-budget.json:3: Unknown key "budgit"');
  await ui.statusItem("tokenBudget.meter").click();
  await expect.poll(() => ui.activeTab()).toBe(".token-budget.json");
  await expect.poll(() => ui.statusText("status.editor.selection")).toBe("Ln 3, Col 3");

  folder.write({ ".token-budget.json": config });
  await expect.poll(() => ui.meter()).not.toContain("out of date");
  await expect.poll(() => ui.problems()).toEqual([]);
});

test("the Explorer's context menu adds a folder to the paths", async () => {
  const { ui, folder } = window;
  await ui.run("File: Focus on Files Explorer");
  await ui.contextMenu(ui.treeRow("notes"), "Add to Token Budget");
  await expect.poll(() => JSON.parse(folder.read(".token-budget.json")).paths).toEqual(["notes"]);
  await ui.openTree();
  await expect.poll(() => ui.tree()).toContainEqual(expect.stringMatching(/plan\.md \| \d+ · notes · 100%/));
});
