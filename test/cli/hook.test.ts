import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, readFileSync, utimesSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { editedContext } from "../../src/cli/hook/edited-context";
import { BY_HAND, Project, tokens } from "./support";

const CONFIG = ".token-budget.json";
const RULES = `${tokens(500)}\n`;
const MORE = `${tokens(600).toUpperCase()}\n`;

const committed = (files: object = {}) =>
  new Project({
    [CONFIG]: { ...BY_HAND, budget: 1000 },
    "AGENTS.md": RULES,
    "GEMINI.md": "@AGENTS.md",
    ...files,
  }).commit();

/** The text that the model would get. */
async function told(project: Project, agent: string, event: object): Promise<string> {
  const piped = JSON.stringify({ cwd: project.root, ...event });
  const { code, stdout, stderr } = await project.run(`hook --agent ${agent}`, { piped });
  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  const answer = stdout && JSON.parse(stdout);
  return stdout && (agent === "copilot-cli" ? answer : answer.hookSpecificOutput).additionalContext;
}

const wrote = (file_path: string, more = {}) => ({ tool_name: "Write", tool_input: { file_path }, ...more });
const ran = (command: string) => ({ session_id: "one", tool_name: "Bash", tool_input: { command } });

/** Each client's event for an edit of AGENTS.md from one text to another. */
const EDITS: [string, (from: string, to: string) => object][] = [
  ["claude", (from) => wrote("AGENTS.md", { tool_response: { originalFile: from } })],
  ["claude", (old_string, new_string) => ({ tool_input: { file_path: "AGENTS.md", old_string, new_string } })],
  ["gemini", (from) => wrote("AGENTS.md", { tool_response: { returnDisplay: { originalContent: from } } })],
  ["copilot-cli", (old_str, new_str) => ({ toolArgs: { path: "AGENTS.md", old_str, new_str } })],
  ["copilot-cli", (old_str, new_str) => ({ toolArgs: JSON.stringify({ path: "AGENTS.md", old_str, new_str }) })],
  [
    "codex",
    (from, to) => {
      const hunk = from.replace(/^(?=[^])/gm, "-") + to.replace(/^(?=[^])/gm, "+");
      return { tool_input: { command: `*** Begin Patch\n*** Update File: AGENTS.md\n@@\n${hunk}*** End Patch` } };
    },
  ],
];

