import { expect, test } from "vitest";
import { skillIn } from "../support/skills";
import { filler } from "../support/workspace";
import { withSnapshot } from "../weight/support";
import { reportsFromCli, windowOn } from "./support/session";

const SETTINGS = '{\n\t"permissions": { "deny": ["WebFetch"] }\n}\n';
const window = windowOn(
  withSnapshot({
    "CLAUDE.md": `# Light\n\n${filler(400)}\n# Heavy\n\n${filler(1600)}\nStart at \`src/old.sql\`.\n`,
    ".claude/rules/sql.md": `---\npaths: "**/*.sql"\n---\n${filler(800)}`,
    ".claude/settings.local.json": SETTINGS,
    ".mcp.json": { mcpServers: { docs: { command: "serve", alwaysLoad: true } } },
    "src/old.sql": filler(400),
    ".token-budget.json": { model: "gpt-4o" },
    ...skillIn(".claude/skills", "ship", "Ships it."),
  }),
  {
    prepare(folder) {
      folder.commit();
      folder.rename("src/old.sql", "src/new.sql");
      folder.commit();
      return folder.path;
    },
  },
);

test("the meter's tooltip says what the active file adds, as the CLI does", async () => {
  const [{ conditional }] = reportsFromCli(window.folder.path, "--for", "src/new.sql");
  await window.ui.openFile("src/new.sql");
  await expect.poll(() => window.ui.meterTooltip()).toContain(`Working on src/new.sql adds ${conditional.tokens}:`);
  await window.ui.screenshot("active-file");
});

test("the tree ranks sections and tools, and a section opens at its line", async () => {
  const { ui } = window;
  await ui.openTree();
  await ui.expand("CLAUDE.md");
  await ui.expand("docs");
  await expect
    .poll(async () => (await ui.tree()).flatMap((row) => /^ {6}(\w+) \| \d+ · \d+%/.exec(row)?.[1] ?? []))
    .toEqual(["Heavy", "Light", "large", "small"]);
  await ui.screenshot("sections");
  await ui.treeRow("Heavy").click();
  await expect.poll(() => ui.statusText("status.editor.selection")).toContain("Ln 9,");
});

test("Turn Off shows the saving, edits the personal settings, and can be undone", async () => {
  const { ui, folder } = window;
  await ui.openTree();
  await ui.expand("docs");
  await ui.clickOnRow("large", "Turn Off");
  await expect.poll(async () => (await ui.choices()).join()).toMatch(/saves \d+ tokens/);
  await ui.screenshot("turn-off");
  await ui.page.keyboard.press("Enter");
  const settings = () => folder.read(".claude/settings.local.json");
  await expect.poll(settings).toBe(SETTINGS.replace('"WebFetch"', '"WebFetch", "mcp__docs__large"'));
  await ui.page.getByRole("button", { name: "Undo" }).click();
  await expect.poll(settings).toBe(SETTINGS);
});

test("a renamed path is a problem, and its quick fix writes the new name", async () => {
  const { ui } = window;
  await ui.openProblems();
  await expect
    .poll(() => ui.problems())
    .toEqual([expect.stringMatching(/^info CLAUDE\.md:32 src\/old\.sql was renamed/)]);
  await ui.openFile("CLAUDE.md");
  await ui.page.locator(".markers-panel").getByText("[Ln 32, Col 11]").waitFor();
  await ui.quickFixes(32);
  await ui.applyFix("Change src/old.sql to src/new.sql");
  await expect.poll(() => ui.problems()).toEqual([]);
});
