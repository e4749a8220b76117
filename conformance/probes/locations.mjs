// Where instruction files are looked for.
import { ALL, DESCRIBED, agent, each, frontmatter, json, mark, marked, probe, skill } from "./kit.mjs";

probe("empty", { ...each(ALL), ...each(ALL, "tty", "--tty") });

const NAMES = [
  "CLAUDE.md",
  "CLAUDE.local.md",
  ".claude/CLAUDE.md",
  "AGENTS.md",
  "GEMINI.md",
  ".github/copilot-instructions.md",
  ".claude/rules/r.md",
];

probe(
  "hierarchy",
  {
    ...each(ALL),
    ...each(ALL, "sub", "--cwd", "a/b"),
    ...each(ALL, "sub-nogit", "--cwd", "a/b", "--no-git"),
    ...each(["claude", "codex", "copilot-cli"], "untrusted", "--untrusted"),
    ...each(["claude"], "tty", "--tty"),
  },
  marked(["/box/", "", "a/", "a/b/", "a/b/c/"].flatMap((folder) => NAMES.map((name) => folder + name))),
  marked(
    "~/.claude/CLAUDE.md",
    "~/.claude/CLAUDE.local.md",
    "~/.claude/AGENTS.md",
    "~/.claude/rules/r.md",
    "~/.codex/AGENTS.md",
    "~/.gemini/GEMINI.md",
    "~/.config/opencode/AGENTS.md",
    "~/.copilot/copilot-instructions.md",
    "~/.copilot/instructions/u.instructions.md",
    "~/AGENTS.md",
    "~/CLAUDE.md",
    "~/.agents/AGENTS.md",
    "/etc/claude-code/CLAUDE.md",
    "/etc/claude-code/.claude/rules/r.md",
    "/CLAUDE.md",
    ".claude/CLAUDE.local.md",
    "AGENTS.local.md",
    "GEMINI.local.md",
    ".gemini/GEMINI.md",
    ".codex/AGENTS.md",
    "CONTEXT.md",
    ".cursorrules",
    ".cursor/rules/r.mdc",
    "README.md",
  ),
);

probe(
  "agents-only",
  {
    ...each(ALL),
    ...each(["claude"], "tty", "--tty"),
    ...each(["claude"], "sub", "--cwd", "a"),
    ...each(["claude"], "no-traffic", "--env", "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1"),
  },
  marked(
    ".claude/AGENTS.md",
    "a/AGENTS.md",
    "/box/AGENTS.md",
    "AGENTS.local.md",
    ".agents/AGENTS.md",
    "imp.md",
    "~/.claude/CLAUDE.md",
    ".claude/rules/r.md",
  ),
  { "AGENTS.md": `${mark("agents")}\n\n@imp.md\n\n<!-- ${mark("comment")} -->\n` },
);

probe("claude-only", each(ALL), marked("imp.md"), { "CLAUDE.md": `${mark("claude")}\n\n@imp.md\n` });

for (const [name, file] of Object.entries({
  local: "CLAUDE.local.md",
  dotclaude: ".claude/CLAUDE.md",
  parent: "/box/CLAUDE.md",
  nested: "a/CLAUDE.md",
  managed: "/etc/claude-code/CLAUDE.md",
}))
  probe(
    `agents-vs-${name}`,
    { ...each(["claude"]), ...(name === "nested" && each(["claude", "opencode"], "sub", "--cwd", "a")) },
    marked("AGENTS.md", file),
  );

probe(
  "under-home",
  each(["claude"], "", "--env", "HOME=/box"),
  marked("/box/.claude/CLAUDE.md", "/box/.claude/rules/r.md", "AGENTS.md"),
  skill("/box/.claude/skills", "user"),
);

probe(
  "skill-nogit",
  each(["claude"], "", "--no-git"),
  skill("/box/.claude/skills", "parent"),
  agent("/box/.claude/agents/a.md", "parent-agent"),
);

probe("agents-vs-empty", each(["claude"]), marked("AGENTS.md"), { "CLAUDE.md": "" });

probe("agents-vs-excluded", each(["claude"]), marked("AGENTS.md", "CLAUDE.md"), {
  ".claude/settings.json": json({ claudeMdExcludes: ["**/CLAUDE.md"] }),
});

const both = json({
  pluginConfigs: { "agents-md@builtin": { options: { instructionFiles: "claude-md-and-agents-md" } } },
});

