import { chmodSync, linkSync, statSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { patchOf } from "../../src/cli/formats/patch";
import { corePath } from "../../src/node/core-path";
import { writeAtomically } from "../../src/node/write-atomically";
import { diskStorage } from "../../src/node/writer/disk-storage";
import { requireCloneKeepsText } from "../../src/node/writer/git-checks";
import { jobOf } from "../../src/node/writer/turns";
import { Writer } from "../../src/node/writer/writer";
import { Project } from "../cli/support";
import { contentsOf, planFor, writerOf } from "./support";

const [KEPT, MOVED] = ["Run the tests.\n", "Tag the release.\n"];
const MOVE = { "AGENTS.md": `${KEPT}See docs.\n`, "docs/new/a.md": MOVED };

function moving(files = {}) {
  const project = new Project({ "AGENTS.md": KEPT + MOVED, ...files });
  return { project, plan: planFor(project, MOVE), write: writerOf(project), before: contentsOf(project) };
}

test("an undo takes away the new files and the folders that were made for them, and no other", async () => {
  const { project, plan, write, before } = moving({ "docs/old.md": "Old.\n" });
  await write(["apply", plan]);
  expect(contentsOf(project)).toMatchObject(MOVE);
  await write(["undo", plan]);
  expect(contentsOf(project)).toEqual(before);
});

test("a new file that was edited outlives an undo, and once it is deleted a redo makes it again", async () => {
  const { project, plan, write } = moving();
  await write(["apply", plan]);
  project.write({ "docs/new/a.md": `${MOVED}And sign it.\n` });
  expect(await write(["undo", plan])).toEqual([plan.files[1].path]);
  project.write({ "docs/new/a.md": null });
  await write(["redo", plan]);
  expect(contentsOf(project)).toMatchObject(MOVE);
});

test("a redo that the editor's auto-save overtakes is finished, not taken back", async () => {
  const { project, plan } = moving();
  const disk = diskStorage(project.root, (path) => path);
  const create = (...args) => disk.create(...args).then(() => project.write({ "AGENTS.md": MOVE["AGENTS.md"] }));
  const { targets, twins } = jobOf([{ action: "redo", plan }]);
  await new Writer({ ...disk, create }).write({ twins, targets: targets.with(0, { ...targets[0], isInEditor: true }) });
  expect(contentsOf(project)).toMatchObject(MOVE);
});

test("undoing two plans at once does not pass over an edit that was made between them", async () => {
  const { project, plan, write } = moving();
  await write(["apply", plan]);
  project.write({ "AGENTS.md": `${MOVE["AGENTS.md"]}Added.\n` });
  const second = planFor(project, { "AGENTS.md": "See docs.\nAdded.\n", "b.md": KEPT });
  await write(["apply", second]);
  await expect(write(["undo", second], ["undo", plan])).rejects.toThrow("AGENTS.md has changed since");
});

test("of two plans at once, one is written whole and the other changes nothing", async () => {
  const { project, plan } = moving();
  const other = { "AGENTS.md": MOVED, "docs/new/b.md": KEPT };
  const plans = [plan, planFor(project, other)];
  const results = await Promise.allSettled(plans.map((one) => writerOf(project)(["apply", one])));
  expect(results.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
  const winner = results[0].status === "fulfilled" ? MOVE : other;
  expect(contentsOf(project)).toEqual({ docs: null, "docs/new": null, ...winner });
});

test("of two plans at once that each rely on the other's copy, one is refused", async () => {
  const project = new Project({ "a.md": KEPT, "b.md": KEPT });
  const plans = [planFor(project, { "a.md": "" }, ["b.md"]), planFor(project, { "b.md": "" }, ["a.md"])];
  await Promise.allSettled(plans.map((one) => writerOf(project)(["apply", one])));
  expect(Object.values(contentsOf(project)).sort()).toEqual(["", KEPT]);
});

describe("two hard links to a file", () => {
  const linked = () => {
    const { project, write } = moving();
    linkSync(project.path("AGENTS.md"), project.path("CLAUDE.md"));
    return { project, write };
  };

  test.each([[MOVE], [{ ...MOVE, "CLAUDE.md": MOVE["AGENTS.md"] }]])("stay one file (%#)", async (texts) => {
    const { project, write } = linked();
    await write(["apply", planFor(project, texts)]);
    expect(contentsOf(project)["CLAUDE.md"]).toBe(MOVE["AGENTS.md"]);
    expect(statSync(project.path("CLAUDE.md")).nlink).toBe(2);
  });

  test.each([
    ["are not given two texts", { ...MOVE, "CLAUDE.md": MOVED }, []],
    ["are not each other's duplicate", { "CLAUDE.md": "" }, ["AGENTS.md"]],
  ])("%s", async (_, texts, twins) => {
    const { project, write } = linked();
    const before = contentsOf(project);
    await expect(write(["apply", planFor(project, texts, twins)])).rejects.toThrow("are hard links to one file");
    expect(contentsOf(project)).toEqual(before);
  });
});

describe.skipIf(process.platform === "win32")("a file that only its owner may read", () => {
  const modeOf = (path) => statSync(path).mode & 0o777;

  test("is written without a copy, and its text moves to a file as private", async () => {
    const { project, plan, write } = moving();
    chmodSync(project.path("AGENTS.md"), 0o600);
    const { ino } = statSync(project.path("AGENTS.md"));
    await write(["apply", plan]);
    expect(Object.keys(MOVE).map((name) => modeOf(project.path(name)))).toEqual([0o600, 0o600]);
    expect(statSync(project.path("AGENTS.md")).ino).toBe(ino);
  });

  test("stays so when it is a snapshot", async () => {
    const path = new Project({ "a.json": "{}" }).path("a.json");
    chmodSync(path, 0o600);
    await writeAtomically(path, "[]");
    expect(modeOf(path)).toBe(0o600);
  });
});

describe("git is asked whether a clone gets the text", () => {
  const ask = (project, plan) =>
    requireCloneKeepsText(plan, project.env, (path) => path.slice(project.root.length + 1)).catch(
      ({ message }) => message,
    );

  test.each([
    [
      ".git/info/exclude",
      "docs/\n",
      /^Git ignores docs\/new\/a\.md.* leaves AGENTS\.md.*"docs\/" in \S*info\/exclude:1/,
    ],
    ["~/.config/git/ignore", "# Mine\nnew\n", /"new" in \S*\.config\/git\/ignore:2/],
    [".gitignore", "a.md\n", /"a\.md" in \.gitignore:1/],
  ])("and %s hides it", async (file, rules, message) => {
    const { project, plan } = moving();
    expect(await ask(project.commit().write({ [file]: rules }), plan)).toMatch(message);
  });

  test("and the copy that a duplicate leaves is ignored", async () => {
    const { project } = moving({ ".gitignore": "mine.md\n", "mine.md": MOVED });
    const plan = planFor(project.commit(), { "AGENTS.md": KEPT }, ["mine.md"]);
    expect(await ask(project, plan)).toContain("Git ignores mine.md");
  });

  test.each([
    ["a later rule lets it in", (project) => project.commit({ ".gitignore": "a.md\n!docs/new/a.md\n" })],
    ["its source is ignored too", (project) => project.commit({ ".gitignore": "*.md\n" })],
    ["git tracks the page", (project) => project.commit({ "docs/new/a.md": "" }).write({ ".gitignore": "docs\n" })],
    ["there is no repository", (project) => project.write({ ".gitignore": "docs\n" })],
  ])("and %s", async (_, prepare) => {
    const { project } = moving();
    prepare(project);
    expect(await ask(project, planFor(project, MOVE))).toBeUndefined();
  });
});

describe("a patch of a settings file", () => {
  const json = (value) => `${JSON.stringify(value, null, 2)}\n`;
  const patching = (before, after, name = "settings.local.json") => {
    const project = new Project().commit({ [name]: before });
    return { project, patch: () => patchOf(planFor(project, { [name]: after }).files, corePath(project.root)) };
  };
  const env = { ANY_NAME: "hunter" };

  test.each([
    [{ env }, { env, off: { a: true } }],
    [
      { off: { a: true }, env },
      { off: { a: true, b: true }, env },
    ],
    [
      { env, off: ["a"], more: env },
      { env, off: ["a", "b"], more: env },
    ],
    [{}, { off: true }],
  ])("leaves out its neighbours' values, and git takes it (%#)", (before, after) => {
    const { project, patch } = patching(json(before), json(after));
    expect(patch()).not.toContain("hunter");
    project.write({ "~/fix.patch": patch() }).git("apply", project.path("~/fix.patch"));
    expect(contentsOf(project)["settings.local.json"]).toBe(json(after));
  });

  test.each([
    [JSON.stringify({ env }), JSON.stringify({ env, off: true }), "a.json"],
    [json({ apiKey: "hunter" }), json({ apiKey: "hunter", off: true }), "a.json"],
    ['{\n  "env": {\n    "A": "hunter" }\n}\n', '{\n  "env": {\n    "A": "hunter" },\n  "off": true\n}\n', "a.json"],
    ['[docs.env]\nA = "hunter"\n', '[docs.env]\nA = "hunter"\n\n[other]\nenabled = false\n', "a.toml"],
    ["env:\n  A: hunter\n", "env:\n  A: hunter\noff: true\n", "a.yaml"],
    ['[docs]\ntoken = "hunter"\n', '[docs]\ntoken = "hunter"\nenabled = false\n', "a.toml"],
  ])("is refused where it would have to show a secret (%#)", (before, after, name) => {
    expect(patching(before, after, name).patch).toThrow("may hold a secret. Use --apply.");
  });
});
