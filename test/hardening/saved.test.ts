import { describe, expect, test } from "vitest";
import { Project } from "../cli/support";
import { auditOf } from "../support/workspace";
import { CONTEXT_FILES, SETUP } from "./shapes";

const TEXT = "---\nname: a\ndescription: Orders a café crème.\n---\n# Style\n\nBe brief, even in a café.\n";

const CASES = Object.entries(CONTEXT_FILES).flatMap(([agent, paths]) => paths.map((path) => ({ agent, path })));

describe.each(CASES)("$agent's $path", ({ agent, path }) => {
  async function resultOf(content: string | Uint8Array) {
    const { entries, findings, total } = await auditOf({ ...SETUP, [path]: content }, { agent });
    const loaded = entries.map((entry) => `${entry.tier} ${entry.path}`).sort();
    return { loaded, total, said: findings.map(({ message }) => message).join("\n") };
  }

  test.each([
    ["a BOM", `\ufeff${TEXT}`, /BOM|byte.order/],
    ["CRLF", TEXT.replaceAll("\n", "\r\n"), /CRLF|line ends/],
    ["CR alone", TEXT.replaceAll("\n", "\r"), /CR alone/],
    ["a no-break space after a key", TEXT.replace(": ", ":\xa0"), /no-break space/],
    ["UTF-16", Buffer.from(`\ufeff${TEXT}`, "utf16le"), /UTF-16/],
    ["Windows-1252", Buffer.from(TEXT, "latin1"), /Windows-1252/],
  ])("with %s gives the clean file's result, or a finding that names the cause", async (how, content, cause) => {
    const result = await resultOf(content);
    // A file that is only pasted in has no frontmatter to misread, and other characters are other tokens.
    const isSameText = !/CR alone|no-break/.test(how) || !["aider", "custom"].includes(agent);
    if (cause.test(result.said)) return;
    const clean = await resultOf(TEXT);
    expect(result).toEqual({ ...clean, total: isSameText ? clean.total : result.total });
  });

  test("loads alike without a final newline", async () => {
    expect((await resultOf(TEXT.trimEnd())).loaded).toEqual((await resultOf(TEXT)).loaded);
  });

  test("does no harm when it is empty", async () => {
    expect(await auditOf({ ...SETUP, [path]: "" }, { agent })).toMatchObject({ complete: true, status: "ok" });
  });
});

describe.each(["my app", "[id]", "(a) {b,c} #1 100%", "проект 日本語", "café".normalize("NFD")])(
  "the name %j",
  (name) => {
    const config = { activeAgents: Object.keys(CONTEXT_FILES), paths: ["prompts/*.md"], exclude: ["drafts"] };
    const files = {
      ...SETUP,
      ".token-budget.json": config,
      ...Object.fromEntries(CASES.map(({ path }) => [path, TEXT])),
    };

    test("of the checkout changes no report", async () => {
      const inFolder = (folder: string) =>
        Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]);
      const project = new Project(Object.fromEntries([...inFolder("plain"), ...inFolder(name)]));
      expect(await project.json([], { cwd: name })).toEqual(await project.json([], { cwd: "plain" }));
    });

    test("of a rule, a skill's folder or a subfolder is kept", async () => {
      const paths = [`.claude/rules/${name}.md`, `.claude/skills/${name}/SKILL.md`, `${name}/CLAUDE.md`];
      const { entries } = await auditOf(Object.fromEntries(paths.map((path) => [path, TEXT])), { agent: "claude" });
      expect(entries.map(({ path }) => path).sort()).toEqual(paths.sort());
    });
  },
);

test.each(["claude", "gemini", "copilot-cli"])(
  "%s names the cause when an import's accents are composed otherwise",
  async (agent) => {
    const files = { [CONTEXT_FILES[agent][0]]: "See @docs/café.md", ["docs/café.md".normalize("NFD")]: "Hello." };
    const { findings } = await auditOf(files, { agent });
    expect(findings).toMatchObject([{ code: "broken-import", message: expect.stringContaining("Unicode") }]);
  },
);
