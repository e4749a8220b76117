import { describe, expect, test } from "vitest";
import { jsonWithout } from "../../src/features/switches/json";
import { changedToml, tomlWithout } from "../../src/features/switches/toml";
import { Project } from "../cli/support";
import { skillIn } from "../support/skills";
import { analysisOf, HOME, ROOT } from "../support/workspace";
import { installed, withSnapshot } from "./support";

function asTexts(given, agent) {
  const texts = Object.entries(withSnapshot(given, { agent })).map(([path, value]) => [
    path,
    typeof value === "string" || value.target ? value : JSON.stringify(value, null, 2),
  ]);
  return Object.fromEntries(texts);
}

const totalOf = (files, agent) =>
  analysisOf(files, { agent, user: true }).measure().measurements[0].report.personalTotal;

/** The switch, the files after it, and how far the personal total of a fresh audit falls. */
function turned(to, files, agent, item) {
  const analysis = analysisOf(files, { agent });
  const offer = analysis.requireSwitch(analysis.measure().measurements[0], item, to);
  const after = { ...files };
  for (const { path, after: text, hasBom } of offer.files) {
    after[path.replace(`${ROOT}/`, "").replace(HOME, "~")] = (hasBom ? "\ufeff" : "") + text;
  }
  return { offer, after, fall: totalOf(files, agent) - totalOf(after, agent) };
}

const turnedOff = (given, agent, item) => turned("off", asTexts(given, agent), agent, item);

function thingsOff(files, agent) {
  const analysis = analysisOf(files, { agent });
  return analysis.turnedOff(analysis.measure().measurements[0]);
}

const servers = { mcpServers: { docs: { command: "x" } } };
const subagent = "---\nname: helper\ndescription: Helps.\n---\nHelp.\n";
const [SKILL, SUBAGENT] = [
  { kind: "skill", name: "ship" },
  { kind: "subagent", name: "helper" },
];
const [SERVER, TOOL] = [
  { kind: "mcp", name: "docs" },
  { kind: "tool", name: "large", server: "docs" },
];
const skill = (folder) => skillIn(folder, "ship", "Ships it.");
const LOCAL = ".claude/settings.local.json";
const CLINE_SERVERS = "~/.cline/data/settings/cline_mcp_settings.json";
const KIT = { kind: "plugin", name: "kit@shop" };
const OPENCODE = "~/.config/opencode/opencode.json";
const opencodeServer = { "opencode.json": { mcp: { docs: { type: "local", command: ["x"] } } } };
const KEYED_SKILL = {
  "skills/ship/SKILL.md":
    '---\nname: ship\ndescription: Ships it.\nmetadata: {"openclaw": {"skillKey": "boat"}}\n---\n',
};
const CODEX_PLUGIN = {
  "~/.codex/config.toml": '[plugins."kit@shop"]\nenabled = true\n',
  "~/.codex/plugins/cache/shop/kit/1.0.0/.codex-plugin/plugin.json": { name: "kit" },
  "~/.codex/plugins/cache/shop/kit/1.0.0/.mcp.json": servers,
};

test("OpenClaw's switch names a skill by its skillKey", () => {
  const { after } = turnedOff(KEYED_SKILL, "openclaw", SKILL);
  expect(JSON.parse(after["~/.openclaw/openclaw.json"])).toEqual({ skills: { entries: { boat: { enabled: false } } } });
});

