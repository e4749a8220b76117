// Files that do not do what their author meant. What each client does with them is recorded: see the probes'
// globs.mjs and mistakes.mjs.
import { describe, expect, test } from "vitest";
import { analysisOf, auditOf, filler, ROOT, shownFor } from "../support/workspace";

const BODY = "Keep each function short.\n";
const withHead = (head) => `---\n${head}\n---\n${BODY}`;
const SOURCES = { "src/a.ts": "", "src/a.test.ts": "", "app/[id]/page.tsx": "", "top.js": "" };
const RULES = {
  claude: ".claude/rules/a.md",
  "copilot-cli": ".github/instructions/a.instructions.md",
  copilot: ".github/instructions/a.instructions.md",
  continue: ".continue/rules/a.md",
  cline: ".clinerules/a.md",
};

const findingsOf = async (files, options) => (await auditOf({ ...SOURCES, ...files }, options)).findings;

/** The files after the only finding's quick fix, which has to leave no finding. */
async function repaired(files, options) {
  const [{ path, line, repair }, ...others] = await findingsOf(files, options);
  expect(others).toEqual([]);
  const [analysis, file] = [analysisOf({ ...SOURCES, ...files }, options), `${ROOT}/${path}`];
  const [fix] = analysis.fixes(file, { lines: [line] });
  expect(fix.title).toContain(repair.title);
  const [{ after: text }] = analysis.resolveFix(file, fix).files;
  expect(await findingsOf({ ...files, [path]: text }, options)).toEqual([]);
  return { ...files, [path]: text };
}

describe("meant to be scoped, and sent with every request", () => {
  test.each([
    ["claude", withHead('globs: "src/**"'), "it reads paths:, not globs:"],
    ["claude", withHead("description: Style\nglobs: src/**/*.ts, lib/*.ts\nalwaysApply: false"), "not globs:"],
    ["claude", withHead('applyTo: "./src/**"'), "not applyTo:"],
    ["claude", withHead('Paths: "src/**" # the sources'), "not Paths:"],
    ["claude", withHead("paths:\n  - **/*.ts"), "not valid YAML"],
    ["claude", withHead("paths:\n  * src/**"), "not valid YAML"],
    ["claude", withHead("globs: “src/**”"), "not globs:"],
    ["claude", withHead("paths:\n  - **/*.ts").replaceAll("\n", "\r\n"), "not valid YAML"],
    ["claude", `# Title\n\n${withHead('paths: "src/**"')}`, "does not start on line 1"],
    ["copilot-cli", withHead('applyto: "src/**"'), "it reads applyTo:, not applyto:"],
    ["copilot-cli", withHead('globs: "src/**"'), "not globs:"],
    ["continue", withHead("globs: **/*.ts"), "not valid YAML"],
    ["continue", withHead('paths: "src/**"'), "it reads globs:, not paths:"],
  ])("%s: %j", async (agent, text, cause) => {
    const files = { [RULES[agent]]: text };
    const { findings, entries } = await auditOf({ ...SOURCES, ...files }, { agent });
    const { tokens } = entries.find(({ tier }) => tier === "always");
    expect(findings).toMatchObject([{ code: "unscoped", tokens, message: expect.stringContaining(cause) }]);

    const after = await repaired(files, { agent });
    expect(await shownFor(after, { agent, for: ["top.js"] })).not.toContain(BODY);
    expect(await shownFor(after, { agent, for: ["src/a.ts"] })).toContain(BODY.trim());
  });

  test("its repair is a step of the plan, unless the finding is ignored", () => {
    const files = { ...SOURCES, [RULES.claude]: withHead('globs: "src/**"') + filler(2000) };
    const stepsFor = (more) => analysisOf({ ...files, ...more }, { agent: "claude", budget: 100 }).planFixes().steps;
    expect(stepsFor({})).toMatchObject([{ kind: "repair", title: `Load ${RULES.claude} only for src/**` }]);
    expect(stepsFor({ ".token-budget.json": { ignore: [{ code: "unscoped" }] } })).toEqual([]);
  });

  test.each([
    ["no scope", withHead("description: Style")],
    ["every file", withHead('globs: "**/*"')],
    ["asked for always", withHead('globs: "src/**"\nalwaysApply: true')],
    ["an empty scope", withHead("globs:")],
    ["an example", `# Rules\n\nStart one with:\n\n\`\`\`\n${withHead('globs: "src/**"')}\`\`\`\n`],
  ])("not for %s", async (_, text) => {
    expect(await findingsOf({ [RULES.claude]: text }, { agent: "claude" })).toEqual([]);
  });

  test.each([
    ["claude", "CLAUDE.md", "Move the text to a rule in .claude/rules"],
    ["codex", "AGENTS.md", "Move the text to a skill"],
    ["gemini", "GEMINI.md", "Move the text to a skill"],
    ["opencode", "AGENTS.md", "Move the text to a skill"],
  ])("%s cannot scope %s, so there is no repair", async (agent, path, advice) => {
    const [finding] = await findingsOf({ [path]: withHead('paths: "src/**"') }, { agent });
    expect(finding).toMatchObject({ code: "unscoped", line: 2, message: expect.stringContaining(advice) });
    expect(finding.repair).toBeUndefined();
  });
});

