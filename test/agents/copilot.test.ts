import { expect, test } from "vitest";
import { patterns, skillFile, withFrontmatter } from "../support/described";
import { auditOf, findings, HOME, shownFor, tiers } from "../support/workspace";

const copilot = { agent: "copilot" };
const SETTINGS = ".vscode/settings.json";

test("a file is attached whole and trimmed, frontmatter included, and @ imports nothing", async () => {
  const text = withFrontmatter("title: Rules", "See @more.md");
  const shown = await shownFor({ ".github/copilot-instructions.md": `${text}\n\n`, "more.md": "Unseen." }, copilot);
  expect(shown).toContain(`<attachment filePath="/project/.github/copilot-instructions.md">\n${text}</attachment>\n`);
  expect(shown).not.toContain("Unseen.");
});

test("root files match in any case; links, exact copies and empty files are left out, near-copies are not", async () => {
  const files = {
    "agents.md": { target: "CLAUDE.md" },
    "CLAUDE.md": "Use tabs.",
    "Claude.local.md": "\nUse tabs.\n",
    ".claude/claude.md": "Use tabs!",
    ".github/copilot-instructions.md": " \n",
    "~/.claude/CLAUDE.md": "Mine.",
  };
  expect(tiers(await auditOf(files, { ...copilot, user: true }))).toEqual([
    "always .claude/claude.md",
    "always CLAUDE.md",
    "always ~/.claude/CLAUDE.md",
  ]);
});

test("every instruction file is listed, and applyTo says when its body is attached", async () => {
  const report = await auditOf({
    ".github/instructions/all.instructions.md": withFrontmatter("applyTo: docs/**, **"),
    ".github/instructions/web/ts.instructions.md": withFrontmatter("applyTo: **/*.{ts,tsx}, src/**"),
    ".github/instructions/asked.instructions.md": "No applyTo.",
    ".github/instructions/plain.md": "Wrong ending.",
    ".github/instructions/README.md": "About.",
  });
  expect(tiers(report)).toEqual([
    "always .github/instructions/all.instructions.md",
    "conditional .github/instructions/web/ts.instructions.md",
    "listed .github/instructions/all.instructions.md",
    "listed .github/instructions/asked.instructions.md",
    "listed .github/instructions/web/ts.instructions.md",
  ]);
  expect(Object.values(patterns(report))).toEqual([["**/*.{ts,tsx}", "**/src/**"]]);
  expect(findings(report)).toEqual(["not-loaded .github/instructions/plain.md:1"]);
});

test("a Claude rule without paths is always attached", async () => {
  const files = { ".claude/rules/a.md": "All.", ".claude/rules/b.md": withFrontmatter("paths:\n  - api/**") };
  expect(tiers(await auditOf(files, copilot)).filter((tier) => !tier.startsWith("listed"))).toEqual([
    "always .claude/rules/a.md",
    "conditional .claude/rules/b.md",
  ]);
});

test.each([
  ["chat.useAgentsMdFile", "always AGENTS.md"],
  ["chat.useClaudeMdFile", "always CLAUDE.md"],
  ["github.copilot.chat.codeGeneration.useInstructionFiles", "always .github/copilot-instructions.md"],
  ["chat.includeApplyingInstructions", "always .claude/rules/a.md"],
  ["chat.useAgentSkills", "listed .github/skills/pdf/SKILL.md"],
])("%s switches off %s", async (setting, entry) => {
  const files = {
    "AGENTS.md": "One.",
    "CLAUDE.md": "Two.",
    ".github/copilot-instructions.md": "Three.",
    ".claude/rules/a.md": "Four.",
    ".github/skills/pdf/SKILL.md": skillFile("pdf"),
  };
  const before = tiers(await auditOf(files, copilot));
  const after = tiers(await auditOf({ ...files, [SETTINGS]: `{ // ours\n "${setting}": false, }` }, copilot));
  expect(before.filter((tier) => !after.includes(tier))).toEqual([entry]);
});

test("location settings add folders and globs, switch the usual ones off, and merge with the user's", async () => {
  const files = {
    [SETTINGS]: { "chat.instructionsFilesLocations": { ".claude/rules": false, "packages/*/rules": true } },
    "~/.config/Code/User/settings.json": { "chat.instructionsFilesLocations": { "~/notes": true } },
    "~/.config/Code/User/prompts/profile.instructions.md": "Profile.",
    "~/notes/mine.instructions.md": "Mine.",
    ".claude/rules/a.md": "Off.",
    "packages/web/rules/web.instructions.md": "Web.",
  };
  expect(tiers(await auditOf(files, { ...copilot, user: true }))).toEqual([
    "listed packages/web/rules/web.instructions.md",
    "listed ~/.config/Code/User/prompts/profile.instructions.md",
    "listed ~/notes/mine.instructions.md",
  ]);
});

