// Skills, subagents, commands, output styles, auto-memory, hooks and plugins.
import { named } from "./named-skills.mjs";
import {
  ALL,
  DESCRIBED,
  agent,
  each,
  frontmatter,
  json,
  mark,
  marked,
  probe,
  range,
  ruler,
  skill,
  slug,
} from "./kit.mjs";

const SKILL_DIRS = [
  ".claude",
  ".agents",
  ".codex",
  ".gemini",
  ".github",
  ".opencode",
  "a/.claude",
  "a/.agents",
  "/box/.claude",
  "/box/.agents",
  "~/.claude",
  "~/.agents",
  "~/.codex",
  "~/.gemini",
  "~/.copilot",
  "~/.config/opencode",
];

probe(
  "skill-locations",
  { ...each(ALL), ...DESCRIBED, ...each(ALL, "sub", "--cwd", "a") },
  ...SKILL_DIRS.map((folder) => skill(`${folder}/skills`, slug(folder))),
);

const fields = (folder) =>
  Object.assign(
    skill(folder, "plain"),
    skill(folder, "when", `when_to_use: ${mark("when-to-use")}\nargument-hint: ${mark("hint")}`),
    skill(folder, "no-model", "disable-model-invocation: true"),
    skill(folder, "no-user", "user-invocable: false"),
    skill(folder, "scoped", "paths: src/**"),
    skill(folder, "long", "", `${mark("long-start")} ${ruler(3000)}${mark("long-end")}`),
    skill(`${folder}/group`, "deep"),
    skill(folder, "colon", "", `Use when: ${mark("colon-desc")} <b> & "q"`),
    skill(folder, "multi", "", `|\n  ${mark("multi-one")}\n  ${mark("multi-two")}`),
    skill(folder, "implicit"),
    {
      [`${folder}/implicit/agents/openai.yaml`]: "policy:\n  allow_implicit_invocation: false\n",
      [`${folder}/no-desc/SKILL.md`]: frontmatter(
        "name: no-desc",
        `# ${mark("no-desc-heading")}\n\n${mark("no-desc-para")}`,
      ),
      [`${folder}/no-fm/SKILL.md`]: `${mark("no-fm-line")}\n`,
      [`${folder}/no-name/SKILL.md`]: frontmatter(`description: ${mark("no-name-desc")}`),
      [`${folder}/dirname/SKILL.md`]: frontmatter(`name: ${mark("fm-name")}\ndescription: ${mark("renamed-desc")}`),
      [`${folder}/flat.md`]: frontmatter(`name: flat\ndescription: ${mark("flat-desc")}`),
    },
  );

probe("skill-fields-claude", each(["claude", "opencode", "copilot-cli"]), fields(".claude/skills"));

probe("skill-fields-agents", { ...each(["codex", "gemini"]), ...DESCRIBED }, fields(".agents/skills"));

// opencode is left out: which copy it keeps varies between runs.
probe(
  "skill-clash",
  { ...each(ALL.filter((client) => client !== "opencode")), ...DESCRIBED },
  ...[".claude", ".agents", "~/.claude", "~/.agents"].map((folder) =>
    skill(`${folder}/skills`, "same", "", mark(slug(folder))),
  ),
);

const many = (folder) =>
  Object.assign(
    {},
    ...range(100).map((number) =>
      skill(folder, `s${String(number).padStart(3, "0")}`, "", `${mark(`s${number}`)} ${ruler(500)}`),
    ),
  );

probe(
  "skill-budget-claude",
  { ...each(["claude", "opencode", "copilot-cli"]), ...each(["claude"], "200k", "--model", "claude-haiku-4-5") },
  many(".claude/skills"),
);

probe("skill-budget-agents", { ...each(["codex", "gemini"]), ...DESCRIBED }, many(".agents/skills"));

probe(
  "subagents-commands",
  each(ALL),
  agent(".claude/agents/a.md", "claude-agent"),
  agent(".claude/agents/x/deep.md", "claude-deep"),
  agent(".claude/agents/long.md", "claude-long", `${mark("agent-long-start")} ${ruler(6000)}${mark("agent-long-end")}`),
  agent("~/.claude/agents/u.md", "claude-user"),
  agent(".gemini/agents/g.md", "gemini-agent"),
  agent("~/.gemini/agents/u.md", "gemini-user"),
  agent(".github/agents/h.agent.md", "gh-agent"),
  agent(".opencode/agents/oc-agent.md", "oc-agent"),
  {
    ".claude/agents/no-name.md": frontmatter(`description: ${mark("agent-no-name")}`),
    ".codex/agents/c.toml": `name = "codex-agent"\ndescription = "${mark("codex-agent-desc")}"\ndeveloper_instructions = "${mark("codex-agent-body")}"\n`,
    ".claude/commands/c.md": frontmatter(`description: ${mark("command-desc")}`, mark("command-body")),
    ".claude/commands/ns/bare.md": `${mark("command-first-line")}\n\n${mark("command-second-line")}\n`,
    ".claude/commands/off.md": frontmatter(`description: ${mark("command-off")}\ndisable-model-invocation: true`),
    ".gemini/commands/g.toml": `description = "${mark("gemini-command")}"\nprompt = "x"\n`,
    ".opencode/commands/o.md": frontmatter(`description: ${mark("oc-command")}`, "x"),
    ".github/prompts/p.prompt.md": frontmatter(`description: ${mark("gh-prompt")}`, "x"),
  },
);

