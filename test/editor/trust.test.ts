import { appendFileSync, existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { ClaudeLog } from "../support/logs";
import { filler } from "../support/filler";
import { reportsFromCli, windowOn } from "./support/session";

describe("in Restricted Mode", () => {
  const faultFlag = (server) => join(server.folder, "fault");
  const window = windowOn(
    {
      "CLAUDE.md": `@../outside.md\n\n${filler(800)}`,
      "../outside.md": filler(4000),
      ".token-budget.json": { model: "gpt-4o", paths: ["../outside.md"] },
    },
    {
      ownServer: { restricted: true },
      prepare(folder, server) {
        // This server's copy of the worker runs the code in the flag file, so that it can be made to crash or to hang.
        const obey = `setInterval(() => {
          const [fs, flag] = [require("fs"), ${JSON.stringify(faultFlag(server))}];
          const fault = fs.existsSync(flag) && fs.readFileSync(flag, "utf8");
          if (fault) fs.unlinkSync(flag), eval(fault);
        }, 100);`;
        appendFileSync(join(server.extension, "dist/worker.cjs"), `\n${obey}`);
        folder.write({ [join(server.home, ".claude/CLAUDE.md")]: filler(400) });
        const log = new ClaudeLog(folder.path).reply(30_000);
        folder.write({ [join(server.home, log.path)]: log.text });
        return folder.path;
      },
    },
  );
  const totalInCi = (agent) => reportsFromCli(window.folder.path, "--agent", agent)[0].total;
  async function inWorker(code) {
    window.folder.write({ [faultFlag(window.server)]: code });
    await expect.poll(() => existsSync(faultFlag(window.server))).toBe(false);
  }

  test("Get Under Budget offers to ask no model", async () => {
    const { ui } = window;
    await ui.run("Token Budget: Get Under Budget");
    await ui.asked("Get Under Budget");
    await ui.answer("50");
    await expect.poll(() => ui.input.getAttribute("placeholder")).toContain("In Restricted Mode no model is asked.");
    expect(await ui.choices()).toEqual([expect.stringMatching(/^Also move instructions/)]);
    await ui.page.keyboard.press("Escape");
  });

  test("the meter works, and nothing outside the workspace is read", async () => {
    const { ui } = window;
    await expect.poll(() => ui.statusText("status.workspaceTrust")).toBe("Restricted Mode");
    await expect.poll(() => ui.meterTotal()).toBe(totalInCi("claude"));
    await ui.openTree();
    await expect.poll(() => ui.tree()).toContainEqual(expect.stringMatching(/^Custom paths \| 0 \//));
    expect((await ui.tree()).join()).not.toContain("Personal");
    await ui.openProblems();
    await expect
      .poll(() => ui.problems())
      .toContainEqual(expect.stringMatching(/^error outside\.md:1 .*Restricted Mode.*unreadable/));
    await ui.screenshot("restricted");
  });

  test("no MCP server is started", async () => {
    const { ui } = window;
    await ui.run("Token Budget: Snapshot MCP Servers");
    await expect.poll(() => ui.notifications()).toContainEqual(expect.stringContaining("No MCP server is started"));
  });

  test("no session log is read", async () => {
    const { ui } = window;
    await ui.run("Token Budget: Show Sessions");
    await expect.poll(() => ui.notifications()).toContainEqual(expect.stringContaining("not read in Restricted Mode"));
    expect(await ui.statusText("tokenBudget.session")).toBe("");
  });

  test("a worker that crashes is started again, and the numbers recover, unsaved text included", async () => {
    const { ui } = window;
    await ui.openFile("CLAUDE.md");
    await ui.append("one two three four five");
    const unsaved = totalInCi("claude") + 5;
    await expect.poll(() => ui.meterTotal()).toBeGreaterThanOrEqual(unsaved);
    const before = await ui.meterTotal();
    await inWorker("process.exit(1)");
    await ui.append(" six seven");
    await expect.poll(() => ui.meter()).toMatch(new RegExp(`^Claude Code ${before + 2} / 20k [▰▱]+$`));
  });

  test("long work shows progress and can be stopped, and Refresh starts again", async () => {
    const { ui, folder } = window;
    await ui.openTree();
    await expect.poll(() => ui.meterTotal()).toBe(totalInCi("claude"));
    await inWorker("for (;;);");
    folder.write({ "CLAUDE.md": filler(1600) });
    await expect.poll(() => ui.page.locator(".statusbar").innerText()).toContain("Token Budget: measuring");
    await ui.page.locator('.sidebar .action-label[aria-label^="Stop Measuring"]').first().click();
    await expect.poll(() => ui.meter()).toContain("out of date");
    await ui.run("Token Budget: Refresh");
    await expect.poll(() => ui.meter()).toMatch(new RegExp(`^Claude Code ${totalInCi("claude")} / 20k [▰▱]+$`));
  });

  test("once the workspace is trusted, the rest is counted with no reload", async () => {
    const { ui } = window;
    window.discard();
    await ui.run("Workspaces: Manage Workspace Trust");
    await ui.page
      .locator(".workspace-trust-editor .monaco-button", { hasText: /^Trust\b/ })
      .first()
      .click();
    await expect.poll(() => ui.meter()).toContain(`Custom paths ${totalInCi("custom")} /`);
    await expect.poll(() => ui.statusText("tokenBudget.session")).toBe("Claude 30k / 200k");
  });
});

describe("on a virtual file system", () => {
  // The browser's own file system, which the extension can reach only through the editor.
  const window = windowOn({}, { prepare: () => "tmp:/", isEmpty: true });

  test("files are counted as they are made and typed in", async () => {
    const { ui, folder } = window;
    await ui.run("File: Focus on Files Explorer");
    await ui.run("File: New File");
    await ui.page.locator(".explorer-viewlet .monaco-inputbox input").fill("AGENTS.md");
    await ui.page.keyboard.press("Enter");
    await expect.poll(() => ui.activeTab()).toBe("AGENTS.md");
    await ui.append(filler(800));
    folder.write({ "AGENTS.md": filler(800) });
    await expect.poll(() => ui.meterTotal()).toBe(reportsFromCli(folder.path)[0].total);
    await expect.poll(() => ui.lenses()).toEqual([expect.stringContaining("100% of Codex")]);
  });
});