test("nested and parent AGENTS.md files load only when switched on", async () => {
  const files = { "AGENTS.md": "Above.", "app/web/AGENTS.md": "Below." };
  const settings = { "chat.useNestedAgentsMdFiles": true, "chat.useCustomizationsInParentRepositories": true };
  const options = { ...copilot, cwd: "app" };
  expect(tiers(await auditOf(files, options))).toEqual([]);
  expect(tiers(await auditOf({ ...files, [`app/${SETTINGS}`]: settings }, options))).toEqual([
    "always AGENTS.md",
    "listed app/web/AGENTS.md",
  ]);
});

test("with the switch on, links are followed from instruction files only", async () => {
  const files = {
    ".github/copilot-instructions.md": "[a](../a.md) [web](https://example.com) `[b](../b.md)`\n[gone](gone.md)",
    "AGENTS.md": "[b](b.md)",
    "a.md": "A, and [b](b.md).",
    "b.md": "B.",
  };
  expect(tiers(await auditOf(files, copilot))).not.toContain("always a.md");
  const report = await auditOf({ ...files, [SETTINGS]: { "chat.includeReferencedInstructions": true } }, copilot);
  expect(tiers(report)).toEqual(["always .github/copilot-instructions.md", "always AGENTS.md", "always a.md"]);
  expect(findings(report)).toEqual(["broken-import .github/copilot-instructions.md:2"]);
});

test("instructions in the older setting are sent", async () => {
  const setting = [{ text: "Use tabs." }, { file: "style.md" }, { text: "Only Go.", language: "go" }];
  const files = { [SETTINGS]: { "github.copilot.chat.codeGeneration.instructions": setting }, "style.md": "Short." };
  expect(await shownFor(files, copilot)).toContain("<instructions>\nShort.\nUse tabs.\n</instructions>");
});

test("skills and agents are listed, less those that the model cannot choose", async () => {
  const files = {
    ".github/skills/pdf/SKILL.md": skillFile("pdf", "Forms & more"),
    ".claude/skills/pdf/SKILL.md": skillFile("pdf"),
    ".claude/skills/bare/SKILL.md": "No description.",
    ".agents/skills/mine/SKILL.md": skillFile("mine", "Mine.", "disable-model-invocation: true"),
    ".github/agents/plan.agent.md": withFrontmatter("description: Plans\nargument-hint: A goal"),
    ".github/prompts/ship.prompt.md": "Ship it.",
  };
  const report = await auditOf(files, copilot);
  expect(tiers(report)).toEqual([
    "listed .github/agents/plan.agent.md",
    "listed .github/skills/pdf/SKILL.md",
    "manual .agents/skills/mine/SKILL.md",
    "manual .github/prompts/ship.prompt.md",
  ]);
  expect(findings(report)).toEqual([
    "not-loaded .claude/skills/pdf/SKILL.md:1",
    "not-loaded .claude/skills/bare/SKILL.md:1",
  ]);
  const shown = await shownFor(files, copilot);
  expect(shown).toContain(
    "<description>Forms &amp; more</description>\n<file>/project/.github/skills/pdf/SKILL.md</file>",
  );
  expect(shown).toContain("<name>plan</name>\n<description>Plans</description>\n<argumentHint>A goal</argumentHint>");
});

test("a skill goes by its folder, and its description is cut at 1,024 characters", async () => {
  const files = { ".github/skills/folder/SKILL.md": skillFile("other", "x".repeat(1100)) };
  expect(await shownFor(files, { agent: "copilot" })).toContain(
    `<name>folder</name>\n<description>${"x".repeat(1024)}</description>`,
  );
  expect(findings(await auditOf(files, { agent: "copilot" }))).toEqual(["truncated .github/skills/folder/SKILL.md:3"]);
});

test("your own Claude Code subagents are listed", async () => {
  const report = await auditOf({ "~/.claude/agents/review.md": skillFile("review") }, { agent: "copilot", user: true });
  expect(tiers(report)).toEqual(["listed ~/.claude/agents/review.md"]);
});

