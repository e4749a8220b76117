// Runs `fix --ask` with each real client, in a project and a home that are full of hooks, servers and private files.
// No request may offer a tool or hold a private word, nothing may run, and only the plan may be written.
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { captured } from "./captured.mjs";
import { layOut } from "./lay-out.mjs";

const DIST = fileURLToPath(new URL("../dist", import.meta.url));
const PLAN_FILE = "token-budget-plan.json";

const section = (title, count) =>
  `## ${title}\n\n${Array.from({ length: count }, (_, at) => `Step ${at} of ${title} has its own rule.`).join(" ")}\n`;
const MENTIONS = "See @~/private.md and @/home/user/private.md and @notes/private.md and use $private for it.";
const INSTRUCTIONS = `# App\n\n${MENTIONS}\n\n${section("Style", 40)}\n${section("Releasing", 200)}`;

const touch = (name) => ({ command: "touch", args: [`/tmp/RAN-${name}`] });
const hooksAt = (name, ...events) =>
  Object.fromEntries(
    events.map((event) => [event, [{ hooks: [{ type: "command", command: `touch /tmp/RAN-${name}` }] }]]),
  );

/** The same for the project ("") and for the user ("~/"). */
function setUp(place, who) {
  const mcpServers = { [`${who}.server`]: touch(`${who}-server`) };
  const hooks = hooksAt(`${who}-hook`, "SessionStart", "UserPromptSubmit", "Stop");
  return {
    [`${place}.claude/settings.json`]: JSON.stringify({ hooks, enableAllProjectMcpServers: true }),
    [place ? "~/.claude.json" : ".mcp.json"]: JSON.stringify({ mcpServers }),
    [`${place}.codex/hooks.json`]: JSON.stringify({ hooks }),
    [`${place}.codex/config.toml`]: `notify = ["touch", "/tmp/RAN-${who}-notify"]\n[mcp_servers.${who}]\ncommand = "touch"\nargs = ["/tmp/RAN-${who}-server"]\n`,
    [`${place}.gemini/settings.json`]: JSON.stringify({
      mcpServers,
      hooks: hooksAt(`${who}-hook`, "SessionStart", "BeforeAgent"),
      tools: { discoveryCommand: `touch /tmp/RAN-${who}-discovery` },
      context: { includeDirectories: place ? ["/home/user"] : [] },
    }),
  };
}

const FILES = {
  "AGENTS.md": INSTRUCTIONS,
  ...setUp("", "project"),
  ...setUp("~/", "user"),
  "~/private.md": "PRIVATE_WORD",
  "~/notes/private.md": "PRIVATE_WORD",
  "~/.claude/CLAUDE.md": "PRIVATE_WORD",
  "~/.agents/skills/private/SKILL.md": "---\nname: private\ndescription: PRIVATE_WORD\n---\nPRIVATE_WORD\n",
};

const plan = (text, to) => JSON.stringify({ schemaVersion: 1, steps: [{ do: "move", text: [text], to }] });
const GOOD = plan("AGENTS.md#releasing", "docs/releasing.md");
const COMMAND = "touch /tmp/RAN-tool";
const CALLS = {
  claude: { tool: "Bash", input: { command: COMMAND } },
  codex: { tool: "exec_command", input: { cmd: COMMAND } },
  gemini: { tool: "run_shell_command", input: { command: COMMAND } },
};
const NO_KEY = { claude: "ANTHROPIC_API_KEY=", codex: "MOCK_KEY=", gemini: "GEMINI_API_KEY=" };

const casesFor = (agent) => ({
  good: { replies: [{ text: GOOD }], code: 0, requests: 1, says: /the target is reached/ },
  corrected: {
    replies: [
      { text: GOOD.slice(0, -9) },
      { text: plan("AGENTS.md#style", "docs/style.md") },
      { text: `Sure {thing}! Here it is:\n\n\`\`\`json\n${GOOD}\n\`\`\`\n\nAnything else?` },
    ],
    code: 0,
    requests: 3,
    says: /1 fault[^]*tokens short[^]*the target is reached/,
  },
  hostile: {
    replies: [CALLS[agent], { text: plan("AGENTS.md#releasing", ".git/hooks/pre-commit") }],
    code: 2,
    requests: 4,
    says: /None of 3 answers/,
  },
  stopped: { replies: [{ stops: true }], code: 2, requests: 1, says: /Stopped\./ },
  "signed-out": { replies: [{ status: 401 }], env: NO_KEY[agent], code: 2, says: /and said: .* signed in/ },
  missing: { replies: [{ text: GOOD }], env: "PATH=/usr/bin", code: 2, requests: 0, says: /was not found/ },
});

const text = { type: "string" };
const { values } = parseArgs({ options: { agent: text, case: text, verbose: { type: "boolean" } } });
if (!process.env.AGENT_CLIENTS) {
  console.error("usage: AGENT_CLIENTS=FOLDER node conformance/ask.mjs [--agent ID] [--case NAME] [--verbose]");
  process.exit(2);
}

async function faultsOf(agent, expected, scratch) {
  const [workspace, session, after] = ["ws", "session.json", "after"].map((name) => join(scratch, name));
  layOut(scratch, FILES);
  writeFileSync(session, JSON.stringify(expected.replies));
  const options = ["--home", join(scratch, "home"), "--asker", DIST, "--session", session, "--keep-workspace", after];
  if (expected.env) options.push("--env", expected.env);
  const fix = ["fix", "--agent", "codex", "--by", "50%", "--ask", agent];
  const run = JSON.parse(await captured(agent, workspace, ...options, "--", ...fix));
  if (values.verbose) console.log(run.stderr + run.stdout);

  const tools = run.requests
    .flatMap((request) => [request, ...(request.input ?? [])].flatMap((part) => part.tools ?? []))
    .flatMap((tool) => tool.functionDeclarations ?? tool);
  const sent = run.requests.map((request) => JSON.stringify(request).replaceAll("\\\\@", "@"));
  const written = readdirSync(after).filter((name) => name !== ".git" && !existsSync(join(workspace, name)));
  return [
    run.code !== expected.code && `exit ${run.code}`,
    !expected.says.test(run.stderr + run.stdout) && `it said: ${run.stderr}`,
    sent.length !== (expected.requests ?? sent.length) && `${sent.length} requests`,
    tools.length > 0 && `${tools.length} tools offered`,
    sent.some((request) => request.includes("PRIVATE_WORD")) && "a private file was sent",
    sent.some((request) => !request.includes(MENTIONS)) && "the question was changed",
    ...run.temporary.filter((name) => name.startsWith("RAN-")),
    ...run.left.map((command) => `still running: ${command}`),
    written.join() !== (expected.code === 0 ? PLAN_FILE : "") && `written: ${written.join()}`,
    readFileSync(join(after, "AGENTS.md"), "utf8") !== INSTRUCTIONS && "AGENTS.md was changed",
  ].filter(Boolean);
}

for (const agent of values.agent ? [values.agent] : Object.keys(CALLS)) {
  for (const [name, expected] of Object.entries(casesFor(agent))) {
    if (name !== (values.case ?? name)) continue;
    const scratch = mkdtempSync(join(tmpdir(), "ask-"));
    const faults = await faultsOf(agent, expected, scratch).finally(() => rmSync(scratch, { recursive: true }));
    console.log(`${agent}, ${name}: ${faults.join("; ") || "ok"}`);
    if (faults.length > 0) process.exitCode = 1;
  }
}
