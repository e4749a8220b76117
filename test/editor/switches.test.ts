import { expect, test } from "vitest";
import { skillIn } from "../support/skills";
import { withSnapshot } from "../weight/support";
import { windowOn } from "./support/session";

const LOCAL = ".claude/settings.local.json";
const window = windowOn(
  withSnapshot({
    "CLAUDE.md": "Use tabs.\n",
    ".mcp.json": { mcpServers: { docs: { command: "serve", alwaysLoad: true } } },
    ...skillIn(".claude/skills", "ship", "Ships it."),
    ...skillIn(".gemini/skills", "release", "Releases it."),
  }),
);

const rowsOff = async () => (await window.ui.tree()).filter((row) => row.includes("| off ·")).map((row) => row.trim());

async function turn(row, label, choice) {
  const { ui } = window;
  await ui.clickOnRow(row, label);
  await expect.poll(async () => (await ui.choices()).join()).toMatch(choice);
  await ui.screenshot(`${label} ${row}`.toLowerCase().replaceAll(" ", "-"));
  await ui.page.keyboard.press("Enter");
}

test("what is off keeps a row, and is turned on after the agent has rewritten the file", async () => {
  const { ui, folder } = window;
  await ui.openTree();
  await ui.expand("docs");
  await turn("large", "Turn Off", /Turn Off in This Project.*saves/s);
  await expect.poll(rowsOff).toEqual(["large | off · tool of docs"]);
  await turn("ship", "Turn Off", /Turn Off in This Project.*saves/s);
  await expect.poll(async () => (await rowsOff()).length).toBe(2);

  const { permissions } = JSON.parse(folder.read(LOCAL));
  const allow = ["Bash(ls)"];
  folder.write({ [LOCAL]: JSON.stringify({ permissions: { allow, ...permissions } }, null, 4) });
  await expect.poll(rowsOff).toEqual(["large | off · tool of docs"]);
  await expect
    .poll(async () => (await ui.tree()).join("\n"))
    .toMatch(/large \| .* off for you · still in the project total/);
  await turn("large", "Turn On", /Turn On in This Project.*adds/s);
  await expect.poll(() => folder.read(LOCAL)).toBe(JSON.stringify({ permissions: { allow } }, null, 4));
  await expect.poll(rowsOff).toEqual([]);
});

test("a switch that holds for every project says so before it acts", async () => {
  const { ui } = window;
  await ui.openTree();
  await ui.clickOnRow("release", "Turn Off");
  await expect.poll(async () => (await ui.choices()).join()).toContain("Turn Off in Every Project");
  await ui.screenshot("every-project");
  await ui.page.keyboard.press("Escape");
});
