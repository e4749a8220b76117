import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { describe, expect, test } from "vitest";
import { filler } from "../support/filler";
import { DashboardPage } from "./support/dashboard";
import { reportsFromCli, windowOn } from "./support/session";

const CONFIG = ".token-budget.json";
const configIn = (folder) => JSON.parse(folder.read(CONFIG));

describe("in one folder", () => {
  const window = windowOn(
    {
      "CLAUDE.md": filler(2000),
      "AGENTS.md": filler(2900),
      ".claude/rules/how-we-review-and-merge-pull-requests-in-this-repository.md": filler(200),
      "packages/web/CLAUDE.md": "Only in the web package.\n",
      [`packages/web/${CONFIG}`]: { model: "gpt-4o", budget: 3000 },
      "prompts/a.md": filler(800),
      "tool/b.md": "one two three",
      "tool/node_modules/x/index.js": filler(8000),
    },
    { prepare: (folder) => folder.commit() },
  );
  const totalInCi = (agent, below = "") => reportsFromCli(window.folder.path + below, "--agent", agent)[0].total;

  test("the meter stays on the agent whose model was picked, and the pick is shown and can be reset from any agent", async () => {
    const { ui } = window;
    await ui.openTree();
    await ui.run("Token Budget: Select Model");
    await ui.asked("Model for Claude Code");
    await ui.pick("gpt-4o");
    await expect.poll(() => ui.meter()).toMatch(/^Claude Code \d/);
    expect(await ui.meterTotal()).toBeLessThan(totalInCi("codex"));
    expect(await ui.meterTooltip()).toContain("You picked gpt-4o for Claude Code, Claude Code for the meter. Reset");
    await expect.poll(() => ui.tree()).toContainEqual(expect.stringMatching(/^Claude Code .* gpt-4o \(picked\)$/));

    await ui.clickOnRow("Codex", "Select Model");
    await ui.asked("Model for Codex");
    await ui.pick("Reset Claude Code");
    await expect.poll(() => ui.meter()).toMatch(/^Claude Code ~/);
    expect(await ui.meterTooltip()).not.toContain("You picked");
  });

  test("with an empty home, the dashboard says why this machine's total differs", async () => {
    const page = new DashboardPage(window.ui);
    await page.open();
    await expect
      .poll(() => page.textOf("How these numbers are made"))
      .toMatch(/No personal file is loaded\. The project's files cost ~\d+ more here: the full paths/);
  });

  test("in a side bar of 200 px, every row shows its number", async () => {
    const { ui } = window;
    await ui.openTree();
    await ui.setSideBarWidth(200);
    await expect.poll(() => ui.tree()).toContainEqual(expect.stringMatching(/ how-we.*\.md \| ~\d+/));
    expect(await ui.rowsHidingTheirNumber()).toEqual([]);
    await ui.screenshot("tree-narrow");
    await ui.setSideBarWidth(300);
  });

  test("a picked start folder has its own config and its own text, also in a tab that was open", async () => {
    const { ui } = window;
    const sent = () => ui.page.locator('.monaco-editor[data-uri^="token-budget:"] .view-lines');
    await ui.run("Token Budget: Show What the Agent Sees");
    await sent().waitFor();
    await ui.run("Token Budget: Select Start Folder");
    await ui.asked("Folder that the agent starts in");
    await ui.pick("packages/web");
    await expect
      .poll(() => ui.page.locator(".tab").allInnerTexts())
      .toEqual([expect.stringMatching(/in packages∕web sees/)]);
    await ui.run("View: Close All Editors");
    await ui.run("Token Budget: Select Agent");
    await ui.asked("Agent for the meter");
    await ui.pick("Claude Code");
    await expect
      .poll(() => ui.meter())
      .toContain(`Claude Code in packages/web ${totalInCi("claude", "/packages/web")} / 3k`);

    await ui.run("Token Budget: Show What the Agent Sees");
    await sent().click({ position: { x: 20, y: 20 } });
    await ui.page.keyboard.press("Control+End");
    await expect.poll(() => sent().innerText()).toMatch(/Only\sin\sthe\sweb\spackage/);
    await ui.run("View: Close All Editors");
    await ui.meterTooltip();
    await ui.page.locator(".workbench-hover a", { hasText: "Reset" }).click();
    await expect.poll(() => ui.meter()).toMatch(/^Claude Code ~/);
  });

  test("Add Path refuses a typo, names its folder, offers to exclude node_modules, and keeps the setting's paths", async () => {
    const { ui, folder } = window;
    folder.write({ ".vscode/settings.json": { "tokenBudget.paths": ["prompts"] } });
    await ui.openTree();
    await ui.treeRow("Custom paths").waitFor();
    await ui.run("Token Budget: Add Path");
    await ui.asked("Count a file, folder or glob");
    expect(await ui.hint()).toContain(`A relative path starts from ${folder.path}.`);
    await ui.answer("tol");
    await expect.poll(() => ui.hint()).toMatch(/^tol matches no text file/);
    await ui.input.fill("tool");
    await expect.poll(() => ui.hint()).toMatch(/^Matches 1 file with 3 tokens: tool\/b\.md\./);
    await ui.screenshot("add-path");
    await ui.page.keyboard.press("Enter");
    await ui.asked("Exclude installed packages?");
    await ui.pick("Exclude");
    await expect.poll(() => folder.snapshot()).toHaveProperty([CONFIG]);
    expect(configIn(folder)).toEqual({ paths: ["prompts", "tool"], exclude: ["**/node_modules"] });
    await expect
      .poll(() => ui.notifications())
      .toEqual([`Added tool to "paths" in ${CONFIG}. "Custom paths" counts 1 file from there.`]);
    await ui.page.locator(".notifications-toasts").getByRole("button", { name: "Show", exact: true }).click();
    await ui.treeRow("b.md").waitFor();
    await expect
      .poll(() => ui.tree())
      .toContainEqual(expect.stringContaining(`Custom paths | ${totalInCi("custom")} /`));
  });

  test("the picker gives the agent's own window, and the model that is in use is no pick", async () => {
    const { ui, folder } = window;
    const [
      {
        model,
        window: { contextWindow },
      },
    ] = reportsFromCli(folder.path, "--agent", "codex");
    await expect.poll(() => ui.meter()).toMatch(/^Claude Code/);
    await ui.openTree();
    await ui.treeRow("AGENTS.md").waitFor();
    await ui.clickOnRow("Codex", "Select Model");
    await ui.asked("Model for Codex");
    expect(await ui.quickInput.locator(".monaco-list-row.focused").innerText()).toMatch(
      new RegExp(`^${model}\\s*${contextWindow / 1000}k window`),
    );
    await ui.page.keyboard.press("Enter");
    await ui.run("Token Budget: Select Agent");
    await ui.asked("Agent for the meter");
    await ui.pick("Codex");
    await expect.poll(() => ui.meter()).toMatch(/^Codex/);
    expect(await ui.meterTooltip()).toMatch(/You picked Codex for the meter\./);
    expect(await ui.meterTooltip()).not.toContain("CI would");
  });

  test('Set Budget keeps "1%", and on a row sets that agent alone', async () => {
    const { ui, folder } = window;
    await ui.openTree();
    folder.write({ [CONFIG]: { model: "gpt-4o", budget: "1%" } });
    await expect.poll(() => ui.meter()).toContain("/ 1,280");
    await ui.run("Token Budget: Set Budget");
    await ui.asked("Budget for each agent");
    expect(await ui.input.inputValue()).toBe("1%");
    await ui.page.keyboard.press("Enter");

    const agents = async () =>
      (await ui.tree()).flatMap((row) => /^(\w.*) \| \S+ (\/ \S+)/.exec(row)?.slice(1).join(" ") ?? []);
    await expect.poll(agents).toEqual(["Codex / 1,280", "Claude Code / 1,280"]);
    await ui.clickOnRow("Codex", "Set Budget");
    await ui.asked("Budget for Codex");
    const budget = totalInCi("codex") - 1;
    await ui.answer(String(budget));
    await expect.poll(() => configIn(folder)).toEqual({ model: "gpt-4o", budget: "1%", agents: { codex: { budget } } });
    await expect.poll(() => ui.meter()).toContain(`Codex ${budget + 1} / ${budget} `);
    await expect.poll(() => ui.tree()).toContainEqual(expect.stringMatching(/^Codex .* 101%/));
  });

  test("start folders are groups in the tree", async () => {
    const { ui, folder } = window;
    await ui.openTree();
    folder.write({ [CONFIG]: { startFolders: [".", "packages/*"] } });
    const topRows = async () => (await ui.tree()).filter((row) => /^\S/.test(row)).map((row) => row.split(" | ")[0]);
    await expect.poll(topRows).toEqual(["packages/web", "Root folder"]);
    expect(await ui.rowsHidingTheirNumber()).toEqual([]);
    await ui.screenshot("tree-start-folders");
  });

  test("Codex's cut is dimmed and named while the meter shows Claude Code", async () => {
    const { ui, folder } = window;
    folder.write({
      [CONFIG]: { budget: 12_000 },
      "CLAUDE.md": `@AGENTS.md\n\n${filler(24_000)}`,
      "AGENTS.md": filler(36_000),
    });
    await expect.poll(() => ui.meterLevel()).toBe("error");
    await ui.openFile("AGENTS.md");
    await ui.goToLine(410);
    await expect.poll(() => ui.dimmed()).toContain(filler(36_000).split("\n")[411].slice(0, 40).trim());
    await expect.poll(() => ui.lenses()).toContain("Codex truncates the dimmed text from here");
    expect(await ui.meter()).toMatch(/^Claude Code/);
    await ui.screenshot("cut-by-another");
  });

  test("the language model tool gives the report, the sections and the plan of unsaved text, and changes nothing", async () => {
    const { ui, folder } = window;
    folder.write({ [CONFIG]: { budget: 700, activeAgents: ["claude"] } });
    await expect.poll(() => ui.meter()).toContain("/ 700");
    const before = folder.snapshot();
    await ui.openFile("CLAUDE.md");
    await ui.append(`\n## Unsaved history\n\n${filler(1600)}`);
    const answerFile = resolve(folder.path, "../answer.json");
    await ui.run("Test: Call a Language Model Tool");
    await ui.asked("Tool call");
    await ui.answer(JSON.stringify({ name: "tokenBudget_report", input: { agent: "claude" }, answerFile }));
    await expect.poll(() => readFileSync(answerFile, "utf8")).toMatch(/^\{.*\}$/);

    const { report, fixPlan } = JSON.parse(readFileSync(answerFile, "utf8"));
    expect(report.total).toBe(await ui.meterTotal());
    expect(report.entries.flatMap(({ sections }) => sections)).toContainEqual(
      expect.objectContaining({ heading: "Unsaved history" }),
    );
    expect(fixPlan.totals).toContainEqual(expect.objectContaining({ before: report.total, target: 700 }));
    expect(fixPlan.steps).not.toEqual([]);
    expect(folder.snapshot()).toEqual(before);
  });

  test("the dashboard shows the drop of a deleted rule, takes 40k, and ends with what serves builders", async () => {
    const { ui, folder } = window;
    folder.write({ [CONFIG]: { budget: 700, activeAgents: ["claude"] } });
    folder.commit();
    folder.remove(".claude");
    folder.commit();
    await expect.poll(() => ui.meter()).toContain("/ 700");
    const page = new DashboardPage(ui);
    await page.open();
    await expect.poll(async () => (await page.options("Recent commits")).at(-2)).toMatch(/, down ~\d+, \w+ \d+ · /);
    await page.frame.getByText("For people who build agents").click();
    await page.frame.getByLabel("tokens of history").fill("40k");
    await expect.poll(() => page.textOf("Plan for the rest")).toContain("History 40,000");
    const last = page.frame.getByRole("region").last();
    expect(await last.innerText()).toMatch(/^Recall and truncation[^]*Chunks to retrieve/);
    await last.scrollIntoViewIfNeeded();
    await ui.screenshot("dashboard-end");
    await last.getByRole("button", { name: "Simulate Truncation to the Budget" }).click();
    await expect.poll(() => ui.activeTab()).toContain("truncated to the budget");
  });
});
