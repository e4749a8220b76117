import { describe, expect, test } from "vitest";
import { isCounted } from "../../src/agents/entry";
import { analysisOf, auditOf, filler, reportsOf, ROOT } from "../support/workspace";
import { applied } from "./editing";

const planOf = (files, request?, options?) => analysisOf(files, options).planFixes({ unsafe: true, ...request });
const safePlanOf = (files, to = 1) => analysisOf(files).planFixes({ to });
const idsOf = ({ steps }) => steps.map(({ id }) => id);
const totalOf = (files) => analysisOf(files).measure().measurements[0].report.total;
const bullets = (bytes, seed) => filler(bytes, seed).replace(/^(?=.)/gm, "- ");
const japanese = (count) => Array.from({ length: count }, (_, at) => `手順${at}を必ず${at}回行う。\n`).join("");
const TREE = `\`\`\`\nsrc/\n${Array.from({ length: 60 }, (_, at) => `├── part${at}.ts  # Part ${at}\n`).join("")}\`\`\`\n`;

const LAYERED = {
  "CLAUDE.md": [
    `# App\n\nA shop.\n\n@README.md\n\n@docs/guide.md\n\n@AGENTS.md\n`,
    `## Habits\n\n${bullets(1600, 2)}`,
    `## Layout\n\n${TREE}`,
    `## Background\n\n${filler(4000, 4)}`,
    `## Shared\n\n${filler(800, 7)}`,
  ].join("\n"),
  "AGENTS.md": `## Shared\n\n${filler(800, 7)}`,
  "README.md": `# Shop\n\n## Install\n\n${filler(2400, 8)}`,
  "docs/guide.md": `# Style guide\n\n## Names\n\n${filler(2400, 9)}`,
  ".token-budget.json": { activeAgents: ["claude"] },
};

describe("by default", () => {
  test("only a duplicate, a README and a listing go, and the plan says what is left", () => {
    const { steps, reached, left } = safePlanOf(LAYERED);
    expect(steps.map(({ kind, safety }) => `${safety} ${kind}`)).toEqual([
      "safe remove-duplicate",
      "safe link-import",
      "safe move-to-reference",
    ]);
    expect(steps.map(({ title }) => title).slice(1)).toEqual([
      "Link to README.md instead of loading it",
      'Move "Layout" to agent-docs/layout.md',
    ]);
    expect([reached, left[0].reason]).toEqual([false, "text that may be an instruction, which no safe step takes"]);
  });

  test.each([
    ["prose", filler(4000)],
    ["Japanese prose", japanese(80)],
    ["a table", `| Before | Read |\n|---|---|\n${filler(4000).replace(/^(.+)$/gm, "| $1 | `a.md` |")}`],
    ["commands", `\`\`\`sh\n${"npm test -- --all\n".repeat(200)}\`\`\`\n`],
    ["a tree with instructions in it", TREE.replace("# Part 9", "# Generated. Never edit it.")],
    ["rules for one folder", `For all code under \`src/api/\`.\n\n${filler(4000)}`],
  ])("%s stays", (_, text) => {
    expect(safePlanOf({ "CLAUDE.md": `## Notes\n\n${text}`, "src/api/a.ts": "" }).steps).toEqual([]);
  });

  test("a README that imports instructions stays", () => {
    const files = {
      "CLAUDE.md": "@README.md\n",
      "README.md": `${filler(2400)}\n@rules.md\n`,
      "rules.md": "Never push.",
    };
    expect(safePlanOf(files).steps).toEqual([]);
  });
});

