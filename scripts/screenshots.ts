// Takes the README's screenshots: the packaged extension in a real VS Code, on the example workspace.
import { join } from "node:path";
import { DashboardPage } from "../test/editor/support/dashboard";
import { Folder } from "../test/editor/support/folder";
import { startServer } from "../test/editor/support/server";
import { Workbench } from "../test/editor/support/workbench";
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

  await new DashboardPage(ui).open();
  await ui.page.mouse.move(200, 800);
  await shoot("dashboard");

  await ui.run("View: Close All Editors");
  await ui.openFile("CLAUDE.md");
  await ui.openProblems();
  await ui.run("View: Focus Active Editor Group");
  await ui.quickFixes(folder.read("CLAUDE.md").split("\n").indexOf("## Testing") + 3);
  await shoot("editing");
} finally {
  await ui.close();
  await server.stop();
}
