// SEED and RUNS vary the runs. CORPUS names a gzipped file of JSON lines, each with a `text`, to use in place of our docs.
import fc from "fast-check";
import { readdirSync, readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { sentText } from "../../src/agents/entry";
import { PlanError } from "../../src/index";
import { analysisOf } from "../support/workspace";
import { applied, editedText, offered } from "./editing";
import { outlineOf, picks, planFor, workspace } from "./generated";
import { expectNothingLost, markdownIn } from "./judge";

const runs = (numRuns) => ({ seed: +process.env.SEED || 1, numRuns: +process.env.RUNS || numRuns, endOnFailure: true });
const measured = (files) => analysisOf(files).measure().measurements;

/** Nothing is lost, the totals are the audited ones, and the steps add up to them, in figures and in edits. */
function expectPromisesKept(files, plan) {
  const after = applied(files, plan);
  const hasCopies = plan.steps.some(({ kind, id }) => kind === "remove-duplicate" || /\+\w+\.md/.test(id));
  expectNothingLost(files, after, { mayMerge: hasCopies });
  for (const [at, { report }] of measured(after).entries()) {
    const { before, lostBefore } = plan.totals[at];
    const changes = plan.steps.flatMap((step) => step.changes).filter(({ agent }) => agent === report.agent);
    const added = (key) => changes.reduce((total, change) => total + change[key], 0);
    expect(plan.totals[at]).toMatchObject({ after: report.total, lostAfter: report.lostTokens });
    expect([before + added("change"), lostBefore + added("lostChange")]).toEqual([report.total, report.lostTokens]);
  }
  const stepByStep = { ...files };
  for (const edit of plan.steps.flatMap(({ edits }) => edits))
    stepByStep[edit.path] = editedText(stepByStep[edit.path] ?? "", [edit]);
  expect(stepByStep).toEqual(after);
}

/** Whether the plan was taken. One that names the same text twice, or kept text, is rightly refused. */
function isTakenWhole(files, name, picked) {
  let result;
  try {
    result = analysisOf(files).planFixes({ plan: planFor(name, files[name], picked) });
  } catch (error) {
    if (!(error instanceof PlanError)) throw error;
    return false;
  }
  expectPromisesKept(files, result);
  return true;
}

test("any plan for generated Markdown is refused, or loses nothing", () => {
  const taken = [];
  fc.assert(
    fc.property(workspace, picks, (files, picked) => void taken.push(isTakenWhole(files, "AGENTS.md", picked))),
    runs(150),
  );
  expect(taken.filter(Boolean).length / taken.length).toBeGreaterThan(0.3);
}, 0);

test("any plan for real Markdown is refused, or loses nothing", () => {
  const texts = process.env.CORPUS
    ? String(gunzipSync(readFileSync(process.env.CORPUS)))
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line).text)
    : readdirSync("docs").flatMap((name) => (name.endsWith(".md") ? readFileSync(`docs/${name}`, "utf8") : []));
  const taken = [];
  const property = fc.property(fc.nat(1e6), picks, (at, picked) => {
    const text = texts[at % texts.length];
    const links = outlineOf(text).slugs.map((slug, index) => `[to ${index}](CLAUDE.md#${slug})\n\n`);
    taken.push(isTakenWhole({ "CLAUDE.md": text, "README.md": `# Links\n\n${links.join("")}` }, "CLAUDE.md", picked));
  });
  fc.assert(property, runs(60));
  expect(taken.filter(Boolean).length / taken.length).toBeGreaterThan(0.5);
}, 0);

test("the built-in plan, and any subset of it, loses nothing", () => {
  const kinds = new Set();
  const property = fc.property(workspace, fc.constantFrom(1, 300, 600, 1200), fc.nat(), (files, to, ticks) => {
    const result = analysisOf(files).planFixes({ to, unsafe: true });
    for (const { kind } of result.steps) kinds.add(kind);
    expectPromisesKept(files, result);
    expect(result.reached).toBe(result.totals.every((total) => total.after <= to));
    expect(analysisOf(files).planFixes({ plan: JSON.parse(JSON.stringify(result.plan)) }).files).toEqual(result.files);

    const only = result.steps.map(({ id }) => id).filter((_, at) => (ticks >> at) & 1);
    const subset = analysisOf(files).planFixes({ to, only });
    expect(subset.steps.map(({ id }) => id)).toEqual(only);
    expectPromisesKept(files, subset);
  });
  fc.assert(property, runs(30));
  expect([...kinds].sort()).toEqual(["link-import", "move-to-reference", "remove-duplicate"]);
}, 0);

test("every quick fix saves what it promised and loses nothing, and a preferred one takes no text from any agent", () => {
  const kinds = new Set();
  const property = fc.property(workspace, fc.nat(), (files, pick) => {
    const isPasted = files["CLAUDE.md"]?.startsWith?.(files["AGENTS.md"]);
    const path = isPasted ? "CLAUDE.md" : markdownIn(files)[pick % markdownIn(files).length][0];
    const { audit, fixes, scope } = offered(files, path);
    for (const shown of fixes) {
      const fix = shown.edit ? shown : scope(shown, "lib/**");
      kinds.add(fix.kind);
      const after = applied(files, fix);
      expectNothingLost(files, after, { mayMerge: fix.kind === "remove-duplicate" });
      for (const [at, now] of measured(after).entries()) {
        const { report, project } = audit.measurements[at];
        const promised = [fix.effect, ...fix.otherEffects].find(({ agent }) => agent === report.agent);
        expect(report.total - now.report.total, fix.title).toBe(promised?.saving ?? 0);
        expect(report.lostTokens - now.report.lostTokens, fix.title).toBe(promised?.recovered ?? 0);
        const seedsIn = ({ entries }) => new Set(sentText(entries).match(/Seed\d+ .{70}/g));
        if (fix.isPreferred && report.lostTokens === 0)
          expect(seedsIn(now.project), fix.title).toEqual(seedsIn(project));
      }
    }
  });
  fc.assert(property, runs(25));
  expect([...kinds].sort()).toEqual([
    "link-import",
    "make-skill",
    "move-to-reference",
    "raise-budget",
    "remove-duplicate",
    "scope-rule",
  ]);
}, 0);
