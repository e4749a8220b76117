// Whatever is typed, saved, undone or deleted around a fix, its text is on disk.
import { existsSync, linkSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { filler } from "../support/filler";
import { seeded } from "../writer/support";
import { windowOn } from "./support/session";

const SECTIONS = { Testing: filler(960, 1), Releasing: filler(960, 2), Naming: filler(960, 3) };
const RULE = filler(640, 4);
const CLAUDE = `# Project \n\n${Object.entries(SECTIONS)
  .map(([title, text]) => `## ${title}\n\n${text}`)
  .join("\n")}`;

const window = windowOn({
  "CLAUDE.md": CLAUDE,
  ".claude/rules/queries.md": `## Queries\n\n${RULE}\n## Style\n\nBe brief.\n`,
  ".token-budget.json": { model: "gpt-4o" },
  ".vscode/settings.json": { "files.autoSave": "off", "files.trimTrailingWhitespace": true },
});

const disk = () => [window.folder.snapshot(), window.folder.folders()];
const holders = (text) =>
  Object.entries(window.folder.snapshot()).flatMap(([path, held]) => (held.includes(text) ? path : []));
const unsavedTabs = () => window.ui.page.locator(".tab.dirty").count();
const press = async (...keys) => {
  for (const key of keys) await window.ui.page.keyboard.press(key, { delay: 30 });
};

async function pickFix(file, text, title) {
  const { ui, folder } = window;
  const line = folder.read(file).split(text)[0].split("\n").length;
  await ui.applyFix((await ui.quickFixes(line)).find((offered) => offered.startsWith(title)));
}

/** Gives the new file. */
async function move(title) {
  await pickFix("CLAUDE.md", `## ${title}`, "Move");
  await expect.poll(() => holders(SECTIONS[title])).toEqual([expect.not.stringMatching(/^CLAUDE/)]);
  await expect.poll(unsavedTabs).toBe(0);
  return holders(SECTIONS[title])[0];
}

test("a saved copy is removed as a duplicate only once the pasted one is saved", async () => {
  const { ui } = window;
  await ui.openFile("CLAUDE.md");
  await expect.poll(() => ui.meterTotal()).toBeGreaterThan(0);
  const total = await ui.meterTotal();
  await ui.append(`\n## Queries\n\n${RULE}`);
  await expect.poll(() => ui.meterTotal()).toBeGreaterThan(total);
  await ui.openFile(".claude/rules/queries.md");
  await pickFix(".claude/rules/queries.md", RULE, "Remove");
  await expect.poll(() => holders(RULE)).toEqual(["CLAUDE.md"]);
  expect(await ui.activeTab()).toBe("queries.md");
});

test("a redo makes a deleted file again, and is taken back where the file no longer has the text", async () => {
  const { ui, folder } = window;
  await ui.openFile("CLAUDE.md");
  const page = await move("Releasing");
  folder.write({ [page]: `${folder.read(page)}\nAnd sign it.\n` });
  await ui.undo();
  await expect.poll(() => ui.notifications()).toEqual([`${page} has been edited since, so it is left as it is.`]);
  folder.remove(page);
  await ui.redo();
  await expect.poll(() => holders(SECTIONS.Releasing)).toEqual([page]);

  await ui.undo();
  await expect.poll(() => holders(SECTIONS.Releasing)).toEqual(["CLAUDE.md"]);
  folder.write({ [page]: "Something else.\n" });
  await ui.redo();
  await expect
    .poll(() => ui.notifications())
    .toContainEqual(expect.stringContaining(`the saved ${page} does not have`));
  await ui.screenshot("redo-refused");
  await expect.poll(unsavedTabs).toBe(0);
  expect(folder.read("CLAUDE.md")).toBe(CLAUDE);
});

test("held keys undo and redo two moves with no error and no stray file, though saving trims spaces", async () => {
  const { ui } = window;
  const before = disk();
  await ui.openFile("CLAUDE.md");
  await move("Testing");
  await move("Naming");
  const after = disk();
  await ui.focusEditor();
  for (let round = 0; round < 4; round++) await press("Control+z", "Control+z", "Control+y", "Control+y");
  await press("Control+z", "Control+z");
  await expect.poll(async () => [disk(), await unsavedTabs()]).toEqual([before, 0]);
  await press("Control+y", "Control+y");
  await expect.poll(async () => [disk(), await unsavedTabs()]).toEqual([after, 0]);
  expect(await ui.notifications()).toEqual([]);
});

