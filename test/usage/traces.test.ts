// Nothing that is at work is called unused.
import { expect, test } from "vitest";
import { jsonLines, minutesAgo } from "../support/logs";
import { skillIn } from "../support/skills";
import { filler } from "../support/workspace";
import { installed } from "../weight/support";
import { LoggedProject } from "./support";

const PLUGIN = "~/.claude/plugins/cache/guard";
const SERVERS = { ".mcp.json": { mcpServers: { docs: { command: "serve" } } } };
const subagent = (name, more = "") => ({
  [`.claude/agents/${name}.md`]: `---\nname: ${name}\ndescription: Helps.\n${more}\n---\nHelp.\n`,
});
const hook = (handler) => ({ hooks: { PreToolUse: [{ hooks: [handler] }] } });
const typed = (name) => `<command-name>/${name}</command-name>`;

/** The items of ten sessions, by kind and name. `use` plays the first. */
async function itemsAfter(files, use = (log) => log) {
  const project = new LoggedProject();
  project.write({ ...installed({ guard: 1 }, 80, project.home), ...files });
  project.saveMany(10, (log, at) => (at === 0 ? use(log, project) : log).reply(9000));
  const { items } = await project.usage();
  return { project, ...Object.fromEntries(items.map((item) => [`${item.kind} ${item.name}`, item])) };
}

test.each([
  ["hooks", { [`${PLUGIN}/hooks/hooks.json`]: hook({ type: "command", command: "block" }) }],
  [
    "hooks",
    { [`${PLUGIN}/.claude-plugin/plugin.json`]: { name: "guard", ...hook({ type: "command", command: "x" }) } },
  ],
  ["a language server", { [`${PLUGIN}/.lsp.json`]: { go: { command: "gopls" } } }],
])("a plugin with %s is kept, with the reason, and only its idle parts are offered", async (part, files) => {
  const items = await itemsAfter(files);
  expect(items["plugin guard"]).toMatchObject({ isUnused: false, keptBecause: expect.stringContaining(part) });
  expect(items["skill guard:guard0"].isUnused).toBe(true);
  const { stdout } = await items.project.run("usage");
  expect(stdout).toContain(`The plugin guard: it has ${part}`);
  expect(stdout).toContain("skill guard:guard0");
  expect(stdout).not.toContain("off:claude:plugin");
});

test("an extension with a context file is kept", async () => {
  const folder = "~/.gemini/extensions/house";
  const project = new LoggedProject({
    [`${folder}/gemini-extension.json`]: { name: "house", version: "1.0.0" },
    [`${folder}/GEMINI.md`]: "Never push.",
    ...skillIn(`${folder}/skills`, "ship", "Ships."),
  });
  project.write({ "~/.gemini/tmp/app/.project_root": project.root });
  for (let at = 0; at < 10; at++) {
    const reply = { id: `${at}`, timestamp: minutesAgo(0), type: "gemini", tokens: { input: 9000 } };
    project.write({ [`~/.gemini/tmp/app/chats/session-${at}.jsonl`]: jsonLines({ sessionId: `${at}` }, reply) });
  }
  expect((await project.usage()).items).toMatchObject([
    { name: "ship", isUnused: true },
    { name: "house", isUnused: false, keptBecause: expect.stringContaining("GEMINI.md") },
  ]);
});

const SHIP = skillIn(".claude/skills", "ship", "Ships.");
const calling = (tool, input) => (log) => log.reply(5000, { tool, input });

