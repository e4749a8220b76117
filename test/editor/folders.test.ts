import { resolve } from "node:path";
import { expect, test } from "vitest";
import { filler } from "../support/filler";
import { Folder } from "./support/folder";
import { windowOn } from "./support/session";

const CONFIG = ".token-budget.json";
const configIn = (folder) => JSON.parse(folder.read(CONFIG));

const folders = {};
const window = windowOn(
  { "CLAUDE.md": filler(4000), [CONFIG]: { budget: 400 } },
  {
    prepare(app) {
      folders.api = new Folder(`${app.path}/..`, { "AGENTS.md": filler(400), [CONFIG]: {} }, "api");
      folders.site = new Folder(`${app.path}/..`, { "notes.md": "Some notes." }, "site");
      const all = [app, folders.api, folders.site].map(({ path }) => ({ path }));
      app.write({ "../all.code-workspace": { folders: all } });
      return resolve(app.path, "../all.code-workspace");
    },
  },
);

async function openWholeTree() {
  await window.ui.openTree();
  // The tree loads a level at a time, and its rows move down until the last is there.
  await window.ui.treeRow("CLAUDE.md").waitFor();
  await window.ui.treeRow("AGENTS.md").waitFor();
}

async function pickModelForApi() {
  const { ui } = window;
  await ui.clickOnRow("Codex", "Select Model");
  await ui.asked("api: Model for Codex");
  await ui.pick("gpt-4o");
  await expect.poll(() => ui.meter()).toMatch(/^api: Codex \d/);
}

test("each folder has its own report, commands follow the active file, and a row's button acts on its folder", async () => {
  const { ui } = window;
  await expect.poll(() => ui.meter()).toMatch(/^app: Claude Code ~[\d,]+ \/ 400/);
  await ui.run("Token Budget: Set Budget");
  await ui.asked("app: Budget for each agent");
  await ui.page.keyboard.press("Escape");

  await openWholeTree();
  const outline = async () =>
    (await ui.tree()).filter((row) => !row.startsWith("    ")).map((row) => row.split(" | ")[0]);
  await expect.poll(outline).toEqual(["app", "  Claude Code", "api", "  Codex", "site"]);
  await ui.treeRow("AGENTS.md").click();
  await expect.poll(() => ui.meter()).toMatch(/^api: Codex ~\d+ \/ 20k/);
  await ui.run("Token Budget: Set Budget");
  await ui.asked("api: Budget for each agent");
  await ui.answer("5k");
  await expect.poll(() => configIn(folders.api)).toEqual({ budget: 5000 });
  await ui.clickOnRow(/^app/, "Open Config");
  await expect.poll(() => ui.editor.getAttribute("data-uri")).toContain(`/app/${CONFIG}`);
  await ui.screenshot("tree-folders");
});

test("a pick on another folder's row turns the meter there, until one types in this one", async () => {
  const { ui, folder } = window;
  await ui.openFile(`${folder.path}/CLAUDE.md`);
  await openWholeTree();
  await pickModelForApi();
  await ui.append("One more rule.");
  await expect.poll(() => ui.meter()).toMatch(/^app: Claude Code/);
  await ui.run("Token Budget: Select Model");
  await ui.asked("app: Model for Claude Code");
});

test("the folder in view outlasts a reload, with its picked model and the way to reset it", async () => {
  const { ui, folder } = window;
  await ui.openFile(`${folder.path}/CLAUDE.md`);
  await openWholeTree();
  await pickModelForApi();
  await ui.reload();
  await expect.poll(() => ui.lenses()).not.toEqual([]);
  expect(await ui.meter()).toMatch(/^api: Codex \d/);
  expect(await ui.meterTooltip()).toMatch(/You picked gpt-4o for Codex.* Reset/);
  await ui.run("Token Budget: Select Model");
  await ui.asked("api: Model for Codex");
  await ui.pick("Reset");
  await expect.poll(() => ui.meter()).toMatch(/^api: Codex ~/);
});

test("a folder with no context is in view too, for the meter and every command", async () => {
  const { ui, folder } = window;
  await ui.openFile(`${folders.site.path}/notes.md`);
  await expect.poll(() => ui.meter()).toBe("site: no agent context");
  await ui.run("Token Budget: Select Model");
  await expect.poll(() => ui.notifications()).toEqual([expect.stringMatching(/^No agent context was found in site\./)]);
  await ui.meterTooltip();
  await ui.screenshot("folder-without-context");
  await ui.page.locator(".workbench-hover a", { hasText: "Add Path" }).click();
  await ui.asked("site: Count a file");
  await ui.answer("notes.md");
  await expect.poll(() => ui.meter()).toMatch(/^site: Custom paths 3 \//);
  expect([configIn(folders.site), configIn(folder)]).toEqual([{ paths: ["notes.md"] }, { budget: 400 }]);
});

test("a click on the meter opens the rows down to its agent", async () => {
  const { ui } = window;
  window.discard();
  await ui.openFile(`${folders.api.path}/AGENTS.md`);
  await openWholeTree();
  await ui.page.locator(".sidebar").getByRole("button", { name: "Collapse All" }).click();
  await expect.poll(() => ui.tree()).toHaveLength(3);
  await ui.run("File: Focus on Files Explorer");
  await ui.statusItem("tokenBudget.meter").click();
  const names = async () => (await ui.tree()).map((row) => row.split(" | ")[0]);
  await expect.poll(async () => (await names()).slice(0, 4)).toEqual(["app", "api", "  Codex", "    Always loaded"]);
});