test.each([
  ["saving finishes it", "File: Save without Formatting", ["CLAUDE.md"]],
  ["reverting calls it off", "File: Revert File", [expect.stringMatching(/naming\.md$/)]],
])("an undo that typing overtakes is not saved, and %s", async (_, command, expected) => {
  const { ui } = window;
  await ui.openFile("CLAUDE.md");
  await move("Naming");
  await ui.focusEditor();
  await ui.page.keyboard.press("Control+Home");
  await ui.page.keyboard.press("Control+z");
  await ui.page.keyboard.type(" ");
  await ui.run(command);
  await expect.poll(unsavedTabs).toBe(0);
  await expect.poll(() => holders(SECTIONS.Naming)).toEqual(expected);
  expect(await ui.notifications()).toEqual([]);
});

test("a move goes to a folder that git keeps, and hard links stay one file", async () => {
  const { ui, folder } = window;
  folder.commit();
  folder.write({ ".git/info/exclude": "agent-docs/\n" });
  linkSync(join(folder.path, "CLAUDE.md"), join(folder.path, "notes.txt"));
  await ui.openFile("CLAUDE.md");
  expect(await move("Naming")).toBe("agent-reference/naming.md");
  expect(statSync(join(folder.path, "CLAUDE.md")).nlink).toBe(2);
});

test("a fix for one of two hard-linked files that agents load is refused", async () => {
  const { ui, folder } = window;
  linkSync(join(folder.path, "CLAUDE.md"), join(folder.path, "AGENTS.md"));
  await ui.openTree();
  await ui.treeRow("Codex").waitFor();
  await ui.openFile("CLAUDE.md");
  const line = CLAUDE.split("\n").indexOf("## Naming") + 1;
  await ui.applyFix((await ui.quickFixes(line)).find((title) => title.includes("skill")));
  await expect.poll(() => ui.notifications()).toEqual([expect.stringContaining("are hard links to one file")]);
  expect(folder.read("AGENTS.md")).toBe(CLAUDE);
});

test("after each of a seeded series of moves, undos, redos, edits and deletions, every section is on disk", async () => {
  const { ui, folder } = window;
  const { oneOf } = seeded(1);
  const [moved, undone, pages] = [[], [], {}];
  const isThere = (title) => existsSync(join(folder.path, pages[title]));
  const turn = (key, from, to) => async () => {
    to.push(from.pop());
    await press(key);
  };
  await ui.openFile("CLAUDE.md");
  for (let step = 0; step < 24; step++) {
    const fresh = Object.keys(SECTIONS).filter((title) => !(title in pages));
    const [edited, left] = [oneOf(moved), undone.find(isThere)];
    const actions = [
      fresh.length > 0 &&
        (async () => void (undone.splice(0), moved.push(fresh[0]), (pages[fresh[0]] = await move(fresh[0])))),
      moved.length > 0 && turn("Control+z", moved, undone),
      undone.length > 0 && turn("Control+y", undone, moved),
      edited && (() => folder.write({ [pages[edited]]: `${folder.read(pages[edited])}\nStep ${step}.\n` })),
      left && (() => folder.remove(pages[left])),
    ];
    await oneOf(actions.filter(Boolean))();
    const isSettled = async () => {
      for (const text of Object.values(SECTIONS)) if (holders(text).length === 0) return "lost";
      const inSource = Object.keys(SECTIONS).filter((title) => folder.read("CLAUDE.md").includes(SECTIONS[title]));
      const isStray = (title) => isThere(title) && !folder.read(pages[title]).includes("Step ");
      return (
        inSource.length === 3 - moved.length &&
        !moved.some((title) => inSource.includes(title)) &&
        !undone.some(isStray) &&
        (await unsavedTabs()) === 0
      );
    };
    await expect.poll(isSettled, { message: `step ${step}` }).toBe(true);
  }
  expect((await ui.notifications()).filter((message) => !message.includes("has been edited since"))).toEqual([]);
});
