import * as fs from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { fixPrompt, planFixes } from "../../src/index";
import { filler } from "../support/workspace";
import { Project } from "./support";

const FILES = {
  "AGENTS.md": `\ufeff## Build é\n\n${filler(1600, 1)}\n### Flags\n\nNone.\n\n## 测试 it\n\n${filler(1600, 2)}`
    .replaceAll("\n", "\r\n")
    .trimEnd(),
  "docs/read me.md": "See [flags](../AGENTS.md#flags).\n",
  ".token-budget.json": { budget: 200 },
};

/** Every file and folder outside .git. */
function snapshotOf({ root }) {
  const names = fs.readdirSync(root, { recursive: true }).filter((name) => !/^\.git\b/.test(name));
  const contentOf = (path) => (fs.statSync(path).isFile() ? fs.readFileSync(path, "utf8") : null);
  return Object.fromEntries(names.map((name) => [name, contentOf(join(root, name))]));
}

const jsonOf = async (project, args) => JSON.parse((await project.run(`${args} --format json`)).stdout);

test("alone it changes nothing, and prints the steps and the totals", async () => {
  const project = new Project(FILES);
  const before = snapshotOf(project);
  const { code, stdout } = await project.run("fix --unsafe");
  expect([code, snapshotOf(project)]).toEqual([0, before]);
  expect(stdout).toMatch(
    /^1\. Move "Build é" to agent-docs\/build-e\.md\n {3}AGENTS\.md:1 {2}unsafe {2}Codex -\d+\n {3}id: move-to-reference:AGENTS\.md#build-é\n/,
  );
  expect(stdout).toMatch(
    /\nCodex +~\d+ +~\d+ +200\n\nWith 2 steps in 4 files, the target is reached\. Nothing was changed/,
  );
});

test("--apply gives the promised total, keeps a file's mode, and leaves nothing for a second run", async () => {
  const project = new Project(FILES);
  fs.chmodSync(project.path("AGENTS.md"), 0o640);
  const { mode } = fs.statSync(project.commit().path("AGENTS.md"));
  const plan = await jsonOf(project, "fix --unsafe --apply");
  expect(plan).toMatchObject({ schemaVersion: 1, applied: true, reached: true });
  expect((await jsonOf(project, "audit")).reports[0].total).toBe(plan.totals[0].after);
  expect(fs.statSync(project.path("AGENTS.md")).mode).toBe(mode);
  expect(await jsonOf(project, "fix --unsafe --apply")).toMatchObject({ applied: false, reached: true, steps: [] });
});

test("--patch, through git apply, gives the files that --apply does", async () => {
  const [patched, applied] = [new Project().commit(FILES), new Project().commit(FILES)];
  patched
    .write({ "~/fix.patch": (await patched.run("fix --unsafe --patch")).stdout })
    .git("apply", patched.path("~/fix.patch"));
  await applied.run("fix --unsafe --apply");
  expect(snapshotOf(patched)).toEqual(snapshotOf(applied));
  expect(snapshotOf(patched)).toHaveProperty([join("agent-docs", "测试-it.md")]);
});

test("--patch in a subfolder says where git apply takes all of it", async () => {
  const project = new Project().commit({ ...FILES, "web/a.ts": "" });
  expect((await project.run("fix --unsafe --patch")).stderr).toBe("");
  expect((await project.run("fix --unsafe --patch", { cwd: "web" })).stderr).toMatch(/^Run git apply in .*app\. /);
});

test("a target that is missed is exit 1, says what is left, and is still applied", async () => {
  const { code, stdout } = await new Project().commit(FILES).run("fix --unsafe --to 5 --apply");
  expect(code).toBe(1);
  expect(stdout).toMatch(
    /over by ~\d+\n\nWhat is left for Codex:\n[^]*Applied 2 steps in 4 files: the target is not reached\.\n$/,
  );
});

describe("--apply refuses a file that git could not restore", () => {
  test.each([
    ["with no repository", () => new Project(FILES), "AGENTS.md, docs/read me.md"],
    ["that is untracked", () => new Project().commit().write(FILES), "AGENTS.md, docs/read me.md"],
    [
      "that is modified",
      () => new Project().commit(FILES).write({ "AGENTS.md": `${FILES["AGENTS.md"]}!` }),
      "AGENTS.md",
    ],
  ])("%s, unless --allow-dirty is given", async (_, made, paths) => {
    const project = made();
    const before = snapshotOf(project);
    const { code, stderr } = await project.run("fix --unsafe --apply");
    expect([code, snapshotOf(project)]).toEqual([2, before]);
    expect(stderr).toContain(`git could not restore ${paths}. Commit or stage first, or add --allow-dirty.`);
    expect((await project.run("fix --unsafe --apply --allow-dirty")).code).toBe(0);
  });

  test("and no other", async () => {
    const project = new Project().commit({ ...FILES, "a.txt": "" }).write({ "a.txt": "Edited.", "b.txt": "New." });
    expect((await project.run("fix --unsafe --apply")).code).toBe(0);
  });
});