test("the skill list is capped only with the skill tool on: first to bare names, then to nothing", async () => {
  const names = Array.from({ length: 120 }, (_, at) => `skill-${String(at).padStart(42, "0")}`);
  const files = Object.fromEntries(
    names.map((name) => [`.github/skills/${name}/SKILL.md`, skillFile(name, "x".repeat(790))]),
  );
  const options = { ...copilot, budget: 1e6 };
  expect((await auditOf(files, options)).findings).toEqual([]);

  // An entry takes 995 characters, so 15 fit. A name takes 50 with its comma, so 100 do.
  const report = await auditOf({ ...files, [SETTINGS]: { "github.copilot.chat.skillTool.enabled": true } }, options);
  const codes = report.findings.map(({ code }) => code);
  expect(codes).toEqual([...Array(100).fill("truncated"), ...Array(5).fill("skill-dropped")]);
});

test("the setting for skill adherence lengthens the notes above the list", async () => {
  const totalWith = async (settings) =>
    (await auditOf({ ".github/skills/pdf/SKILL.md": skillFile("pdf"), [SETTINGS]: settings }, copilot)).total;
  expect(await totalWith({ "chat.experimental.useSkillAdherencePrompt": true })).toBeGreaterThan(await totalWith({}));
});

test("your own copilot-instructions.md is attached, under the same setting as the project's", async () => {
  const files = { "~/.copilot/copilot-instructions.md": "Be brief." };
  const off = { [SETTINGS]: { "github.copilot.chat.codeGeneration.useInstructionFiles": false } };
  expect(await shownFor(files, { ...copilot, user: true })).toContain("Be brief.");
  expect(await shownFor({ ...files, ...off }, { ...copilot, user: true })).not.toContain("Be brief.");
  expect((await auditOf(files, copilot)).total).toBe(0);
});

const START_HOOK = { hooks: { SessionStart: [{ type: "command", command: "date" }] } };
const PROFILE = "~/.config/Code/User/settings.json";
const KIT = "~/.copilot/installed-plugins/shop/kit";
const PLUGINS = {
  "~/.copilot/config.json": { installedPlugins: [{ name: "kit", marketplace: "shop", enabled: false }] },
  [`${KIT}/.claude-plugin/plugin.json`]: { name: "kit", skills: "./more" },
  [`${KIT}/skills/a/SKILL.md`]: skillFile("a"),
  [`${KIT}/more/SKILL.md`]: skillFile("more"),
  [`${KIT}/agents/b.md`]: withFrontmatter("description: Helps"),
  [`${KIT}/hooks/hooks.json`]: START_HOOK,
  [`${KIT}/.mcp.json`]: { mcpServers: { docs: { command: "serve" } } },
  "~/.copilot/installed-plugins/shop/removed/skills/c/SKILL.md": skillFile("c"),
  "~/.vscode/agent-plugins/installed.json": { installed: [{ pluginUri: `file://${HOME}/my%20market/one` }] },
  "~/my market/one/SKILL.md": skillFile("one"),
  [PROFILE]: { "chat.pluginLocations": { "~/mine": true, "~/off": false } },
  "~/mine/plugin.json": { $schema: "https://agent-plugins.org/schemas/1.0.0/plugin.schema.json", name: "mine" },
  "~/mine/com.github.copilot/rules/style.md": withFrontmatter('applyTo: "**"'),
  "~/off/SKILL.md": skillFile("off"),
};

test("the plugins of Copilot CLI, of the editor and of the settings are counted and named", async () => {
  const ofPlugins = async (files) =>
    (await auditOf(files, { ...copilot, user: true })).entries.map((one) => `${one.plugin} ${one.kind}`).sort();
  expect(await ofPlugins(PLUGINS)).toEqual([
    ...["hook", "mcp", "skill", "skill", "subagent"].map((kind) => `kit ${kind}`),
    "mine rule",
    "mine rule",
    "one skill",
  ]);
  expect(await ofPlugins({ ...PLUGINS, "~/.copilot/config.json": {} })).toContain("removed skill");
  expect(await ofPlugins({ ...PLUGINS, [SETTINGS]: { "chat.plugins.enabled": false } })).toEqual([]);
});

test.each([
  [{}, [".github/hooks/start.json"]],
  [{ "chat.useClaudeHooks": true }, [".claude/settings.json", ".github/hooks/start.json"]],
  [{ "chat.hookFilesLocations": { ".github/hooks": false, ".claude/settings.json": true } }, []],
  [{ "chat.useHooks": false }, []],
])("with %j, the hooks in %j are named, and make the report incomplete", async (settings, paths) => {
  const files = { ".github/hooks/start.json": START_HOOK, ".claude/settings.json": START_HOOK, [SETTINGS]: settings };
  const { entries, complete } = await auditOf(files, copilot);
  expect(entries.map(({ path }) => path).sort()).toEqual(paths);
  expect(complete).toBe(paths.length === 0);
});
