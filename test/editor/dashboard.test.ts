import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { filler } from "../support/workspace";
import { DashboardPage } from "./support/dashboard";
import { Folder } from "./support/folder";
import { reportsFromCli, windowOn } from "./support/session";

const MARKUP = "<img src=x> & <b>bold</b>";
const models = { unpriced: { contextWindow: 1_000_000 } };
const config = {
  budget: 4000,
  models,
  agents: { claude: { model: "unpriced" }, codex: { model: "gpt-4o", budget: 20_000 } },
};
const claudeMd = (bytes) =>
  `# Build\n\n${filler(3200)}\n## ${MARKUP}\n\n${filler(1600)}\n## Testing\n\n${filler(bytes)}`;
const rules = Array.from({ length: 30 }, (_, at) => [`.claude/rules/rule-${at}.md`, `Rule ${at}.\n`]);

describe("the dashboard", () => {
  const window = windowOn(
    {
      "CLAUDE.md": claudeMd(2400),
      "AGENTS.md": filler(2400),
      ".claude/agents/reviewer.md": `---\nname: reviewer\ndescription: Reviews a change.\n---\n${filler(800)}`,
      ...Object.fromEntries(rules),
      ".token-budget.json": config,
    },
    {
      prepare(folder) {
        folder.commit();
        folder.write({ "CLAUDE.md": claudeMd(4800) });
        return folder.commit();
      },
    },
  );
  const page = () => new DashboardPage(window.ui);
  const totalInCi = (agent) => reportsFromCli(window.folder.path, "--agent", agent)[0].total;
  async function openMeasured() {
    await page().open();
    await page().tile("Testing").waitFor();
  }

  test("the tree's button opens it, with the CLI's total and the window's parts", async () => {
    const { ui } = window;
    await ui.openTree();
    await ui.page.locator(".sidebar").getByRole("button", { name: "Open Dashboard" }).click();
    await expect.poll(() => page().total()).toBe(totalInCi("claude"));
    expect(await page().heading()).toBe("Claude Code");
    expect(await page().textOf("The model’s 1M window")).toMatch(
      /System prompt and built-in tools ~[\d,]+ .* Project .* Room for the conversation .* Reserved for the reply/,
    );
    await ui.screenshot("dashboard");

    await ui.setSideBarWidth(1130);
    await expect.poll(() => page().map.evaluate(() => innerWidth)).toBeLessThan(250);
    expect(await page().brokenWords()).toEqual([]);
    await ui.setSideBarWidth(300);
  });

  test("a heading that looks like markup stays text", async () => {
    await openMeasured();
    expect(await page().tile(MARKUP).innerText()).toContain(MARKUP);
    expect(await page().frame.locator("img, b").count()).toBe(0);
  });

  test("the history has each commit and now, and notices a new commit", async () => {
    await openMeasured();
    const commits = () => page().options("Recent commits");
    await expect
      .poll(commits)
      .toEqual([
        expect.stringMatching(/tokens, \w+ \d+ · \w{7} · Change the context/),
        expect.stringMatching(/tokens, up ~?\d+, /),
        expect.stringMatching(/tokens, Now/),
      ]);
    window.folder.write({ "CLAUDE.md": claudeMd(4000) });
    await expect.poll(async () => (await commits()).at(-1)).toMatch(/down ~?\d+, Now/);
    window.folder.commit();
    await expect.poll(commits).toHaveLength(4);
  });

  test("the keyboard moves through the treemap, and zooms in and out of what is folded", async () => {
    await openMeasured();
    const { map } = page();
    await map.press("Home");
    await expect.poll(() => page().activeTile()).toMatch(/^CLAUDE\.md, /);
    await map.press("ArrowRight");
    await expect.poll(() => page().activeTile()).toMatch(/^Testing, in CLAUDE\.md, /);
    await map.press("ArrowUp");
    await expect.poll(() => page().activeTile()).toMatch(/^CLAUDE\.md, /);
    await map.press("End");
    await expect.poll(() => page().activeTile()).toMatch(/^\d+ more files, .* zooms in$/);
    await map.press("Enter");
    await page().tile("rule-7.md").waitFor();
    await map.press("Escape");
    await expect.poll(() => page().activeTile()).toMatch(/^\d+ more files/);
  });

  test("a model with no price says so, and offers Select Model", async () => {
    await openMeasured();
    expect(await page().textOf("Cost")).toMatch(/^[^$]*No price is known for unpriced[^$]*$/);
    await page().panel("Cost").getByRole("button", { name: "Select Model" }).click();
    await window.ui.asked("Model for Claude Code");
    await window.ui.page.keyboard.press("Escape");
  });

  test("the plan follows its inputs, and lists the subagents", async () => {
    await openMeasured();
    await page().frame.getByText("For people who build agents").click();
    const plan = () => page().textOf("Plan for the rest");
    const turnsLeft = async () => Number(/Turns left ~(\d+)/.exec(await plan())[1]);
    const before = await turnsLeft();
    await page().frame.getByLabel("tokens of history").fill("50,000");
    await expect.poll(turnsLeft).toBe(before - 50);
    await page().frame.getByLabel("tokens a turn").fill("0");
    await expect.poll(plan).toContain("Type a whole number from 1");
    expect(await turnsLeft()).toBe(before - 50);
    expect(await plan()).toMatch(/Isolated Fork Shared reviewer ~?[\d,]+ /);
  });

  test("a click on a section opens its line beside the dashboard, which then follows typing and keeps its place", async () => {
    const { ui } = window;
    await openMeasured();
    await page().tile("Testing").click();
    await expect.poll(() => ui.activeTab()).toBe("CLAUDE.md");
    const line = window.folder.read("CLAUDE.md").split("\n").indexOf("## Testing") + 1;
    await expect.poll(() => ui.statusText("status.editor.selection")).toBe(`Ln ${line}, Col 1`);

    const before = await page().total();
    await page().scrollTo(200);
    await ui.append(`\n## Fresh\n\n${filler(640)}`);
    await page().tile("Fresh").waitFor();
    expect(await page().total()).toBeGreaterThan(before);
    expect(await page().total()).toBe(await ui.meterTotal());
    expect([await ui.activeTab(), await page().scrolled()]).toEqual(["CLAUDE.md", 200]);
    await ui.screenshot("dashboard-beside");
    await ui.revertAndClose();
    await expect.poll(() => page().total()).toBe(before);
  });

  test("a click on an agent shows it, here and in the meter, with its cost at the rate that is typed", async () => {
    await openMeasured();
    await page().panel("Agents side by side").getByRole("button", { name: "Codex" }).click();
    await expect.poll(() => page().total()).toBe(totalInCi("codex"));
    expect(await window.ui.meter()).toMatch(/^Codex /);
    const tokens = Number(/of ([\d,]+) tokens/.exec(await page().textOf("Cost"))[1].replaceAll(",", ""));
    await page().frame.getByLabel("requests a month").fill("400000");
    // gpt-4o costs $2.50 a million tokens, and half of that from the cache.
    await expect
      .poll(() => page().textOf("Cost"))
      .toContain(`Per month $${tokens.toFixed(2)} $${(tokens / 2).toFixed(2)}`);
  });

  test("a change while it is hidden shows when it comes back, and a reload keeps what was typed", async () => {
    const { ui } = window;
    await openMeasured();
    await page().panel("Agents side by side").getByRole("button", { name: "Codex" }).click();
    await page().frame.getByLabel("requests a month").fill("400000");
    await ui.openFile("AGENTS.md");
    window.folder.write({ "AGENTS.md": filler(3200) });
    const total = totalInCi("codex");
    await expect.poll(() => ui.meterTotal()).toBe(total);
    await page().open();
    await expect.poll(() => page().total()).toBe(total);
    await ui.reload();
    await expect.poll(() => page().total(), { timeout: 120_000 }).toBe(total);
    expect(await page().frame.getByLabel("requests a month").inputValue()).toBe("400,000");
  });

  test("a broken config leaves the numbers, marked out of date, and the focus where it was", async () => {
    await openMeasured();
    await page().map.press("Home");
    window.folder.write({ ".token-budget.json": '{ "budget": "lots" }' });
    await page().frame.getByRole("alert").getByText("These numbers are out of date").waitFor();
    expect(await page().total()).toBe(await window.ui.meterTotal());
    expect(await page().map.evaluate((map) => map === document.activeElement)).toBe(true);
    await window.ui.screenshot("dashboard-stale");
  });

  test("with no context left, it says so and offers Add Path", async () => {
    const { ui, folder } = window;
    await openMeasured();
    await page().panel("Agents side by side").getByRole("button", { name: "Codex" }).click();
    await expect.poll(() => page().heading()).toBe("Codex");
    for (const name of [".token-budget.json", "CLAUDE.md", "AGENTS.md", ".claude"]) folder.remove(name);
    await page().frame.getByText("Codex is sent nothing from here").waitFor();
    await page().frame.getByRole("heading", { level: 1 }).getByRole("button").click();
    await ui.asked("Agent for the meter");
    await ui.pick("Automatic");
    await expect.poll(() => page().heading()).toBe("No agent context was found");
    expect(await page().frame.getByRole("button").allInnerTexts()).toEqual(["Add Path", "Select Agent"]);
    await ui.screenshot("dashboard-empty");
  });
});

