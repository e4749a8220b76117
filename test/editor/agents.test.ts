import { expect, test } from "vitest";
import { filler } from "../support/filler";
import { reportsFromCli, windowOn } from "./support/session";

const window = windowOn(
  {
    "CLAUDE.md": `# Rules\n\n@docs/gone.md\n\n${filler(1600)}`,
    ".claude/rules/api.md": `---\npaths: src/api/**\n---\n${filler(400)}`,
    ".claude/skills/release/SKILL.md": `---\nname: release\ndescription: Ships a version.\n---\n${filler(800)}`,
    "packages/web/CLAUDE.md": filler(640),
    "src/api/orders.sql": "select 1;\n",
    ".token-budget.json": { model: "gpt-4o" },
  },
  { prepare: (folder) => folder.commit() },
);

test("the tree groups by tier and scope and says why each entry loads, and a broken import is a problem", async () => {
  const { ui, folder } = window;
  folder.write({ "CLAUDE.local.md": filler(240) });
  await ui.openTree();
  await expect
    .poll(async () => (await ui.tree()).map((row) => row.replace(/\b\d[\d,]*(?! item)/g, "N")))
    .toEqual([
      "Claude Code | N / Nk · N% · gpt-No",
      "  Always loaded | N · 1 item",
      "    CLAUDE.md | N · N% · in the start folder",
      "  Descriptions only | N · 1 item",
      "    release | N · N% · a skill in .claude/skills",
      "  Loaded for matching files | 2 items",
      "  Personal | N · only on this machine · not in the budget",
      "  Not from your files | not in the budget",
    ]);
  expect(await ui.meterTotal()).toBe(reportsFromCli(folder.path)[0].total);
  await ui.openProblems();
  await expect
    .poll(() => ui.problems())
    .toEqual([expect.stringMatching(/^warning CLAUDE\.md:3 docs\/gone\.md .*broken-import/)]);
});

test("a conditional rule that the active file would trigger is marked, with its tokens", async () => {
  const { ui } = window;
  await ui.openTree();
  await ui.expand("Loaded for matching files");
  await expect
    .poll(() => ui.tree())
    .toContainEqual(expect.stringMatching(/CLAUDE\.md \| \d+ · packages\/web · for files in packages\/web/));
  await ui.openFile("src/api/orders.sql");
  await expect
    .poll(() => ui.tree())
    .toContainEqual(expect.stringMatching(/api\.md \| \+\d+ · \.claude\/rules · for this file/));
  await ui.screenshot("tiers");
});

test("the tree shows each file's change since HEAD, until it is committed", async () => {
  const { ui, folder } = window;
  await ui.openTree();
  folder.write({ "CLAUDE.md": `${folder.read("CLAUDE.md")}one two three four five\n` });
  await expect.poll(() => ui.tree()).toContainEqual(expect.stringMatching(/^ {4}CLAUDE\.md \| .*\+6 since HEAD/));
  folder.commit();
  await expect.poll(async () => (await ui.tree()).join()).not.toContain("since HEAD");
});

test("Show What the Agent Sees opens the predicted text, read-only, and it follows typing", async () => {
  const { ui } = window;
  await ui.openFile("CLAUDE.md");
  await ui.run("Token Budget: Show What the Agent Sees");
  const sent = ui.page.locator('.monaco-editor[data-uri^="token-budget:"]');
  const text = async () => (await sent.locator(".view-lines").innerText()).replace(/\s+/g, " ");
  await expect.poll(text).toMatch(/<system-reminder>.*⟦\d+ characters of the agent's own wording.*Contents of /);
  expect(await text()).not.toContain("stands in");
  await ui.goToLine(2);
  await ui.page.keyboard.insertText("Freshly typed.");
  await expect.poll(text).toContain("Freshly typed.");
  await ui.screenshot("sent-text");
  await ui.revertAndClose();

  await sent.click();
  await ui.page.keyboard.type("x");
  await expect.poll(() => sent.innerText()).toMatch(/read-only/);
});

test("Select Start Folder counts what an agent started there loads", async () => {
  const { ui, folder } = window;
  await ui.run("Token Budget: Select Start Folder");
  await ui.asked("Folder that the agent starts in");
  await ui.pick("packages/web");
  await expect.poll(() => ui.meter()).toContain("Claude Code in packages/web");
  expect(await ui.meterTotal()).toBe(reportsFromCli(`${folder.path}/packages/web`)[0].total);
  await ui.run("Token Budget: Select Start Folder");
  await ui.asked("Folder that the agent starts in");
  await ui.pick("Default");
  await expect.poll(() => ui.meter()).not.toContain("packages/web");
});

test("text that a cap cuts puts its agent first, in the warning colour, and marks the file in the Explorer", async () => {
  const { ui, folder } = window;
  await ui.openProblems();
  folder.write({ "AGENTS.md": filler(36_000), "CLAUDE.md": filler(48_000) });
  await expect.poll(() => ui.meter()).toMatch(/^Codex [\d,]+ \/ 20k .* · \d+ truncated$/);
  expect(await ui.meterLevel()).toBe("warning");
  await expect.poll(() => ui.problems()).toContainEqual(expect.stringMatching(/^warning AGENTS\.md:410 .*truncated/));

  await ui.run("File: Focus on Files Explorer");
  const markOf = (name) =>
    ui
      .treeRow(name)
      .locator(".monaco-icon-label")
      .first()
      .evaluate((label) => getComputedStyle(label, "::after").content);
  await expect.poll(() => markOf("AGENTS.md")).toContain("✂");
  await expect.poll(() => markOf(/^CLAUDE\.md/)).toContain("▲");

  await ui.openFile("AGENTS.md");
  await ui.goToLine(410);
  await expect.poll(() => ui.dimmed()).toContain(filler(36_000).split("\n")[411].slice(0, 40).trim());
  await ui.screenshot("cut");
});

test("the walkthrough is there for those who ask, and a step ticks when its command succeeds", async () => {
  const { ui, folder } = window;
  await ui.run("Welcome: Open Walkthrough...");
  await ui.pick("Token Budget");
  await expect
    .poll(() => ui.page.locator(".gettingStartedContainer").innerText())
    .toMatch(/Read the meter[^]*Get under budget[^]*Check the budget in CI/);
  await ui.screenshot("walkthrough");

  const ticks = () => ui.page.locator('.getting-started-step[data-step-id$="#ci"] .codicon.complete').count();
  folder.write({ ".token-budget.json": "{ budget" });
  await ui.run("Token Budget: Set Budget");
  await expect.poll(() => ui.notifications()).toEqual([expect.stringContaining("it is not valid JSON")]);
  expect([await ui.quickInput.isVisible(), await ticks()]).toEqual([false, 0]);
  folder.remove(".token-budget.json");
  await ui.run("Token Budget: Set Budget");
  await ui.asked("Budget for each agent");
  await ui.answer("5k");
  await expect.poll(ticks).toBe(1);
});

test("installing the Claude vocabulary from a folder without it says what is missing", async () => {
  const { ui } = window;
  await ui.run("Token Budget: Install Claude Vocabulary");
  await ui.asked("Install the Claude vocabulary");
  await ui.pick("Take it from a folder");
  await ui.asked("Folder with the vocabulary");
  await ui.quickInput.locator(".monaco-button", { hasText: "Install" }).click();
  await expect.poll(() => ui.notifications()).toContainEqual(expect.stringContaining("pieces_v3.json"));
});
