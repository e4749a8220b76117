import { describe, expect, test } from "vitest";
import { analysisOf, auditOf, filler, HOME, ROOT } from "../support/workspace";
import { applied, fixesOf, offered } from "./editing";

const BODY = filler(800);
const GUIDE = `# Guide\n\nBe brief.\n\n## Testing\n\n${BODY}\n## Style\n\nUse tabs.\n`;

describe("removing a duplicate", () => {
  const withCopy = (own, other) => ({ "CLAUDE.md": `${own}\n@other.md\n`, "other.md": other });
  const left = (files, path = "other.md") => {
    const [fix] = fixesOf("remove-duplicate", files, path);
    return applied(files, fix)[path];
  };

  test("is preferred, and its title has the true saving and the agent", async () => {
    const files = withCopy(BODY, `${BODY}\nOnly here.\n`);
    const [fix] = fixesOf("remove-duplicate", files, "other.md");
    const saving = (await auditOf(files)).total - (await auditOf(applied(files, fix))).total;
    expect(fix).toMatchObject({ line: 1, endLine: 10, isPreferred: true });
    expect(fix.title).toBe(`Remove what CLAUDE.md:1-10 also says (saves ~${saving} tokens for Claude Code)`);
    expect(applied(files, fix)["other.md"]).toBe("Only here.\n");
  });

  test("keeps the lines that differ, with their heading, their lead and their table's header", () => {
    const text = (tool, port) =>
      `## Same\n\n${BODY}\n## Tools\n\nNever use:\n\n- npm\n- ${tool}\n\n| Name | Port |\n|---|---|\n| web | 80 |\n| api | ${port} |\n\n${filler(400)}`;
    expect(left(withCopy(text("yarn", 81), text("bun", 82)))).toBe(
      "## Tools\n\nNever use:\n\n- bun\n\n| Name | Port |\n|---|---|\n| api | 82 |\n",
    );
  });

  test("keeps a code block, a numbered list and a wrapped sentence whole when a part of it differs", () => {
    const own = (word) =>
      `\`\`\`sh\nmake\nmake ${word}\n\`\`\`\n\n1. Build.\n2. Run ${word}.\n\nAsk before you\nrun ${word}.\n`;
    const text = (word) => `${BODY}\n${filler(400)}\n${own(word)}`;
    expect(left(withCopy(text("test"), text("check")))).toBe(own("check"));
  });

  test("keeps all that follows a sentence that differs, since that may say what it is for", () => {
    const rest = (lead) => `${lead}:\n\n- Push to main\n- Skip hooks\n\n${filler(400)}`;
    expect(left(withCopy(`${BODY}\n${rest("Always")}`, `${BODY}\n${rest("Never")}`))).toBe(rest("Never"));
  });

  test("keeps an import that the other place has too", () => {
    const text = `${BODY}\n@AGENTS.md\n\n${filler(400)}`;
    expect(left({ "CLAUDE.md": text, "AGENTS.md": text }, "CLAUDE.md")).toBe("@AGENTS.md\n");
  });

  test("is not offered where another agent would lose the text", () => {
    const files = { "CLAUDE.md": `${BODY}\n@AGENTS.md\n`, "AGENTS.md": BODY };
    expect(fixesOf("remove-duplicate", files, "AGENTS.md")).toEqual([]);
    expect(fixesOf("remove-duplicate", files, "CLAUDE.md")).toMatchObject([{ isPreferred: true }]);
  });

  test("takes the import from a file that is sent twice, not the text", () => {
    const files = { "AGENTS.md": BODY, "CLAUDE.md": "Be brief.\n\n@./AGENTS.md\n" };
    for (const path of ["AGENTS.md", "CLAUDE.md"]) {
      const fixes = fixesOf("remove-duplicate", files, path, { agent: "copilot-cli" });
      expect(fixes.map((fix) => applied(files, fix))).toEqual([{ ...files, "CLAUDE.md": "Be brief.\n" }]);
    }
  });

  test("takes a sentence that is only wrapped otherwise, and loses nothing by it", () => {
    const files = withCopy(`${BODY}\nAsk before\nyou deploy.\n`, `${BODY}\nAsk before you\ndeploy.\n`);
    const [fix] = fixesOf("remove-duplicate", files, "other.md");
    expect([applied(files, fix)["other.md"], fix.isPreferred]).toEqual(["", true]);
  });

  test("does not take a line for kept because a longer one holds its words", () => {
    const files = {
      "AGENTS.md": `${BODY}\npush to main.\n`,
      "CLAUDE.md": `${BODY}\nNever push to main.\n\n@./AGENTS.md\n`,
    };
    const fixes = fixesOf("remove-duplicate", files, "CLAUDE.md", { extraAgents: ["copilot-cli"] });
    expect(fixes.filter(({ title }) => title.includes("import"))).toEqual([]);
  });

  test("is not offered between the shared file and one in the home folder", () => {
    const files = { "CLAUDE.md": BODY, "~/.claude/CLAUDE.md": BODY };
    for (const path of ["CLAUDE.md", `${HOME}/.claude/CLAUDE.md`]) {
      expect(fixesOf("remove-duplicate", files, path, { user: true })).toEqual([]);
    }
  });

  test("is not offered in code", () => {
    expect(fixesOf("remove-duplicate", { "a.py": `${BODY}\n${BODY}` }, "a.py", { paths: ["a.py"] })).toEqual([]);
  });
});

