import { describe, expect, test } from "vitest";
import { skillIn, skillsIn } from "../support/skills";
import { auditOf, findings, reportsOf, shownFor, tiers } from "../support/workspace";

const copilot = { agent: "copilot-cli" };

test("it is reported only when it is asked for", async () => {
  const reports = await reportsOf({ "AGENTS.md": "A.", ".github/copilot-instructions.md": "B." });
  expect(reports.map(({ agent }) => agent)).not.toContain("copilot-cli");
});

describe("instructions", () => {
  test("every agent's file loads, in any letter case, but the same text only once", async () => {
    const files = {
      ".github/copilot-instructions.md": "One.",
      "agents.md": "Two.",
      "CLAUDE.md": "Two.",
      "GEMINI.md": "Three.",
    };
    expect(await shownFor(files, copilot)).toBe(
      ["One.", "Two.", "Three."].map((text) => `<custom_instruction>\n${text}\n</custom_instruction>\n\n`).join(""),
    );
  });

  test(".claude/CLAUDE.md loads only from a folder between the root and the start", async () => {
    const files = {
      ".claude/CLAUDE.md": "Root.",
      "a/.claude/CLAUDE.md": "Between.",
      "a/b/.claude/CLAUDE.md": "Start.",
    };
    expect(tiers(await auditOf(files, { ...copilot, cwd: "a/b" }))).toEqual(["always a/.claude/CLAUDE.md"]);
  });

  test("a CLAUDE.md that imports AGENTS.md sends it twice", async () => {
    const report = await auditOf({ "AGENTS.md": "Rules.", "CLAUDE.md": "@AGENTS.md" }, copilot);
    expect(tiers(report)).toEqual(["always AGENTS.md", "always AGENTS.md", "always CLAUDE.md"]);
  });

  test("an import follows its reference at once, and a repeat leaves an empty tag", async () => {
    expect(await shownFor({ "AGENTS.md": "See (@a.md), @a.md.", "a.md": "A." }, copilot)).toContain(
      'See (@a.md\n\n<imported_custom_instruction source="/project/a.md">\nA.\n</imported_custom_instruction>), ' +
        '@a.md\n\n<imported_custom_instruction source="/project/a.md" skipped="already-loaded" />.',
    );
  });

  test.each(["`@a.md`", "~~~\n@a.md\n~~~", "me@a.md", "@a.md#part", "@/project/a.md"])(
    "%j imports nothing",
    async (text) => {
      expect(tiers(await auditOf({ "AGENTS.md": text, "a.md": "A." }, copilot))).toEqual(["always AGENTS.md"]);
    },
  );

  test("GEMINI.md imports nothing", async () => {
    expect(tiers(await auditOf({ "GEMINI.md": "@a.md", "a.md": "A." }, copilot))).toEqual(["always GEMINI.md"]);
  });

  test("COPILOT_HOME moves the user's files", async () => {
    const files = { "~/.copilot/copilot-instructions.md": "Usual.", "/c/copilot-instructions.md": "Moved." };
    const report = await auditOf(files, { ...copilot, user: true, env: { COPILOT_HOME: "/c" } });
    expect(tiers(report)).toEqual(["always /c/copilot-instructions.md"]);
  });
});

test("a rule for every file is sent whole, a scoped one is a row, and a wrong ending is a finding", async () => {
  const files = {
    ".github/instructions/all.instructions.md": '---\napplyTo: "**"\n---\nEverywhere.',
    ".github/instructions/skip.instructions.md": "---\nexcludeAgent: coding-agent\n---\nNot for this agent.",
    ".github/instructions/plain.md": "Wrong ending.",
    ".claude/rules/web.md": "---\npaths: [web/**, app/**]\ndescription: a|b\n---\nOnly the row.",
  };
  const shown = await shownFor(files, copilot);
  expect(shown).toMatch(/^---\napplyTo: "\*\*"\n---\nEverywhere\./);
  expect(shown).toContain("| web/**, app/** | '.claude/rules/web.md' | a\\|b |\n");
  expect(shown).not.toMatch(/Not for|Wrong ending|Only the row/);
  expect(findings(await auditOf(files, copilot))).toEqual(["not-loaded .github/instructions/plain.md:1"]);
});

describe("skills", () => {
  test("a description is escaped, and the body's opening stands in for a missing one", async () => {
    const files = {
      ...skillIn(".github/skills", "a", "x < y"),
      ".claude/commands/b.md": "---\nmodel: x\n---\n# Title\nOne.\n\nTwo.",
    };
    expect((await shownFor(files, copilot)).match(/(?<=<description>).*(?=<)/g)).toEqual(["x &lt; y", "One. Two."]);
  });

  test("a command needs no frontmatter, and a field of the wrong type is told on its line", async () => {
    const files = {
      ".claude/commands/bare.md": "# Title\n\nShip it.\n",
      ".claude/commands/quoted.md": '---\ndescription: x\ndisable-model-invocation: "true"\n---\n',
    };
    expect(await shownFor(files, copilot)).toContain("<name>bare</name>\n  <description>Ship it.</description>");
    expect(findings(await auditOf(files, copilot))).toEqual(["not-loaded .claude/commands/quoted.md:3"]);
  });

  test("invalid YAML or a description over 1,024 characters drops a skill", async () => {
    const files = {
      ...skillIn(".claude/skills", "colon", "Use when: always"),
      ...skillIn(".claude/skills", "long", "x".repeat(1025)),
    };
    const report = await auditOf(files, copilot);
    expect(report.total).toBe(0);
    expect(findings(report)).toEqual([
      "not-loaded .claude/skills/colon/SKILL.md:3",
      "not-loaded .claude/skills/long/SKILL.md:3",
    ]);
  });

  test("after 15,000 characters only names are sent, even of a skill that would fit", async () => {
    const files = { ...skillsIn(".github/skills", 14, "x".repeat(1010)), ...skillIn(".github/skills", "tiny") };
    expect(await shownFor(files, copilot)).toMatch(/s014,\s*tiny\n$/);
    expect(findings(await auditOf(files, copilot))).toEqual([
      "skill-dropped .github/skills/s014/SKILL.md:3",
      "skill-dropped .github/skills/tiny/SKILL.md:3",
    ]);
  });

  test("a skill inside another is not found", async () => {
    const files = { ...skillIn(".agents/skills", "outer"), ...skillIn(".agents/skills/outer", "inner") };
    expect(tiers(await auditOf(files, copilot))).toEqual(["listed .agents/skills/outer/SKILL.md"]);
  });
});

test("custom agents come from .github and .claude, and .github wins a clash", async () => {
  const files = {
    ".github/agents/review.agent.md": "---\ndescription: GitHub's.\n---\n",
    ".claude/agents/review.md": "---\ndescription: Claude's.\n---\n",
    ".claude/agents/quiet.md": "---\ndescription: Quiet.\ninfer: false\n---\n",
  };
  expect(tiers(await auditOf(files, copilot))).toEqual([
    "listed .github/agents/review.agent.md",
    "manual .claude/agents/quiet.md",
  ]);
});
