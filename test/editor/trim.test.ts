import { expect, test } from "vitest";
import { filler } from "../support/workspace";
import { windowOn } from "./support/session";

const shared = filler(480, 1);
const CLAUDE = `# Project\n\n@docs/style.md\n\n<!-- A private remark -->\n\n## Testing\n\n${shared}\n## Releasing\n\n${filler(960, 2)}`;
const lineOf = (text) => CLAUDE.slice(0, CLAUDE.indexOf(text)).split("\n").length;

const window = windowOn({
  "CLAUDE.md": CLAUDE,
  "docs/style.md": `# Style\n\n@more.md\n\n${filler(640, 3)}\n## Testing\n\n${shared}`,
  "docs/more.md": filler(320, 4),
  ".claude/rules/sql.md": `# Queries\n\n${filler(800, 5)}\n# Migrations\n\n${filler(400, 6)}`,
  ".token-budget.json": { model: "gpt-4o" },
});

test("lenses give the weight of the file, of each section and of each import", async () => {
  const { ui } = window;
  await ui.openFile("CLAUDE.md");
  await expect
    .poll(async () => (await ui.lenses()).map((lens) => lens.replace(/\d+/g, "N")))
    .toEqual([
      "N tokens · N% of Claude Code",
      "imports N tokens in N files",
      "N tokens · N% of this file",
      "N tokens · N% of this file",
    ]);
  await ui.screenshot("lenses");
});

test("text that is never sent is dimmed as one types, and a hover says why", async () => {
  const { ui } = window;
  await ui.openFile("CLAUDE.md");
  await expect.poll(() => ui.dimmed()).toBe("<!-- A private remark -->");
  expect(await ui.hoverOver("private remark")).toMatch(/Not sent by Claude Code\. .*comment/);
  await ui.append("\n<!-- Another -->\n");
  await expect.poll(() => ui.dimmed()).toContain("Another");
});

test("the selection's count shows in the status bar", async () => {
  const { ui } = window;
  await ui.openFile("CLAUDE.md");
  await ui.goToLine(1);
  await ui.page.keyboard.press("Shift+End");
  await expect.poll(() => ui.statusText("tokenBudget.selection")).toBe("2 tokens selected");
  await ui.page.keyboard.press("Home");
  await expect.poll(() => ui.statusText("tokenBudget.selection")).toBe("");
});

test("a passage that is sent twice is a problem with both places", async () => {
  const { ui } = window;
  await ui.openProblems();
  await expect
    .poll(() => ui.problems())
    .toEqual([expect.stringMatching(/^info style\.md:\d+ .*sent \d+ tokens twice.*CLAUDE\.md.*duplicate/)]);
});

test.each([
  { kind: "remove a duplicate", file: "docs/style.md", line: 17, title: /^Remove/ },
  {
    kind: "turn an import into a link",
    file: "CLAUDE.md",
    line: lineOf("@docs"),
    title: /^Link.*no longer always loaded/,
  },
  {
    kind: "turn a section into a skill",
    file: "CLAUDE.md",
    line: lineOf("## Releasing"),
    title: /skill.*no longer always loaded/,
  },
  {
    kind: "move a section to a reference",
    file: "CLAUDE.md",
    line: lineOf("## Releasing"),
    title: /^Move.*no longer always loaded/,
  },
  {
    kind: "scope a rule",
    file: ".claude/rules/sql.md",
    line: 1,
    title: /^Scope.*no longer always loaded/,
    globs: "db/**",
  },
])("the fix to $kind drops the meter by what it promised, and one undo restores the disk", async (fix) => {
  const { ui, folder } = window;
  await ui.openFile(fix.file);
  await expect.poll(() => ui.meterTotal()).toBeGreaterThan(0);
  const [files, folders, total] = [folder.snapshot(), folder.folders(), await ui.meterTotal()];
  const titles = await ui.quickFixes(fix.line);
  expect(titles).toContainEqual(expect.stringMatching(fix.title));
  await ui.screenshot(`fix-${fix.kind.replaceAll(" ", "-")}`);
  const title = titles.find((offered) => fix.title.test(offered));
  await ui.applyFix(title);
  if (fix.globs) {
    await ui.asked("Files for which");
    await ui.answer(fix.globs);
  }
  await expect.poll(() => ui.meterTotal()).toBe(total - Number(/saves (\d+) tokens for Claude Code/.exec(title)[1]));

  await ui.undo();
  await expect.poll(() => ui.meterTotal()).toBe(total);
  await expect.poll(() => [folder.snapshot(), folder.folders()]).toEqual([files, folders]);
});