probe(
  "style-hook",
  each(["claude"]),
  agent(".claude/output-styles/on.md", "on"),
  agent(".claude/output-styles/off.md", "off"),
  skill(".claude/skills", "hidden"),
  skill(".claude/skills", "nameonly"),
  {
    ".claude/settings.json": json({
      outputStyle: "on",
      skillOverrides: { hidden: "off", nameonly: "name-only" },
      hooks: {
        SessionStart: [{ hooks: [{ type: "command", command: `echo ${mark("session-hook")}` }] }],
        UserPromptSubmit: [{ hooks: [{ type: "command", command: `echo ${mark("prompt-hook")}` }] }],
      },
    }),
  },
);

const MEMORY = "~/.claude/projects/-box-ws/memory";

probe(
  "memory-lines",
  {
    ...each(["claude"]),
    ...each(["claude"], "sub", "--cwd", "a"),
    ...each(["claude"], "off", "--env", "CLAUDE_CODE_DISABLE_AUTO_MEMORY=1"),
  },
  marked(`${MEMORY}/topic.md`, "a/keep.md"),
  {
    [`${MEMORY}/MEMORY.md`]: range(260)
      .map((number) => ([1, 199, 200, 201, 202].includes(number) ? mark(`line-${number}`) : `- ${number}`))
      .join("\n"),
  },
);

probe("memory-bytes", each(["claude"]), {
  [`${MEMORY}/MEMORY.md`]: `${range(100)
    .map((number) => `${mark(`n${number}`)} `.padEnd(499, "é"))
    .join("\n")}\n`,
});

probe("memory-markup", each(["claude"]), marked(`${MEMORY}/topic.md`), {
  [`${MEMORY}/MEMORY.md`]: frontmatter(
    `a: ${mark("frontmatter")}`,
    `<!-- ${mark("comment")} -->\n${mark("body")}\n@topic.md`,
  ),
});

probe(
  "skill-budget-setting",
  each(["claude"]),
  skill(".claude/skills", "long", "", ruler(500)),
  many(".claude/skills"),
  { ".claude/settings.json": json({ skillListingBudgetFraction: 0.005, skillListingMaxDescChars: 100 }) },
);

probe(
  "plugin",
  each(["claude"]),
  skill("/box/market/p/skills", "plug"),
  agent("/box/market/p/agents/a.md", "plug-agent"),
  marked("/box/market/p/CLAUDE.md"),
  {
    "/box/market/p/.claude-plugin/plugin.json": json({ name: "p" }),
    "/box/market/.claude-plugin/marketplace.json": json({
      name: "local",
      owner: { name: "probe" },
      plugins: [{ name: "p", source: "./p" }],
    }),
    "~/.claude/settings.json": json({ enabledPlugins: { "p@local": true } }),
    "~/.claude/plugins/installed_plugins.json": json({
      version: 2,
      plugins: { "p@local": [{ scope: "user", installPath: "/box/market/p", version: "1" }] },
    }),
    "~/.claude/plugins/known_marketplaces.json": json({
      local: {
        source: { source: "directory", path: "/box/market" },
        installLocation: "/box/market",
        lastUpdated: "2026-01-01T00:00:00Z",
      },
    }),
  },
);

const FOUR = ["codex", "gemini", "opencode", "copilot-cli"];

const odd = (folder) =>
  Object.assign(
    skill(folder, ".hidden"),
    skill(`${folder}/node_modules`, "vendored"),
    skill(`${folder}/1/2/3/4`, "five"),
    skill(`${folder}/1/2/3/4/5`, "six"),
    skill(`${folder}/1/2/3/4/5/6`, "seven"),
    skill(folder, "outer"),
    skill(`${folder}/outer`, "inner"),
    skill(folder, "desc-1024", "", `${mark("desc-1024")} `.padEnd(1024, "x")),
    skill(folder, "desc-1025", "", `${mark("desc-1025")} `.padEnd(1025, "x")),
    skill(folder, "escapes", "", `'${mark("escapes")} <b> & "q" it''s'`),
    skill(folder, "hint", "argument-hint: [a] [b]"),
    skill(folder, "broken", "x: [a\n  : : b"),
    Object.fromEntries(
      Object.entries({
        spaced: `${mark("spaced")} Name`,
        n64: mark("n64").padEnd(64, "x"),
        n65: mark("n65").padEnd(65, "x"),
        colon: `${mark("colon")}:x`,
        odd: `${mark("odd")}/x!`,
      }).map(([key, name]) => [
        `${folder}/${key}/SKILL.md`,
        frontmatter(`name: ${name}\ndescription: ${mark(`${key}-desc`)}`),
      ]),
    ),
  );

probe("skill-edges", each(FOUR), named(odd(".agents/skills")), named(skill("shelf", "linked")), {
  ".agents/skills/linked": { target: "../../shelf/linked" },
});

probe("skill-at-top", each(FOUR), named(skill(".agents/skills", "below")), {
  ".agents/skills/SKILL.md": frontmatter(`name: ${mark("top")}\ndescription: ${mark("top-desc")}`),
});