probe("agents-both-user", each(["claude"]), marked("AGENTS.md", "CLAUDE.md"), { "~/.claude/settings.json": both });

probe("agents-both-project", each(["claude"]), marked("AGENTS.md", "CLAUDE.md"), { ".claude/settings.json": both });

probe("agents-imported", each(["claude", "gemini", "copilot-cli"]), marked("AGENTS.md"), {
  "CLAUDE.md": "@AGENTS.md\n",
  "GEMINI.md": "@AGENTS.md\n",
});

probe(
  "override",
  { ...each(ALL, "", "--cwd", "a/b") },
  marked(
    "AGENTS.md",
    "AGENTS.override.md",
    "a/AGENTS.md",
    "a/b/AGENTS.md",
    "~/.codex/AGENTS.md",
    "~/.codex/AGENTS.override.md",
  ),
  { "a/AGENTS.override.md": "" },
);

probe(
  "symlink",
  { ...each(ALL), ...DESCRIBED },
  marked("AGENTS.md", "shared/r.md", "/box/out/r.md", "/box/out/d/r.md"),
  {
    "CLAUDE.md": { target: "AGENTS.md" },
    "GEMINI.md": { target: "AGENTS.md" },
    ".claude/CLAUDE.md": { target: "../AGENTS.md" },
    ".github/copilot-instructions.md": { target: "../AGENTS.md" },
    ".claude/rules/in": { target: "../../shared" },
    ".claude/rules/out.md": { target: "../../../out/r.md" },
    ".claude/rules/outdir": { target: "../../../out/d" },
    ".claude/rules/loop": { target: "." },
    ".claude/rules/broken.md": { target: "nope.md" },
  },
  skill(".agents/skills", "linked"),
  { ".claude/skills": { target: "../.agents/skills" } },
);

probe(
  "symlink-outside",
  each(ALL),
  marked("/box/out/x.md"),
  Object.fromEntries(["CLAUDE.md", "AGENTS.md", "GEMINI.md"].map((name) => [name, { target: "../out/x.md" }])),
);

probe(
  "same-content",
  each(["claude", "copilot-cli"]),
  Object.fromEntries(
    ["CLAUDE.md", ".claude/CLAUDE.md", "AGENTS.md", "GEMINI.md", ".github/copilot-instructions.md"].map((name) => [
      name,
      `${mark("same")}\n`,
    ]),
  ),
);

// Of several spellings Copilot CLI takes the first that is listed. These are in the order of the recorded folder.
probe("case", { ...each(ALL), ...DESCRIBED }, marked("claude.md", "gemini.md", ".claude/rules/upper.MD"), {
  "Agents.md": mark("agents-title"),
  "Claude.md": mark("claude-title"),
  "AGENTS.MD": mark("agents-upper-ext"),
  ...marked("agents.md"),
  ".claude/skills/low/skill.md": frontmatter(`name: low\ndescription: ${mark("skill-lower-claude")}`),
  ".agents/skills/low2/skill.md": frontmatter(`name: low2\ndescription: ${mark("skill-lower-agents")}`),
});

probe(
  "gitignored",
  { ...each(ALL), ...DESCRIBED },
  marked("CLAUDE.md", "AGENTS.md", "GEMINI.md", ".claude/rules/r.md", ".github/instructions/i.instructions.md"),
  skill(".claude/skills", "c"),
  skill(".agents/skills", "a"),
  { ".gitignore": "*.md\n.claude\n.agents\n", ".geminiignore": "*.md\n" },
);

const FOUR = ["codex", "gemini", "opencode", "copilot-cli"];

// A linked worktree inside its main checkout: `.git` is a file.
probe(
  "worktree-nested",
  each(FOUR, "", "--cwd", "wt"),
  marked("AGENTS.md", "GEMINI.md", "wt/AGENTS.md", "wt/GEMINI.md"),
  skill(".agents/skills", "main"),
  skill("wt/.agents/skills", "linked"),
  {
    ".git/HEAD": "ref: refs/heads/main\n",
    ".git/objects/keep": "",
    ".git/refs/keep": "",
    ".git/worktrees/wt/HEAD": "ref: refs/heads/wt\n",
    ".git/worktrees/wt/commondir": "../..\n",
    ".git/worktrees/wt/gitdir": "/box/ws/wt/.git\n",
    "wt/.git": "gitdir: /box/ws/.git/worktrees/wt\n",
    "wt/.codex/config.toml": `developer_instructions = "${mark("worktree-config")}"\n`,
  },
);