describe("the dashboard of several folders", () => {
  const window = windowOn(
    { "CLAUDE.md": filler(800), ".token-budget.json": { budget: 400 } },
    {
      prepare(app) {
        const files = {
          "AGENTS.md": filler(400),
          "db/AGENTS.md": filler(800),
          ".token-budget.json": { startFolders: [".", "db"] },
        };
        window.api = new Folder(join(app.path, ".."), files, "api");
        app.write({ "../both.code-workspace": { folders: [{ path: app.path }, { path: window.api.path }] } });
        return join(app.path, "../both.code-workspace");
      },
    },
  );
  const page = () => new DashboardPage(window.ui);

  test("switches between workspace folders and start folders, and says why there is no history", async () => {
    await page().open();
    await expect.poll(() => page().heading()).toBe("Claude Code");
    await page().frame.getByRole("combobox", { name: "Folder" }).selectOption({ label: "api" });
    const totals = reportsFromCli(window.api.path).map(({ total }) => total);
    for (const [at, name] of ["Codex:", "Codex in db:"].entries()) {
      await page().panel("Agents side by side").getByRole("button", { name }).click();
      await expect.poll(() => page().total()).toBe(totals[at]);
    }
    await expect.poll(() => page().textOf("Recent commits")).toContain("not in a git repository");
    await window.ui.screenshot("dashboard-folders");
  });

  test("says why when nothing can be measured", async () => {
    await page().open();
    for (const folder of [window.folder, window.api]) folder.write({ ".token-budget.json": { budget: "lots" } });
    await window.ui.reload();
    await expect.poll(() => page().heading(), { timeout: 120_000 }).toBe("Nothing could be measured");
    expect(await page().frame.getByRole("status").innerText()).toContain("budget");
  });
});
