// Takes the README's screenshots: the packaged extension in a real VS Code, on the example workspace.
import { join } from "node:path";
import { DashboardPage } from "../test/editor/support/dashboard";
import { Folder } from "../test/editor/support/folder";
import { ReviewPage } from "../test/editor/support/review";
import { startServer } from "../test/editor/support/server";
import { Workbench } from "../test/editor/support/workbench";
import { ClaudeLog } from "../test/support/logs";
import { layOutExample } from "./support/example";
import { PROJECT } from "./support/programs";

const server = await startServer({ settings: { "breadcrumbs.enabled": false, "editor.stickyScroll.enabled": false } });
const folder = new Folder(server.folder, {}, "bakery");
layOutExample(folder.path);

// The example's history: CLAUDE.md grows by a section in each commit, and the last is not committed yet.
const sections = folder.read("CLAUDE.md").split(/^(?=## )/m);
for (let count = 1; count <= sections.length; count++) {
  folder.write({ "CLAUDE.md": sections.slice(0, count).join("") });
  if (count < sections.length) folder.commit();
}

/** A made-up session, which reads files until it is compacted. */
function writeSession(): void {
  const log = new ClaudeLog(folder.path).skills("migrate").prompt("Add wedding cakes to the order form.");
  let [sent, cached] = [25_100, 0];
  for (const [at, thousands] of [6, 11, 3, 18, 9, 14, 4, 21, 8, 16, 12, 19, 0, 7, 12, 5, 15, 9].entries()) {
    const tool = ["Read", "Grep", "Read", "Bash"][at % 4];
    log.reply(sent, { tool, cacheRead: cached, cacheWrite: sent - cached, model: "claude-sonnet-4-5" });
    if (thousands > 0) log.result("one more line\n".repeat(thousands * 230));
    else log.compaction().prompt("A summary.\n".repeat(1500));
    [sent, cached] = thousands > 0 ? [sent + thousands * 1010, sent] : [30_400, 23_000];
  }
  folder.write({ [join(server.home, log.path)]: log.text });
}

const ui = await Workbench.open(server, folder.path, { width: 1520, height: 940, scale: 1.5 });
const shoot = async (name: string): Promise<void> => {
  await ui.page.waitForTimeout(4000);
  await ui.page.screenshot({ path: join(PROJECT, `media/${name}.png`) });
};
try {
  await ui.statusItem("tokenBudget.meter").click();
  await ui.treeRow("Claude Code").waitFor();
  const { x, width } = (await ui.page.locator(".part.sidebar").boundingBox())!;
  await ui.page.mouse.move(x + width, 600);
  await ui.page.mouse.down();
  await ui.page.mouse.move(x + width + 90, 600, { steps: 4 });
  await ui.page.mouse.up();
  await ui.page.mouse.move(200, 800);

  for (let count = 0; count < 12; count++) writeSession();
  const dashboard = new DashboardPage(ui);
  await dashboard.open();
  await dashboard.panel("Session").waitFor();
  await ui.page.mouse.move(200, 800);
  await shoot("dashboard");

  await dashboard.panel("Billed").evaluate((panel) => panel.scrollIntoView());
  await shoot("session");

  await ui.run("View: Close All Editors");
  await ui.openFile("CLAUDE.md");
  await ui.editor.locator(".codelens-decoration a").first().waitFor();
  await ui.openProblems();
  await ui.run("View: Focus Active Editor Group");
  await ui.quickFixes(folder.read("CLAUDE.md").split("\n").indexOf("## Testing") + 3);
  await shoot("editing");

  await ui.page.keyboard.press("Escape");
  await ui.run("View: Toggle Panel Visibility");
  folder.write({ ".token-budget.json": folder.read(".token-budget.json").replace(/"budget": \d+/, '"budget": 1000') });
  await ui.treeRow("Get Under Budget").click();
  const review = new ReviewPage(ui);
  await review.choose("Also move instructions");
  await review.frame.locator("summary").last().click();
  await ui.page.mouse.move(200, 700);
  await shoot("plan");
} finally {
  await ui.close();
  await server.stop();
}
