import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { filler } from "../support/workspace";
import { reportsFromCli, windowOn } from "./support/session";

describe("a workspace that starts empty", () => {
  const window = windowOn({ "README.md": "No agent reads this.\n" }, { isEmpty: true });
  const totalInCi = (agent) => reportsFromCli(window.folder.path, "--agent", agent)[0].total;
  const meterAgreesWithCi = (agent) => expect.poll(() => window.ui.meterTotal()).toBe(totalInCi(agent));

  test("shows no meter, and a welcome view that offers to add paths", async () => {
    const { ui } = window;
    await ui.openTree();
    await expect.poll(() => ui.page.locator(".sidebar").innerText()).toMatch(/No agent context was found[^]*Add Path/);
    expect(await ui.meter()).toBe("");
    expect(await ui.notifications()).toEqual([]);
    await ui.screenshot("welcome");
  });

  test("follows files that are created, changed, renamed and deleted on disk", async () => {
    const { ui, folder } = window;
    folder.write({ "CLAUDE.md": `@docs/later.md\n\n${filler(800)}` });
    await meterAgreesWithCi("claude");
    folder.write({ "docs/later.md": filler(1600) });
    await meterAgreesWithCi("claude");
    folder.write({ "docs/later.md": filler(2400), ".claude/rules/deep/new.md": filler(400) });
    await meterAgreesWithCi("claude");
    folder.rename("docs", "moved");
    await meterAgreesWithCi("claude");
    folder.remove("CLAUDE.md");
    folder.remove(".claude");
    await expect.poll(() => ui.meter()).toBe("");
  });

  test("typing in a link counts for its target, and agents that share the cause share one problem", async () => {
    const { ui, folder } = window;
    folder.write({
      "AGENTS.md": filler(800),
      "CLAUDE.md": { target: "AGENTS.md" },
      ".token-budget.json": { model: "gpt-4o", budget: 600 },
    });
    await meterAgreesWithCi("claude");
    await ui.openProblems();
    await ui.openFile("CLAUDE.md");
    await ui.append(filler(3000));
    await expect
      .poll(() => ui.problems())
      .toEqual([expect.stringMatching(/^warning CLAUDE\.md:1 Claude Code: .* Also for Codex\. /)]);
    await ui.page.keyboard.press("Control+s");
    await expect.poll(() => folder.read("AGENTS.md").length).toBe(3800);
    await meterAgreesWithCi("claude");
    await ui.run("View: Close All Editors");

    folder.write({ "AGENTS.md": filler(400) });
    await meterAgreesWithCi("claude");
    await expect.poll(() => ui.problems()).toEqual([]);
  });

  test("follows paths in the home folder and beside the workspace", async () => {
    const { ui, folder, server } = window;
    const notes = join(server.home, "live-notes/a.md");
    folder.write({ [notes]: "one two three", "../beside.md": "four five" });
    folder.write({ ".token-budget.json": { activeAgents: [], paths: ["~/live-notes", "../beside.md"] } });
    await expect.poll(() => ui.meter()).toContain("Custom paths 5 / 20k");
    folder.write({ [join(server.home, "live-notes/b.md")]: "six seven", "../beside.md": "four" });
    await expect.poll(() => ui.meter()).toContain("Custom paths 6 / 20k");
  });

  test("a setting applies where the config is silent, and the tooltip says that CI would not use it", async () => {
    const { ui, folder } = window;
    folder.write({ "CLAUDE.md": filler(400), ".vscode/settings.json": { "tokenBudget.budget": "7k" } });
    await expect.poll(() => ui.meter()).toContain("/ 7k");
    expect(await ui.meterTooltip()).toContain("CI would not use your budget");
  });

  test("the config gets completion from its schema", async () => {
    const { ui, folder } = window;
    folder.write({ ".token-budget.json": '{\n\n"warnAt": "soon"\n}\n' });
    await ui.openFile(".token-budget.json");
    // The editor's own JSON server starts with the first such file. Its warning shows that it has the schema.
    await ui.editor.locator(".squiggly-warning").first().waitFor({ state: "attached" });
    await ui.goToLine(2);
    await ui.page.keyboard.press("Control+Space");
    const suggestions = () => ui.page.locator(".suggest-widget .label-name").allInnerTexts();
    await expect.poll(suggestions).toContain("activeAgents");
  });
});
