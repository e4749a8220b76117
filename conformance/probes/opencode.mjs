// opencode's own settings, variables and limits.
import { readFileSync } from "node:fs";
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

const subagent = (id, fields = "") => frontmatter(`description: ${mark(id)}\nmode: subagent${fields}`, "x");
const deny = (action, resource) => ({ action, resource, effect: "deny" });

probe(
  "opencode2-keys",
  each(["opencode2"]),
  skill("extra", "extra"),
  skill(".opencode/skills", "denied"),
  skill(".opencode/skills", "asked-for", "metadata:\n  opencode/autoinvoke: false"),
  skill(".opencode/skills", "offered", "disable-model-invocation: true\nmetadata:\n  opencode/autoinvoke: true"),
  {
    ".opencode/agents/back.md": subagent("back"),
    ".opencode/agents/hidden.md": subagent("hidden", "\nhidden: true"),
    ".opencode/agents/off.md": subagent("off", "\ndisabled: true"),
    ".opencode/agents/denied.md": subagent("denied-agent"),
    "~/.config/opencode/agents/mine.md": subagent("mine"),
    "opencode.json": json({
      skills: ["extra"],
      permissions: [deny("skill", "den*"), deny("subagent", "denied")],
      agents: {
        build: { system: mark("system") },
        inline: { description: mark("inline"), mode: "subagent" },
        back: { disabled: true },
        mine: { disabled: true },
      },
    }),
  },
);

probe(
  "opencode2-above",
  each(["opencode2"], "", ...env("HOME=/box")),
  marked("AGENTS.md", "/box/AGENTS.md", "/AGENTS.md", "more.md"),
  skill("/box/.opencode/skills", "above"),
  { "/opencode.json": json({ instructions: ["more.md"] }), "opencode.json": json({ permissions: [] }) },
);

const server = { type: "local", command: ["node", "/box/ws/mcp-server.mjs"] };
probe("mcp-opencode2", each(["opencode2"]), {
  "mcp-server.mjs": readFileSync(new URL("mcp-server.mjs", import.meta.url)),
  "~/.config/opencode/opencode.json": json({ mcp: { listed: server } }),
  "opencode.json": json({
    mcp: {
      listed: { enabled: false },
      servers: { whole: { ...server, codemode: false }, off: { ...server, disabled: true } },
    },
    permissions: [deny("whole_pinned", "*")],
  }),
});
