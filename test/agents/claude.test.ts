// Which text is sent is checked against the real client in test/conformance. These tests cover what its markers cannot
// show: the exact text, the tiers, the source ranges and the findings.
import { describe, expect, test } from "vitest";
import { auditOf, filler, findings, measurementOf, reportsOf, shownFor, tiers } from "../support/workspace";

const CLAUDE = { agent: "claude", model: "gpt-4o" };
const MEMORY = "~/.claude/projects/-code-app/memory/MEMORY.md";

const withHead = (head, body = "Body.") => `---\n${head}\n---\n${body}\n`;
const skill = (name, head, body) => ({ [`.claude/skills/${name}/SKILL.md`]: withHead(head, body) });
const findingsOf = async (files, options) => findings(await auditOf(files, { ...CLAUDE, ...options }));
const linesFor = async (files) => (await shownFor(files, CLAUDE)).trimEnd().split("\n");

async function entriesOf(files, options) {
  const { project, personal } = await measurementOf(files, { ...CLAUDE, ...options });
  return (personal ?? project).entries;
}

describe("memory files", () => {
  test("each file comes under its path, in one reminder", async () => {
    expect(await shownFor({ "CLAUDE.md": "\nOne @a.md\n\n", "a.md": "Two\n" }, CLAUDE)).toMatch(
      /^<system-reminder>\n.{193}\n\nContents of \/project\/CLAUDE\.md \(.{47}\):\n\nOne @a\.md\n\nContents of \/project\/a\.md \(.{47}\):\n\nTwo\n<\/system-reminder>\n$/,
    );
  });

  test("frontmatter and top-level comments are unsent, at their places in a CRLF file", async () => {
    const text = "---\r\na: b\r\n---\r\nOne\r\n\r\n<!-- two -->\r\n\r\nThree <!-- four -->\r\n";
    const [entry] = await entriesOf({ "CLAUDE.md": text });
    expect(entry.unsent.map(({ start, end }) => text.slice(start, end))).toEqual([
      "---\r\na: b\r\n---",
      "<!-- two -->",
    ]);
    const excerpts = entry.parts.filter((part) => typeof part !== "string");
    expect(excerpts.map(({ start, end }) => text.slice(start, end))).toEqual(["One\r\n\r\n", "Three <!-- four -->"]);
    expect(excerpts.map((part) => part.text).join("")).toBe("One\n\nThree <!-- four -->");
  });

  test("an import knows the place that brings it in", async () => {
    const text = "# Title\r\n\r\nFirst,\r\nsee **@docs/a.md**.\r\n";
    const [, { reason, importedAt }] = await entriesOf({ "CLAUDE.md": text, "docs/a.md": "A" });
    expect(reason).toBe("imported by CLAUDE.md:4");
    expect(text.slice(importedAt.start, importedAt.end)).toBe("@docs/a.md");
  });

  test("files in subfolders and scoped rules are conditional", async () => {
    const entries = await entriesOf({
      "CLAUDE.md": "Top",
      ".claude/rules/types.md": withHead('paths: ["*.ts", "src/api/**", "lib/**"]'),
      "web/CLAUDE.md": "@notes.md",
      "web/notes.md": "Notes",
      "web/AGENTS.md": "Hidden",
      "web/.claude/rules/styles.md": withHead("paths: css/*.css"),
    });
    expect(entries.map(({ tier, path, patterns }) => [tier, path, patterns])).toEqual([
      ["always", "/project/CLAUDE.md", undefined],
      ["conditional", "/project/.claude/rules/types.md", ["**/*.ts", "src/api/**", "**/lib/**"]],
      ["conditional", "/project/web/CLAUDE.md", ["web/**"]],
      ["conditional", "/project/web/notes.md", ["web/**"]],
      ["conditional", "/project/web/.claude/rules/styles.md", ["web/css/*.css"]],
    ]);
  });

  test("a rule whose YAML is broken is always loaded, and says why", async () => {
    const [{ tier, reason }] = await entriesOf({ ".claude/rules/a.md": withHead("paths:\n  - **/*.ts") });
    expect([tier, reason]).toEqual(["always", "a rule whose paths are ignored: its YAML is not valid"]);
  });

  test("the shared total leaves out what only one user has approved", async () => {
    const files = {
      "CLAUDE.md": "@a.md",
      "a.md": "A",
      "web/index.ts": "",
      "~/.claude.json": { projects: { "/code/app": { hasClaudeMdExternalIncludesApproved: true } } },
    };
    expect(await shownFor(files, { ...CLAUDE, cwd: "web" })).not.toContain("/a.md");
    expect(await shownFor(files, { ...CLAUDE, cwd: "web", user: true })).toContain("/a.md");
  });
});