test("a glob is corrected with its key", async () => {
  const after = await repaired({ [RULES.claude]: withHead("globs: app/[id]/**") }, { agent: "claude" });
  expect(await shownFor(after, { agent: "claude", for: ["app/[id]/page.tsx"] })).toContain(BODY);
});

test.each(["my dir/**", "src/** app/**", "src/**;app/**"])(
  "globs: %s is reported, with no guess at a fix",
  async (glob) => {
    const findings = await findingsOf({ [RULES.claude]: withHead(`globs: ${glob}`) }, { agent: "claude" });
    expect(findings.map(({ code, repair }) => [code, repair])).toEqual([["unscoped", undefined]]);
  },
);

describe("meant to apply, and never does", () => {
  const ruleFor = (agent, ...globs) => ({
    [RULES[agent]]: withHead(agent === "claude" ? `paths: ${JSON.stringify(globs)}` : `applyTo: "${globs.join()}"`),
  });

  test.each([
    ["claude", "./src/**/*.ts", "src/a.ts"],
    ["claude", "app/[id]/**", "app/[id]/page.tsx"],
    ["claude", "src\\\\*.ts", "src/a.ts"],
    ["claude", "src\\**\\*.ts", "src/a.ts"],
    ["claude", "**/*.(ts|tsx)", "src/a.ts"],
    ["copilot-cli", "app/[id]/**", "app/[id]/page.tsx"],
    ["copilot-cli", "/src/**", "src/a.ts"],
    ["copilot-cli", "src/", "src/a.ts"],
    ["copilot", "./src/**/*.ts", "src/a.ts"],
  ])("%s: %s", async (agent, glob, file) => {
    const [files, options] = [ruleFor(agent, glob), { agent, for: [file] }];
    expect(await findingsOf(files, options)).toMatchObject([{ code: "misread", line: 2, name: glob }]);
    expect(await shownFor(files, options)).not.toContain(BODY.trim());
    expect(await shownFor(await repaired(files, options), options)).toContain(BODY.trim());
  });

  test.each([
    ["claude", ["SRC/**/*.ts"]],
    ["claude", ["src"]],
    ["claude", ["src/[a-c].ts"]],
    ["claude", ["**/*.ts", "!**/*.test.ts"]],
    ["copilot-cli", ["./src/**/*.ts"]],
  ])("%s reads %j as it is meant", async (agent, globs) => {
    expect(await findingsOf(ruleFor(agent, ...globs), { agent })).toEqual([]);
  });

  test.each([
    ["claude", ["src/**", "!**/*.test.ts"], "for src/a.test.ts all the same"],
    ["claude", ["!**/*.test.ts", "**/*.ts"], "for src/a.test.ts all the same"],
    ["copilot-cli", ["src/**/*.ts", "!**/*.test.ts"], "for nearly every file"],
    ["copilot-cli", ["SRC/**/*.ts"], "letter case matters"],
  ])("%s: %j has no certain repair", async (agent, globs, cause) => {
    const [finding] = await findingsOf(ruleFor(agent, ...globs), { agent });
    expect(finding).toMatchObject({ code: "misread", message: expect.stringContaining(cause) });
    expect(finding.repair).toBeUndefined();
  });
});

