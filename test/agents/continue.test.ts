import { expect, test } from "vitest";
import { patterns, skillFile, withFrontmatter } from "../support/described";
import { auditOf, findings, shownFor, tiers } from "../support/workspace";

const options = { agent: "continue" };

test("a rule is always loaded unless its frontmatter limits it, or only the extension reads it", async () => {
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
  expect(await shownFor(files, options)).toBe('<context name="userRules">\nRoot.\n\nForced.\n\nBare.\n\n</context>\n');
  expect(patterns(await auditOf(files, options))).toStrictEqual({
    ".continue/rules/globs.md": ["**/src/**"],
    ".continue/rules/regex.md": undefined,
    ".continue/prompts/plain.md": undefined,
    ".continuerules": undefined,
    "api/rules.md": ["api/**"],
  });
});

test("a rule with invalid YAML is sent whole, with a warning", async () => {
  const report = await auditOf({ ".continue/rules/a.md": withFrontmatter("name: a\nglobs: **/*.ts") });
  expect(tiers(report)).toEqual(["always .continue/rules/a.md"]);
  expect(findings(report)).toEqual(["unscoped .continue/rules/a.md:3"]);
});

test("text above two horizontal rules is lost, with a warning", async () => {
  const files = { ".continue/rules/a.md": "Above.\n\n---\n\nBetween.\n\n---\n\nBelow.\n" };
  expect(await shownFor(files)).not.toMatch(/Above|Between/);
  expect(findings(await auditOf(files))).toEqual(["misread .continue/rules/a.md:7"]);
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
