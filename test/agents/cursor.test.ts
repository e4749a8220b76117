import { expect, test } from "vitest";
import { patterns, skillFile, withFrontmatter } from "../support/described";
import { auditOf, findings, measurementOf, shownFor, tiers } from "../support/workspace";

const cursor = { agent: "cursor" };

test("a rule's frontmatter picks its tier, and only always-on bodies and descriptions are sent", async () => {
  const files = {
    ".cursor/rules/always.mdc": withFrontmatter("description: Unused\nglobs: *.py\nalwaysApply: true", "Use tabs."),
    ".cursor/rules/web/scoped.mdc": withFrontmatter("description: Unused\nglobs: src/**\nalwaysApply: false"),
    ".cursor/rules/asked.mdc": withFrontmatter("description: For migrations\nglobs:\nalwaysApply: false"),
    ".cursor/rules/bare.mdc": "No frontmatter.",
  };
  expect(tiers(await auditOf(files, cursor))).toEqual([
    "always .cursor/rules/always.mdc",
    "conditional .cursor/rules/web/scoped.mdc",
    "listed .cursor/rules/asked.mdc",
    "manual .cursor/rules/bare.mdc",
  ]);
  expect(await shownFor(files, cursor)).toBe("Use tabs.\n\n- asked: For migrations\n");
});

test.each([
  "globs: **/*.{ts,tsx}, *.css",
  'globs: "**/*.{ts,tsx},*.css"',
  'globs: ["**/*.{ts,tsx}", "*.css"]',
  "globs: [**/*.{ts,tsx}, *.css]",
  "globs:\n  - **/*.{ts,tsx}\n  - *.css",
  "description: Style: the rules\r\nglobs: **/*.{ts,tsx},*.css\r\nalwaysApply: false",
])("globs are read from %j", async (lines) => {
  const report = await auditOf({ ".cursor/rules/a.mdc": withFrontmatter(lines) }, cursor);
  expect(patterns(report)).toEqual({ ".cursor/rules/a.mdc": ["**/*.{ts,tsx}", "**/*.css"] });
});

test("stripped frontmatter keeps its range", async () => {
  const text = withFrontmatter("alwaysApply: true", "Use tabs.");
  const { project } = await measurementOf({ ".cursor/rules/a.mdc": text }, cursor);
  expect(project.entries[0].unsent).toMatchObject([{ start: 0, end: text.indexOf("Use tabs.") }]);
});

test("a .md rule is flagged, unless it is a README or a rule points to it", async () => {
  const files = {
    ".cursor/rules/style.md": "Use tabs.",
    ".cursor/rules/README.md": "About these rules.",
    ".cursor/rules/details.md": "More.",
    ".cursor/rules/main.mdc": withFrontmatter("alwaysApply: true", "See details.md."),
  };
  const report = await auditOf(files, cursor);
  expect(tiers(report)).toEqual(["always .cursor/rules/main.mdc"]);
  expect(findings(report)).toEqual(["not-loaded .cursor/rules/style.md:1"]);
});

test("alwaysApply in quotes does not count, and is flagged on its line", async () => {
  const report = await auditOf({ ".cursor/rules/a.mdc": withFrontmatter('globs:\nalwaysApply: "true"') }, cursor);
  expect(tiers(report)).toEqual(["manual .cursor/rules/a.mdc"]);
  expect(findings(report)).toEqual(["not-loaded .cursor/rules/a.mdc:3"]);
});

test(".cursorrules is counted and flagged", async () => {
  const report = await auditOf({ ".cursorrules": "Use tabs." });
  expect(tiers(report)).toEqual(["always .cursorrules"]);
  expect(findings(report)).toEqual(["not-loaded .cursorrules:1"]);
});

test("a copy of AGENTS.md is paid for twice, a link to it once", async () => {
  expect(await shownFor({ "AGENTS.md": "Hi.", "CLAUDE.md": "Hi." }, cursor)).toBe("Hi.\n\nHi.\n\n");
  expect(await shownFor({ "AGENTS.md": "Hi.", "CLAUDE.md": { target: "AGENTS.md" } }, cursor)).toBe("Hi.\n\n");
});

test("a subfolder's files are conditional, with patterns from the root", async () => {
  const files = {
    "apps/[id]/AGENTS.md": "Routes.",
    "apps/web/.cursor/rules/all.mdc": withFrontmatter("alwaysApply: true"),
    "apps/web/.cursor/rules/some.mdc": withFrontmatter("globs: src/*.ts"),
    "other/AGENTS.md": "Beside the start folder.",
  };
  expect(patterns(await auditOf(files, { ...cursor, cwd: "apps" }))).toEqual({
    "apps/[id]/AGENTS.md": ["apps/\\[id\\]/**"],
    "apps/web/.cursor/rules/all.mdc": ["apps/web/**"],
    "apps/web/.cursor/rules/some.mdc": ["apps/web/src/*.ts"],
  });
});

test("skills, subagents and commands come from Cursor's folders and from other agents'", async () => {
  const files = {
    ".cursor/skills/group/deep/SKILL.md": skillFile("deep"),
    ".claude/skills/deep/SKILL.md": skillFile("deep"),
    ".agents/skills/scoped/SKILL.md": skillFile("scoped", "Scoped.", "paths: api/**"),
    ".codex/skills/hidden/SKILL.md": skillFile("hidden", "Hidden.", "disable-model-invocation: true"),
    ".cursor/agents/review.md": skillFile("review"),
    ".claude/agents/review.md": skillFile("review"),
    ".cursor/commands/ship.md": "Ship it.",
    "~/.cursor/skills/mine/SKILL.md": skillFile("mine"),
  };
  expect(tiers(await auditOf(files, { ...cursor, user: true }))).toEqual([
    "conditional .agents/skills/scoped/SKILL.md",
    "listed .cursor/agents/review.md",
    "listed .cursor/skills/group/deep/SKILL.md",
    "listed ~/.cursor/skills/mine/SKILL.md",
    "manual .codex/skills/hidden/SKILL.md",
    "manual .cursor/commands/ship.md",
  ]);
});