test("a read-only file stops all of it", async () => {
  const project = new Project(FILES);
  fs.chmodSync(project.path("docs/read me.md"), 0o444);
  const before = snapshotOf(project);
  const { stderr } = await project.run("fix --unsafe --apply --allow-dirty");
  expect([stderr, snapshotOf(project)]).toEqual([expect.stringContaining("it is read-only"), before]);
});

test.each([
  ["fix --to lots", "It must be a number of tokens"],
  ["fix --by 100%", "It must be a share"],
  ["fix --by 50% --to 5k", "cannot be used with"],
  ["fix --prompt --apply", "cannot be used with"],
  ["fix --plan gone.json", "Could not read gone.json"],
  ["fix --out AGENTS.md", "is not a plan, so it was not replaced"],
  ["fix --only x", 'No step has the id "x"'],
  ["fix --agent nobody", "nobody"],
  ["fix --patch --apply", "cannot be used with"],
  ["fix --allow-dirty", "does nothing without --apply"],
])("%s is exit 2", async (args, message) => {
  expect(await new Project(FILES).run(args)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
});

test("the library gives the same plan, with each step's edits", async () => {
  const project = new Project(FILES);
  const printed = await jsonOf(project, "fix --unsafe --to 500");
  const plan = await planFixes({ cwd: project.root, to: 500, unsafe: true });
  expect(plan).toMatchObject(printed);
  expect(plan.steps[0].edits).toContainEqual(expect.objectContaining({ path: "AGENTS.md", isNew: false }));
  await expect(planFixes({ cwd: project.root, to: -1 })).rejects.toThrow("must be a number of tokens");
});

test("by default it takes only safe steps, and names the two ways on", async () => {
  const project = new Project().commit(FILES);
  const before = snapshotOf(project);
  const { code, stdout } = await project.run("fix --apply");
  expect([code, snapshotOf(project)]).toEqual([1, before]);
  expect(stdout).toMatch(/No safe step gets closer[^]*\n {2}--ask claude .*\n {2}--unsafe /);
});

test("--out saves a plan that --plan carries out once, with the target setting only the exit code", async () => {
  const [saved, direct] = [new Project().commit(FILES), new Project().commit(FILES)];
  await saved.run("fix --unsafe --out ../plan.json");
  await direct.run("fix --unsafe --apply");
  expect((await saved.run("fix --plan ../plan.json --to 5 --apply")).code).toBe(1);
  expect(snapshotOf(saved)).toEqual(snapshotOf(direct));
  expect(await saved.run("fix --plan ../plan.json")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("changed since the plan was made"),
  });
});

test("a bad plan is exit 2 with a line for each bad step, and its good step is not written", async () => {
  const good = { do: "move", text: ["AGENTS.md#flags"], to: "flags.md" };
  const steps = [{ ...good, text: ["AGENTS.md#\u001b[2J"] }, good, { ...good, to: "../out.md" }];
  const project = new Project().commit({ ...FILES, "plan.json": { schemaVersion: 1, steps } });
  const before = snapshotOf(project);
  const { code, stderr } = await project.run("fix --plan plan.json --apply");
  expect([code, snapshotOf(project)]).toEqual([2, before]);
  expect(stderr).toMatch(
    /^error: The plan is refused.*\nStep 1: .*control character\.\nStep 3: .*outside the project.*\n$/,
  );
});

test.each([
  ["UTF-8 with a BOM", (text) => `\ufeff${text}`],
  ["UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
])("a plan that is saved as %s reads the same", async (_, saved) => {
  const plan = JSON.stringify({ schemaVersion: 1, steps: [{ do: "move", text: ["AGENTS.md#测试-it"], to: "é.md" }] });
  const { steps } = await jsonOf(new Project({ ...FILES, "plan.json": saved(plan) }), "fix --plan plan.json");
  expect(steps).toMatchObject([{ title: 'Move "测试 it" to é.md' }]);
});

test("--prompt prints what the library's fixPrompt gives", async () => {
  const project = new Project(FILES);
  const { code, stdout } = await project.run("fix --by 50% --prompt");
  expect([code, stdout]).toEqual([0, await fixPrompt({ cwd: project.root, by: "50%" })]);
  expect(stdout).toContain("⟦AGENTS.md#测试-it · ");
});
