import { utimesSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { jsonLines, minutesAgo } from "../support/logs";
import { skillIn } from "../support/skills";
import { words } from "../window/arbitraries";
import { figuresOf, LoggedProject, OpencodeLog, usesOf } from "./support";

const SKILLS = { ...skillIn(".agents/skills", "ship", "Ships it."), ...skillIn(".agents/skills", "lint", "Lints.") };
const SERVERS = { docs: { command: "serve" }, idle: { command: "serve" } };
const USED = { "skill ship": "1 of 1", "skill lint": "0 of 1", "mcp docs": "1 of 1", "mcp idle": "0 of 1" };

describe("Codex", () => {
  const row = (type, payload, age = 0) => ({ timestamp: minutesAgo(age), type, payload });
  const start = (id, cwd, more = {}, age = 0) => [
    row("session_meta", { id, cwd, ...more }, age),
    row("turn_context", { model: "gpt-5" }, age),
  ];
  const usage = (input, cached = 0) => ({ input_tokens: input, cached_input_tokens: cached, output_tokens: 10 });
  const count = (last, total, age = 0) => {
    const info = { last_token_usage: last, total_token_usage: usage(total), model_context_window: 258_400 };
    return row("event_msg", { type: "token_count", info }, age);
  };
  const rollout = (name, ...rows) => ({ [`~/.codex/sessions/2020/01/02/rollout-${name}.jsonl`]: jsonLines(...rows) });

  test("a count that is empty, repeated or zero is no request, and the input includes the cache", async () => {
    const project = new LoggedProject();
    const rows = [
      row("event_msg", { type: "token_count", info: null }),
      count(usage(1000), 1000),
      count(usage(1000), 1000),
      row("compacted", {}),
      count(usage(0), 1001),
      row("token_usage_record", { response_id: "r", usage: usage(800, 600) }),
      count(usage(800, 600), 1800),
    ];
    const result = await project.write(rollout("a", ...start("a", project.root), ...rows)).usage();
    expect(figuresOf(result)).toEqual([[2, 1000, 800]]);
    expect(result.sessions[0]).toMatchObject({
      window: 258_400,
      compactions: 1,
      tokens: { input: 1200, cacheRead: 600 },
    });
  });

  test("it compacts at 90% of its whole window, unless it did so sooner by itself", async () => {
    const project = new LoggedProject();
    const turn = row("event_msg", { type: "task_started" });
    const result = row("response_item", { type: "function_call_output", output: "x".repeat(3960) });
    const pointAfter = async (...rows) => {
      const before = [...start("a", project.root), turn, result, count(usage(155_000), 155_000)];
      project.write(rollout("a", ...before, ...rows, row("compacted", {}), count(usage(9000), 164_000)));
      return (await project.usage()).sessions[0].detail.compactsAt;
    };
    expect(await pointAfter(turn)).toBe(244_800);
    expect(await pointAfter()).toBe(156_000);
  });

  test("a fork counts only what it added, and a subagent is billed to its session", async () => {
    const project = new LoggedProject();
    const history = (age) => [...start("a", project.root, {}, age), count(usage(1000), 1000, age)];
    project.write({
      ...rollout("a", ...history(60)),
      ...rollout("b", ...start("b", project.root, { forked_from_id: "a" }), ...history(0), count(usage(1500), 2500)),
      ...rollout("c", ...start("c", project.root, { parent_thread_id: "a" }, 50), count(usage(300), 300, 50)),
    });
    const result = await project.usage();
    expect(figuresOf(result)).toEqual([
      [1, 1500, 1500],
      [1, 1000, 1000],
    ]);
    expect(result.sessions.map(({ tokens }) => tokens.input)).toEqual([1500, 1300]);
  });

  test("an older fork counts only what it added, when its source is outside the period or gone", async () => {
    const project = new LoggedProject();
    const history = (age) => [
      ...start("a", project.root, {}, age),
      count(usage(1000), 1000, age),
      count(usage(1200), 2200, age),
    ];
    const fork = (age) =>
      rollout(
        "b",
        ...start("b", project.root, { forked_from_id: "a" }, age),
        ...history(age),
        count(usage(1500), 3700),
      );
    expect(figuresOf(await project.write(fork(1)).usage())).toEqual([[1, 1500, 1500]]);

    // No pause ends this copy, so only its source can tell.
    const [age, source] = [60 * 24 * 60, rollout("a", ...history(60 * 24 * 60))];
    project.write({ ...fork(0), ...source });
    utimesSync(project.path(Object.keys(source)[0]), new Date(minutesAgo(age)), new Date(minutesAgo(age)));
    expect(figuresOf(await project.usage())).toEqual([[1, 1500, 1500]]);
  });

  test("the priority tier has its own price, and a subagent's metadata is an ordinary row", async () => {
    const project = new LoggedProject();
    const rows = [row("turn_context", { service_tier: "priority" }), row("inter_agent_communication_metadata", {})];
    const result = await project
      .write(rollout("a", ...start("a", project.root), ...rows, count(usage(8000), 8000)))
      .usage();
    expect([result.sessions[0].costUsd, result.notes]).toEqual([(2 * (8000 * 1.25 + 10 * 10)) / 1e6, []]);
  });

  const settings = (thread_settings) => row("event_msg", { type: "thread_settings_applied", thread_settings });
  test.each([
    ['service_tier = "priority"', [], 2, true],
    ['profile = "p"\nservice_tier = "flex"\n[profiles.p]\nservice_tier = "fast"', [], 2, true],
    ['service_tier = "flex"', [], 0.5, true],
    ['service_tier = "fast"\n[features]\nfast_mode = false', [], 1, false],
    ['service_tier = "priority"', [settings({})], 1, false],
    ["", [settings({ service_tier: "priority" })], 2, false],
  ])(
    "the config's tier stands in only where the log has none, and is said: %j",
    async (config, rows, times, isSaid) => {
      const project = new LoggedProject({ "~/.codex/config.toml": config });
      project.write(rollout("a", ...start("a", project.root), ...rows, count(usage(8000), 8000)));
      const { sessions, notes, agents } = await project.usage();
      expect(sessions[0].costUsd).toBe((times * (8000 * 1.25 + 10 * 10)) / 1e6);
      expect(agents[0].startCostUsd).toBe((times * 8000 * 1.25) / 1e6);
      expect(notes).toEqual(isSaid ? [expect.stringContaining("names no service tier in 1 session")] : []);
      if (isSaid) expect(sessions[0].isEstimate).toBe(true);
    },
  );

  test("a rollout that is compressed is said to be unread", async () => {
    const { notes } = await new LoggedProject({ "~/.codex/sessions/2020/01/02/rollout-a.jsonl.zst": "(" }).usage();
    expect(notes).toEqual([expect.stringMatching(/^Did not read .*rollout-a\.jsonl\.zst: it is compressed/)]);
  });

  test("a skill is used when a command reads it, and not when a patch edits it", async () => {
    const config = '[mcp_servers.docs]\ncommand = "serve"\n[mcp_servers.idle]\ncommand = "serve"\n';
    const project = new LoggedProject({ ...SKILLS, "~/.codex/config.toml": config });
    const call = (input) => row("response_item", { type: "custom_tool_call", name: "exec", input });
    const rows = [
      call("cat .agents/skills/ship/SKILL.md"),
      call("*** Begin Patch\n*** Update File: .agents/skills/lint/SKILL.md"),
      row("event_msg", { type: "item_completed", item: { type: "McpToolCall", server: "docs" } }),
      count(usage(1000), 1000),
    ];
    project.write(rollout("a", ...start("a", project.root), ...rows));
    expect(usesOf(await project.usage())).toEqual(USED);
  });

  describe("a log that has the prompt but not the tools", () => {
    const message = (role, block) => row("response_item", { type: "message", role, content: [block] });
    const prompt = { base_instructions: { text: words(4000) } };
    const fillOf = async (meta, ...rows) => {
      const project = new LoggedProject();
      project.write(rollout("a", ...start("a", project.root, meta), ...rows));
      return (await project.usage()).sessions[0].detail;
    };
    const first = [
      message("developer", { text: words(1000) }),
      message("user", { text: words(50) }),
      count(usage(30_000), 1),
    ];

    test("has tool definitions of the bill less its text", async () => {
      const { fill, prediction } = await fillOf(prompt, ...first);
      expect(fill).toMatchObject({ client: 29_950, conversation: 50, unexplained: 0 });
      expect(prediction.differences[0].why).toContain("~24,950 of tool definitions");
    });

    test("leaves the rest unexplained if it may be a picture or another log's history", async () => {
      const details = [
        await fillOf(prompt, message("user", { type: "input_image" }), ...first),
        await fillOf({ ...prompt, forked_from_id: "b" }, ...first),
      ];
      for (const { fill } of details) expect(fill.unexplained).toBeGreaterThan(15_000);
    });

    test("counts what the client says later, and what a compaction keeps", async () => {
      const [said, kept] = ["developer", "user"].map((role) => message(role, { text: "x".repeat(3800) }));
      const later = [...first, said, count(usage(31_000), 2)];
      expect((await fillOf(prompt, ...later)).fill.conversation).toBe(50 + 1000);
      const compacted = row("compacted", { replacement_history: [kept.payload] });
      expect((await fillOf(prompt, ...later, compacted, said, count(usage(30_950), 3))).fill.conversation).toBe(1000);
    });
  });

  test("the oldest rollouts open, with no request", async () => {
    const rows = jsonLines({ id: "a", instructions: null }, { record_type: "state" }, { type: "message" });
    const result = await new LoggedProject({ "old.jsonl": rows }).usage("--log old.jsonl");
    expect([figuresOf(result), result.notes]).toEqual([[[0, null, null]], []]);
  });
});

describe("Gemini CLI", () => {
  const reply = (id, input, more) => ({
    id,
    timestamp: minutesAgo(0),
    type: "gemini",
    model: "gemini-2.5-pro",
    tokens: { input, cached: 100, output: 10, thoughts: 5 },
    ...more,
  });
  const chat = (...rows) => ({
    "~/.gemini/tmp/app/chats/session-1.jsonl": jsonLines({ sessionId: "a", projectHash: "0" }, ...rows),
  });

  test("a row that is written again is one request, and one that was rewound was billed", async () => {
    const project = new LoggedProject({ ...SKILLS, "~/.gemini/settings.json": { mcpServers: SERVERS } });
    const toolCalls = [{ name: "activate_skill", args: { name: "ship" } }, { name: "mcp_docs_search_all" }];
    project.write({
      "~/.gemini/tmp/app/.project_root": project.root,
      ...chat(
        reply("1", 1000),
        reply("1", 1000, { toolCalls }),
        reply("2", 2000),
        { $rewindTo: "2" },
        reply("3", 1500),
      ),
    });
    const result = await project.usage();
    expect(figuresOf(result)).toEqual([[3, 1000, 1500]]);
    expect(result.sessions[0].tokens).toEqual({ input: 4200, cacheRead: 300, cacheWrite: 0, output: 45 });
    expect(usesOf(result)).toMatchObject(USED);
  });

  test("an older chat of one JSON document is read, and counts once when it is resumed as lines", async () => {
    const project = new LoggedProject();
    const messages = [reply("1", 1000), reply("2", 2000)];
    project.write({
      "~/.gemini/tmp/app/.project_root": project.root,
      "~/.gemini/tmp/app/chats/session-1.json": JSON.stringify({ sessionId: "a", projectHash: "0", messages }, null, 2),
    });
    expect(figuresOf(await project.usage())).toEqual([[2, 1000, 2000]]);
    const named = await project.usage(`--log ${project.path("~/.gemini/tmp/app/chats/session-1.json")}`);
    expect([figuresOf(named), named.notes]).toEqual([[[2, 1000, 2000]], []]);
    project.write(chat(...messages, reply("3", 3000)));
    expect(figuresOf(await project.usage())).toEqual([[3, 1000, 3000]]);
  });

  test("a history that is set again is not billed again, and a summary in its place is a compaction", async () => {
    const project = new LoggedProject();
    const history = (...messages) => ({ $set: { messages } });
    project.write({
      "~/.gemini/projects.json": { projects: { [project.root]: "app" } },
      ...chat(reply("1", 9000), history(reply("1", 9000)), history({ id: "s", type: "user" }), reply("2", 2000)),
    });
    expect((await project.usage()).sessions).toMatchObject([{ requests: 2, lastTokens: 2000, compactions: 1 }]);
  });

  const summary = { id: "s", type: "user", content: [{ text: "<state_snapshot></state_snapshot>" }] };
  const calling = (status) => ({ toolCalls: [{ id: "c", name: "glob", status, result: [{}] }] });
  const info = (content) => ({ id: "i", type: "info", content });
  test.each([
    ["in mid-turn", 156_000, [reply("2", 156_000, calling("success")), summary]],
    [
      "in mid-turn, as a new history",
      156_000,
      [reply("2", 156_000, calling("error")), { $set: { messages: [summary] } }],
    ],
    ["between turns", 156_000, [reply("2", 156_000), summary, info("Context compressed from 15% to 2%.")]],
    ["in a step over its usual point", 524_288, [reply("2", 600_000, calling("success")), summary]],
    ["by /compress", 524_288, [reply("2", 156_000), summary, info("")]],
    ["by /compress after Esc", 524_288, [reply("2", 156_000, calling("cancelled")), summary, info("")]],
  ])("after a compaction %s, the next is at %i", async (_, point, rows) => {
    const project = new LoggedProject();
    project.write({
      "~/.gemini/tmp/app/.project_root": project.root,
      ...chat(reply("1", 150_000), ...rows, reply("3", 20_000)),
    });
    expect((await project.usage()).sessions).toMatchObject([{ compactions: 1, detail: { compactsAt: point } }]);
  });
});

describe("Copilot CLI", () => {
  const events = (project, ...rows) => ({
    "~/.copilot/session-state/a/events.jsonl": jsonLines(
      ...[["session.start", { sessionId: "a", context: { cwd: project.root } }], ...rows].map(
        ([type, data, more], at) => ({ type, data, id: `event-${at}`, timestamp: minutesAgo(0), ...more }),
      ),
    ),
  });
  const model = "claude-sonnet-4.5";
  const record = (inputTokens, more) => [
    "session.usage_record",
    { usage: { model, inputTokens, cacheReadTokens: 100, outputTokens: 10, maxPromptTokens: 168_000 } },
    more,
  ];

  test("a resumed session goes on in its file, with its subagents apart", async () => {
    const project = new LoggedProject({ ...SKILLS, "~/.copilot/mcp-config.json": { mcpServers: SERVERS } });
    const rows = [
      record(1000),
      ["skill.invoked", { name: "ship" }],
      ["tool.execution_start", { toolName: "docs-search" }],
      record(400, { agentId: "helper" }),
      ["session.resume", {}],
      ["session.compaction_complete", { success: true }],
      record(700),
    ];
    const result = await project.write(events(project, ...rows)).usage();
    expect(figuresOf(result)).toEqual([[2, 1000, 700]]);
    expect(result.sessions[0]).toMatchObject({
      window: 168_000,
      compactions: 1,
      tokens: { input: 1800, cacheRead: 300 },
    });
    expect(usesOf(result)).toMatchObject(USED);
  });

  test.each([
    ["threshold", 100_000],
    ["manual", 134_400],
  ])("after a compaction of the kind %s, it compacts at %i", async (trigger, point) => {
    const project = new LoggedProject();
    const begun = ["session.compaction_start", { trigger, currentTokens: 100_000 }];
    project.write(events(project, record(99_000), begun, ["session.compaction_complete", {}], record(9000)));
    expect((await project.usage()).sessions[0].detail.compactsAt).toBe(point);
  });

  test("where only sums are logged, no request's size is guessed", async () => {
    const project = new LoggedProject();
    const reply = ["assistant.message", { model, outputTokens: 10 }];
    const running = await project.write(events(project, reply, reply)).usage();
    expect(running.sessions).toMatchObject([{ requests: 2, lastTokens: null, tokens: { input: null }, costUsd: null }]);
    expect(running.notes).toEqual(["The client did not log the size of each request in 1 session."]);

    const usage = { inputTokens: 3000, cacheReadTokens: 1000, outputTokens: 20 };
    const end = ["session.shutdown", { modelMetrics: { [model]: { requests: { count: 2 }, usage } } }];
    const ended = await project.write(events(project, reply, reply, end)).usage();
    expect(ended.sessions).toMatchObject([{ lastTokens: null, tokens: { input: 2000, output: 20 }, costUsd: 0.0066 }]);
  });
});

describe("opencode", () => {
  test("a running client's database reads as it does once closed", async () => {
    const local = { type: "local", command: ["serve"] };
    const project = new LoggedProject({ ...SKILLS, "opencode.json": { mcp: { docs: local, idle: local } } });
    const parts = [
      { type: "tool", tool: "skill", state: { input: { name: "ship" } } },
      { type: "tool", tool: "docs_search", state: { output: "found" } },
    ];
    const log = new OpencodeLog(project).session("a", project.root).session("b", project.root, "a");
    log.session("c", project.home).reply("c", 9999);
    log.reply("a", 1000, { write: 900, parts }).reply("b", 300).reply("a", 1200, { read: 900 });
    const result = await project.usage();
    expect(figuresOf(result)).toEqual([[2, 1000, 1200]]);
    expect(result.sessions[0].tokens).toEqual({ input: 700, cacheRead: 900, cacheWrite: 900, output: 45 });
    expect(usesOf(result)).toMatchObject(USED);

    log.database.close();
    expect((await project.usage()).sessions).toEqual(result.sessions);
  });

  const limited = { provider: { anthropic: { models: { "claude-sonnet-4-6": { limit: { context: 184_000 } } } } } };
  test.each([
    [{ auto: true, overflow: false }, {}, 156_015],
    [{ auto: true, overflow: false }, limited, 152_000],
    [{ auto: true, overflow: true }, {}, 968_000],
    [{ auto: false }, {}, 968_000],
  ])("version 1 learns its point from a compaction that its count set off: %j", async (how, config, point) => {
    const project = new LoggedProject({ "opencode.json": config });
    const log = new OpencodeLog(project).session("a", project.root).reply("a", 150_000).reply("a", 156_000);
    log.message("a", { role: "user" }, [{ type: "compaction", ...how }]);
    log.reply("a", 90_000, { summary: true }).reply("a", 20_000);
    expect((await project.usage()).sessions).toMatchObject([{ compactions: 1, detail: { compactsAt: point } }]);
  });

  test("version 2 is read from its own tables, beside version 1, and its text stays there", async () => {
    const local = { type: "local", command: ["serve"] };
    const project = new LoggedProject({ ...SKILLS, "opencode.json": { mcp: { docs: local, idle: local } } });
    const { database } = new OpencodeLog(project).session("old", project.root).reply("old", 700);
    database.exec(`
      CREATE TABLE session_v2 (id text PRIMARY KEY, parent_id text, directory text, time_created integer, time_updated integer);
      CREATE TABLE session_message (id text PRIMARY KEY, session_id text, type text, seq integer, time_updated integer, data text)`);
    const now = Date.now() + 1000;
    database.run("INSERT INTO session_v2 VALUES ('a', NULL, ?, ?, ?)", [project.root, now, now]);
    const billed = (input, more) => ({ model: { id: "claude-sonnet-4-6" }, tokens: { input, output: 10 }, ...more });
    const content = [
      { type: "tool", name: "skill", state: { input: { id: "ship" }, content: "hunter2" } },
      { type: "tool", name: "execute", state: { metadata: { toolCalls: [{ tool: "docs.search" }] } } },
    ];
    [
      ["user", { text: "hunter2" }],
      ["assistant", billed(9000, { content })],
      ["compaction", billed(9500, { status: "completed", summary: "hunter2" })],
      ["assistant", billed(4000)],
    ].forEach(([type, data], seq) =>
      database.run("INSERT INTO session_message VALUES (?, 'a', ?, ?, ?, ?)", [
        `m${9 - seq}`,
        type,
        seq,
        now,
        JSON.stringify(data),
      ]),
    );
    const result = await project.usage();
    expect(figuresOf(result)).toEqual([
      [2, 9000, 4000],
      [1, 700, 700],
    ]);
    expect(result.sessions[0]).toMatchObject({ compactions: 1, tokens: { input: 22_500 } });
    expect(usesOf(result)).toMatchObject({ "skill ship": "1 of 2", "mcp docs": "1 of 2", "mcp idle": "0 of 2" });
    expect(result.stdout).not.toContain("hunter2");
  });

  test("a fork's copy of a message is not billed again", async () => {
    const project = new LoggedProject();
    const time = { created: Date.now() };
    const log = new OpencodeLog(project).session("a", project.root).reply("a", 1000, { time });
    log.session("b", project.root).reply("b", 1000, { time }).reply("b", 1400);
    expect(figuresOf(await project.usage())).toEqual([
      [1, 1400, 1400],
      [1, 1000, 1000],
    ]);
  });
});
