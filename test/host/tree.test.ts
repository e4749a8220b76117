import { expect, test } from "vitest";
import { badgesOf } from "../../src/vscode/host/text/badges";
import { problemsOf } from "../../src/vscode/host/text/problems";
import { agentNodes } from "../../src/vscode/host/text/tree";
import { aligned, drawnLabel } from "../../src/vscode/host/text/tree-node";
import { filler, reportsOf } from "../support/workspace";

const config = (more) => ({ ".token-budget.json": { model: "gpt-4o", ...more } });
const labels = (nodes, depth = 0) =>
  nodes.flatMap((node) => ["  ".repeat(depth) + node.label, ...labels(node.children?.() ?? [], depth + 1)]);

test("a file ranks by all that it brings in, and its imports go under it", async () => {
  const files = {
    "CLAUDE.md": "@a.md\n@b.md\n",
    "a.md": filler(400),
    "b.md": "@c.md\n",
    "c.md": filler(1600),
    ".claude/rules/mid.md": filler(1200),
    ".claude/rules/api.md": "---\npaths: api/**\n---\nScoped.\n",
    "~/.claude/CLAUDE.md": "Mine.\n",
  };
  const tree = labels(agentNodes(await reportsOf({ ...files, ...config() }, { user: true })));
  expect(tree.slice(0, 14)).toEqual([
    "Claude Code",
    "  Always loaded",
    "    CLAUDE.md",
    "      b.md",
    "        c.md",
    "      a.md",
    "    mid.md",
    "  Loaded for matching files",
    "    api.md",
    "  Personal",
    "    Always loaded",
    "      CLAUDE.md",
    "  Not from your files",
    "    System prompt and built-in tools",
  ]);
});

test("a long group is shown a hundred rows at a time", async () => {
  const files = Object.fromEntries(Array.from({ length: 250 }, (_, at) => [`notes/${at}.md`, "text"]));
  const [agent] = agentNodes(await reportsOf({ ...files, ...config({ paths: ["notes"] }) }));
  const rows = agent.children()[0].children();
  expect([rows.length, rows.at(-1).label, rows.at(-1).children().at(-1).label]).toEqual([101, "150 more", "50 more"]);
});

const problemsIn = async (files) =>
  problemsOf((await reportsOf(files)).map((report) => ({ folder: "app", report, identify: (path) => path })));

test("agents that are over budget through one file share one problem, under both of its names", async () => {
  const problems = await problemsIn({
    "AGENTS.md": filler(800),
    "CLAUDE.md": { target: "AGENTS.md" },
    ...config({ budget: 50 }),
  });
  expect(problems).toMatchObject([
    { paths: ["CLAUDE.md", "AGENTS.md"], message: expect.stringMatching(/^Claude Code: .* Also for Codex\.$/) },
  ]);
});

test("two broken imports on one line are two problems, however many start folders see them", async () => {
  const files = { "CLAUDE.md": "See @a.md and @b.md\n", "web/index.js": "", ...config({ startFolders: [".", "web"] }) };
  expect((await problemsIn(files)).map(({ message }) => message.split(" ")[0])).toEqual(["a.md", "b.md"]);
});

test("the Explorer marks what is cut before what is heavy, and leaves light files alone", async () => {
  const files = {
    "AGENTS.md": filler(34_000),
    "CLAUDE.md": "@AGENTS.md\n@big.md\n",
    "big.md": filler(30_000),
    ...config(),
  };
  const marks = [...badgesOf(await reportsOf(files))].map(([path, { mark }]) => `${mark} ${path}`);
  expect(marks.sort()).toEqual(["▲ big.md", "✂ AGENTS.md"]);
});

test("a row is drawn as its number, in a column with its siblings', then its name, then its folder", async () => {
  const files = { "a/deep/folder/heavy.md": "word ".repeat(1200).trim(), "a/light.md": "word" };
  const [agent] = agentNodes(await reportsOf({ ...files, ...config({ paths: ["a"] }) }));
  const rows = aligned(agent.children()[0].children());
  expect(drawnLabel(agent)).toBe("1,201 / 20k\u2002Custom paths");
  expect(rows.map((row) => [drawnLabel(row), row.description.split(" · ")[0]])).toEqual([
    ["1,200\u2002heavy.md", "a/deep/folder"],
    ["\u2007\u2008\u2007\u20071\u2002light.md", "a"],
  ]);
});

test("start folders are groups, the most urgent first, with the numbers of their most urgent agent", async () => {
  const files = { "CLAUDE.md": "Root.", "AGENTS.md": "Root.", "web/AGENTS.md": filler(2000), "api/x.c": "" };
  const reports = await reportsOf({ ...files, ...config({ startFolders: [".", "*"] }) });
  const groups = agentNodes(reports, reports[0]);
  expect(groups.map((group) => [group.label, group.isOpen, ...group.children().map(({ label }) => label)])).toEqual([
    ["web", false, "Codex", "Claude Code"],
    ["Root folder", true, "Claude Code", "Codex"],
    ["api", false, "Claude Code", "Codex"],
  ]);
  expect(groups[0]).toMatchObject({ weight: expect.stringMatching(/^\d+ \/ 20k$/), description: "Codex and 1 more" });
});