test.each([
  ["claude", KIT, installed({ kit: 2 }), LOCAL],
  ["claude", SKILL, skill(".claude/skills"), LOCAL],
  ["claude", SUBAGENT, { ".claude/agents/helper.md": subagent }, LOCAL],
  ["claude", SERVER, { ".mcp.json": servers }, LOCAL],
  ["claude", SERVER, { "~/.claude.json": servers }, "~/.claude.json"],
  ["claude", TOOL, { ".mcp.json": servers }, LOCAL],
  ["codex", SKILL, skill(".agents/skills"), "~/.codex/config.toml"],
  ["codex", SERVER, { "~/.codex/config.toml": '[mcp_servers.docs]\ncommand = "x"\n' }, "~/.codex/config.toml"],
  ["gemini", SKILL, skill(".gemini/skills"), "~/.gemini/settings.json"],
  ["gemini", SUBAGENT, { "~/.gemini/agents/helper.md": subagent }, "~/.gemini/settings.json"],
  ["gemini", SERVER, { ".gemini/settings.json": servers }, "~/.gemini/mcp-server-enablement.json"],
  ["gemini", TOOL, { "~/.gemini/settings.json": servers }, "~/.gemini/settings.json"],
  [
    "gemini",
    { kind: "plugin", name: "kit" },
    {
      "~/.gemini/extensions/kit/gemini-extension.json": { name: "kit", version: "1.0.0" },
      "~/.gemini/extensions/kit/GEMINI.md": "Kit.",
    },
    "~/.gemini/extensions/extension-enablement.json",
  ],
  ["opencode", SKILL, skill(".opencode/skills"), OPENCODE],
  ["opencode", SUBAGENT, { ".opencode/agents/helper.md": subagent }, OPENCODE],
  ["opencode", SERVER, opencodeServer, OPENCODE],
  ["opencode", TOOL, opencodeServer, OPENCODE],
  ["copilot-cli", SKILL, skill(".github/skills"), "~/.copilot/settings.json"],
  ["copilot-cli", SERVER, { ".mcp.json": servers }, "~/.copilot/settings.json"],
  ["copilot-cli", TOOL, { "~/.copilot/mcp-config.json": servers }, "~/.copilot/mcp-config.json"],
  ["cline", SERVER, { [CLINE_SERVERS]: servers }, CLINE_SERVERS],
  ["cline", TOOL, { [CLINE_SERVERS]: servers }, "~/.cline/data/settings/global-settings.json"],
  ["openclaw", SKILL, skill("skills"), "~/.openclaw/openclaw.json"],
  ["openclaw", SKILL, KEYED_SKILL, "~/.openclaw/openclaw.json"],
  ["codex", SERVER, CODEX_PLUGIN, "~/.codex/config.toml"],
])("%s turns %j off in personal settings and on again, as it promised", (agent, item, given, path) => {
  const files = asTexts(given, agent);
  expect(thingsOff(files, agent)).toEqual([]);
  const off = turned("off", files, agent, item);
  expect(off.offer).toMatchObject({ path, isShared: false, saving: off.fall });
  expect(off.fall).toBeGreaterThan(0);
  expect(thingsOff(off.after, agent)).toEqual([item]);

  const on = turned("on", off.after, agent, item);
  expect(on.offer).toMatchObject({ path, saving: -off.fall, isForEveryProject: off.offer.isForEveryProject });
  expect(on.fall).toBe(-off.fall);
  expect(thingsOff(on.after, agent)).toEqual([]);
  // Copilot CLI's list of allowed tools stays, and names them all.
  if (agent === "copilot-cli" && item === TOOL) return;
  if (path in files) expect(on.after[path]).toBe(files[path]);
  else expect(on.after[path].replace(/\s/g, "")).toBe(path.endsWith(".toml") ? "" : "{}");
});

test.each([
  ["claude", SERVER, { "~/.claude.json": servers }, ""],
  ["codex", SKILL, skill(".agents/skills"), ""],
  ["codex", SKILL, skill("~/.agents/skills"), ", in every project"],
  ["gemini", SKILL, skill(".gemini/skills"), ", in every project"],
  ["roo", SERVER, { ".roo/mcp.json": servers }, ", for the whole team"],
])("%s says how far its switch for %j reaches", (agent, item, files, reach) => {
  const { action, isForEveryProject } = turnedOff(files, agent, item).offer;
  expect(/,.*|$/.exec(action)[0]).toBe(reach);
  expect(isForEveryProject).toBe(reach.includes("every"));
});

test.each(["kiro", "windsurf"])("%s has no switch, since none can be confirmed", (agent) => {
  const analysis = analysisOf({}, { agent });
  expect(analysis.switchKinds(analysis.measure().measurements[0])).toEqual([]);
});

