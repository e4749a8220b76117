// What the text report leads with, and what it keeps short.
import { expect, test } from "vitest";
import { filler } from "../support/workspace";
import { Project } from "./support";

test("a cap's loss is said before the budget, and is the status in the summary", async () => {
  const { code, stdout } = await new Project({ "AGENTS.md": filler(164_000), "GEMINI.md": "A." }).run();
  expect(code).toBe(0);
  expect(stdout).toMatch(/\n {2}Truncated and never sent: ~[\d,]+ tokens, 80% of the text. The rest is within budget/);
  expect(stdout).toMatch(/Codex .* 80% truncated\n/);
});

test("the summary comes first, the way out last, and the method only with --verbose", async () => {
  const project = new Project({ "CLAUDE.md": filler(9000), "GEMINI.md": "A." });
  const { stdout } = await project.run("--budget 1k");
  expect(stdout).toMatch(/^Summary.*\n\n {2}Claude Code .* over\n {2}Gemini CLI .* ok\n/);
  expect(stdout).toMatch(/\nOver budget: Claude Code. Run "token-budget fix".*\n~ marks an estimate.*\n$/);
  expect(stdout).not.toContain("Loading rules");
  expect((await project.run("--verbose")).stdout.match(/Loading rules/g)).toHaveLength(2);
});

test("findings that say the same are told once, and --top all lists each", async () => {
  const rules = ["a", "b", "c", "d", "e"].map((name) => [
    `.claude/rules/${name}.md`,
    Buffer.from("\ufeffA", "utf16le"),
  ]);
  const project = new Project(Object.fromEntries(rules));
  const { stdout } = await project.run();
  expect(stdout).toContain(".claude/rules/a.md:1, .claude/rules/b.md:1, .claude/rules/c.md:1 and 2 more [misread]");
  expect(stdout.match(/UTF-16/g)).toHaveLength(1);
  expect((await project.run("--top all")).stdout.match(/UTF-16/g)).toHaveLength(5);
});

test("one message for several files says whose tokens it gives", async () => {
  const rule = (size: number) => `---\npaths: ["gone/**"]\n---\n${filler(size, size)}`;
  const rules = [100, 200, 300].map((size) => [`.claude/rules/${size}.md`, rule(size)]);
  const { stdout } = await new Project(Object.fromEntries(rules)).run();
  expect(stdout.match(/└ .*No file/g)).toEqual(["└ The first: No file"]);
});

test("a finding that two agents share is told once", async () => {
  const files = { "AGENTS.md": Buffer.from("\ufeffA", "utf16le"), "CLAUDE.md": "@AGENTS.md\n" };
  const { stdout } = await new Project(files).run();
  expect(stdout.match(/UTF-16/g)).toHaveLength(1);
  expect(stdout).toContain("AGENTS.md:1 [misread] all agents\n");
});

test("tiny duplicates share a line, and a large one keeps its own", async () => {
  const [a, b, large] = [filler(300, 1), filler(300, 2), filler(3000, 3)];
  const files = { "CLAUDE.md": [large, filler(800, 4), b, filler(800, 5), a].join("\n") };
  for (const [name, text] of Object.entries({ a, b, large })) files[`.claude/rules/${name}.md`] = text;
  const { stdout } = await new Project(files).run();
  expect(stdout).toMatch(/2 duplicates, about \d+ tokens in all/);
  expect(stdout.match(/info .*\[duplicate]/g)).toEqual(["info .claude/rules/large.md:1 [duplicate]"]);
});

test("a duplicate that has no fix is folded, however large", async () => {
  const words = filler(3000).replace(/\W+/g, " ");
  const { stdout } = await new Project({ "p/1.md": `First ${words}`, "p/2.md": `Second ${words} again` }).run("p");
  expect(stdout).toMatch(/1 duplicate, about \d{3} tokens in all/);
  expect(stdout).not.toContain("[duplicate]");
});

test("an agent's file as a PATH is counted as custom, with how to get the agent's own figure", async () => {
  const project = new Project({ "AGENTS.md": "A.", "notes.md": "B." });
  const { stdout, stderr } = await project.run("AGENTS.md");
  expect([stdout, stderr]).toEqual([expect.stringContaining("(gpt-4o)"), expect.stringContaining("--agent codex")]);
  expect((await project.run("notes.md")).stderr).toBe("");
});

test("a small duplicate is summed up, and told with its remedy when all are listed or it is graver", async () => {
  const passage = `${filler(300, 1).trim()}.\n`;
  const files = { "CLAUDE.md": passage, ".claude/rules/a.md": passage };
  const project = new Project(files);
  expect((await project.run()).stdout).toMatch(/1 duplicate, about \d+ tokens in all, small or with no automatic fix/);
  expect((await project.run("--top all")).stdout).toContain("Keep one of them.");
  const graver = new Project({ ...files, ".token-budget.json": { severity: { duplicate: "warning" } } });
  expect((await graver.run()).stdout).toContain("Keep one of them.");
});
