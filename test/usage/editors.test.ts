// The logs of the agents that run in an editor.
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { jsonLines } from "../support/logs";
import { skillIn } from "../support/skills";
import { figuresOf, LoggedProject, usesOf } from "./support";

const SECRET = "hunter2";
const SKILLS = { ...skillIn(".agents/skills", "ship", "Ships it."), ...skillIn(".agents/skills", "lint", "Lints.") };
const SERVERS = { docs: { command: "serve" }, idle: { command: "serve" } };
const USED = { "skill ship": "1 of 1", "skill lint": "0 of 1", "mcp docs": "1 of 1", "mcp idle": "0 of 1" };

// These logs are written from VS Code's source. No editor wrote them.
describe("Copilot Chat", () => {
  const turn = (requestId, more) => ({
    requestId,
    timestamp: Date.now(),
    modelId: "copilot/gpt-5",
    message: { text: SECRET },
    ...more,
  });
  const chat = (folder, id, ...rows) => ({
    [`~/.config/Code/User/workspaceStorage/${id}/workspace.json`]: { folder: pathToFileURL(folder).href },
    [`~/.config/Code/User/workspaceStorage/${id}/chatSessions/${id}.jsonl`]: jsonLines(
      { kind: 0, v: { version: 3, sessionId: id, creationDate: Date.now(), requests: [] } },
      ...rows,
    ),
  });
  const push = (one, i) => ({ kind: 2, k: ["requests"], v: [one], i });
  const set = (at, key, v) => ({ kind: 1, k: ["requests", at, key], v });

  test("its edits are replayed, another folder's chat is left out, and it is labelled as from source", async () => {
    const project = new LoggedProject({ ...SKILLS, ".vscode/mcp.json": { servers: SERVERS } });
    const toolCalls = [
      {
        id: "1",
        name: "read_file",
        arguments: JSON.stringify({ filePath: project.path(".agents/skills/ship/SKILL.md") }),
      },
      { id: "2", name: "mcp_docs_search", arguments: "{}" },
    ];
    const metadata = {
      promptTokens: 20_000,
      outputTokens: 50,
      toolCallRounds: [{ toolCalls }],
      toolCallResults: { 1: SECRET },
    };
    const edits = [
      push(turn("a")),
      set(0, "result", { metadata }),
      push(turn("undone", { promptTokens: 9 })),
      push(turn("b"), 1),
    ];
    project.write({
      ...chat(
        project.root,
        "own",
        ...edits,
        set(1, "promptTokens", 22_000),
        set(1, "promptTokens", 26_000),
        push(turn("running")),
      ),
      ...chat(project.path("../other"), "other", push(turn("c", { promptTokens: 7 }))),
    });
    const result = await project.usage();
    expect(figuresOf(result)).toEqual([[2, 20_000, 26_000]]);
    expect(result.sessions[0]).toMatchObject({
      agent: "copilot",
      model: "gpt-5",
      costUsd: null,
      tokens: { input: null },
    });
    expect(usesOf(result)).toMatchObject(USED);
    expect(result.notes.join()).toContain("as its source describes it");
    expect(result.stdout).not.toContain(SECRET);
  });

  test("a turn's totals are its bill, and an older chat is one document", async () => {
    const modelTotals = [{ model: "gpt-5", inputTokens: 60_000, cachedTokens: 40_000, outputTokens: 1000 }];
    const requests = [turn("a", { promptTokens: 21_000, modelTotals })];
    const result = await new LoggedProject({ "chat.json": { version: 3, sessionId: "a", requests } }).usage(
      "--log chat.json",
    );
    expect(result.sessions).toMatchObject([{ lastTokens: 21_000, costUsd: 0.04, tokens: { input: 20_000 } }]);
  });

  test("an edit cannot reach beyond its chat", async () => {
    const project = new LoggedProject();
    const edits = [
      ["__proto__", "isBad"],
      ["constructor", "prototype", "isBad"],
      ["requests", 4e9],
    ].map((k) => ({ kind: 1, k, v: true }));
    const result = await project.write(chat(project.root, "a", push(turn("a", { promptTokens: 7 })), ...edits)).usage();
    expect([figuresOf(result), {}.isBad]).toEqual([[[1, 7, 7]], undefined]);
    expect(result.notes[0]).toContain("3 rows of an unknown kind");
  });
});

describe("Cline", () => {
  const reply = (inputTokens, cacheReadTokens, ...content) => ({
    role: "assistant",
    ts: Date.now() + inputTokens,
    modelInfo: { id: "claude-sonnet-4-5" },
    metrics: { inputTokens, cacheReadTokens, outputTokens: 10 },
    content,
  });
  const session = (id, cwd, messages, version = 1) => ({
    [`~/.cline/data/sessions/${id}/${id}.json`]: { session_id: id, cwd },
    [`~/.cline/data/sessions/${id}/${id}.messages.json`]: {
      version,
      agent: "lead",
      sessionId: id,
      system_prompt: SECRET,
      messages,
    },
  });

  test("the input includes the cache, and a subagent is billed to its session", async () => {
    const project = new LoggedProject({
      ...SKILLS,
      "~/.cline/data/settings/cline_mcp_settings.json": { mcpServers: SERVERS },
    });
    const calls = [
      { type: "tool_use", id: "1", name: "skills", input: { skill: "ship" } },
      { type: "tool_use", id: "2", name: "docs__search", input: { q: SECRET } },
    ];
    project.write({
      ...session("a", project.root, [{ role: "user", content: SECRET }, reply(4000, 0, ...calls), reply(5000, 4000)]),
      "~/.cline/data/sessions/a/helper.messages.json": {
        version: 1,
        agent: "subagent",
        sessionId: "a",
        messages: [reply(300, 0)],
      },
      ...session("b", project.home, [reply(7, 0)]),
    });
    const result = await project.usage();
    expect(figuresOf(result)).toEqual([[2, 4000, 5000]]);
    expect(result.sessions[0].tokens).toEqual({ input: 5300, cacheRead: 4000, cacheWrite: 0, output: 30 });
    expect(usesOf(result)).toMatchObject(USED);
    expect(result.stdout).not.toContain(SECRET);
  });

  test("a session is found however much comes before the folder in its manifest", async () => {
    const project = new LoggedProject();
    project.write(session("a", project.root, [reply(4000, 0)])).write({
      "~/.cline/data/sessions/a/a.json": { prompt: "a".repeat(90_000), metadata: { cwd: "/" }, cwd: project.root },
    });
    expect(figuresOf(await project.usage())).toEqual([[1, 4000, 4000]]);
  });

  test("another version of its format is said, and not guessed at", async () => {
    const project = new LoggedProject();
    const result = await project.write(session("a", project.root, [reply(4000, 0)], 2)).usage();
    expect([result.sessions, result.notes]).toEqual([[], [expect.stringContaining("version of Cline's format")]]);
  });
});
