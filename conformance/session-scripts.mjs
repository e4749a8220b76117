// A workspace, and for each client a conversation in it. Each uses the skill "release" and the server "busy", and leaves
// "unused" and "idle" alone.
import { readFileSync } from "node:fs";
import { agent, frontmatter, json, mark, marked, skill } from "./probes/kit.mjs";

const SERVERS = { busy: ["/box/ws/mcp-server.mjs", "1"], idle: ["/box/ws/mcp-server.mjs", "2"] };
const servers = (shape) => Object.fromEntries(Object.entries(SERVERS).map(([name, args]) => [name, shape(args)]));

export const FILES = Object.assign(
  marked("CLAUDE.md", "AGENTS.md", "GEMINI.md", "src/api/CLAUDE.md", "src/api/a.ts"),
  ...[".claude/skills", ".agents/skills"].flatMap((folder) => [skill(folder, "release"), skill(folder, "unused")]),
  agent(".claude/agents/reviewer.md", "reviewer"),
  {
    ".claude/rules/src.md": frontmatter('paths:\n  - "src/**"', mark("scoped")),
    "mcp-server.mjs": readFileSync(new URL("probes/mcp-server.mjs", import.meta.url)),
    ".mcp.json": json({ mcpServers: servers((args) => ({ command: "node", args })) }),
    ".gemini/settings.json": json({ mcpServers: servers((args) => ({ command: "node", args, trust: true })) }),
    "opencode.json": json({ mcp: servers((args) => ({ type: "local", command: ["node", ...args] })) }),
    ".codex/config.toml": Object.entries(SERVERS)
      .map(([name, args]) => `[mcp_servers.${name}]\ncommand = "node"\nargs = ${json(args)}\nrequired = true\n`)
      .join(""),
    "~/.cline/data/settings/cline_mcp_settings.json": json({
      mcpServers: servers((args) => ({ command: "node", args })),
    }),
    "hook.txt": "Run the tests before each commit. ".repeat(100),
    ".claude/settings.json": json({
      enableAllProjectMcpServers: true,
      hooks: { SessionStart: [{ hooks: [{ type: "command", command: "cat hook.txt" }] }] },
    }),
  },
);

const QUERY = { q: "x" };
const call = (tool, input) => ({ tool, input });
const inCode = (code) => ({ ...call("exec", `text(JSON.stringify(await tools.${code}));`), namespace: "functions" });

/** `flags` let the client use its tools unasked, `resume` continues its last session, and `ending` ends one where text does not. */
export const SCRIPTS = {
  claude: {
    flags: ["--allowedTools", "Skill,Read,Agent,mcp__busy"],
    resume: ["--continue"],
    steps: [
      call("Skill", { skill: "release" }),
      call("mcp__busy__pinned", QUERY),
      call("Read", { file_path: "/box/ws/src/api/a.ts" }),
      call("Agent", {
        subagent_type: "reviewer",
        description: "review",
        prompt: "Review a.ts",
        run_in_background: false,
      }),
      { text: "Fine.", bySubagent: true },
    ],
  },
  codex: {
    flags: ["--dangerously-bypass-approvals-and-sandbox"],
    steps: [
      inCode('exec_command({ cmd: "cat .agents/skills/release/SKILL.md" })'),
      inCode('mcp__busy__pinned({ q: "x" })'),
    ],
  },
  gemini: {
    flags: ["--yolo"],
    resume: ["--resume", "latest"],
    steps: [call("activate_skill", { name: "release" }), call("mcp_busy_pinned", QUERY)],
  },
  opencode: {
    flags: [],
    resume: ["--continue"],
    steps: [call("skill", { name: "release" }), call("busy_pinned", QUERY)],
  },
  opencode2: {
    flags: [],
    resume: ["--continue"],
    steps: [call("skill", { id: "release" }), call("execute", { code: 'return await tools.busy.pinned({ q: "x" });' })],
  },
  cline: {
    flags: [],
    steps: [call("skills", { skill: "release" }), call("busy__pinned", QUERY)],
    ending: call("submit_and_exit", { summary: "All is done, as the script has it.", verified: true }),
  },
  "copilot-cli": {
    flags: ["--allow-all-tools"],
    resume: ["--continue"],
    steps: [call("skill", { skill: "release" }), call("busy-pinned", QUERY)],
  },
};