test("a thing is turned on whatever has been written to the file since, and all of that stays", () => {
  const since = (...denied) =>
    JSON.stringify({ env: { NOTE: "a\nb" }, permissions: { allow: ["Bash(ls)"], deny: denied } }, null, "\t");
  const rules = ["Agent(helper)", "Read(.env)", "Agent(Explore)", "Agent(helper)"];
  const files = { ".claude/agents/helper.md": subagent, [LOCAL]: since(...rules) };
  expect(thingsOff(files, "claude")).toEqual([SUBAGENT]);
  expect(turned("on", files, "claude", SUBAGENT).after[LOCAL]).toBe(since("Read(.env)", "Agent(Explore)"));
});

test("a plugin that the client turned off for every project is turned on for this one, and its skills have no row", () => {
  const settings = { enabledPlugins: { "kit@shop": false }, skillOverrides: { "kit:kit0": "off" } };
  const files = asTexts({ ...installed({ kit: 2 }), "~/.claude/settings.json": settings }, "claude");
  expect(thingsOff(files, "claude")).toEqual([KIT]);
  const { offer, after } = turned("on", files, "claude", KIT);
  expect(offer.isForEveryProject).toBe(false);
  expect(JSON.parse(after[LOCAL])).toEqual({ enabledPlugins: { "kit@shop": true } });
});

test("opencode's ask is not overwritten, since turning on would make it allow", () => {
  const files = { ...skill(".opencode/skills"), [OPENCODE]: { permission: { skill: { ship: "ask" } } } };
  expect(() => turnedOff(files, "opencode", SKILL)).toThrow("No setting of yours");
});

test("the saving is less than a plugin weighs when other descriptions come back", () => {
  const files = installed({ first: 30, second: 60 }, 640);
  const { offer, fall } = turnedOff(files, "claude", { kind: "plugin", name: "first@shop" });
  const { sources } = analysisOf(files, { user: true }).result().reports[0].personal;
  expect(offer.saving).toBe(fall);
  expect(fall).toBeLessThan(sources.find(({ name }) => name === "first@shop").tokens / 2);
  expect(offer.gain).toContain("truncated text comes back");
});

test("where the project's config overrules the user's, it says that the shared file is edited", () => {
  const files = { "opencode.json": { mcp: { docs: { type: "local", command: ["x"], enabled: true } } } };
  expect(turnedOff(files, "opencode", SERVER).offer).toMatchObject({ path: "opencode.json", isShared: true });
});

test("comments, tabs, CRLF and a BOM stay", () => {
  const before = '\ufeff{\r\n\t// Mine.\r\n\t"skills": {\r\n\t\t"disabled": ["old"] // Too slow.\r\n\t}\r\n}\r\n';
  const { after } = turnedOff({ ...skill(".gemini/skills"), "~/.gemini/settings.json": before }, "gemini", SKILL);
  expect(after["~/.gemini/settings.json"]).toBe(before.replace('"old"', '"old", "ship"'));
  expect(turned("on", after, "gemini", SKILL).after["~/.gemini/settings.json"]).toBe(before);
});

test("a new file goes where a linked folder leads", () => {
  const files = { ...skill(".agents/skills"), "~/.codex": { target: "dotfiles" }, "~/dotfiles/x": "" };
  expect(turnedOff(files, "codex", SKILL).offer.files[0].path).toBe(`${HOME}/dotfiles/config.toml`);
});

test("broken settings are left alone, and named", () => {
  const files = { ...skill(".claude/skills"), [LOCAL]: "{ broken" };
  expect(() => turnedOff(files, "claude", SKILL)).toThrow(/settings\.local\.json cannot take skillOverrides\.ship/);
});

