import { expect, test } from "vitest";
import { ClaudeLog, jsonLines, minutesAgo } from "../support/logs";
import { figuresOf, LoggedProject, usesOf } from "./support";

test("a reply of several rows is one request, with its largest output, at list prices", async () => {
  const project = new LoggedProject();
  const log = project.claude().reply(10_000, { cacheWrite: 8000, output: 200 }).reply(12_000, { cacheRead: 8000 });
  const { sessions } = await project.save(log).usage();
  expect(sessions).toMatchObject([
    {
      agent: "claude",
      id: log.id,
      log: `~/${log.path}`,
      model: "claude-sonnet-4-6",
      requests: 2,
      firstTokens: 10_000,
      lastTokens: 12_000,
      window: 200_000,
      compactions: 0,
      tokens: { input: 6000, cacheRead: 8000, cacheWrite: 8000, output: 300 },
      costUsd: expect.closeTo((6000 * 3 + 8000 * 0.3 + 8000 * 3.75 + 300 * 15) / 1e6, 8),
    },
  ]);
});

test("a cache that is kept for an hour costs twice the input to write", async () => {
  const project = new LoggedProject();
  const log = project.claude().reply(10_000, { cacheWrite: 10_000, output: 1000 });
  for (const { message } of log.rows) message.usage.cache_creation = { ephemeral_1h_input_tokens: 10_000 };
  expect((await project.save(log).usage()).sessions[0].costUsd).toBe(0.075);
});

test("a reply that the client made up, or that was refused, is no request", async () => {
  const project = new LoggedProject();
  const log = project.claude().reply(5000).reply(9, { model: "<synthetic>" }).reply(0);
  expect(figuresOf(await project.save(log).usage())).toEqual([[1, 5000, 5000]]);
});

test("a subagent is billed to its session, and stays out of that one's window", async () => {
  const project = new LoggedProject();
  const log = project.claude().reply(5000, { tool: "Agent", input: { subagent_type: "reviewer" } });
  const helper = new ClaudeLog(project.root, log.id, { isSidechain: true, agentId: "a1" });
  helper.reply(700, { tool: "mcp__docs__search" });
  project.save(log).write({ [`~/${log.path.replace(".jsonl", "/subagents/agent-a1.jsonl")}`]: helper.text });
  const result = await project.usage();
  expect(figuresOf(result)).toEqual([[1, 5000, 5000]]);
  expect(result.sessions[0].tokens).toMatchObject({ input: 5700, output: 200 });
  expect(usesOf(result)).toEqual({ "subagent reviewer": "1 of 1", "mcp docs": "1 of 1" });
});

test("rows that repeat, and a file that was copied whole, change nothing", async () => {
  const project = new LoggedProject();
  const log = project.claude().prompt("Go").reply(5000, { tool: "Read" }).result("text").compaction().reply(6000);
  const once = await project.save(log).usage();
  project.write({ [`~/${log.path}`]: log.text + log.text, [`~/${log.path.replace(".jsonl", "z.jsonl")}`]: log.text });
  expect((await project.usage()).sessions).toEqual(once.sessions);
});

test("a copy that was cut off in mid-reply takes nothing from the bill", async () => {
  const project = new LoggedProject();
  const log = project.claude().reply(5000, { output: 700 });
  project.save(log).write({ [`~/${log.path.replace(log.id, "backup")}`]: jsonLines(log.rows[0]) });
  expect((await project.usage()).sessions).toMatchObject([{ requests: 1, tokens: { output: 700 } }]);
});

test("a row that repeats with more of the input replaces the earlier one", async () => {
  const project = new LoggedProject();
  const log = project.claude().reply(5000, { cacheRead: 4000, output: 1 });
  log.rows[0].message.usage.cache_read_input_tokens = 0;
  expect(figuresOf(await project.save(log).usage())).toEqual([[1, 5000, 5000]]);
});

test("a subagent that starts with its session's history takes none of that one's requests", async () => {
  const project = new LoggedProject();
  const log = project.claude({ timestamp: minutesAgo(9) }).reply(5000);
  const replayed = jsonLines(...log.rows.map((row) => ({ ...row, isSidechain: true, agentId: "aside" })));
  log.common = {};
  project
    .save(log.reply(6000))
    .write({ [`~/${log.path.replace(".jsonl", "/subagents/agent-aside.jsonl")}`]: replayed });
  expect(figuresOf(await project.usage())).toEqual([[2, 5000, 6000]]);
});

test("a skill is used however a version logs its call", async () => {
  const project = new LoggedProject();
  const log = project.claude().skills("a", "b", "c");
  log.row({ type: "system", subtype: "local_command", content: "<command-name>/a</command-name>" });
  log
    .reply(5000, { tool: "Skill", input: { command: "b" } })
    .reply(6000, { tool: "SlashCommand", input: { command: "/c now" } });
  expect(usesOf(await project.save(log).usage())).toEqual({
    "skill a": "1 of 1",
    "skill b": "1 of 1",
    "skill c": "1 of 1",
  });
});

