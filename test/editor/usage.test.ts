import { appendFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { ClaudeLog, jsonLines, minutesAgo } from "../support/logs";
import { skillIn } from "../support/skills";
import { filler } from "../support/workspace";
import { DashboardPage } from "./support/dashboard";
import { windowOn } from "./support/session";

const ITEM = "tokenBudget.session";
const SECRET = "correct-horse-battery";
const MARKUP = "<b>$(bug)[x](https://example.com)";
const READ = { tool: "Read", input: { file_path: "docs/releasing.md" } };

const window = windowOn({
  "CLAUDE.md": `# Rules\n\nSee [releasing](docs/releasing.md) and [style](docs/style.md).\n\n${filler(8000)}`,
  "docs/releasing.md": "Tag it.",
  "docs/style.md": "Be brief.",
  ".claude/settings.json": { hooks: { SessionStart: [{ hooks: [{ type: "command", command: "cat notes" }] }] } },
  ...skillIn(".claude/skills", "ship", "Ships it."),
  ...skillIn(".claude/skills", "lint", filler(400).replace(/\s+/g, " ")),
});

const begin = (common) =>
  new ClaudeLog(window.folder.path, undefined, common).hook(filler(3200)).skills("ship", "lint").prompt(SECRET);
const fileOf = (log) => join(window.server.home, log.path);
const create = (log) => window.folder.write({ [fileOf(log)]: log.added() });
const grow = (log) => appendFileSync(fileOf(log), log.added());
const fill = () => window.ui.statusText(ITEM);
const isWarning = async () => /warning-kind/.test(await window.ui.statusItem(ITEM).getAttribute("class"));

function createOldSessions() {
  for (let day = 1; day <= 11; day++) {
    const log = begin({ timestamp: minutesAgo(day * 24 * 60) });
    if (day <= 3) log.prompt("<command-name>/ship</command-name>");
    create(log.reply(30_000, day <= 4 ? READ : {}).reply(32_000, { cacheRead: 30_000 }));
  }
}

const firstRequest = () => begin().reply(29_000, { tool: "Read", cacheWrite: 28_000 });
const secondRequest = (log) =>
  log.result(SECRET.repeat(8000)).reply(80_000, { tool: MARKUP, cacheRead: 28_000, cacheWrite: 51_000 });
const thirdRequest = (log) => log.result(SECRET.repeat(6000)).reply(119_000, { cacheWrite: 118_000 });

async function createLiveSession() {
  const live = thirdRequest(secondRequest(firstRequest()));
  create(live);
  await expect.poll(fill).toBe("Claude 119k / 200k");
  return live;
}

test("with no logs or few it says where it looked, and a broken config is named", async () => {
  const { ui, folder } = window;
  const said = async () => (await ui.notifications()).join();
  await ui.run("Token Budget: Show Sessions");
  await expect.poll(said).toMatch(/No session of this project .* Looked in ~\/\.claude\/projects.* after 10 sessions/);
  expect(await ui.page.locator(".notification-list-item .codicon-error").count()).toBe(0);
  await ui.screenshot("no-sessions");
  await ui.openTree();
  create(begin().reply(30_000));
  await expect.poll(() => ui.tree()).toContainEqual(expect.stringMatching(/Unused \| needs 10 sessions · 1 so far/));

  folder.write({ ".token-budget.json": "{" });
  await expect.poll(fill).toBe("");
  await ui.run("Token Budget: Show Sessions");
  await expect.poll(said).toContain("not read: the config is broken");
});

test("old sessions give the tree and the dashboard their counts, and no status item", async () => {
  const { ui } = window;
  await ui.openTree();
  createOldSessions();
  await expect.poll(() => ui.tree()).toContainEqual(expect.stringMatching(/ship \| ~\d+ · 3 of 11 sessions/));
  const rows = await ui.tree();
  expect(rows).toContainEqual(expect.stringMatching(/lint \| ~\d+ · 0 of 11 sessions/));
  expect(rows).toContainEqual(expect.stringMatching(/SessionStart \| ~\d+ observed on \d{4}-\d\d-\d\d/));
  expect(await fill()).toBe("");

  await ui.expand("Linked files");
  await expect.poll(() => ui.tree()).toContainEqual(expect.stringMatching(/releasing\.md \| read in 4 of 11 sessions/));
  const dashboard = new DashboardPage(ui);
  await dashboard.open();
  await expect.poll(() => dashboard.textOf("Billed in")).toMatch(/96% of the input .* The project total/);
  expect(await dashboard.textOf("Files that loaded text")).toMatch(/docs\/style\.md .* read in 0 of 11 sessions/);
  await ui.screenshot("start-share");
});

test("the status item follows a log that grows, and passes over a half-written line", async () => {
  const live = firstRequest();
  create(live);
  await expect.poll(fill).toBe("Claude 29k / 200k");

  grow(secondRequest(live));
  const rest = thirdRequest(live).added();
  const cut = rest.indexOf('"usage"');
  appendFileSync(fileOf(live), rest.slice(0, cut));
  await expect.poll(fill).toBe("Claude 80k / 200k");
  appendFileSync(fileOf(live), rest.slice(cut));
  await expect.poll(fill).toBe("Claude 119k / 200k");
  expect(await isWarning()).toBe(false);
});

test("its tooltip says what fills the window, in figures and names that stay text", async () => {
  const { ui } = window;
  await createLiveSession();
  await ui.statusItem(ITEM).hover();
  const hover = ui.page.locator(".workbench-hover", { hasText: "What fills the window" });
  const text = (await hover.innerText()).replaceAll("\u200b", "").replace(/\s+/g, " ");
  expect(text).toMatch(/Project context ~[\d,]+ Hook output ~\d+ .*Read \(1 call\).* Billed 119,000 /);
  expect(text).toMatch(/predicted [\d.]+k, billed 29k/);
  expect(text).toContain(MARKUP);
  expect(text).not.toContain(SECRET);
  expect(await hover.locator("a, b, .codicon-bug").count()).toBe(0);
  await ui.screenshot("session-tooltip");
});

test("it warns as compaction nears, and the dashboard charts what followed", async () => {
  const { ui } = window;
  createOldSessions();
  const live = await createLiveSession();
  const dashboard = new DashboardPage(ui);
  await dashboard.open();
  grow(live.reply(160_000, { cacheRead: 118_000, cacheWrite: 41_000 }));
  await expect.poll(fill).toBe("Claude 160k / 200k");
  expect(await isWarning()).toBe(true);
  await expect.poll(() => dashboard.textOf("Session")).toContain("Nearly full");
  expect(await dashboard.textOf("Session")).toContain(MARKUP);
  await dashboard.panel("Session").scrollIntoViewIfNeeded();
  await ui.screenshot("session-near");

  grow(live.compaction());
  await expect.poll(fill).toBe("Claude compacted");
  grow(live.prompt(filler(9000)).reply(34_000, { cacheRead: 20_000, cacheWrite: 13_000 }));
  await expect
    .poll(() => dashboard.options("Session"))
    .toEqual([
      "Request 1: 29,000 tokens",
      "Request 2: 80,000 tokens",
      "Request 3: 119,000 tokens. Cache rebuilt at request 3",
      "Request 4: 160,000 tokens",
      "Request 5: 34,000 tokens. Compaction before request 5",
    ]);
  expect(await isWarning()).toBe(false);
  expect(await dashboard.textOf("Cost")).toMatch(
    /44% cached .* Your logs show 74 requests a month, 44% from the cache\. .*list prices/,
  );
  await ui.screenshot("session");
});

test("of several sessions, a picked one stays picked and a warning stays, until they are idle", async () => {
  const { ui, folder } = window;
  const live = begin({ timestamp: minutesAgo(1), gitBranch: "main" }).reply(33_000);
  create(live);
  const other = begin({ gitBranch: "fix-login" }).reply(41_000);
  create(other);
  await expect.poll(fill).toBe("Claude 41k / 200k");
  await ui.statusItem(ITEM).click();
  await ui.asked("Sessions in this project");
  expect((await ui.choices()).slice(0, 2)).toEqual([
    expect.stringMatching(/^Claude Code 41k \/ 200k ?active · started [\d :-]+ · on fix-login/),
    expect.stringMatching(/^Claude Code 33k \/ 200k ?active · started [\d :-]+ · on main/),
  ]);
  await ui.screenshot("sessions");
  await ui.pick("Claude Code 41k");
  const dashboard = new DashboardPage(ui);
  await expect.poll(() => dashboard.textOf("Session:")).toMatch(/Claude Code 41k.* picked/i);
  const top = () => dashboard.panel("Session:").evaluate((panel) => Math.abs(panel.getBoundingClientRect().top));
  await expect.poll(top).toBeLessThan(2);

  live.common = {};
  grow(live.reply(160_000));
  await expect.poll(fill).toBe("Claude 160k / 200k");
  expect(await dashboard.textOf("Session:")).toMatch(/Claude Code 41k/i);
  grow(other.reply(42_000));
  await expect.poll(() => dashboard.textOf("Session:")).toMatch(/Claude Code 42k/i);
  expect([await fill(), await isWarning()]).toEqual(["Claude 160k / 200k", true]);
  await ui.screenshot("session-picked");

  grow(live.compaction().reply(34_000));
  await expect.poll(fill).toBe("Claude 42k / 200k");
  await ui.statusItem(ITEM).click();
  await ui.pick("Follow the latest");
  await expect.poll(() => dashboard.textOf("Session:")).toMatch(/Claude Code 34k/i);

  folder.remove(fileOf(other));
  await expect.poll(fill).toBe("Claude 34k / 200k");
  // It becomes idle ten minutes after its last row, with no further write.
  folder.write({ [fileOf(live)]: begin({ timestamp: minutesAgo(9.9) }).reply(52_000).text });
  await expect.poll(fill).toBe("Claude 52k / 200k");
  await expect.poll(fill).toBe("");
});

test("a chat in this editor's own storage is found", async () => {
  const { folder, server } = window;
  const storage = join(server.folder, "data/User/workspaceStorage/chat-test");
  onTestFinished(() => rmSync(storage, { recursive: true }));
  const requests = [{ requestId: "a", timestamp: Date.now(), modelId: "copilot/gpt-5", promptTokens: 26_000 }];
  folder.write({
    [`${storage}/workspace.json`]: { folder: `vscode-remote://localhost${folder.path}` },
    [`${storage}/chatSessions/a.jsonl`]: jsonLines({ kind: 0, v: { version: 3, sessionId: "a", requests } }),
  });
  await expect.poll(fill).toBe("Copilot 26k");
});

test("the Unused list turns a skill off", async () => {
  const { ui, folder } = window;
  await ui.openTree();
  createOldSessions();
  await ui.expand("Unused");
  await expect.poll(() => ui.tree()).toContainEqual(expect.stringMatching(/^ {4}lint \| .*tokens, ~\$/));
  await ui.screenshot("unused");
  await ui.clickOnRow(/lint.*tokens, ~\$/, "Turn Off");
  await expect.poll(async () => (await ui.choices()).join()).toMatch(/saves ~\d+ tokens/);
  await ui.page.keyboard.press("Enter");
  await expect.poll(() => folder.snapshot()[".claude/settings.local.json"]).toContain('"lint"');
  await expect.poll(async () => (await ui.tree()).join()).not.toContain("Unused");
});

test("tokenBudget.usage.enabled turns it all off", async () => {
  const { ui, folder } = window;
  await ui.openTree();
  createOldSessions();
  create(begin().reply(45_000));
  const dashboard = new DashboardPage(ui);
  await dashboard.open();
  await dashboard.panel("Session").waitFor();
  await expect.poll(async () => (await ui.tree()).join()).toMatch(/sessions/);
  await expect.poll(fill).toBe("Claude 45k / 200k");
  folder.write({ ".vscode/settings.json": { "tokenBudget.usage.enabled": false } });
  await expect.poll(fill).toBe("");
  await expect.poll(async () => (await ui.tree()).join()).not.toMatch(/sessions|observed/);
  await expect.poll(() => dashboard.panel("Session").count()).toBe(0);
  await ui.run("Token Budget: Show Sessions");
  await expect.poll(async () => (await ui.notifications()).join()).toContain("tokenBudget.usage.enabled is off");
});