describe("two passages with the same words", () => {
  const RULES = bullets(640, 1);

  test.each([
    ["headings", { "AGENTS.md": `## Staging\n\n### Rules\n\n${RULES}\n## Production\n\n### Rules\n\n${RULES}` }],
    ["bold labels", { "AGENTS.md": `## Deploy\n\n**Staging**\n\n${RULES}\n**Production**\n\n${RULES}` }],
    [
      "opening sentences",
      { "AGENTS.md": `## Rules\n\nThese are for staging.\n\n${RULES}\nThese are for production.\n\n${RULES}` },
    ],
    ["marks", { "AGENTS.md": `## Node < 18\n\n${RULES}\n## Node > 18\n\n${RULES}` }],
    ["emoji", { "AGENTS.md": `## ✅\n\n${RULES}\n## ❌\n\n${RULES}` }],
    ["file names", { ".claude/rules/staging.md": RULES, ".claude/rules/production.md": RULES }],
  ])("both stay when their %s differ", (_, files) => {
    expect(safePlanOf(files).steps).toEqual([]);
  });

  test("the narrower goes when the other holds everywhere", () => {
    const files = { "CLAUDE.md": RULES, ".claude/rules/staging.md": `${RULES}\nAsk first.\n` };
    expect(applied(files, safePlanOf(files))).toEqual({ ...files, ".claude/rules/staging.md": "Ask first.\n" });
  });
});