describe("TOML", () => {
  const off = { path: "", keys: ["servers", "a.b", "enabled"], set: false };
  const deny = { path: "", keys: ["servers", "a", "off"], append: "x" };
  test.each([
    [off, '[servers."a.b"] # Mine\r\nurl = "u"\r\n', '[servers."a.b"] # Mine\r\nenabled = false\r\nurl = "u"\r\n'],
    [off, '# true\n[servers."a.b"]\nenabled = true # On\n', '# true\n[servers."a.b"]\nenabled = false # On\n'],
    [off, '[servers]\n"a.b" = { url = "u" }\n', '[servers]\n"a.b" = { url = "u", enabled = false }\n'],
    [off, '[servers]\n"a.b".url = "u"\n', '[servers]\n"a.b".enabled = false\n"a.b".url = "u"\n'],
    [off, "x = 1", 'x = 1\n\n[servers."a.b"]\nenabled = false\n'],
    [deny, "[servers.a]\noff = []\n", '[servers.a]\noff = ["x"]\n'],
    [deny, '[servers.a]\noff = [\n  "y"\n]\n', '[servers.a]\noff = [\n  "y", "x"\n]\n'],
    [deny, '[servers.a]\noff = [\n  "y" # Why\n]\n', '[servers.a]\noff = [\n  "y" # Why\n, "x"]\n'],
    [deny, "[servers.a]\noff = 3\n", undefined],
    [deny, "[broken", undefined],
  ])("%j in %j", (change, before, after) => expect(changedToml(before, change)).toBe(after));

  test.each([
    [["a", "off", 0], '[a]\noff = [\n  "x", # Why\n  "y",\n]\n', '[a]\noff = [\n# Why\n  "y",\n]\n'],
    [["a", "off", 1], "[a]\noff = ['y', 'x']\n", "[a]\noff = ['y']\n"],
    [["a", "off", 0], '[a]\nurl = "u"\noff = [\n  "x"\n]\n', '[a]\nurl = "u"\noff = [\n]\n'],
    [["a", "on"], 'a = { url = "u", on = false }\n', 'a = { url = "u" }\n'],
    [["s", 0], "x = 1\r\n\r\n[[s]]\r\nn = 1\r\n# Mine\r\n[[s]]\r\nn = 2\r\n", "x = 1\r\n# Mine\r\n[[s]]\r\nn = 2\r\n"],
  ])("without %j, %j", (place, before, after) => expect(tomlWithout(before, place)).toBe(after));
});

test.each([
  [["a", 0], '{ "a": ["x", "y"] }', '{ "a": ["y"] }'],
  [["a", 1], '{"a":["x","y"]}', '{"a":["x"]}'],
  [["b"], '{\n  "a": 1, // Why, then\n  "b": 2\n}', '{\n  "a": 1 // Why, then\n}'],
  [["b"], '{\n  "a": 1, // Why\n  "b": 2 }', '{\n  "a": 1 // Why\n   }'],
  [["b"], '{\n  "a": 1,\n  "b": 2,\n}', '{\n  "a": 1,\n}'],
  [["a", "b"], '{ "a": { /* Mine */ "b": 1 }, "c": 2 }', '{  /* Mine */"c": 2 }'],
])("JSON without %j, %j", (place, before, after) => expect(jsonWithout(before, place)).toBe(after));

test("fix takes a switch only through --only, and names the nearest for a wrong id", async () => {
  const project = new Project().commit(skill(".claude/skills"));
  expect((await project.json("fix --to 1 --user")).steps).toEqual([]);
  expect((await project.run("fix --only off:claude:skill:shop")).stderr).toContain(
    "Did you mean off:claude:skill:ship?",
  );
  await project.run("fix --only off:claude:skill:ship --apply");
  expect((await project.json("--user")).reports[0].personalTotal).toBe(0);
  expect((await project.run("fix --only off:claude:skill:ship")).stderr).toContain("already has the skill ship off.");

  expect(await project.run("fix --only on:claude:skill:ship --apply --allow-dirty")).toMatchObject({ code: 0 });
  expect((await project.json("--user")).reports[0].personalTotal).toBeGreaterThan(0);
  expect((await project.run("fix --only on:claude:skill:ship")).stderr).toContain("already has the skill ship on.");
});

test("a tool of a server with no snapshot asks for one", async () => {
  const project = new Project().commit({ ".mcp.json": JSON.stringify(servers) });
  expect((await project.run("fix --only off:claude:tool:docs/large")).stderr).toContain(
    'The tools of the MCP server docs are not known yet. First run "token-budget mcp snapshot".',
  );
});