describe("findings", () => {
  test("a missing file is a broken import, and a package or a handle is none", async () => {
    expect(await findingsOf({ "CLAUDE.md": "Ask @someone about @types/node.\n\n@docs/gone.md\n" })).toEqual([
      "broken-import CLAUDE.md:3",
    ]);
  });

  test.for([
    ["the wrong letter case", { "claude.md": "A" }, "claude.md:1"],
    ["a skill in the wrong letter case", { ".claude/skills/a/skill.md": "A" }, ".claude/skills/a/skill.md:1"],
    ["a rule with the wrong extension", { ".claude/rules/a.mdc": "A" }, ".claude/rules/a.mdc:1"],
    ["a type that is not imported", { "CLAUDE.md": "A\n@a.mdx", "a.mdx": "A" }, "CLAUDE.md:2"],
    ["a fifth hop", { "CLAUDE.md": "@1", 1: "@2", 2: "@3", 3: "@4", 4: "A\n@5", 5: "A" }, "4:2"],
    ["a file over 4 MiB", { "CLAUDE.md": "a".repeat(4 * 2 ** 20 + 1) }, "CLAUDE.md:1"],
    ["an import over 4 MiB", { "CLAUDE.md": "A\n@a.md", "a.md": "a".repeat(4 * 2 ** 20 + 1) }, "CLAUDE.md:2"],
    ["settings with a comment", { ".claude/settings.json": "// note\n{}" }, ".claude/settings.json:1"],
    ["a subagent with no name", { ".claude/agents/a.md": withHead("description: A") }, ".claude/agents/a.md:2"],
    ["a description in broken YAML", skill("a", "name: a\ndescription: A\nB"), ".claude/skills/a/SKILL.md:3"],
  ])("%s is not loaded", async ([, files, place]) => {
    expect(await findingsOf(files)).toEqual([`not-loaded ${place}`]);
  });

  test("an import from outside the start folder is not loaded", async () => {
    const files = { "CLAUDE.md": "A\n@a.md", "a.md": "A", "web/index.ts": "" };
    expect(await findingsOf(files, { cwd: "web" })).toEqual(["not-loaded CLAUDE.md:2"]);
  });

  test("what is left out on purpose gets none", async () => {
    const files = {
      "CLAUDE.md": "@a.md",
      "a.md": "A",
      "AGENTS.md": "See CLAUDE.md",
      ".claude/agents/README.md": "Notes",
      ".claude/rules/diagram.png": "",
      ".claude/settings.json": { claudeMdExcludes: ["**/a.md"] },
    };
    expect(await findingsOf(files)).toEqual([]);
  });

  test("a description is cut at 1,536 characters", async () => {
    const files = skill("a", `name: a\ndescription: ${"word ".repeat(400)}`);
    expect(await findingsOf(files)).toEqual(["truncated .claude/skills/a/SKILL.md:3"]);
    expect((await linesFor(files))[0]).toMatch(/^- a: .{1535}…$/);
  });

  test("past the list's budget a skill keeps only its name, and a shorter one still fits", async () => {
    const long = `description: ${"word ".repeat(200)}`;
    const files = { ...skill("a", long), ...skill("b", long), ...skill("c", "description: Short") };
    const options = { ...CLAUDE, model: "claude-haiku-4-5" };
    expect(await findingsOf(files, options)).toEqual(["skill-dropped .claude/skills/b/SKILL.md:2"]);
    expect(await shownFor(files, options)).toMatch(/^- a: word.*\n- b\n- c: Short\n$/);
  });

  test("a skill's uses fade by the time that the analysis is given", async () => {
    const long = `description: ${"word ".repeat(200)}`;
    const week = 7 * 24 * 60 * 60 * 1000;
    const skillUsage = { a: { usageCount: 5, lastUsedAt: 0 }, b: { usageCount: 1, lastUsedAt: 10 * week } };
    const files = { ...skill("a", long), ...skill("b", long), "~/.claude.json": { skillUsage } };
    const shownAt = (time) => shownFor(files, { ...CLAUDE, model: "claude-haiku-4-5", user: true, time });
    expect(await shownAt(10 * week)).toMatch(/^- a\n- b: word/);
    expect(await shownAt(20 * week)).toMatch(/^- a: word.*\n- b\n/);
  });

  test("auto-memory is cut after 200 lines of its body", async () => {
    const text = `<!-- note -->\r\n${filler(250 * 80).replaceAll("\n", "\r\n")}`;
    expect(await findingsOf({ [MEMORY]: text }, { user: true })).toEqual([`truncated ${MEMORY}:202`]);
  });
});