describe("hook", () => {
  test.each(EDITS)(
    "%s is told of growth over the budget, and not of a trim that stays over it",
    async (agent, edit) => {
      const project = committed().write({ "AGENTS.md": RULES + MORE });
      const text = await told(project, agent, edit(RULES, RULES + MORE));
      const { total } = (await project.json(`--agent ${agent}`)).reports[0];
      expect(text).toContain(`${total.toLocaleString("en-US")} tokens on every request, over the budget of 1,000.`);
      expect(text).toMatch(/a skill in \.\w+\/skills/);
      expect(await told(project, agent, edit(RULES + MORE + MORE, RULES + MORE))).toBe("");
      expect(await told(project.write({ "AGENTS.md": RULES }), agent, edit("Short.\n", RULES))).toBe("");
    },
  );

  test("tells of a total near the budget, and of a cap, in under 100 tokens", async () => {
    const project = committed().write({ "AGENTS.md": tokens(850) });
    expect(await told(project, "claude", wrote("AGENTS.md"))).toContain("near the budget of 1,000");
    project.write({ [CONFIG]: { budget: "1M", activeAgents: ["codex"] }, "AGENTS.md": tokens(20_000) });
    const text = await told(project, "claude", wrote("AGENTS.md"));
    expect(text).toMatch(/Codex now loads .* within the budget of 1,000,000\. .* past its cap/);
    for (const model of ["gpt-4o", "claude-opus-5-6"]) {
      const [{ total }] = (await project.write({ "told.txt": text }).json(`told.txt --model ${model}`)).reports;
      expect(total).toBeLessThan(100);
    }
  });

  test("tells of a shell command's growth once, and not of one that reads", async () => {
    const project = committed().write({ "AGENTS.md": RULES + MORE });
    expect(await told(project, "codex", ran("cat notes >>'AGENTS.md'"))).toContain("over the budget");
    expect(await told(project, "codex", ran("cat AGENTS.md"))).toBe("");
    project.write({ "AGENTS.md": RULES + MORE + MORE });
    expect(await told(project, "codex", ran(`python -c "open('AGENTS.md', 'a')"`))).toContain("over the budget");
    utimesSync(project.path("AGENTS.md"), 0, 0);
    expect(await told(project, "codex", { ...ran("lint AGENTS.md"), session_id: "two" })).toBe("");
  });

  test.each([
    [{ command: "cd docs && echo more >> ../AGENTS.md" }, true],
    [{ command: "echo more | tee -a ../AGENTS.md", workdir: "docs" }, true],
    [{ command: 'echo more >> "$PWD/AGENTS.md"' }, true],
    [{ command: "cp ~/drafts/AGENTS.md ./" }, true],
    [{ command: "sed -n 1,9p AGENTS.md 2>/dev/null; git diff AGENTS.md | head" }, false],
  ])("of growth that it has not told yet, the command %j tells: %s", async (tool_input, tells) => {
    const project = committed({ "docs/a.md": "A." }).write({ "AGENTS.md": RULES + MORE });
    expect((await told(project, "codex", { tool_input })).includes("over the budget")).toBe(tells);
  });

  test("over the budget, it is silent on an edit that adds nothing to what always loads", async () => {
    const skill = "---\nname: a\ndescription: Does a.\n---\n";
    const project = committed({ ".claude/skills/a/SKILL.md": skill });
    project.write({
      "AGENTS.md": RULES + MORE,
      ".claude/skills/a/SKILL.md": skill + MORE,
      "docs/a.md": MORE,
      "a.ts": "",
    });
    for (const path of [".claude/skills/a/SKILL.md", "docs/a.md", "a.ts", "gone.md"])
      expect(await told(project, "claude", wrote(path))).toBe("");
    // Copilot CLI runs Claude Code's hook beside its own.
    expect(await told(project, "claude", wrote("AGENTS.md", { tool_result: {} }))).toBe("");
  });

  test("follows imports, links and the config's paths, and takes no other code for context", async () => {
    const project = committed({
      [CONFIG]: { ...BY_HAND, budget: 1000, paths: ["prompts/**/*.j2"] },
      "CLAUDE.md": { target: "docs/rules.md" },
      "docs/rules.md": "See @more.md.",
      "docs/more.md": "@../src/types.ts",
    });
    const code = ["src/types.ts", "prompts/a/b.j2", "src/main.ts", "package.json"];
    project.write(Object.fromEntries(code.map((path) => [path, RULES + MORE])));
    const mayLoad = code.filter((path) => editedContext(wrote(path), project.path("."), project.home).edits.length);
    expect(mayLoad).toEqual(["src/types.ts", "prompts/a/b.j2"]);
    for (const path of mayLoad) expect(await told(project, "claude", wrote(path))).toContain("over the budget");
    project.write({ "docs/rules.md": `See @more.md.\n\n${MORE}` });
    expect(await told(project, "claude", wrote("CLAUDE.md"))).toContain("over the budget");
  });

  test("measures from the folder that Claude Code started in, not the one that it has moved to", async () => {
    const project = committed().write({ "api/AGENTS.md": RULES + MORE });
    const piped = JSON.stringify({ cwd: project.path("api"), ...wrote("AGENTS.md") });
    const startedIn = (folder: string) =>
      project.run("hook --agent claude", { piped, env: { CLAUDE_PROJECT_DIR: project.path(folder) } });
    expect((await startedIn("api")).stdout).toContain("over the budget");
    expect((await startedIn(".")).stdout).toBe("");
  });

  test("never fails", async () => {
    const project = committed().write({ "AGENTS.md": RULES + MORE });
    for (const piped of ["", "{", "null", "[]", '{"cwd":"/nowhere","tool_input":{"file_path":7,"command":{}}}'])
      expect(await project.run("hook --agent claude", { piped })).toEqual({ code: 0, stdout: "", stderr: "" });
    for (const args of ["hook", "hook --agent cursor", "hook --agent claude --newer-flag"])
      expect(await project.run(args)).toMatchObject({ code: 0, stdout: "", stderr: expect.stringContaining("error") });
    expect(await told(project.write({ [CONFIG]: "{ broken" }), "claude", wrote("AGENTS.md"))).toBe("");
  });
});

