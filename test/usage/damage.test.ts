import { expect, test } from "vitest";
import { LINE_LIMIT } from "../../src/agents/logs/log";
import { jsonLines } from "../support/logs";
import { figuresOf, LoggedProject } from "./support";

/** Reads a log of two requests, after `damage` has had the text of each. */
function damaged(damage) {
  const project = new LoggedProject();
  const log = project.claude();
  const text = damage(log.prompt("Grüße").reply(5000).added(), log.reply(6000).added(), log);
  return project.write({ [`~/${log.path}`]: text }).usage();
}

test.each([
  ["a half-written last line", (a, b, log) => a + b + log.reply(7000).added().slice(0, 220)],
  ["1 line of broken JSON", (a, b) => `${a}{"type":"assis\n${b}`],
  ["3 lines of broken JSON", (a, b) => `${a}null\n[1]\n\0\0\0\n${b}`],
  ["1 row of an unknown kind", (a, b) => a + jsonLines({ type: "hologram" }) + b],
  ["1 line past the limit of 16 MiB", (a, b) => a + jsonLines({ type: "user", text: "x".repeat(LINE_LIMIT) }) + b],
  ["2 rows with impossible token counts", (a, b, log) => a + b + log.reply(-1).added()],
])("%s is skipped, with a note", async (what, damage) => {
  const result = await damaged(damage);
  expect(figuresOf(result)).toEqual([[2, 5000, 6000]]);
  expect(result.notes).toEqual([expect.stringContaining(`Skipped ${what} in ~/.claude/projects/`)]);
});

test.each([
  ["a byte order mark and CRLF", (a, b) => `\ufeff${a}\n${b}`.replaceAll("\n", "\r\n")],
  ["no last line end", (a, b) => a + b.trimEnd()],
  ["a line of megabytes", (a, b, log) => a + log.result("é".repeat(3_000_000)).added() + b],
  [
    "fields of the wrong type",
    (a, b) => a + jsonLines({ type: "user", message: 4 }, { type: "assistant", message: [] }) + b,
  ],
])("a log with %s reads as a clean one", async (_, damage) => {
  const result = await damaged(damage);
  expect([figuresOf(result), result.notes]).toEqual([[[2, 5000, 6000]], []]);
});

test("an unknown model has its tokens, but no guess at a price or a window, until the config defines it", async () => {
  const project = new LoggedProject();
  const unknown = await project.save(project.claude().reply(5000, { model: "acme-1" })).usage();
  expect(unknown.sessions).toMatchObject([{ model: "acme-1", lastTokens: 5000, window: null, costUsd: null }]);
  expect(unknown.notes).toEqual([expect.stringContaining("The model acme-1 is unknown")]);

  const spec = { contextWindow: 50_000, tokenizer: "chars_div_4", price: { input: 2, output: 10 } };
  const defined = await project.write({ ".token-budget.json": { models: { "acme-1": spec } } }).usage();
  expect(defined).toMatchObject({ sessions: [{ costUsd: 0.011 }], notes: [] });
});

test("an empty log, a dead link and a folder with a log's name are passed over", async () => {
  const project = new LoggedProject();
  const log = project.claude().reply(5000);
  const beside = (name) => `~/${log.path.replace(log.id, name)}`;
  project
    .save(log)
    .write({ [beside("empty")]: "", [beside("dead")]: { target: "gone" }, [`${beside("folder")}/a`]: "" });
  expect(figuresOf(await project.usage())).toEqual([[1, 5000, 5000]]);
});

test.each([
  ["missing.jsonl", "there is no such file"],
  ["docs", "the folder holds no session log"],
  ["old.jsonl.zst", "it is compressed"],
  ["notes.md", "it is no session log of Claude Code, Codex"],
  ["wide.jsonl", "it is saved as UTF-16"],
])("--log %s says what is wrong, and exits 2", async (name, cause) => {
  const project = new LoggedProject({
    "notes.md": "# Notes\n",
    "docs/a.json": {},
    "old.jsonl.zst": "(",
    "wide.jsonl": Buffer.from("\ufeff{}\n", "utf16le"),
  });
  expect(await project.run(`usage --log ${name}`)).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
});