describe("moving a section to a reference", () => {
  const moved = (files, path = "AGENTS.md") => applied(files, fixesOf("move-to-reference", files, path)[0]);

  test("leaves its heading and a pointer, says what is given up and is not preferred", () => {
    const files = { "AGENTS.md": GUIDE };
    const [fix, ...others] = fixesOf("move-to-reference", files, "AGENTS.md");
    expect(others).toEqual([]);
    expect(fix).toMatchObject({ line: 5, endLine: 17, isPreferred: false });
    expect(fix.title).toMatch(
      /^Move "Testing" to agent-docs\/testing.md \(saves ~?\d+ tokens for Codex; no longer always loaded\)$/,
    );
    expect(applied(files, fix)).toEqual({
      "AGENTS.md": GUIDE.replace(BODY, `[agent-docs/testing.md](agent-docs/testing.md): ${BODY.slice(0, 79)}…\n`),
      "agent-docs/testing.md": `## Testing\n\n${BODY}`,
    });
  });

  test("keeps links, anchors, definitions and imports leading where they did, and code as it is", () => {
    const links =
      '[a](docs/a.md#top) ![b](<my pics/b.png>) <img src="./c.png"> [web](https://example.com/x) [up](#guide) [in](#more) [d][def] `[code](x.md)` @docs/a.md @types/node';
    const text = `# Guide\n\nSee [more](#more) and [own].\n\n[def]: docs/d.md\n\n## Testing\n\n${links}\n\n${BODY}\n[own]: own.md\n\n### More\n`;
    const after = moved({ "AGENTS.md": text, "docs/a.md": "A." });
    expect(after["agent-docs/testing.md"]).toContain(
      '[a](../docs/a.md#top) ![b](<../my pics/b.png>) <img src="../c.png"> [web](https://example.com/x) [up](../AGENTS.md#guide) [in](#more) [d][def] `[code](x.md)` @../docs/a.md @types/node',
    );
    expect(after["agent-docs/testing.md"]).toMatch(/More\n\n\[def\]: \.\.\/docs\/d\.md\n$/);
    expect(after["AGENTS.md"]).toMatch(/See \[more\]\(agent-docs\/testing\.md#more\)[^]*\n\[own\]: own\.md\n$/);
  });

  test("never takes a name that exists, in any letter case", () => {
    const after = moved({ "AGENTS.md": GUIDE, "agent-docs/Testing.md": "Mine." });
    expect(Object.keys(after)).toEqual(["AGENTS.md", "agent-docs/Testing.md", "agent-docs/testing-2.md"]);
  });

  test.each([
    ["is a file", "A file."],
    ["leads out of the project", { target: HOME }],
  ])("is not offered when the folder %s", async (_, folder) => {
    const files = { "AGENTS.md": GUIDE, "agent-docs": folder, "~/notes": "" };
    expect(fixesOf("move-to-reference", files, "AGENTS.md")).toEqual([]);
  });

  test("is not offered when git would keep the new file from the team", () => {
    const fixesWith = (rules) => fixesOf("move-to-reference", { "AGENTS.md": GUIDE, ".gitignore": rules }, "AGENTS.md");
    expect([fixesWith("*/\n").length, fixesWith("dist/\n").length]).toEqual([0, 1]);
  });

  test("names the file after its heading, in any script", () => {
    const nameFor = (title) => Object.keys(moved({ "AGENTS.md": GUIDE.replace("Testing", title) }))[1];
    expect(nameFor("2. Café / [API](../x) 🚀")).toBe("agent-docs/cafe-api.md");
    expect(nameFor("测试")).toBe("agent-docs/测试.md");
    expect(nameFor("CON")).toBe("agent-docs/con-notes.md");
  });

  test("edits the real file behind a link, and takes a rule's text out of the agent's folder", () => {
    const linked = { "docs/ai.md": GUIDE, "CLAUDE.md": { target: "docs/ai.md" } };
    expect(moved(linked, "docs/ai.md")["docs/ai.md"]).toContain("[docs/agent-docs/testing.md](agent-docs/testing.md)");
    const rule = ".claude/rules/guide.md";
    expect(moved({ [rule]: GUIDE }, rule)[rule]).toContain("(../../agent-docs/testing.md)");
  });

  test("is not offered when the new file would be loaded too", () => {
    const files = { "prompts/a.md": GUIDE };
    expect(fixesOf("move-to-reference", files, "prompts/a.md", { paths: ["**/*.md"] })).toEqual([]);
  });

  test("under a cap that just lets more in, says what it recovers", async () => {
    const files = { "AGENTS.md": `${GUIDE}\n${filler(40_000)}` };
    const [fix] = fixesOf("move-to-reference", files, "AGENTS.md", { request: { lines: [5] } });
    const recovered = (await auditOf(files)).lostTokens - (await auditOf(applied(files, fix))).lostTokens;
    expect(fix.title).toMatch(new RegExp(`for Codex; ~?${recovered} tokens fewer are truncated`));
  });

  test("is not offered in a personal file, or in one that an editor would not save as it is", () => {
    expect(offered({ "CLAUDE.local.md": GUIDE }, "CLAUDE.local.md", { user: true, agent: "claude" }).fixes).toEqual([]);
    expect(offered({ "AGENTS.md": Buffer.from(`${GUIDE}é`, "latin1") }, "AGENTS.md").fixes).toEqual([]);
  });
});

describe("turning a section into a skill", () => {
  test("writes a skill that the agent lists", async () => {
    const files = {
      "CLAUDE.md": GUIDE.replace("## Style", '### The "fast" suite\n\n## Style').replace(BODY, filler(4000)),
    };
    const after = applied(files, fixesOf("make-skill", files, "CLAUDE.md")[0]);
    expect(after["CLAUDE.md"]).toBe("# Guide\n\nBe brief.\n\n## Style\n\nUse tabs.\n");
    expect(after[".claude/skills/testing/SKILL.md"]).toMatch(
      /^---\nname: testing\ndescription: "Testing, The \\"fast\\" suite"\n---\n\n## Testing\n/,
    );
    expect((await auditOf(after)).entries).toContainEqual(expect.objectContaining({ name: "testing", tier: "listed" }));
  });

  test("writes one for each agent, unless a link gives them one folder", () => {
    const files = { "AGENTS.md": GUIDE.replace(BODY, filler(8000)), "CLAUDE.md": { target: "AGENTS.md" } };
    const createdIn = (some) => fixesOf("make-skill", some, "AGENTS.md")[0].edit.created.map(({ path }) => path);
    const [claude, shared] = [".claude", ".agents"].map((folder) => `${ROOT}/${folder}/skills/testing/SKILL.md`);
    expect(createdIn(files)).toEqual([claude, shared]);
    expect(
      createdIn({ ...files, ".agents/skills/.keep": "", ".claude/skills": { target: "../.agents/skills" } }),
    ).toEqual([shared]);
  });
});

describe("scoping to paths", () => {
  test("is offered with its saving, and built from the globs in the agent's syntax", () => {
    const files = { "CLAUDE.md": GUIDE };
    const { fixes, scope } = offered(files, "CLAUDE.md");
    const fix = fixes.find(({ kind }) => kind === "scope-rule");
    expect(fix.edit).toBeUndefined();
    const built = scope(fix, "test/**, **/*.{spec,test}.ts");
    expect(built.effect).toEqual(fix.effect);
    expect(applied(files, built)[".claude/rules/testing.md"]).toBe(
      `---\npaths: ["test/**", "**/*.{spec,test}.ts"]\n---\n\n## Testing\n\n${BODY}`,
    );
  });

  test("sets a rule's frontmatter in place, and keeps its other fields and comments", () => {
    const path = ".cursor/rules/a.mdc";
    const files = { [path]: `---\nglobs:\n# Ask first\nalwaysApply: true\ndescription: Tests\n---\n${BODY}` };
    const { fixes, scope } = offered(files, path);
    expect(applied(files, scope(fixes[0], ["test/**"]))[path]).toBe(
      `---\nglobs: test/**\n# Ask first\nalwaysApply: false\ndescription: Tests\n---\n${BODY}`,
    );
  });

  test("refuses no glob, a glob that saves nothing, and a fix that is out of date", () => {
    const { fixes, scope } = offered({ ".claude/rules/a.md": BODY }, ".claude/rules/a.md");
    expect(() => scope(fixes[0], " ")).toThrow("Give one or more globs");
    expect(() => scope(fixes[0], "**")).toThrow("Give a narrower glob");
    expect(() => scope({ ...fixes[0], id: "gone" }, "src/**")).toThrow("Pick the fix again");
  });
});

test.each([
  ["@../docs/a.md\n", "[docs/a.md](../docs/a.md)\n"],
  ["Follow @../docs/a.md here.\n", "Follow [docs/a.md](../docs/a.md) here.\n"],
])("the import in %j becomes a link, from either file", async (text, linked) => {
  const files = { ".claude/CLAUDE.md": text, "docs/a.md": BODY };
  for (const path of Object.keys(files)) {
    const [fix] = fixesOf("link-import", files, path);
    expect(applied(files, fix)).toEqual({ ...files, ".claude/CLAUDE.md": linked });
    expect(fix.title).toContain("no longer always loaded");
  }
});

describe("raising the budget", () => {
  const over = (config) => ({ "AGENTS.md": BODY, ".token-budget.json": config });

  test.each([
    ['// Ours\n{ "budget": 50 }\n', /^\/\/ Ours\n\{ "budget": \d{3} \}\n$/],
    ['{ "budget": 9000, "agents": { "codex": { "budget": 50 } } }', /"budget": 9000, .*"budget": \d{3} /],
    ['{ "fileBudget": 50 }', /"fileBudget": \d{3} /],
  ])("sets the key that applies in %j", async (config, raised) => {
    const [fix] = fixesOf("raise-budget", over(config), "AGENTS.md");
    const after = applied(over(config), fix);
    expect(after[".token-budget.json"]).toMatch(raised);
    expect((await auditOf(after)).findings.filter(({ code }) => code.startsWith("over"))).toEqual([]);
    expect(fix).toMatchObject({ isPreferred: false, effect: { saving: 0 } });
  });

  test("writes a config where there is none, and is not offered against a flag", async () => {
    const files = { "AGENTS.md": BODY };
    const options = { settings: { budget: 50 } };
    const [fix] = fixesOf("raise-budget", files, "AGENTS.md", options);
    expect((await auditOf(applied(files, fix), options)).status).not.toBe("over");
    expect(fixesOf("raise-budget", files, "AGENTS.md", { budget: 50 })).toEqual([]);
  });
});

describe("the search", () => {
  const files = {
    "CLAUDE.md": `## A\n\n${BODY}\n## B\n\n${filler(4000)}\n## A\n\n${BODY}`,
    ".token-budget.json": { budget: 50 },
  };

  test("lists only the fixes on the lines asked for, as plain data without edits", () => {
    const fixes = analysisOf(files).fixes(`${ROOT}/CLAUDE.md`, { lines: [20] });
    expect(fixes.map(({ id }) => id)).toEqual([
      "scope-rule:CLAUDE.md#b",
      "make-skill:CLAUDE.md#b",
      "move-to-reference:CLAUDE.md#b",
    ]);
    expect(structuredClone(fixes)).toEqual(fixes);
    expect(fixes.filter((fix) => "edit" in fix)).toEqual([]);
  });

  test("gives a menu in which what loses nothing is first and raising the budget last", () => {
    const kinds = offered(files, "CLAUDE.md", { request: { lines: [1, 3] } }).fixes.map(({ kind }) => kind);
    expect([kinds[0], kinds.at(-1)]).toEqual(["remove-duplicate", "raise-budget"]);
  });
});