describe("with `unsafe`", () => {
  test("an agent's short file stays whole while another agent's text moves", () => {
    const files = { "CLAUDE.md": `## Build\n\n${filler(4000)}`, "GEMINI.md": "Be brief.\n\nBe kind.\n" };
    expect(idsOf(planOf(files, { to: 1 }))).toEqual(["move-to-reference:CLAUDE.md#build"]);
  });

  test("a page takes neither the main file's name nor a generated heading, and its pointer keeps a #", () => {
    const block = "<!-- x:start -->\n# Skills\n<!-- x:end -->\n";
    const [first, last] = [`## C#/.NET\n\n${filler(2000)}\n### Bug #9\n\nOpen.\n`, `## Logs\n\n${filler(2000, 1)}`];
    const files = { "AGENTS.md": `# AGENTS.md\n\n${first}\n${block}\n${last}` };
    expect(applied(files, planOf(files, { to: 1 }))).toEqual({
      "AGENTS.md": expect.stringContaining("(agent-docs/c-net.md): C#/.NET, Bug #9\n"),
      "agent-docs/c-net.md": first,
      "agent-docs/logs.md": last,
    });
  });

  test("whole files go before any is cut into, and a page for people is never cut up", () => {
    const plan = planOf(LAYERED, { to: 1 });
    const kinds = plan.steps.map(({ kind }) => kind);
    expect(idsOf(plan)).toContain("link-import:docs/guide.md");
    expect(kinds.lastIndexOf("link-import")).toBeLessThan(kinds.indexOf("move-to-reference"));
    expect(applied(LAYERED, plan)).toMatchObject({
      "README.md": LAYERED["README.md"],
      "docs/guide.md": LAYERED["docs/guide.md"],
    });
  });

  test("the link to an unloaded page names its sections", () => {
    const page = `# API\n\n## Orders\n\n${filler(1600, 1)}\n## Errors\n\n${filler(1600, 2)}`;
    const files = { "CLAUDE.md": "@docs/api.md\n", "docs/api.md": page };
    expect(applied(files, planOf(files, { to: 300 }))["CLAUDE.md"]).toBe(
      "[docs/api.md](docs/api.md): API (Orders, Errors)\n",
    );
  });

  test("long, late text goes before a short list of rules", () => {
    const files = { "AGENTS.md": `## Habits\n\n${bullets(1600, 1)}\n## Background\n\n${filler(4000, 2)}` };
    expect(idsOf(planOf(files, { to: totalOf(files) - 700 }))).toEqual(["move-to-reference:AGENTS.md#background"]);
  });

  test.each([
    "These rules apply everywhere except in `src/legacy/`.",
    "Code outside `src/legacy/` follows these.",
    "Do not import from `src/legacy/`.",
    "For all code under `src/legacy/`.",
  ])("no scope is guessed from %j", (opening) => {
    const files = { "CLAUDE.md": `## Rules\n\n${opening}\n\n${filler(2400)}`, "src/legacy/a.ts": "" };
    expect(planOf(files, { to: 100 }).steps).toMatchObject([{ kind: "move-to-reference", safety: "unsafe" }]);
  });

  test("many small sections share a few files, each worth its link, and children stay with their parent", () => {
    const section = (at) => `## Topic ${at}\n\n${filler(320, at)}\n### Detail ${at}\n\n${filler(320, 100 + at)}`;
    const files = { "AGENTS.md": Array.from({ length: 40 }, (_, at) => section(at)).join("\n") };
    const plan = planOf(files, { by: "60%" });
    expect([plan.reached, plan.edit.created.length]).toEqual([true, 5]);
    for (const { changes } of plan.steps) expect(changes[0].change).toBeLessThan(-200);
    for (const { text } of plan.edit.created)
      for (const [, at] of text.matchAll(/### Detail (\d+)/g)) expect(text).toContain(`## Topic ${at}\n`);
  });

  test("a pointer has the link and the text's own headings, and no word of ours", () => {
    const files = {
      "AGENTS.md": `## 概要\n\n店です。\n\n## リリース手順\n\n${japanese(40)}\n### 準備\n\n${japanese(80).replaceAll("手順", "確認")}`,
    };
    expect(applied(files, planOf(files, { to: 200 }))["AGENTS.md"]).toBe(
      "## 概要\n\n店です。\n\n## リリース手順\n\n[agent-docs/リリース手順.md](agent-docs/リリース手順.md): リリース手順, 準備\n",
    );
  });

  test.each([
    ["a long text", Array.from({ length: 32 }, (_, at) => filler(800, at)).join("\n")],
    ["a long list", `## Habits\n\n${bullets(24_000, 1)}`],
  ])("a small need moves only the end of %s", (_, text) => {
    const files = { "AGENTS.md": text };
    const [{ before, after, target }] = planOf(files, { to: totalOf(files) - 500 }).totals;
    expect([after <= target, before - after < 1000]).toEqual([true, true]);
  });

  test("numbered steps are not parted", () => {
    const files = { "AGENTS.md": `## Steps\n\n${filler(4000).replace(/^(?=.)/gm, "1. ")}` };
    expect(applied(files, planOf(files, { by: 30 }))["agent-docs/steps.md"]).toBe(files["AGENTS.md"]);
  });

  test("no move is made that saves under 200 tokens", () => {
    expect(planOf({ "AGENTS.md": `## Notes\n\n${filler(640)}` }, { to: 1 }).steps).toEqual([]);
  });

  test("within the target there is no step", () => {
    expect(planOf(LAYERED)).toMatchObject({ reached: true, steps: [], left: [], files: [] });
  });

  test("a second run moves no pointer", () => {
    const after = applied(LAYERED, planOf(LAYERED, { to: 1 }));
    expect(planOf(after, { to: 1 }).steps).toEqual([]);
  });

  test.each([
    ["AGENTS.md", "Be brief."],
    ["api.md", "<!-- token-budget: keep -->\n\nBe brief."],
  ])("the import of %s stays while the text beside it goes", (name, text) => {
    const files = { "CLAUDE.md": `## Notes\n\n@${name}\n\nFirst words.\n\n${filler(2400)}`, [name]: text };
    expect(applied(files, planOf(files, { to: 1 }))["CLAUDE.md"]).toBe(
      `## Notes\n\n@${name}\n\n[agent-docs/notes.md](agent-docs/notes.md): First words.\n`,
    );
  });
});

describe("other agents", () => {
  const BODY = filler(2000);

  test("keep their text, and are measured, when one agent is asked about", () => {
    const files = { "AGENTS.md": `## A\n\n${BODY}`, "CLAUDE.md": `## A\n\n${BODY}\n@AGENTS.md\n` };
    const plan = planOf(files, { to: totalOf(files) - 100 }, { agent: "claude" });
    expect(applied(files, plan)).toEqual({ ...files, "CLAUDE.md": "## A\n\n@AGENTS.md\n" });
    expect(planOf(files, { to: 200 }, { agent: "claude" }).totals).toMatchObject([
      { agent: "claude", target: 200 },
      { agent: "codex", target: 20_000 },
    ]);
  });

  test("that keep copies of one text lose the same sections, to one page", () => {
    const text = `See [flags](#flags).\n\n## Habits\n\n${BODY}\n## Build\n\n### Flags\n\n${filler(4000)}`;
    const files = { "AGENTS.md": `# Agents\n\n${text}`, "CLAUDE.md": `# Claude\n\n${text}` };
    const after = applied(files, planOf(files, { by: "55%" }));
    expect(after["CLAUDE.md"].replace("Claude", "Agents")).toBe(after["AGENTS.md"]);
    expect(Object.keys(after)).toHaveLength(3);
    expect(Object.values(after)[2]).toBe(`## Build\n\n### Flags\n\n${filler(4000)}`);
    expect(after["CLAUDE.md"]).toMatch(/\[flags\]\(agent-docs\/\w+\.md#flags\)/);
  });

  test("each have their own target with `by`", () => {
    const { totals } = planOf({ "AGENTS.md": BODY, "CLAUDE.md": filler(4000) }, { by: "50%" });
    expect(totals.map(({ target }) => target)).toEqual(totals.map(({ before }) => before >> 1));
  });

  test("a pasted copy becomes an import where some agent is sent only the copy", () => {
    const files = { "AGENTS.md": BODY, "CLAUDE.md": `${BODY}\nOnly for Claude.\n`, ".cursor/rules/.keep": "" };
    const plan = safePlanOf(files, 900);
    expect([plan.reached, applied(files, plan)["CLAUDE.md"]]).toEqual([true, "@./AGENTS.md\n\nOnly for Claude.\n"]);
  });
});

describe("a cap", () => {
  test("on instructions is met, even within the budget, so that their end is within reach", async () => {
    const files = {
      "AGENTS.md": `## Start\n\n${filler(8000, 1)}\n## Rest\n\n${filler(26_000)}\n## End\n\nNever push.\n`,
    };
    const plan = planOf(files);
    expect(plan.steps[0].changes[0].lostChange).toBe(-(await auditOf(files)).lostTokens);
    expect((await auditOf(applied(files, plan))).lostTokens).toBe(0);
  });

  test("on a description moves no instructions", async () => {
    const files = {
      "CLAUDE.md": `## Notes\n\n${filler(4000)}`,
      ".claude/skills/a/SKILL.md": `---\ndescription: ${filler(8000).replaceAll("\n", " ")}\n---\n`,
    };
    expect((await auditOf(files)).lostTokens).toBeGreaterThan(0);
    expect(planOf(files).steps).toEqual([]);
  });
});

test("a target that cannot be reached says what is left and why, and raises no budget", () => {
  const files = {
    "AGENTS.md": `## Kept\n\n<!-- token-budget: keep -->\n\n${filler(1600)}\n## Gen\n\n<!-- x:start -->\n${filler(800)}<!-- x:end -->\n`,
    ".agents/skills/a/SKILL.md": "---\nname: a\ndescription: Does a thing.\n---\n",
    ".token-budget.json": { budget: 10 },
  };
  const { reached, steps, left, totals } = planOf(files);
  expect([reached, steps]).toEqual([false, []]);
  expect(left.map(({ reason }) => reason.split(/,| that/)[0]).sort()).toEqual([
    "generated blocks",
    "headings",
    "sections",
    "the lists of skills",
  ]);
  expect(left.reduce((total, { tokens }) => total + tokens, 0)).toBe(totals[0].after);
});

test.each([
  [{ ".gitignore": "*/\n" }, "Git ignores agent-docs/"],
  [{ "agent-docs": "A file." }, "agent-docs cannot be made a folder"],
])("with %j nothing is moved, and the plan names the cause", (obstacle, cause) => {
  expect(planOf({ "AGENTS.md": `## T\n\n${filler(2400)}`, ...obstacle }, { to: 50 })).toMatchObject({
    steps: [],
    left: [{ reason: expect.stringContaining(cause) }],
  });
});

test("a step says when it takes text out of a file that git ignores", () => {
  const [{ title }] = planOf({ "AGENTS.md": `## T\n\n${filler(2400)}`, ".gitignore": "AGENTS.md" }, { to: 50 }).steps;
  expect(title).toBe("Move all of AGENTS.md to agent-docs/t.md (git ignores the old file, but not the new one)");
});

describe("choosing steps", () => {
  test("`only` takes exactly those, whatever the target and their safety, and none for an empty list", () => {
    const only = ["move-to-reference:CLAUDE.md#habits"];
    expect(idsOf(planOf(LAYERED, { only, unsafe: false }))).toEqual(only);
    expect(planOf(LAYERED, { to: 1, only: [] })).toMatchObject({ reached: false, steps: [] });
  });

  test("`skip` reaches the target without that step", () => {
    const plan = planOf(LAYERED, { by: "30%", skip: ["link-import:README.md"] });
    expect([plan.reached, idsOf(plan).join()]).toEqual([true, expect.not.stringContaining("README")]);
  });

  test.each([
    [["nothing"], 'No step has the id "nothing"'],
    [["move-to-reference:CLAUDE.md#app", "move-to-reference:CLAUDE.md#habits"], "takes the same text"],
  ])("%j is refused", (only, message) => {
    expect(() => planOf(LAYERED, { only })).toThrow(message);
  });

  test("switches are taken only when named, and two of them share one settings file", async () => {
    const skill = (name) => ({ [`~/.claude/skills/${name}/SKILL.md`]: `---\ndescription: ${filler(79)}\n---\n` });
    const files = { "CLAUDE.md": "Be brief.", ...skill("a"), ...skill("b") };
    expect(planOf(files, { to: 1, personal: true }).steps).toEqual([]);
    const plan = planOf(files, { only: ["off:claude:skill:a", "off:claude:skill:b"] });
    const [{ path, text }, ...others] = plan.edit.created;
    const [report] = await reportsOf({ ...files, [path]: text }, { user: true });
    expect([plan.totals[0].after, others]).toEqual([report.personalTotal, []]);
    expect(report.entries.filter(isCounted).map(({ path }) => path)).toEqual(["CLAUDE.md"]);
  });
});

test.each([
  ["opencode", "opencode.json", '{ "instructions": ["docs/*.md"] }'],
  ["aider", ".aider.conf.yml", "read: docs\n"],
])("a page that %s loads through a glob or a folder is not cut up", (agent, path, settings) => {
  const files = {
    [path]: settings,
    "docs/guide.md": `# Guide\n\n## A\n\n${filler(4000, 1)}\n## B\n\n${filler(4000, 2)}`,
  };
  const { steps, left } = planOf(files, { to: 1 }, { agent });
  expect(steps).toEqual([]);
  expect(left[0]).toMatchObject({ paths: ["docs/guide.md"], reason: expect.stringContaining(`${path}:1`) });
});

test("a subfolder's text shares no page with the root's", () => {
  const file = (seed) =>
    `# App\n\n${[1, 2, 3, 4].map((at) => `## Part ${at}\n\n${filler(2000, seed + at)}`).join("\n")}`;
  const files = { "CLAUDE.md": `${file(0)}\n## End\n\n${filler(700, 30)}`, "web/CLAUDE.md": file(10) };
  const { steps } = planOf(files, { to: 1 }, { cwd: `${ROOT}/web` }).plan;
  expect(steps.length).toBeGreaterThan(1);
  for (const { text, to } of steps) for (const id of text) expect(id.startsWith("web/")).toBe(to.startsWith("web/"));
});
