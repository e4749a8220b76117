import { describe, expect, test } from "vitest";
import { exitCodeOf } from "../../src/audit/audit";
import { auditOf, filler } from "../support/workspace";

const places = async (files, options = {}) =>
  (await auditOf(files, { agent: "claude", ...options })).findings.map(
    ({ code, path, line }) => `${code} ${path}:${line}`,
  );

const LINKS = {
  "CLAUDE.md": "[a](docs/a.md)\n[b](docs/b.md)\n@gone.md\n@app/[id]/more.md\n",
  "app/[id]/more.md": "[c](c.md)\n",
};
const [IMPORT, A, B, C] = [
  "broken-import CLAUDE.md:3",
  "stale-reference CLAUDE.md:1",
  "stale-reference CLAUDE.md:2",
  "stale-reference app/[id]/more.md:1",
];

describe("ignore in the config", () => {
  test.each([
    [{ code: "duplicate" }, [IMPORT, A, B, C]],
    [{ code: "stale-reference" }, [IMPORT]],
    [{ code: "stale-reference", path: "app/**" }, [IMPORT, A, B]],
    [{ code: "stale-reference", path: "./app/" }, [IMPORT, A, B]],
    [{ code: "stale-reference", path: "app/[id]/more.md" }, [IMPORT, A, B]],
    [{ code: "stale-reference", name: "docs/b.md" }, [IMPORT, A, C]],
    [{ code: "stale-reference", path: "app/**", name: "docs/b.md" }, [IMPORT, A, B, C]],
    [{ code: "broken-import", name: "gone.md" }, [A, B, C]],
  ])("%j", async (entry, left) => {
    expect(await places({ ...LINKS, ".token-budget.json": { ignore: [entry] } })).toEqual(left);
  });

  test("changes no total, and no budget's exit code", async () => {
    const files = { "CLAUDE.md": filler(2000), ".claude/rules/a.md": `---\npaths: "*.md"\n---\n${filler(1000)}` };
    const ignore = ["over-budget", "over-conditional-budget", "over-file-budget"].map((code) => ({ code }));
    const severity = { "over-file-budget": "error" };
    for (const [limit, left] of [
      [{ budget: 10 }, []],
      [{ conditionalBudget: 10 }, ["over-conditional-budget"]],
      [{ fileBudget: 10, severity }, ["over-file-budget"]],
    ]) {
      const report = await auditOf({ ...files, ".token-budget.json": { ...limit, ignore } }, { agent: "claude" });
      expect(report.total).toBe((await auditOf(files, { agent: "claude" })).total);
      expect(report.findings.map(({ code }) => code)).toEqual(left);
      expect(exitCodeOf([report])).toBe(1);
    }
  });

  test("lets nothing pass --strict", async () => {
    const ignore = [{ code: "unreadable" }, { code: "not-loaded" }];
    const files = { ".claude/settings.json": "{ broken", ".token-budget.json": { ignore } };
    expect(await places(files)).toEqual([]);
    expect(await places(files, { strict: true })).toEqual(["unreadable .claude/settings.json:1"]);
  });
});

describe("a comment", () => {
  const COMMENT = "<!-- token-budget: ignore stale-reference -->";
  test.each([
    ["is for the next line only", `# T\n${COMMENT}\n[a](a.md)\n[b](b.md)\n`, [4]],
    ["reaches over blank lines and comments", `# T\n${COMMENT}\n\n<!-- more -->\n[a](a.md)\n`, []],
    ["works with a BOM and CRLF", `\ufeff${COMMENT}\r\n[a](a.md)\r\n[b](b.md)\r\n`, [3]],
    ["works in a quote", `# T\n> ${COMMENT}\n> [a](a.md)\n`, []],
    [
      "takes codes and a reason",
      "<!--token-budget: ignore duplicate, stale-reference -- made by CI -->\n[a](a.md)",
      [],
    ],
    ["leaves other codes", "<!-- token-budget: ignore duplicate -->\n[a](a.md)\n", [2]],
    ["does nothing in backticks", `Write \`${COMMENT}\`\n[a](a.md)\n`, [2]],
  ])("%s", async (_, text, lines) => {
    expect(await places({ "CLAUDE.md": text })).toEqual(lines.map((line) => `stale-reference CLAUDE.md:${line}`));
  });

  test("that opens the body is for the frontmatter too", async () => {
    const rule = (comment) => ({ ".claude/rules/a.md": `---\npaths: "lib/**"\n---\n${comment}\nBe brief.\n` });
    expect(await places(rule(""))).toEqual(["stale-reference .claude/rules/a.md:2"]);
    expect(await places(rule(COMMENT))).toEqual([]);
  });

  test("silences a duplicate", async () => {
    const twice = (comment) => ({ "CLAUDE.md": filler(800), ".claude/rules/a.md": `${comment}\n\n${filler(800)}` });
    expect(await places(twice(""))).toEqual(["duplicate .claude/rules/a.md:3"]);
    expect(await places(twice("<!-- token-budget: ignore duplicate -->"))).toEqual([]);
  });
});
