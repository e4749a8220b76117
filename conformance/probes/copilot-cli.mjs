// Copilot CLI's own settings, variables and limits.
import { numbered } from "./named-skills.mjs";
import { agent, each, env, frontmatter, json, mark, marked, probe, ruler, skill } from "./kit.mjs";

probe(
  "copilot-dotclaude",
  { ...each(["copilot-cli"]), ...each(["copilot-cli"], "sub", "--cwd", "a/b/c") },
  marked(
    ".claude/CLAUDE.md",
    "a/.claude/CLAUDE.md",
    "a/b/.claude/CLAUDE.md",
    "a/b/CLAUDE.md",
    "a/b/c/.claude/CLAUDE.md",
    "a/.github/instructions/i.instructions.md",
    "a/b/c/.github/instructions/i.instructions.md",
    "a/b/c/d/AGENTS.md",
    "a/b/c/d/.github/instructions/i.instructions.md",
  ),
  agent(".github/agents/r.md", "root-agent"),
  agent("a/.github/agents/m.md", "middle-agent"),
  skill("a/.github/skills", "middle"),
  { ".claude/commands/c.md": frontmatter(`description: ${mark("root-command")}`, "x") },
);

probe(
  "copilot-text",
  each(["copilot-cli"]),
  marked("a.md", "b.md", "c.md", "d.md", "shared.md", ".github/e.md"),
  {
    "AGENTS.md": `${mark("agents")} @a.md and @b.md here\nnext @shared.md @missing.md @AGENTS.md @blank.md\nlast @c.md`,
    "blank.md": "\n",
    "CLAUDE.md": "@shared.md\n",
    ".github/copilot-instructions.md": "@e.md\n@d.md\n",
    "GEMINI.md": `${mark("twin")}\n`,
    ".claude/rules/twin.md": `${mark("twin")}\n\n`,
    ".claude/rules/one.md": mark("rule-twin"),
    ".claude/rules/two.md": mark("rule-twin"),
    ".claude/rules/apply.md": frontmatter("applyTo: src/**", mark("rule-apply")),
    ".github/instructions/paths.instructions.md": frontmatter("paths: src/**", mark("gh-paths")),
    ".github/instructions/x/list.instructions.md": frontmatter(
      `applyTo: ["a/**", "b/**"]\ndescription: |\n  ${mark("list-desc")} a|b\n  two`,
      mark("gh-list"),
    ),
    ".github/instructions/commas.instructions.md": frontmatter('applyTo: "**,b/**"', mark("gh-commas")),
    ".github/instructions/review.instructions.md": frontmatter("excludeAgent: code-review", mark("gh-review")),
    ".github/instructions/cloud.instructions.md": frontmatter('excludeAgent: ["cloud-agent"]', mark("gh-cloud")),
    "~/.copilot/instructions/s.instructions.md": frontmatter(
      `applyTo: src/**\ndescription: ${mark("user-scoped")}`,
      "x",
    ),
    ".github/agents/off.agent.md": frontmatter(
      `description: ${mark("agent-off")}\ndisable-model-invocation: true`,
      "x",
    ),
    ".github/agents/infer.agent.md": frontmatter(`description: ${mark("agent-infer")}\ninfer: false`, "x"),
    ".github/agents/colon.agent.md": frontmatter(`description: Use: ${mark("agent-colon")}`, "x"),
    ".github/agents/bare.agent.md": frontmatter(`name: ${mark("agent-bare")}`, "x"),
  },
  agent(".github/agents/same.agent.md", "same", mark("same-github")),
  agent(".claude/agents/same.md", "same", mark("same-claude")),
  agent("~/.copilot/agents/u.agent.md", "user-agent"),
);

probe(
  "copilot-variables",
  each(
    ["copilot-cli"],
    "",
    ...env("COPILOT_HOME=/box/other", "COPILOT_CUSTOM_INSTRUCTIONS_DIRS=/box/team", "COPILOT_SKILLS_DIRS=/box/kit"),
  ),
  marked(
    "~/.copilot/copilot-instructions.md",
    "/box/other/copilot-instructions.md",
    "/box/team/AGENTS.md",
    "/box/team/.github/instructions/i.instructions.md",
    "/box/team/t.instructions.md",
  ),
  skill("/box/other/skills", "moved"),
  skill("/box/other/skills", "off"),
  skill("~/.agents/skills", "home"),
  skill("/box/kit", "kit"),
  skill("/box/set", "set"),
  { "/box/other/settings.json": `// note\n${json({ disabledSkills: ["off"], skillDirectories: ["/box/set"] })}` },
);

