// For each client, a set-up with one of each thing that it has a switch for, and a neighbour that must stay.
import { readFileSync } from "node:fs";
import { frontmatter, json, mark } from "./kit.mjs";
import { command, copilotRecord, market, markedSkill, plugin, under } from "./setup-kit.mjs";

const program = (name) => ({ command: "node", args: ["/box/ws/mcp-server.mjs", "0", name] });
const servers = (names, fields) => Object.fromEntries(names.map((name) => [name, { ...program(name), ...fields }]));
const SERVERS = ["gone", "kept"];
const INNER = ["inner", "outer"];
const SERVER = { "mcp-server.mjs": readFileSync(new URL("mcp-server.mjs", import.meta.url)) };

const skills = (folder, ...ids) => Object.assign({}, ...ids.map((id) => markedSkill(folder, id)));
const subagents = (folder, fields = "", names = ["helper", "other"]) =>
  Object.fromEntries(
    names.map((name) => [
      `${folder}/${name}.md`,
      frontmatter(`name: ${name}\ndescription: ${mark(name)}${fields}`, "Help."),
    ]),
  );
const plugins = (filesOf) => Object.assign({}, ...["kit", "rest"].map(filesOf));
/** The plugin "rest" stays on, and some of these parts of it are turned off. */
const partsOf = (name, fields) =>
  name === "rest" && { ...skills("skills", "part"), ".mcp.json": json({ mcpServers: servers(INNER, fields) }) };

/** Each switch, as KIND:NAME, with the start of the markers that it takes away. */
const SKILL = { [`skill:${mark("ship")}`]: "ship" };
const SUBAGENT = { "subagent:helper": "helper" };
const MCP = { "mcp:gone": "gone", "tool:kept/first": "kept-first" };
const PARTS = { [`skill:${mark("part")}`]: "part", "mcp:inner": "inner" };

const opencodeServers = Object.fromEntries(
  SERVERS.map((name) => [name, { type: "local", command: ["node", ...program(name).args] }]),
);
const opencode = (skill) => ({
  switches: { ...skill, ...SUBAGENT, ...MCP },
  files: {
    ...SERVER,
    ...skills(".opencode/skills", "ship", "stay"),
    ...subagents(".opencode/agents", "\nmode: subagent"),
    "opencode.json": json({ mcp: opencodeServers }),
  },
});

export const SWITCH_PROBES = {
  claude: {
    switches: {
      "plugin:kit@shop": "kit",
      "skill:ship": "ship",
      "skill:typed": "typed",
      ...SUBAGENT,
      ...MCP,
      "mcp:mine": "mine",
      "subagent:rest:aide": "aide",
      "mcp:plugin:rest:inner": "inner",
      "tool:plugin:rest:outer/first": "outer-first",
    },
    files: {
      ...SERVER,
      ...market(
        ["kit", "rest"].map((name) =>
          plugin(
            name,
            {},
            skills("skills", name),
            partsOf(name, { alwaysLoad: true }),
            name === "rest" && subagents("agents", "", ["aide"]),
          ),
        ),
      ),
      ...command(".claude/commands/typed.md", "typed"),
      ...skills(".claude/skills", "ship", "stay"),
      ...subagents(".claude/agents"),
      ".mcp.json": json({ mcpServers: servers(SERVERS, { alwaysLoad: true }) }),
      "~/.claude.json": json({ mcpServers: servers(["mine"], { alwaysLoad: true }) }),
    },
  },
  codex: {
    // Newer models are sent no tool's name.
    args: ["--model", "gpt-5.2"],
    switches: {
      "plugin:kit@shop": "kit",
      ...SKILL,
      [`skill:${mark("mine")}`]: "mine",
      ...MCP,
      [`skill:rest:${mark("part")}`]: "part",
      "mcp:inner": "inner",
      "tool:outer/first": "outer-first",
    },
    files: {
      ...SERVER,
      ...plugins((name) =>
        under(
          `~/.codex/plugins/cache/shop/${name}/1.0.0`,
          { ".codex-plugin/plugin.json": json({ name }) },
          skills("skills", name),
          partsOf(name, { required: true }),
        ),
      ),
      ...skills(".agents/skills", "ship", "stay"),
      ...skills("~/.agents/skills", "mine"),
      "~/.codex/config.toml": [
        ...["kit", "rest"].map((name) => `[plugins."${name}@shop"]\nenabled = true\n`),
        ...SERVERS.map(
          (name) => `[mcp_servers.${name}]\ncommand = "node"\nargs = ${json(program(name).args)}\nrequired = true\n`,
        ),
      ].join("\n"),
    },
  },
  gemini: {
    switches: { "plugin:kit": "kit", ...SKILL, ...SUBAGENT, ...MCP, ...PARTS, "subagent:aide": "aide" },
    files: {
      ...SERVER,
      ...plugins((name) =>
        under(
          `~/.gemini/extensions/${name}`,
          {
            "gemini-extension.json": json({
              name,
              version: "1.0.0",
              ...(name === "rest" && { mcpServers: servers(INNER) }),
            }),
            "GEMINI.md": mark(name),
          },
          name === "rest" && { ...skills("skills", "part"), ...subagents("agents", "", ["aide"]) },
        ),
      ),
      ...skills(".gemini/skills", "ship", "stay"),
      ...subagents("~/.gemini/agents"),
      "~/.gemini/settings.json": json({ mcpServers: servers(SERVERS, { trust: true }) }),
    },
    // Headless, it lists skills only when it may use them unasked.
    flags: ["--yolo"],
  },
  opencode: opencode(SKILL),
  opencode2: opencode({ "skill:ship": "ship" }),
  "copilot-cli": {
    switches: { "plugin:kit@shop": "kit", ...SKILL, ...MCP, ...PARTS },
    files: {
      ...SERVER,
      ...plugins((name) =>
        under(
          `~/.copilot/installed-plugins/shop/${name}`,
          { "plugin.json": json({ name }) },
          skills("skills", name),
          partsOf(name),
        ),
      ),
      ...skills(".github/skills", "ship", "stay"),
      "~/.copilot/config.json": json({ installedPlugins: ["kit", "rest"].map((name) => copilotRecord(name)) }),
      "~/.copilot/settings.json": json({ enabledPlugins: { "kit@shop": true, "rest@shop": true } }),
      "~/.copilot/mcp-config.json": json({ mcpServers: servers(SERVERS) }),
    },
  },
  cline: {
    switches: MCP,
    files: { ...SERVER, "~/.cline/data/settings/cline_mcp_settings.json": json({ mcpServers: servers(SERVERS) }) },
  },
};