describe("meant to be a skill", () => {
  const SKILL = withHead("name: ship\ndescription: Ships a release");
  const HOMES = {
    claude: ".claude",
    codex: ".agents",
    gemini: ".gemini",
    opencode: ".claude",
    "copilot-cli": ".github",
    cline: ".cline",
    continue: ".continue",
  };

  describe.each(Object.entries(HOMES))("%s", (agent, top) => {
    test.each(["skills/ship.md", "skills/ship/SKILLS.md", "skill/ship/SKILL.md"])("%s", async (place) => {
      const [path, right] = [`${top}/${place}`, `${top}/skills/ship/SKILL.md`];
      const [{ move, ...finding }, ...others] = await findingsOf({ [path]: SKILL }, { agent });
      expect([finding, others]).toMatchObject([{ code: "not-loaded", path, tokens: expect.any(Number) }, []]);
      expect(path.replace(move.from, move.to)).toBe(right);
      expect(await shownFor({ [right]: SKILL }, { agent })).toContain("ship");
    });

    test("not for what lies beside the skills on purpose", async () => {
      const files = {
        [`${top}/skills/ship/SKILL.md`]: `${SKILL}See ../shared.md.\n`,
        ...Object.fromEntries(["README.md", "shared.md", "ship/notes.md"].map((at) => [`${top}/skills/${at}`, at])),
        [`${top}/skills/_draft.md`]: SKILL,
      };
      expect(await findingsOf(files, { agent })).toEqual([]);
    });
  });

  test.each([
    ["claude", `\n${SKILL}`],
    ["claude", SKILL.replace("description", "Description")],
    ["gemini", `<!-- Owned by ops -->\n${SKILL}`],
    ["gemini", SKILL.replace("description", "descripton")],
    ["continue", SKILL.replace("a release", "a release: the steps")],
  ])("%s gets the description of %j back", async (agent, text) => {
    const files = { [`${HOMES[agent]}/skills/ship/SKILL.md`]: text };
    expect(await shownFor(files, { agent })).not.toContain("Ships a release");
    expect(await shownFor(await repaired(files, { agent }), { agent })).toContain("Ships a release");
  });
});

describe("meant to be imported", () => {
  const PAGES = { "docs/style.md": BODY, "docs/Team Rules.md": BODY };
  const IMPORTERS = { claude: "CLAUDE.md", gemini: "GEMINI.md", "copilot-cli": "AGENTS.md" };

  test.each([
    ["claude", "@docs/Team Rules.md", "a space ends the path"],
    ["claude", "Keep to the style (@docs/style.md).", "( stands right before the @"],
    ["claude", "@import docs/style.md", "must follow the @ at once"],
    ["claude", "@docs\\style.md", "backslash"],
    ["gemini", "Read **@docs/style.md**", "* stands right before the @"],
    ["gemini", "See @docs/style.md.", "it takes . for a part of the name"],
    ["gemini", "@docs\\style.md", "backslash"],
    ["copilot-cli", "Read **@docs/style.md**", "* stands right before the @"],
  ])("%s: %s", async (agent, line, cause) => {
    const files = { ...PAGES, [IMPORTERS[agent]]: `# Rules\n\n${line}\n` };
    expect(await findingsOf(files, { agent })).toMatchObject([
      { code: "broken-import", line: 3, tokens: expect.any(Number), message: expect.stringContaining(cause) },
    ]);
    expect(await shownFor(await repaired(files, { agent }), { agent })).toContain(BODY.trim());
  });

  test("a name that the agent cannot import has no repair", async () => {
    const [finding] = await findingsOf({ ...PAGES, "GEMINI.md": "@docs/Team Rules.md\n" }, { agent: "gemini" });
    expect([finding.message, finding.repair]).toEqual([expect.stringContaining("Rename the file"), undefined]);
  });

  test.each([
    "Write `(@docs/style.md)` to name it.",
    "```\n(@docs/style.md)\n```",
    "Mail me@docs/style.md",
    "[@docs/style.md](docs/style.md)",
    "@docs/style.md\n\nAs said (@docs/style.md).",
    "The entry (@src/a.ts) starts it.",
  ])("not for %j", async (text) => {
    expect(await findingsOf({ ...PAGES, "CLAUDE.md": text }, { agent: "claude" })).toEqual([]);
  });
});

test("an audit at the root says what Codex's cap truncates when it starts in a subfolder", async () => {
  const files = { "AGENTS.md": filler(31_000), "api/AGENTS.md": filler(7000), "web/AGENTS.md": filler(1000) };
  const options = { agent: "codex", budget: 100_000 };
  const [there] = (await findingsOf(files, { ...options, cwd: "api" })).filter(({ code }) => code === "truncated");
  const seen = (await findingsOf(files, options)).filter(({ code }) => code.startsWith("truncated"));
  expect(seen).toMatchObject([
    { code: "truncated-in-subfolder", path: "api/AGENTS.md", line: there.line, tokens: there.tokens },
  ]);
});
