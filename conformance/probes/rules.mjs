// Rules, their scopes, and excludes.
import { each, frontmatter, json, mark, marked, probe } from "./kit.mjs";

const RULES = {
  none: "description: d",
  list: 'paths:\n  - "src/**"',
  string: "paths: src/**/*.ts",
  "star-star": 'paths: "**"',
  "star-star-star": 'paths: "**/*"',
  mixed: 'paths: ["**", "src/**"]',
  "empty-list": "paths: []",
  null: "paths:",
  globs: "globs: src/**",
  "always-false": "alwaysApply: false",
  unquoted: "paths: **/*.ts",
  "bad-yaml": "paths: [src/**\n  : : x",
};

const APPLY = {
  "star-star": 'applyTo: "**"',
  "star-star-star": 'applyTo: "**/*"',
  star: 'applyTo: "*"',
  ts: `applyTo: "**/*.ts"\ndescription: ${mark("gh-ts-desc")}`,
  none: `description: ${mark("gh-none-desc")}`,
  excluded: 'applyTo: "**"\nexcludeAgent: "coding-agent"',
};

probe(
  "rules",
  each(["claude", "copilot-cli", "opencode"]),
  Object.fromEntries(
    Object.entries(RULES).map(([key, value]) => [`.claude/rules/${key}.md`, frontmatter(value, mark(`rule-${key}`))]),
  ),
  Object.fromEntries(
    Object.entries(APPLY).map(([key, value]) => [
      `.github/instructions/${key}.instructions.md`,
      frontmatter(value, mark(`gh-${key}`)),
    ]),
  ),
  marked(
    ".claude/rules/deep/er/r.md",
    ".claude/rules/t.txt",
    ".claude/rules/c.mdc",
    ".claude/rules/.hidden.md",
    "from-rule.md",
    "from-scoped-rule.md",
    ".github/instructions/bare.instructions.md",
    ".github/instructions/plain.md",
  ),
  {
    "src/a.ts": "",
    ".claude/rules/imp.md": "@../../from-rule.md\n",
    ".claude/rules/scoped-imp.md": frontmatter(
      "paths: src/**",
      `${mark("rule-scoped-importer")}\n@../../from-scoped-rule.md`,
    ),
    "~/.claude/rules/scoped.md": frontmatter("paths: src/**", mark("user-rule-scoped")),
  },
);

probe(
  "excludes",
  each(["claude"]),
  marked(
    "/box/CLAUDE.md",
    "CLAUDE.local.md",
    ".claude/CLAUDE.md",
    ".claude/rules/glob.md",
    ".claude/rules/relative.md",
    ".claude/rules/by-local.md",
    "imp.md",
    "~/.claude/CLAUDE.md",
    "/etc/claude-code/CLAUDE.md",
  ),
  {
    "CLAUDE.md": `${mark("claude")}\n@imp.md\n`,
    ".claude/settings.json": json({
      claudeMdExcludes: [
        "/box/CLAUDE.md",
        "**/glob.md",
        ".claude/rules/relative.md",
        "CLAUDE.local.md",
        "**/imp.md",
        "/home/user/**",
        "/etc/**",
      ],
    }),
    ".claude/settings.local.json": json({ claudeMdExcludes: ["**/by-local.md"] }),
  },
);