test.each(["off", "afterDelay"])(
  "with auto-save %s, moved text is on disk through undo, redo and closing",
  async (autoSave) => {
    const { ui, folder } = window;
    folder.write({ ".vscode/settings.json": { "files.autoSave": autoSave, "files.autoSaveDelay": 1 } });
    const holders = () =>
      Object.entries(folder.snapshot()).flatMap(([path, text]) => (text.includes(filler(960, 2)) ? path : []));
    const [inSource, inReference] = [["CLAUDE.md"], [expect.stringMatching(/releasing\.md$/)]];
    await ui.openFile("CLAUDE.md");
    await ui.applyFix((await ui.quickFixes(lineOf("## Releasing"))).find((title) => title.startsWith("Move")));
    await expect.poll(holders).toEqual(inReference);
    await ui.undo();
    await expect.poll(holders).toEqual(inSource);
    await ui.redo();
    await expect.poll(holders).toEqual(inReference);
    await ui.undo();
    await expect.poll(holders).toEqual(inSource);
    await ui.revertAndClose();
    expect(holders()).toEqual(inSource);
  },
);

test.each([
  { language: "Markdown", file: "CLAUDE.md", line: lineOf("## Releasing"), heading: "Releasing" },
  { language: "Instructions", file: ".claude/rules/sql.md", line: 1, heading: "Queries" },
])(
  "right after a key in $language, the menu has the fixes for the text as it is then",
  async ({ language, file, line, heading }) => {
    const { ui } = window;
    await ui.openFile(file);
    await expect.poll(() => ui.lenses()).not.toEqual([]);
    expect(await ui.statusText("status.editor.mode")).toBe(language);
    await ui.goToLine(line);
    await ui.page.keyboard.press("End");
    // After a space the editor drops the menu sooner.
    for (const key of "ab cd") {
      await ui.page.keyboard.press(key);
      await ui.page.keyboard.press("Control+.");
      await ui.fixRows.filter({ hasText: `Move "${(heading += key).trim()}"` }).waitFor({ timeout: 20_000 });
      await ui.page.keyboard.press("Escape");
      await ui.editorHasFocus();
    }
  },
);

test("the problem of being over budget offers the file's heaviest trims, and last of all a higher budget", async () => {
  const { ui, folder } = window;
  folder.write({ ".token-budget.json": { model: "gpt-4o", budget: 500 } });
  await expect.poll(() => ui.meterLevel()).toBe("error");
  await ui.openFile("CLAUDE.md");
  await ui.editor.locator(".squiggly-warning").first().waitFor();
  const titles = await ui.quickFixes(1);
  await ui.screenshot("fix-over-budget");
  expect(titles[0]).toBe("Get Under Budget…");
  expect(titles).toContainEqual(expect.stringMatching(/Releasing.*saves/));
  expect(titles.at(-1)).toMatch(/^Raise/);
  await ui.applyFix(titles.at(-1));
  await expect.poll(() => ui.meterLevel()).not.toBe("error");
  await expect.poll(() => folder.read(".token-budget.json")).not.toContain('"budget": 500');
  await ui.undo();
  await expect.poll(() => folder.read(".token-budget.json")).toContain('"budget": 500');
  expect(await ui.activeTab()).toBe("CLAUDE.md");
});

test("each of these can be turned off", async () => {
  const { ui, folder } = window;
  await ui.openFile("CLAUDE.md");
  await ui.page.keyboard.press("Control+a");
  await expect.poll(() => ui.statusText("tokenBudget.selection")).toContain("selected");
  const off = ["codeLens", "dimming", "selection", "explorerBadges"].map((feature) => [
    `tokenBudget.editor.${feature}`,
    false,
  ]);
  folder.write({ ".vscode/settings.json": Object.fromEntries(off) });
  await expect
    .poll(async () => [await ui.lenses(), await ui.dimmed(), await ui.statusText("tokenBudget.selection")])
    .toEqual([[], "", ""]);
});
