// What fills the window is taken from the bill.
import fc from "fast-check";
import { expect, test } from "vitest";
import { sum } from "../../src/base/lists";
import { LoggedProject } from "./support";

const text = (characters) => "x".repeat(characters);
const sessionOf = async (project, log) => (await project.save(log).usage()).sessions[0];

/** What has come since the first request. */
async function grownIn(play) {
  const project = new LoggedProject();
  const { fill, tools } = (await sessionOf(project, play(project.claude()))).detail;
  return { ...fill, ...Object.fromEntries(tools.map(({ name, tokens }) => [name, tokens])) };
}

/** Gives the last reply another block, in a row of its own. */
function alsoSaying(log, block) {
  const { message } = log.rows.at(-1);
  return log.row({ type: "assistant", message: { ...message, content: [block] } });
}

test("a result weighs what the bill grew by, however long its text", async () => {
  for (const characters of [400, 400_000]) {
    const fill = await grownIn((log) => log.reply(30_000, { tool: "Read" }).result(text(characters)).reply(40_100));
    expect(fill).toMatchObject({ Read: 10_000, conversation: 100 });
  }
});

test("output that is logged impossibly small is estimated, in the fill and in the cost", async () => {
  const project = new LoggedProject();
  const log = alsoSaying(project.claude().reply(30_000, { output: 5 }), { type: "text", text: text(50_000) });
  const { detail, tokens, isEstimate } = await sessionOf(project, log.prompt("Go on").reply(44_000));
  expect([detail.fill.conversation, isEstimate]).toEqual([14_000, true]);
  expect(tokens.output).toBeGreaterThan(10_000);
  expect((await project.run("usage")).stdout).toMatch(/44k \/ 200k +~\$0\.\d+/);
});

test("a clearing takes away the results that it names", async () => {
  const fill = await grownIn((log) => {
    log.reply(30_000, { tool: "Read" }).result(text(30_000));
    log.row({ type: "system", subtype: "local_command", content: "" }).reply(40_100);
    log.row({ type: "system", subtype: "microcompact_boundary", microcompactMetadata: { compactedToolIds: ["call"] } });
    return log.prompt(text(2000)).reply(30_800);
  });
  expect(fill).toMatchObject({ tools: 0, conversation: 800 });
});

test("a rewind takes away what came after its point, and not the oldest", async () => {
  const fill = await grownIn((log) => {
    log.reply(30_000, { tool: "Read" }).result(text(30_000)).reply(40_100);
    const point = { type: "user", parentUuid: log.rows.at(-1).uuid, message: { content: "Go" } };
    log.row(point).reply(40_210, { tool: "Bash" }).result(text(60_000)).reply(60_310);
    return log.row(point).reply(40_210);
  });
  expect(fill).toMatchObject({ Read: 10_000, tools: 10_000, conversation: 210 });
});

test("thinking that a new turn drops comes out of the conversation, and not of the tools", async () => {
  const fill = await grownIn((log) => {
    alsoSaying(log.reply(30_000, { tool: "Read", output: 5000 }), { type: "thinking", thinking: text(900) });
    return log.result(text(30_000)).reply(45_000).prompt("Go").reply(40_200);
  });
  expect(fill.tools).toBe(10_000);
  expect(fill.conversation).toBe(200);
});

test("whatever a log holds, no part is negative, and no more is unexplained than at the start", async () => {
  const project = new LoggedProject();
  const size = fc.integer({ min: 0, max: 20_000 });
  const step = fc.record({ kind: fc.constantFrom("result", "prompt", "hook", "compaction"), size, input: size });
  const logs = fc.sample(fc.array(step, { minLength: 1, maxLength: 12 }), { numRuns: 10, seed: 23 }).map((steps) => {
    const log = project.claude().reply(40_000, { tool: "Read" });
    for (const { kind, size: length, input } of steps) log[kind](text(length)).reply(1 + input * 5, { tool: "Read" });
    return log;
  });
  for (const { detail, lastTokens } of (await project.save(...logs).usage()).sessions) {
    const parts = Object.values(detail.fill);
    expect([sum(parts), Math.min(...parts) >= 0]).toEqual([lastTokens, true]);
    expect(detail.fill.unexplained).toBeLessThanOrEqual(40_000 - detail.prediction.predicted + 1);
  }
});

test("a change of tokenizer does not pass a step's growth off as the start", async () => {
  const project = new LoggedProject();
  const log = project.claude().reply(40_000, { model: "claude-opus-4-8" }).prompt("Go on.");
  const [{ detail }] = (await project.save(log.reply(90_000)).usage()).sessions;
  expect(detail.fill.client + detail.fill.unexplained).toBeLessThan(40_000);
  expect(detail.fill.conversation).toBeGreaterThan(50_000);
});

test("a cache rebuild that cost cents has no line", async () => {
  const project = new LoggedProject();
  const rebuilt = (tokens) =>
    project.claude().reply(tokens, { cacheWrite: tokens }).reply(tokens, { cacheWrite: tokens });
  expect((await project.save(rebuilt(40_000)).run("usage")).stdout).not.toContain("Cache rebuilt");
  project.write({ "~/.claude": null }).save(rebuilt(400_000));
  expect((await project.run("usage")).stdout).toContain("Cache rebuilt at request 2");
});