probe(
  "copilot-listing",
  each(["copilot-cli"]),
  skill(".github/skills", "zz-github"),
  skill(".agents/skills", "mm-agents"),
  skill(".claude/skills", "aa-claude"),
  skill("~/.copilot/skills", "ab-user"),
  skill("~/.agents/skills", "ac-user"),
  skill(".claude/skills", "off"),
  marked("x.md", "a/x.md"),
  {
    ".claude/skills/body/SKILL.md": frontmatter(
      "name: body",
      `# Title\n\n${mark("line-one")} ${ruler(300)}\n${mark("line-two")}\n\n${mark("paragraph-two")}\n\n${mark("paragraph-three")}\n\n${mark("paragraph-four")}`,
    ),
    ".claude/commands/ns/deep.md": frontmatter(`description: ${mark("command-deep")}`, "x"),
    ".claude/commands/aa.md": frontmatter(`name: renamed\ndescription: ${mark("command-named")}`, "x"),
    ".claude/commands/hint.md": frontmatter(`description: ${mark("command-hint")}\nargument-hint: [a]`, "x"),
    ".claude/commands/body.md": frontmatter("model: x", mark("command-clash")),
    ".claude/commands/other.md": frontmatter("model: x", mark("command-body")),
    ".claude/commands/spaced name.md": frontmatter(`description: ${mark("command-spaced")}`, "x"),
    ".claude/agents/colon.md": frontmatter(`name: colon\ndescription: Use: ${mark("claude-colon")}`, "x"),
    ".claude/agents/multi.md": frontmatter(
      `name: Multi Line\ndescription: |\n  ${mark("multi")} <b>\n  two\ntools: Read, Grep\nmodel: opus`,
      "x",
    ),
    ".github/agents/x/deep.agent.md": frontmatter(`description: ${mark("github-deep")}`, "x"),
    ".github/agents/file.agent.md": frontmatter(
      `name: Shown\ndescription: ${mark("github-named")}\ntarget: vscode`,
      "x",
    ),
    "AGENTS.md": `${mark("same")} @x.md\n`,
    "CLAUDE.md": `${mark("same")} @x.md\n`,
    "GEMINI.md": `${mark("padded")}\n\n`,
    ".github/copilot-instructions.md": `${mark("padded")}\n`,
    ".claude/rules/padded.md": `${mark("padded")}\n`,
    ".claude/rules/blank.md": "\n",
    ".github/instructions/link.instructions.md": { target: "../../.claude/rules/real.md" },
    ".claude/rules/real.md": mark("real"),
    ".github/copilot/settings.json": json({ disabledSkills: ["off"] }),
  },
);

probe(
  "copilot-budget",
  each(["copilot-cli"]),
  numbered(14, (name) => skill(".github/skills", name, "", `${mark(name)} ${ruler(1000)}`)),
  skill(".github/skills", "t-small"),
);

probe(
  "copilot-links",
  each(["copilot-cli"], "", "--cwd", "a"),
  marked("x.md", "docs/x.md"),
  {
    "docs/real.md": `${mark("real")} @x.md\n`,
    "AGENTS.md": { target: "docs/real.md" },
    "CLAUDE.md": { target: "AGENTS.md" },
    "GEMINI.md": { target: "AGENTS.md" },
    "a/AGENTS.md": `${mark("fences")}\n\`a\n@y.md b\`\n\n\`\`\`\`\n\`\`\`\n@z.md\n\`\`\`\`\n\nx \` @w.md\n\nx/@v.md .@u.md`,
    ...marked("a/y.md", "a/z.md", "a/w.md", "a/v.md", "a/u.md"),
  },
  skill(".github/skills", "z-root"),
  skill(".claude/skills", "b-root"),
  skill(".agents/skills", "c-root"),
  skill("a/.claude/skills", "d-near"),
  skill("a/.github/skills", "y-near"),
  skill("a/.agents/skills", "x-near"),
  skill(".github/skills", "hint", "argument-hint: [a]"),
);

probe("copilot-own-link", each(["copilot-cli"]), marked("a.md", ".github/a.md"), {
  "AGENTS.md": `${mark("agents")} @a.md\n`,
  ".github/copilot-instructions.md": { target: "../AGENTS.md" },
  ".github/agents/README.md": frontmatter(`description: ${mark("github-readme")}`, "x"),
  ".claude/agents/README.md": frontmatter(`name: readme\ndescription: ${mark("claude-readme")}`, "x"),
});

probe(
  "copilot-no-git",
  each(["copilot-cli"], "", "--no-git", "--cwd", "a"),
  marked("AGENTS.md", "a/AGENTS.md", ".claude/commands/c.md", ".claude/rules/r.md"),
  skill(".agents/skills", "above"),
  { ".github/agents/above.md": frontmatter(`description: ${mark("agent-above")}`, "x") },
);