describe("init --hooks", () => {
  const FILES = [
    ".claude/settings.json",
    ".codex/hooks.json",
    ".gemini/settings.json",
    ".github/hooks/token-budget.json",
  ];
  const textsOf = (project: Project) => FILES.map((path) => readFileSync(project.path(path), "utf8"));

  test("keeps the config and the rest of the settings, adds itself once, and makes no agent active", async () => {
    const theirs = '{ "matcher": "Edit", "hooks": [{ "type": "command", "command": "fmt" }] }';
    const settings = `{\r\n\t// Ours.\r\n\t"hooks": { "PostToolUse": [${theirs}] }\r\n}\r\n`;
    const project = new Project({ "CLAUDE.md": RULES, ".claude/settings.json": settings.replace("// Ours.", "") });
    await project.commit().run("init");
    const config = readFileSync(project.commit().path(CONFIG), "utf8");
    expect((await project.run("init --hooks")).stdout).toContain("The check passes");
    const texts = textsOf(project);
    expect(texts[0]).toContain(`[${theirs}, {`);
    expect((await project.json()).reports.map(({ agent }) => agent)).toEqual(["claude"]);
    await project.run("init --hooks");
    expect([textsOf(project), readFileSync(project.path(CONFIG), "utf8")]).toEqual([texts, config]);

    await project.write({ ".gemini/settings.json": settings }).run("init --hooks --agent gemini");
    expect(textsOf(project)[2]).toMatch(/^{\r\n\t\/\/ Ours.\r\n.*"fmt".*"AfterTool"/s);
    expect((await project.json()).reports.map(({ agent }) => agent)).toEqual(["claude", "gemini"]);
  });

  test.each([{ ".gemini/settings.json": "{ broken" }, { ".codex": { target: "../home" } }])(
    "writes nothing beside %j",
    async (files) => {
      const project = new Project({ "CLAUDE.md": RULES, ...files });
      expect(await project.run("init --hooks")).toMatchObject({ code: 2, stderr: expect.stringContaining("No hook") });
      expect([".claude", CONFIG, "~/hooks.json"].filter((path) => existsSync(project.path(path)))).toEqual([]);
    },
  );

  test.skipIf(process.platform === "win32")(
    "each command runs the project's CLI, and is silent without one",
    async () => {
      const project = new Project({ "CLAUDE.md": RULES }).commit();
      await project.run("init --hooks");
      const commands = textsOf(project).map((text) => JSON.parse(/"(?:command|bash)": (".*"),$/m.exec(text)![1]!));
      const outputs = () =>
        commands.map((command) => {
          const options = { cwd: project.root, env: { PATH: "/usr/bin:/bin" }, input: "x".repeat(200_000) };
          const { status, stdout, stderr, error } = spawnSync("sh", ["-c", command], options);
          return `${status} ${String(stdout)}${String(stderr)}${error?.message ?? ""}`;
        });
      expect(outputs()).toEqual(["0 ", "0 ", "0 ", "0 "]);
      project.write({ "node_modules/.bin/token-budget": '#!/bin/sh\ncat >/dev/null; printf "%s" "$*"' });
      chmodSync(project.path("node_modules/.bin/token-budget"), 0o755);
      expect(outputs()).toEqual(["claude", "codex", "gemini", "copilot-cli"].map((id) => `0 hook --agent ${id}`));
    },
  );
});