test("history that is copied into a new session stays the old one's, with its uses and compactions", async () => {
  const project = new LoggedProject();
  const old = project.claude({ timestamp: minutesAgo(60) }).skills("ship");
  old
    .reply(5000, { tool: "Skill", input: { skill: "ship" } })
    .compaction()
    .reply(6000);
  const fork = project.claude();
  fork.rows.push(...old.rows.map((row) => ({ ...row, sessionId: fork.id })));
  const result = await project.save(old, fork.reply(7000)).usage();
  expect(figuresOf(result)).toEqual([
    [1, 7000, 7000],
    [2, 5000, 6000],
  ]);
  expect(result.sessions.map(({ compactions }) => compactions)).toEqual([0, 1]);
  expect(usesOf(result)).toEqual({ "skill ship": "1 of 2" });
});

test("the long window is known by the model that was asked for, or by a request that needed it", async () => {
  const project = new LoggedProject();
  const asked = project.claude().attach("model", { identity: { modelId: "claude-sonnet-4-6[1m]" } });
  const { sessions } = await project.save(asked.reply(5000), project.claude().reply(300_000)).usage();
  expect(sessions.map(({ window }) => window)).toEqual([1_000_000, 1_000_000]);
});

test("a conversation that goes on under a new id is one session, and leaves its source what that was billed", async () => {
  const project = new LoggedProject();
  const old = project.claude({ timestamp: minutesAgo(9) }).reply(30_000, { tool: "Read" });
  const resumed = project.claude({ parentUuid: old.result("Text.").rows.at(-1).uuid });
  const subagent = old.rows
    .slice(0, 1)
    .map((row) => ({ ...row, isSidechain: true, message: { ...row.message, id: "x" } }));
  resumed.rows.push(...old.rows);
  project.save(resumed.reply(90_000));
  project.write({ [`~/${resumed.path.replace(".jsonl", "/subagents/agent-a.jsonl")}`]: jsonLines(...subagent) });
  const detail = { fill: { tools: 59_900 } };
  expect((await project.usage()).sessions).toMatchObject([
    { id: resumed.id, requests: 2, tokens: { input: 150_000 }, detail },
  ]);
  expect((await project.save(old).usage()).sessions).toMatchObject([
    { id: resumed.id, requests: 1, tokens: { input: 90_000 }, detail },
    { id: old.id, requests: 1, tokens: { input: 60_000 } },
  ]);
});

test.each(["zst", "gz"])("a log that is compressed as .%s is said to be unread", async (ending) => {
  const project = new LoggedProject();
  project.write({ [`~/${project.claude().path}.${ending}`]: "packed" });
  expect((await project.usage()).notes).toEqual([expect.stringContaining(`.jsonl.${ending}: it is compressed`)]);
});

function withUsage(log, fields) {
  for (const { message } of log.rows) Object.assign(message.usage, fields);
  return log;
}

test("an advisor turn fills the window with its last pass, and each pass is billed at its own model's price", async () => {
  const project = new LoggedProject();
  const iterations = [
    { type: "message", input_tokens: 2, cache_read_input_tokens: 91_000, output_tokens: 100 },
    { type: "advisor_message", model: "claude-opus-4-8", input_tokens: 92_000, output_tokens: 4000 },
    { type: "message", input_tokens: 2002, cache_read_input_tokens: 91_000, output_tokens: 500 },
  ];
  const log = withUsage(project.claude().reply(184_004, { cacheRead: 182_000, output: 600 }), { iterations });
  const cost = (2004 * 3 + 182_000 * 0.3 + 600 * 15 + 92_000 * 5 + 4000 * 25) / 1e6;
  expect((await project.save(log).usage()).sessions).toMatchObject([
    { requests: 1, lastTokens: 93_002, window: 200_000, model: "claude-sonnet-4-6", costUsd: expect.closeTo(cost, 8) },
  ]);
});

test("the fast tier has its own price", async () => {
  const project = new LoggedProject();
  const log = withUsage(project.claude().reply(10_000, { model: "claude-opus-4-8", output: 1000 }), { speed: "fast" });
  expect((await project.save(log).usage()).sessions).toMatchObject([{ costUsd: 0.15, isEstimate: false }]);
});

test.each([
  { model: "sonnet[1m]" },
  { model: "opusplan[1m]" },
  { model: "sonnet", env: { ANTHROPIC_DEFAULT_SONNET_MODEL: "claude-sonnet-4-6[1m]" } },
])("an older log has the long window where the settings are %j", async (settings) => {
  const project = new LoggedProject({ "~/.claude/settings.json": settings });
  const { stdout } = await project.save(project.claude().reply(177_000)).run("usage");
  expect(stdout).toContain("177k / 1M");
  expect(stdout).not.toMatch(/Nearly full|It is past/);
});

test("the point of compaction is learned from a session that reached it, and not from /compact", async () => {
  const project = new LoggedProject();
  const compacted = (trigger, preTokens, age) =>
    project
      .claude({ timestamp: minutesAgo(age) })
      .reply(preTokens - 1000)
      .row({ type: "system", subtype: "compact_boundary", compactMetadata: { trigger, preTokens } })
      .reply(40_000);
  const points = async () => (await project.usage()).sessions.map(({ detail }) => detail.compactsAt);
  project.save(project.claude().reply(122_000), compacted("manual", 90_000, 5));
  expect(await points()).toEqual([167_000, 167_000]);
  project.save(compacted("auto", 156_000, 9));
  expect(await points()).toEqual([156_000, 156_000, 156_000]);
});
