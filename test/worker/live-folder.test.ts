import { expect, test, vi } from "vitest";
import { confined } from "../../src/files/confined";
import { LiveFolder } from "../../src/vscode/worker/live-folder";
import { queries } from "../../src/vscode/worker/queries";
import { filler, findings, machineOf, reportsOf, ROOT } from "../support/workspace";

/** A folder over inline files that can change, with editors that can be typed in. `reads` lists what was read. */
function liveOn(initial, { restricted = false } = {}) {
  const files = { ...initial };
  const editors = new Map();
  const reads = [];
  const now = () => machineOf(files).files;
  const source = {
    stat: (path) => now().stat(path),
    list: (path) => now().list(path),
    read: (path) => (reads.push(path), now().read(path)),
  };
  const searching = vi.fn();
  const live = new LiveFolder(
    {
      machine: {
        ...machineOf({}),
        files: restricted ? confined(source, [ROOT], "it is outside the workspace") : source,
      },
      cwd: ROOT,
      isLocal: !restricted,
      unsavedText: (path) => editors.get(path)?.text,
    },
    searching,
  );
  let version = 0;
  const measure = (changes = []) => {
    const unsaved = [...editors].map(([path, editor]) => ({ path, version: editor.version }));
    live.update({ request: { path: ROOT, settings: {} }, unsaved, changes });
    return live.outcome();
  };
  return {
    files,
    reads,
    measure,
    ask: (name, ...args) => queries[name](live.latest, ...args),
    searched: () => vi.waitFor(() => expect(searching).toHaveBeenLastCalledWith(false), 30_000),
    type: (name, text) => (editors.set(`${ROOT}/${name}`, { text, version: ++version }), measure()),
    revert: (name) => (editors.delete(`${ROOT}/${name}`), measure()),
    /** A watcher names only the topmost thing that appeared or went. */
    write(name, content) {
      const isNewOrGone = content === undefined || !(name in files);
      if (content === undefined) delete files[name];
      else files[name] = content;
      const names = name.split("/");
      const paths = names.map((_, at) => names.slice(0, at + 1).join("/"));
      const isShared = (path) => Object.keys(files).some((other) => other !== name && other.startsWith(`${path}/`));
      return measure([{ path: `${ROOT}/${isNewOrGone ? paths.find((path) => !isShared(path)) : name}`, isNewOrGone }]);
    },
  };
}

const totals = (reports) => reports.map(({ agent, total }) => `${agent} ${total}`);

test("a keystroke reads no file, and one in a file that no agent loads measures nothing", async () => {
  const live = liveOn({ "CLAUDE.md": "@a.md\n", "a.md": "one", "src/main.ts": "" });
  const before = live.measure();
  await live.searched();
  live.measure();
  live.type("a.md", "one two");
  live.reads.length = 0;
  const after = live.type("a.md", "one two three");
  expect(after.numbers.reports[0].total).toBeGreaterThan(before.numbers.reports[0].total);
  expect(live.type("src/main.ts", "code")).toBeUndefined();
  expect(live.write("src/main.ts", "code")).toBeUndefined();
  expect(live.reads).toEqual([]);
  expect(totals(live.revert("a.md").numbers.reports)).toEqual(totals(before.numbers.reports));
});

test("both totals are exact on every key", async () => {
  const files = { "CLAUDE.md": "Rules.\n", "~/.claude/CLAUDE.md": "@gone.md\n" };
  const live = liveOn(files);
  for (const text of ["Rules.\nA", filler(800), "@~/.claude/CLAUDE.md\n"]) {
    const [fresh] = await reportsOf({ ...files, "CLAUDE.md": text }, { user: true });
    expect(live.type("CLAUDE.md", text).numbers.reports[0]).toMatchObject(fresh);
  }
});

test("a byte order mark that the editor hides still counts", async () => {
  const files = (word) => ({ "GEMINI.md": `\ufeff@a.md ${word}`, "a.md": filler(400) });
  const live = liveOn(files("old"));
  const [fresh] = await reportsOf(files("new"), { user: true });
  expect(live.type("GEMINI.md", "@a.md new").numbers.reports[0]).toMatchObject(fresh);
});

