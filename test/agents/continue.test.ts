import { expect, test } from "vitest";
import { patterns, skillFile, withFrontmatter } from "../support/described";
import { auditOf, findings, shownFor, tiers } from "../support/workspace";

const options = { agent: "continue" };

test("a rule is always sent unless its frontmatter limits it", async () => {
  const files = {
    ".continue/rules/rules.md": "Bare.",
    ".continue/rules/forced.md": withFrontmatter("alwaysApply: true\nglobs: src/**", "Forced."),
    ".continue/rules/globs.md": withFrontmatter('globs: ["src/**", "!src/old/**"]'),
    ".continue/rules/regex.md": withFrontmatter("regex: ^import"),
    ".continue/rules/asked.md": withFrontmatter("name: SQL\ndescription: For queries\nalwaysApply: false"),
    ".continue/prompts/plain.md": "Plain prompt.",
    ".continue/prompts/ship.md": withFrontmatter("invokable: true"),
    ".continuerules": "Legacy.",
    "AGENTS.md": "Root.",
    "api/rules.md": "For the API.",
  };
  expect(await shownFor(files, options)).toBe(
    "Root.\n\nLegacy.\n\nSQL: For queries\nForced.\n\nBare.\n\nPlain prompt.\n\n",
  );
  expect(patterns(await auditOf(files, options))).toStrictEqual({
    ".continue/rules/globs.md": ["**/src/**"],
    ".continue/rules/regex.md": undefined,
    "api/rules.md": ["api/**"],
  });
});

test("invalid YAML is read as intended, with a warning", async () => {
  const report = await auditOf({ ".continue/rules/a.md": withFrontmatter("name: a\nglobs: **/*.ts") });
  expect(patterns(report)).toEqual({ ".continue/rules/a.md": ["**/*.ts"] });
  expect(findings(report)).toEqual(["misread .continue/rules/a.md:3"]);
});

test("the fallbacks for AGENTS.md are never reached", async () => {
  const report = await auditOf({ "CLAUDE.md": "Use tabs." }, options);
  expect(report.entries).toEqual([]);
  expect(findings(report)).toEqual(["not-loaded CLAUDE.md:1"]);
  expect(findings(await auditOf({ "CLAUDE.md": "Use tabs.", "AGENTS.md": "Hi." }, options))).toEqual([]);
});

test("skills are listed, and the global folder adds skills and rules", async () => {
  const files = {
    ".claude/skills/pdf/SKILL.md": skillFile("pdf"),
    "~/.continue/skills/mine/SKILL.md": skillFile("mine"),
    "~/.continue/rules/tone.md": "Brief.",
  };
  expect(tiers(await auditOf(files, { ...options, user: true }))).toEqual([
    "always ~/.continue/rules/tone.md",
    "listed .claude/skills/pdf/SKILL.md",
    "listed ~/.continue/skills/mine/SKILL.md",
  ]);
});
