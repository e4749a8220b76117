import { expect, test } from "vitest";
import { usage } from "../../src/index";
import { sum } from "../../src/base/lists";
import { minutesAgo } from "../support/logs";
import { filler } from "../support/workspace";
import { LoggedProject } from "./support";

const RULES = filler(4000);
const detailOf = async (project, log) => (await project.save(log).usage()).sessions[0].detail;
const loading = (project, content) =>
  project.claude().attach("instructions", { files: [{ path: project.path("CLAUDE.md"), content: content.trim() }] });

test("the parts of the fill add up to what was billed, and the files' parts are the audit's", async () => {
  const project = new LoggedProject({ "CLAUDE.md": RULES, "~/.claude/CLAUDE.md": filler(2000) });
  const log = project.claude().hook(filler(800)).prompt("Go").reply(30_000, { tool: "Read" });
  log.result(filler(38_000)).attach("nested_memory", { path: "web/CLAUDE.md", content: { content: filler(800) } });
  log.reply(41_000, { tool: "Bash" }).result(filler(3800)).reply(43_000, { tool: "Grep" }).result("not sent yet");
  const { fill, tools, inputs } = await detailOf(project, log);
  const [report] = (await project.json("audit --user --model claude-sonnet-4-6")).reports;

  expect(sum(Object.values(fill))).toBe(43_000);
  expect([fill.client, fill.project + fill.personal]).toEqual([report.fixedPrompt.tokens, report.personalTotal]);
  expect(fill.hooks).toBeGreaterThan(150);
  expect(fill.conditional + fill.tools).toBe(43_000 - 30_000 - 2 * 100);
  expect(fill.conditional / fill.tools).toBeCloseTo(800 / 41_800, 2);
  expect(tools.map(({ name }) => name)).toEqual(["Read", "Bash"]);
  expect(fill.tools).toBe(tools[0].tokens + tools[1].tokens);
  expect(inputs).toEqual([30_000, 41_000, 43_000]);
});

test("a compaction drops tool results, and it and a cache rebuild are priced against a read from the cache", async () => {
  const project = new LoggedProject();
  const log = project.claude().reply(40_000, { cacheWrite: 40_000, tool: "Read" }).result(filler(4000));
  log.reply(42_000, { cacheRead: 40_000, cacheWrite: 2000 }).reply(43_000, { cacheWrite: 43_000 }).compaction();
  expect((await detailOf(project, log)).isJustCompacted).toBe(true);

  const { events, tools } = await detailOf(project, log.reply(25_000, { cacheRead: 15_000, cacheWrite: 10_000 }));
  const extra = (tokens) => expect.closeTo((tokens * (3.75 - 0.3)) / 1e6, 8);
  expect(events).toEqual([
    { kind: "cache-rebuild", request: 2, tokens: 42_000, costUsd: extra(42_000) },
    { kind: "compaction", request: 3, tokens: 10_000, costUsd: extra(10_000) },
  ]);
  expect(tools).toEqual([]);
});

test("predicted against billed names a file that has changed, a connector and a hook, and owns up to the rest", async () => {
  const project = new LoggedProject({ "CLAUDE.md": RULES });
  const log = loading(project, RULES + filler(4000))
    .hook(filler(800))
    .servers("claude_ai_Mail")
    .reply(30_000);
  const { predicted, billed, differences } = (await detailOf(project, log)).prediction;
  expect(differences.map(({ name, why }) => `${name} ${why}`)).toEqual([
    "CLAUDE.md has changed since",
    expect.stringMatching(/^SessionStart hook /),
    expect.stringMatching(/^MCP server claude_ai_Mail .* connector/),
    "the rest is not explained",
  ]);
  expect([billed, predicted + sum(differences.map(({ tokens }) => tokens))]).toEqual([30_000, 30_000]);
});

test("an agent has its request rate, its cache share, and the last seen size of its hooks", async () => {
  const project = new LoggedProject();
  const [earlier, later] = [minutesAgo(4 * 24 * 60), minutesAgo(24 * 60)];
  project.save(
    project.claude({ timestamp: earlier }).hook(filler(8000)).reply(1000),
    project.claude({ timestamp: later }).hook(filler(800)).reply(3000, { cacheRead: 3000 }),
  );
  const { agents, sessions } = await project.usage();
  const [hook] = sessions[0].start;
  expect(hook).toMatchObject({ kind: "hook", name: "SessionStart" });
  expect(agents).toMatchObject([
    { sessions: 2, requestsPerDay: 0.5, cacheShare: 0.75, hooks: [{ tokens: hook.tokens, observed: later }] },
  ]);
});

test.each([0, 1, 101])("the JSON of %i sessions is whole", async (count) => {
  const { stdout } = await new LoggedProject().saveMany(count, (log) => log.reply(5000)).usage();
  expect(JSON.parse(stdout).sessions).toHaveLength(count);
  expect(stdout).toBe(`${JSON.stringify(JSON.parse(stdout), null, 2)}\n`);
});

test("the library gives what the CLI prints", async () => {
  const project = new LoggedProject({ "CLAUDE.md": RULES });
  project.write({ "session.jsonl": project.claude().reply(30_000).text });
  const { stdout } = await project.run("usage --log session.jsonl --format json");
  expect(await usage({ cwd: project.root, log: "session.jsonl" })).toEqual(JSON.parse(stdout));
  await expect(usage({ days: 0 })).rejects.toThrow("days");
});
