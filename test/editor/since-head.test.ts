import { expect, test } from "vitest";
import { reportsFromCli, windowOn } from "./support/session";

const KEPT = "# Shop\n\nNever push to main without a review from the team.\n\n";
const STYLE = `## Style\n\n${Array.from({ length: 40 }, (_, at) => `Wrap each line of part ${at} at eighty columns.`).join("\n")}\n\n`;
const API = "## API\n\nEach route checks the session before it reads the body.\n\n";
const RELEASE = "## Release\n\nTag the commit first. Then run `make ship` and wait for the green build.\n";
const CONFIG = '{\n  // Ours.\n  "budget": 2000\n}\n';

const window = windowOn(
  { "CLAUDE.md": KEPT + STYLE + API + RELEASE, ".token-budget.json": CONFIG },
  { prepare: (folder) => folder.commit() },
);

test("the tree says where trimmed text went, follows typing, and tightens the budget", async () => {
  const { ui, folder } = window;
  const rows = async () => (await ui.tree()).join("\n").replace(/~[\d,]+/g, "N");
  await ui.openTree();
  await ui.setSideBarWidth(520);
  folder.write({ "docs/style.md": STYLE, "docs/api.md": API, "CLAUDE.md": `${KEPT}[Style](docs/style.md)\n` });
  await expect
    .poll(rows)
    .toMatch(
      /No longer always loaded.*reworded.*Release.*now nowhere: make ship.*nothing names.*docs\/api\.md.*Behind a link/s,
    );
  await ui.screenshot("since-head");

  await ui.openFile("CLAUDE.md");
  await ui.append("Before you add a route, read docs/api.md. Release with `make ship`.");
  await expect.poll(rows).not.toMatch(/nothing names|now nowhere/);
  await ui.revertAndClose();
  await expect.poll(rows).toContain("nothing names");

  await ui.treeRow("Tighten Budget").click();
  await expect.poll(() => ui.notifications()).toEqual([expect.stringContaining("Claude Code from 2,000 to 300")]);
  await expect.poll(() => reportsFromCli(folder.path)[0]).toMatchObject({ budget: 300, status: "ok" });
  expect(folder.read(".token-budget.json")).toContain("// Ours.");
  await expect.poll(rows).not.toContain("Tighten Budget");
});
