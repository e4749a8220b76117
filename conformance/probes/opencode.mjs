// opencode's own settings, variables and limits.
import { agent, each, env, frontmatter, json, mark, marked, probe, skill } from "./kit.mjs";

probe("opencode-config", each(["opencode"]), marked("AGENTS.md", "docs/a.md", "docs/b.md", ".cursor/rules/r.mdc"), {
  "opencode.json": json({ instructions: ["docs/*.md", "AGENTS.md", ".cursor/rules/*.mdc"] }),
});

probe(
  "opencode-comments",
  each(["opencode"], "", "--cwd", "a"),
  marked("CONTEXT.md", "docs/x.md", "a/docs/x.md", "docs/.dot.md", "more.md"),
  skill("extra", "root-extra"),
  skill("a/extra", "extra"),
  skill(".opencode/skill", "singular"),
  skill(".opencode/skills", "denied"),
  agent(".opencode/agent/x/deep.md", "deep"),
  {
    ".opencode/agents/main.md": frontmatter(`description: ${mark("primary")}\nmode: primary`, mark("primary-body")),
    ".opencode/opencode.json": json({ instructions: ["more.md"] }),
    "opencode.jsonc": `// note\n{ "instructions": ["docs/*.md",], "skills": { "paths": ["extra"] }, "permission": { "skill": { "den*": "deny" } }, "agent": { "inline": { "description": "${mark("inline")}" }, "off": { "description": "${mark("off")}", "disable": true } } }`,
  },
);

probe(
  "opencode-variables",
  each(["opencode"], "", ...env("XDG_CONFIG_HOME=/box/xdg", "OPENCODE_DISABLE_CLAUDE_CODE=1")),
  marked("CLAUDE.md", "/box/xdg/opencode/AGENTS.md", "~/.config/opencode/AGENTS.md"),
  skill(".claude/skills", "claude"),
  skill(".agents/skills", "agents"),
);

probe(
  "opencode-agent-permission",
  each(["opencode"]),
  skill(".agents/skills", "denied"),
  skill(".agents/skills", "allowed-again"),
  {
    ".opencode/agents/g.md": frontmatter(`description: ${mark("subagent")}\nmode: subagent`, "x"),
    "opencode.json": json({
      permission: { skill: { "allowed-*": "deny" } },
      agent: { build: { tools: { task: false }, permission: { skill: { denied: "deny", "allowed-*": "allow" } } } },
    }),
  },
);