test.each([
  [
    "skill ship",
    "a subagent preloads it",
    { ...SHIP, ...subagent("helper", "skills: [ship]") },
    calling("Agent", { subagent_type: "helper" }),
  ],
  ["skill ship", "its file is read", SHIP, calling("Read", { file_path: ".claude/skills/ship/SKILL.md" })],
  ["skill ship", "a command prints its file", SHIP, calling("Bash", { command: "cat .claude/skills/ship/SKILL.md" })],
  ["skill ship", "a command runs its script", SHIP, calling("Bash", { command: "python .claude/skills/ship/go.py" })],
  ["skill ship", "a command runs in its folder", SHIP, calling("Bash", { command: "cd .claude/skills/ship && ./go" })],
  [
    "subagent helper",
    "a forked skill starts it",
    { ...skillIn(".claude/skills", "ship", "Ships.", "context: fork\nagent: helper"), ...subagent("helper") },
    calling("Skill", { skill: "ship" }),
  ],
  [
    "subagent helper",
    "it is a session's main agent",
    subagent("helper"),
    (log) => log.row({ type: "agent-setting", agentSetting: "helper" }),
  ],
  [
    "plugin guard",
    "its command is typed by its short name",
    { [`${PLUGIN}/commands/check.md`]: "Check." },
    (log) => log.prompt(typed("check")),
  ],
  [
    "mcp docs",
    "a tool reads its resource",
    SERVERS,
    calling("ReadMcpResourceTool", { server: "docs", uri: "docs://a" }),
  ],
  ["mcp docs", "a prompt attaches its resource", SERVERS, (log) => log.attach("mcp_resource", { server: "docs" })],
])("the %s is used when %s", async (name, _, files, use) => {
  expect((await itemsAfter(files))[name].isUnused).toBe(true);
  expect((await itemsAfter(files, use))[name]).toMatchObject({ isUnused: false, usedIn: 1 });
});

test("the main agent, what it preloads, and a server that a hook calls are kept", async () => {
  const settings = { agent: "helper", ...hook({ type: "mcp_tool", server: "docs", tool: "check" }) };
  const items = await itemsAfter({
    ...SHIP,
    ...SERVERS,
    ...subagent("helper", "skills: [ship]"),
    ".claude/settings.json": settings,
  });
  expect(items["mcp docs"]).toMatchObject({ isUnused: false, keptBecause: "a hook calls one of its tools" });
  expect(items["subagent helper"]?.isUnused).not.toBe(true);
  expect(items["skill ship"]).toMatchObject({ isUnused: false, keptBecause: expect.stringContaining("main agent") });
});

test("a switch that holds for every project is not offered for what another project uses", async () => {
  const config = '[mcp_servers.docs]\ncommand = "serve"\n[mcp_servers.idle]\ncommand = "serve"\n';
  const project = new LoggedProject({ "~/.codex/config.toml": config });
  const row = (type, payload) => ({ timestamp: minutesAgo(0), type, payload });
  const call = row("event_msg", { type: "item_completed", item: { type: "McpToolCall", server: "docs" } });
  for (let at = 0; at <= 10; at++) {
    const meta = row("session_meta", { id: `${at}`, cwd: at < 10 ? project.root : project.path("../other") });
    const request = row("token_usage_record", { response_id: `${at}`, usage: { input_tokens: 9000 } });
    project.write({ [`~/.codex/sessions/rollout-${at}.jsonl`]: jsonLines(meta, ...(at < 10 ? [] : [call]), request) });
  }
  const { items, sessions, stdout } = await project.usage();
  expect(items).toMatchObject([
    { name: "idle", isUnused: true, turnOff: { isForEveryProject: true } },
    { name: "docs", isUnused: false, usedIn: 0, keptBecause: expect.stringContaining("1 session of other projects") },
  ]);
  expect([sessions.length, stdout.includes("/other")]).toEqual([10, false]);
});

test("a server with no snapshot saves what its log shows", async () => {
  const project = new LoggedProject(SERVERS);
  const instructions = { addedNames: ["docs"], addedBlocks: [filler(7600)] };
  project.saveMany(10, (log) => log.servers("docs").attach("mcp_instructions_delta", instructions).reply(30_000));
  const [{ tokens, turnOff }] = (await project.usage()).items;
  expect(tokens).toBeGreaterThan(1500);
  expect(turnOff.saving).toBe(tokens);
});
