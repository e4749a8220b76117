// The thread behind the editor's session meter, on real files and the system's own file events.
import { appendFileSync, renameSync, truncateSync, writeFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { Analysis } from "../../src/analysis";
import { LogReader } from "../../src/node/logs/reader";
import { thisMachine } from "../../src/node/machine";
import { LiveUsage } from "../../src/vscode/usage-worker/live-usage";
import { jsonLines, minutesAgo } from "../support/logs";
import { figuresOf, LoggedProject, OpencodeLog } from "./support";

/** Gives a function that waits until the sessions have these figures. */
function follow(project) {
  const folder = { id: "app", path: project.root, settings: {} };
  let latest;
  const live = new LiveUsage(thisMachine(project.env), folder, (message) => (latest = message));
  onTestFinished(() => live.close());
  live.refresh(folder);
  return (...figures) =>
    expect.poll(() => latest?.usage && figuresOf(latest.usage), { timeout: 30_000 }).toEqual(figures);
}

test("a log is followed as it appears, grows, shrinks, is replaced and vanishes", async () => {
  const project = new LoggedProject();
  const shows = follow(project);
  await shows();
  const log = project.claude().reply(1000);
  const [path, first] = [project.path(`~/${log.path}`), log.added()];
  project.save(log);
  await shows([1, 1000, 1000]);
  appendFileSync(path, log.reply(2000).added());
  await shows([2, 1000, 2000]);
  truncateSync(path, first.length);
  await shows([1, 1000, 1000]);
  writeFileSync(`${path}.new`, project.claude().reply(7000).reply(8000).text);
  renameSync(`${path}.new`, path);
  await shows([2, 7000, 8000]);
  project.write({ "~/.claude": null });
  await shows();
  project.save(log);
  await shows([2, 1000, 2000]);
});

test("a Codex session is found in a new day's folder, though its file starts empty", async () => {
  const project = new LoggedProject({ "~/.codex/sessions/2020/01/02/other": "" });
  const shows = follow(project);
  await shows();
  const name = "~/.codex/sessions/2020/02/01/rollout-a.jsonl";
  project.write({ [name]: "" }).save(project.claude({ timestamp: minutesAgo(1) }).reply(1000));
  await shows([1, 1000, 1000]);
  const row = (type, payload) => ({ timestamp: minutesAgo(0), type, payload });
  const record = row("token_usage_record", { response_id: "r", usage: { input_tokens: 2000 } });
  appendFileSync(project.path(name), jsonLines(row("session_meta", { id: "a", cwd: project.root }), record));
  await shows([1, 2000, 2000], [1, 1000, 1000]);
});

test("a Cline session is found when its manifest comes after its messages", async () => {
  const reply = { role: "assistant", ts: Date.now(), metrics: { inputTokens: 1000 } };
  const project = new LoggedProject({
    "~/.cline/data/sessions/a/a.messages.json": { version: 1, agent: "lead", sessionId: "a", messages: [reply] },
  });
  const shows = follow(project);
  await shows();
  project.write({ "~/.cline/data/sessions/a/a.json": { cwd: project.root } });
  await shows([1, 1000, 1000]);
});

test("sessions of Gemini CLI and Copilot CLI are found as their folders are made, a step at a time", async () => {
  const project = new LoggedProject({ "~/.gemini/tmp/app/logs.json": "[]", "~/.copilot/session-state/a/lock": "" });
  const shows = follow(project);
  await shows();
  const reply = { id: "1", timestamp: minutesAgo(1), type: "gemini", tokens: { input: 1000 } };
  project.write({
    "~/.gemini/tmp/app/.project_root": project.root,
    "~/.gemini/tmp/app/chats/session-1.jsonl": jsonLines({ sessionId: "a" }, reply),
  });
  await shows([1, 1000, 1000]);
  const event = (type, data) => ({ type, data, id: type, timestamp: minutesAgo(0) });
  project.write({
    "~/.copilot/session-state/a/events.jsonl": jsonLines(
      event("session.start", { sessionId: "b", context: { cwd: project.root } }),
      event("session.usage_record", { usage: { inputTokens: 2000 } }),
    ),
  });
  await shows([1, 2000, 2000], [1, 1000, 1000]);
});

test("opencode's reply counts once it is finished, and survives a checkpoint", async () => {
  const project = new LoggedProject();
  const log = new OpencodeLog(project).session("a", project.root).reply("a", 1000);
  log.message("a", { role: "assistant" }, [], "next");
  const shows = follow(project);
  await shows([1, 1000, 1000]);
  log.reply("a", 2000, { id: "next" });
  await shows([2, 1000, 2000]);
  log.database.exec("PRAGMA wal_checkpoint(TRUNCATE)");
  log.reply("a", 3000);
  await shows([3, 1000, 3000]);
});

test("a log that arrives in pieces reads as it does whole, and what was read is not read again", () => {
  const project = new LoggedProject();
  const log = project.claude().skills("ship").hook("Größe").prompt("€").reply(1000, { tool: "Read" });
  const bytes = Buffer.from(log.result("é".repeat(300)).reply(2000).compaction().reply(1500).text);
  const analysis = new Analysis(thisMachine(project.env), { cwd: project.root });
  const sessionsOf = (reader) => analysis.usage()(reader.search().logs).sessions;
  const [path, live] = [
    project.write({ [`~/${log.path}`]: "" }).path(`~/${log.path}`),
    new LogReader(analysis, {}, "live"),
  ];
  for (let at = 0; at < bytes.length; at += 7) {
    appendFileSync(path, bytes.subarray(at, at + 7));
    live.search();
  }
  expect(sessionsOf(live)).toEqual(sessionsOf(new LogReader(analysis, {})));

  log.added();
  writeFileSync(path, bytes.toString().replaceAll(":1000,", ":9999,") + log.reply(4000).added());
  expect(figuresOf({ sessions: sessionsOf(live) })).toEqual([[4, 1000, 4000]]);
});
