import { expect, test } from "vitest";
import { skillIn } from "../support/skills";
import { auditOf, findings, shownFor, tiers } from "../support/workspace";

const opencode = { agent: "opencode" };
const personal = { ...opencode, user: true };

test("every AGENTS.md from the start folder up is sent as it is, the nearest first", async () => {
  const files = { "AGENTS.md": "Root @a.md\n", "a.md": "Never imported.", "api/AGENTS.md": "Api." };
  expect(await shownFor(files, { ...opencode, cwd: "api" })).toBe(
    "Instructions from: /project/api/AGENTS.md\nApi.\nInstructions from: /project/AGENTS.md\nRoot @a.md\n\n",
  );
});

test("CLAUDE.md loads only when no folder has an AGENTS.md, and CONTEXT.md after that", async () => {
  const loaded = async (files) => tiers(await auditOf(files, { ...opencode, cwd: "api" }));
  const files = { "api/CLAUDE.md": "Claude.", "api/CONTEXT.md": "Context." };
  expect(await loaded({ ...files, "AGENTS.md": "Agents." })).toEqual(["always AGENTS.md"]);
  expect(await loaded(files)).toEqual(["always api/CLAUDE.md"]);
  expect(await loaded({ "api/CONTEXT.md": "Context." })).toEqual(["always api/CONTEXT.md"]);
});

test("a subfolder's file is conditional, one for each folder", async () => {
  const report = await auditOf(
    { "api/AGENTS.md": "Api.", "api/CLAUDE.md": "Hidden.", "web/CLAUDE.md": "Web." },
    opencode,
  );
  expect(tiers(report)).toEqual(["conditional api/AGENTS.md", "conditional web/CLAUDE.md"]);
});

test("the user's Claude file is a fallback, which variables move or turn off", async () => {
  const files = { "~/.claude/CLAUDE.md": "Claude.", "/xdg/opencode/AGENTS.md": "Own." };
  const loaded = async (env) => tiers(await auditOf(files, { ...personal, env }));
  expect(await loaded({})).toEqual(["always ~/.claude/CLAUDE.md"]);
  expect(await loaded({ XDG_CONFIG_HOME: "/xdg" })).toEqual(["always /xdg/opencode/AGENTS.md"]);
  expect(await loaded({ OPENCODE_DISABLE_CLAUDE_CODE: "1" })).toEqual([]);
});

test("the config's instructions add each file once, and a missing one is a finding on its line", async () => {
  const config = '// Shared\n{ "instructions": [\n"docs/*.md",\n"AGENTS.md",\n"gone.md",\n] }';
  const report = await auditOf({ "opencode.jsonc": config, "AGENTS.md": "Once.", "docs/a.md": "A." }, opencode);
  expect(tiers(report)).toEqual(["always AGENTS.md", "always docs/a.md"]);
  expect(report.entries.map(({ reason }) => reason)).toContain("named in opencode.jsonc:3");
  expect(findings(report)).toEqual(["broken-import opencode.jsonc:5"]);
});

test("a URL is not measured, and its secrets stay out of the report", async () => {
  const files = { "opencode.json": { instructions: ["https://me:secret@example.com/rules.md?token=secret"] } };
  const report = await auditOf(files, opencode);
  expect(report.entries).toMatchObject([{ tokens: null }]);
  expect(JSON.stringify(report)).not.toContain("secret");
});

test("skills are listed whole, once for each name, unless a permission denies them", async () => {
  const files = {
    "opencode.json": { permission: { skill: { "internal-*": "deny", "internal-docs": "allow" } } },
    ...skillIn(".agents/skills", "deploy", "Use when: shipping", "disable-model-invocation: true"),
    ".claude/skills": { target: "../.agents/skills" },
    ...skillIn(".opencode/skill", "internal-keys"),
    ...skillIn(".opencode/skills/group", "internal-docs"),
  };
  const shown = await shownFor(files, opencode);
  expect(shown.match(/(?<=<description>).*(?=<)/g)).toEqual(["Use when: shipping", "About internal-docs."]);
});

test("subagents are listed, and the starting agent's prompt is sent", async () => {
  const files = {
    "opencode.json": {
      agent: { build: { prompt: "{file:./build.txt}" }, off: { description: "Off.", disable: true } },
    },
    "build.txt": "Build well.",
    ".opencode/agents/team/review.md": "---\ndescription: Reviews code.\n---\nBe strict.",
    ".opencode/agents/main.md": "---\ndescription: Leads.\nmode: primary\n---\nLead.",
  };
  expect(await shownFor(files, opencode)).toBe("Build well.\n\n- team/review: Reviews code.\n");
});

test("the model comes from the committed config, with its provider before it", async () => {
  expect((await auditOf({ "opencode.json": { model: "openai/gpt-4o" } }, opencode)).model).toBe("gpt-4o");
});