describe("lists", () => {
  test("skills come before commands, each on one line", async () => {
    const files = {
      ...skill("b", "name: other\ndescription: |\n  One <b>\n  two\nwhen_to_use: Now"),
      ...skill("A", "model: opus", "\n# Heading"),
      ".claude/commands/a/deep.md": "First line\n\nSecond",
    };
    expect(await linesFor(files)).toEqual([
      "- A: Heading",
      "- b (other): One &lt;b&gt; two - Now",
      "- a:deep: First line",
    ]);
  });

  test("a skill that the model cannot start is manual, and one with paths is conditional", async () => {
    const files = { ...skill("a", "disable-model-invocation: true"), ...skill("b", "paths: src/a/**") };
    expect(tiers(await auditOf(files, CLAUDE))).toEqual([
      "conditional .claude/skills/b/SKILL.md",
      "manual .claude/skills/a/SKILL.md",
    ]);
  });

  test.for([
    ["", "All tools"],
    ["tools: Read Bash(git *), Grep", "Read, Bash(git *), Grep"],
    ["disallowedTools: [Write, Edit]", "All tools except Write, Edit"],
    ["tools: Read\ndisallowedTools: Read", "None"],
    ["tools: Read\nmemory: project", "Read, Write, Edit"],
  ])("a subagent with %j has the tools: %s", async ([fields, tools]) => {
    const files = { ".claude/agents/a.md": withHead(`name: a\ndescription: Use: this\n${fields}`) };
    expect(await linesFor(files)).toEqual([`- a: Use: this (Tools: ${tools})`]);
  });
});

describe("settings", () => {
  const hooks = [{ type: "command", command: "date" }];

  test("a hook that adds to the first request is an entry without a count", async () => {
    const settings = {
      hooks: { SessionStart: [{ matcher: "compact", hooks }], UserPromptSubmit: [{ hooks }], Stop: [{ hooks }] },
    };
    const entries = await entriesOf({ ".claude/settings.json": settings });
    expect(entries.map(({ kind, name, parts }) => [kind, name, parts])).toEqual([["hook", "UserPromptSubmit", null]]);
  });

  test.for([
    ["sonnet", "claude-sonnet-5-6"],
    ["opus[1m]", "claude-opus-5-6"],
    ["claude-haiku-4-5", "claude-haiku-4-5"],
  ])("the committed model %s is %s, with its own fixed prompt", async ([model, id]) => {
    const report = await auditOf({ ".claude/settings.json": { model } }, { agent: "claude" });
    expect([report.model, report.fixedPrompt.model]).toEqual([id, id]);
  });

  test("personal settings alone do not make the agent active", async () => {
    const agentsOf = async (files) => (await reportsOf(files, { user: true })).map(({ agent }) => agent);
    expect(await agentsOf({ ".claude/settings.local.json": {} })).toEqual([]);
    expect(await agentsOf({ ".claude/rules/a.md": "A" })).toEqual(["claude"]);
  });
});

test("a full stop after any name but a Markdown file's breaks the import, and that is a finding", async () => {
  const files = {
    "CLAUDE.md": "See @a.md.\n\nSee @package.json.\n\nAsk @someone.\n",
    "a.md": "A",
    "package.json": "{}",
  };
  const report = await auditOf(files, CLAUDE);
  expect(report.entries.map(({ path }) => path).sort()).toEqual(["CLAUDE.md", "a.md"]);
  expect(findings(report)).toEqual(["broken-import CLAUDE.md:3"]);
  expect(report.findings[0].message).toContain("Write @package.json, with white space around it");
});

test("an import that a Read rule denies is not sent, and that is told on its line", async () => {
  const settings = { permissions: { deny: ["Read(./docs/**)"] } };
  const files = { "CLAUDE.md": "Rules.\n\n@docs/a.md\n", "docs/a.md": "A", ".claude/settings.json": settings };
  const report = await auditOf(files, CLAUDE);
  expect(report.entries.map(({ path }) => path)).toEqual(["CLAUDE.md"]);
  expect(findings(report)).toEqual(["not-loaded CLAUDE.md:3"]);
});