test("an import of a file that is open with unsaved text counts that text", async () => {
  const live = liveOn({ "CLAUDE.md": "Rules.\n", "a.md": "" });
  live.type("a.md", filler(800));
  const { numbers } = live.type("CLAUDE.md", "@a.md\n");
  expect(totals(numbers.reports)).toEqual(totals(await reportsOf({ "CLAUDE.md": "@a.md\n", "a.md": filler(800) })));
});

test("a file that came while the config was broken counts once the config is fixed", async () => {
  const config = JSON.stringify({ paths: [".token-budget.json"] });
  const live = liveOn({ "CLAUDE.md": "@a.md\n", ".token-budget.json": config });
  live.measure();
  await live.searched();
  live.measure();
  expect(live.type(".token-budget.json", "{")).toHaveProperty("failure");
  live.write("a.md", filler(400));
  const { numbers } = live.type(".token-budget.json", config);
  expect(totals(numbers.reports)).toEqual(totals(await reportsOf(live.files)));
});

test("conditional files in subfolders come after the first numbers, and follow changes", async () => {
  const live = liveOn({
    "CLAUDE.md": "Top.\n",
    "api/CLAUDE.md": "Api.\n",
    "out/CLAUDE.md": "Built.\n",
    ".gitignore": "out/\n",
  });
  const paths = ({ numbers }) => numbers.reports[0].entries.map(({ path }) => path).sort();
  expect(paths(live.measure())).toEqual(["CLAUDE.md"]);
  await live.searched();
  expect(paths(live.measure())).toEqual(["CLAUDE.md", "api/CLAUDE.md"]);
  live.write("web/src/CLAUDE.md", "Web.\n");
  await live.searched();
  expect(paths(live.measure())).toEqual(["CLAUDE.md", "api/CLAUDE.md", "web/src/CLAUDE.md"]);
});

test("the numbers do not wait for duplicates, and a key cuts the search for them short", async () => {
  const live = liveOn({ "AGENTS.md": `${filler(800)}\n# Again\n\n${filler(800)}` });
  expect(findings(live.measure().numbers.reports[0])).toEqual([]);
  expect(findings((await live.ask("addedFindings"))[0])).toEqual([expect.stringMatching(/^duplicate AGENTS\.md/)]);
  const asked = live.ask("addedFindings");
  live.type("AGENTS.md", "Short.\n");
  expect(await asked).toBeUndefined();
  expect(findings((await live.ask("addedFindings"))[0])).toEqual([]);
});

test("an unknown model in the config is a failure on its line", async () => {
  const { failure } = liveOn({ "AGENTS.md": "x", ".token-budget.json": '{\n"model": "gpt-4oo"\n}' }).measure();
  expect(failure.problems).toMatchObject([{ line: 2, message: expect.stringContaining("Nearest: gpt-4o") }]);
});

test("in Restricted Mode, no import, link or path reads outside the workspace", async () => {
  const live = liveOn(
    {
      "CLAUDE.md": "@../secret.md @~/secret.md @/code/secret.md\n",
      "AGENTS.md": { target: "../secret.md" },
      "notes/link.md": { target: "/code/secret.md" },
      ".token-budget.json": { paths: ["~/secret.md", "../*.md", "notes"] },
      "/code/secret.md": "secret",
      "~/secret.md": "secret",
      "~/.claude/CLAUDE.md": "personal",
    },
    { restricted: true },
  );
  const { numbers } = live.measure();
  expect(live.reads.filter((path) => !path.startsWith(`${ROOT}/`))).toEqual([]);
  expect(numbers.reports.at(-1)).toMatchObject({ agent: "custom", total: 0, complete: false });
});

test("a key stops the search for the light bulb's fixes, and not that for a menu", async () => {
  const text = `# Guide\n\n## Release\n\n${filler(1600)}\n\n## Style\n\nBe brief.\n`;
  const live = liveOn({ "CLAUDE.md": text });
  live.measure();
  const fixes = (isForLightBulb) => live.ask("fixes", `${ROOT}/CLAUDE.md`, undefined, { line: 3, isForLightBulb });
  const undisturbed = await fixes(true);
  expect(undisturbed.map(({ kind }) => kind)).toContain("move-to-reference");

  const asked = [fixes(true), fixes(false)];
  live.type("CLAUDE.md", `${text}x`);
  expect(await Promise.all(asked)).toEqual([[], undisturbed]);
});
