import { expect, test } from "vitest";
import { skillFile } from "../support/described";
import { auditOf, filler, findings, shownFor, tiers } from "../support/workspace";

const openclaw = { agent: "openclaw", budget: 1e6 };

test("an agent's workspace sends its files, and a marker for each core file that is missing", async () => {
  const files = {
    "SOUL.md": "Kind.\n",
    "MEMORY.md": "Facts.",
    "TOOLS.md": "Retired.",
    "memory/today.md": "On demand.",
  };
  const report = await auditOf(files);
  expect(tiers(report)).toEqual(["always AGENTS.md", "always IDENTITY.md", "always MEMORY.md", "always SOUL.md"]);
  expect(findings(report)).toEqual(["not-loaded TOOLS.md:1"]);
  expect(await shownFor(files)).toContain("## /project/SOUL.md\n\nKind.\n\n## /project/IDENTITY.md\n\n[No file");
});

test("a project adds only its AGENTS.md, after the agent's own files, whose place and caps the config sets", async () => {
  const files = {
    "AGENTS.md": "The project's.",
    "~/.openclaw/openclaw.json": "{ agents: { defaults: { workspace: '~/claw', bootstrapMaxChars: 1000, } } } // JSON5",
    "~/claw/SOUL.md": filler(2000),
  };
  expect(tiers(await auditOf(files, openclaw))).toEqual(["always AGENTS.md"]);
  const options = { ...openclaw, user: true };
  expect(findings(await auditOf(files, options))).toEqual(["truncated ~/claw/SOUL.md:9"]);
  expect(await shownFor(files, options)).toMatch(/claw\/SOUL\.md[^]*The project's\./);
});

test("a long file loses its middle: about 75% of the cap is head, and 25% tail", async () => {
  const text = filler(30_000).trim();
  const shown = await shownFor({ "SOUL.md": text }, openclaw);
  expect(shown).toContain(text.slice(0, 14_900));
  expect(shown).toContain(text.slice(-4950));
  expect(shown).not.toContain(text.slice(15_000, 15_080));
  expect(shown).not.toContain(text.slice(-5080, -5000));
  const { findings: found } = await auditOf({ "SOUL.md": text }, openclaw);
  expect(found).toMatchObject([{ code: "truncated", line: 187, endLine: 313 }]);
});

test("AGENTS.md keeps 45% head and 15% tail, and rule-like lines survive in a digest", async () => {
  const prose = filler(15_000).replaceAll("test", "task");
  const text = `${prose}\n\nNever force a merge.\n\nA lost remark.\n\n${prose}`;
  const shown = await shownFor({ "AGENTS.md": text }, openclaw);
  expect(shown).toContain(`${text.slice(0, 9000)}\n\n[`);
  expect(shown).toContain(`\nNever force a merge.\n${text.trimEnd().slice(-3000)}`);
  expect(shown).not.toContain("A lost remark.");
});

test("binding lines get the digest's room first, and the whole stays under the cap", async () => {
  const items = filler(40_000).replace(/^/gm, "- ");
  const files = { "AGENTS.md": `${items.slice(0, 30_000)}\n\nYou must sign.\n\n${items.slice(30_000)}` };
  const shown = await shownFor(files, openclaw);
  const sent = shown.slice(shown.indexOf(items.slice(0, 80)), shown.indexOf(items.trimEnd().slice(-80)) + 80);
  expect(sent).toContain("You must sign.");
  expect(sent.length).toBeGreaterThan(19_000);
  expect(sent.length).toBeLessThanOrEqual(20_000);
  expect(findings(await auditOf(files, openclaw))).toEqual(["truncated AGENTS.md:110"]);
});

test("USER.md has a cap of its own, and the last files pay for the shared one", async () => {
  expect(findings(await auditOf({ "USER.md": filler(5000) }, openclaw))).toEqual(["truncated USER.md:37"]);
  const full = { "AGENTS.md": filler(20_000, 1), "SOUL.md": filler(20_000, 2), "IDENTITY.md": filler(20_000, 3) };
  const report = await auditOf({ ...full, "MEMORY.md": "Facts." }, openclaw);
  expect(findings(report)).toEqual(["truncated MEMORY.md:1"]);
  expect(report.findings[0].message).toContain("60,000");
});

test("the first skill of a name wins, six levels are searched, and a skill holds no skills", async () => {
  const files = {
    "skills/pdf/SKILL.md": skillFile("pdf"),
    "skills/pdf/inner/SKILL.md": skillFile("inner"),
    ".agents/skills/pdf/SKILL.md": skillFile("pdf"),
    "skills/1/2/3/4/5/deep/SKILL.md": skillFile("deep"),
    "skills/1/2/3/4/5/6/deeper/SKILL.md": skillFile("deeper"),
    "skills/huge/SKILL.md": skillFile("huge") + filler(256_000),
  };
  const report = await auditOf(files, openclaw);
  expect(tiers(report)).toEqual(["listed skills/1/2/3/4/5/deep/SKILL.md", "listed skills/pdf/SKILL.md"]);
  expect(findings(report)).toEqual(["skill-dropped skills/huge/SKILL.md:2"]);
});

function manySkills(count, description) {
  const names = Array.from({ length: count }, (_, at) => `s${String(at).padStart(3, "0")}`);
  return Object.fromEntries(names.map((name) => [`skills/${name}/SKILL.md`, skillFile(name, description)]));
}

test("over 18,000 characters, descriptions shrink and every name stays", async () => {
  const shown = await shownFor(manySkills(80, "x".repeat(300)), openclaw);
  expect(shown.match(/<name>/g)).toHaveLength(80);
  expect(new Set(shown.match(/x+\.\.\./g)).size).toBe(1);
  const list = shown.slice(shown.indexOf("<available_skills>"));
  expect(list.length).toBeGreaterThan(17_400);
  expect(list.length).toBeLessThan(18_000);
});

test("skills past the 150th are dropped", async () => {
  const report = await auditOf(manySkills(152, "Short."), openclaw);
  expect(findings(report).filter((finding) => finding.startsWith("skill-dropped"))).toEqual([
    "skill-dropped skills/s150/SKILL.md:3",
    "skill-dropped skills/s151/SKILL.md:3",
  ]);
});
