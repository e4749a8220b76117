import Ajv from "ajv";
import addFormats from "ajv-formats";
import { marked } from "marked";
import { describe, expect, test } from "vitest";
import sarifSchema from "@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json";
import { BY_HAND, Project, tokens } from "./support";

const CONFIG = ".token-budget.json";
const ESCAPES = "\x1b[31m\x9b2J\u202e\r\n::error::x##[error]";
const MARKUP = "a|b `c` *d* _e_ [f](g) <img src=x> &amp; ~h~ $i$ @j #1 :k: 100%,{0}";

/** Over budget, and grown since its one commit, with a file of this name as the cause. */
function blaming(name: string): Project {
  const config = { ...BY_HAND, paths: ["p"], budget: 100 };
  return new Project().commit({ [CONFIG]: config, "p/other.md": tokens(10) }).write({ [`p/${name}`]: tokens(500) });
}

const COMMANDS = ["audit", "diff HEAD --max-increase 0"];

describe.skipIf(process.platform === "win32").each(COMMANDS)("a file's name in %s", (command) => {
  test.each(["text", "json", "markdown", "sarif", "github"])(
    "cannot drive a terminal or a runner in %s",
    async (format) => {
      const { code, stdout } = await blaming(ESCAPES).run(`${command} --format ${format}`);
      expect(code).toBe(1);
      expect(stdout).toContain("u001b");
      expect(stdout.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202e]/u);
      expect(stdout).not.toMatch(/^\s*::error::x|##\[/m);
    },
  );

  test("is the very name in JSON", async () => {
    expect((await blaming(ESCAPES).json(command)).reports[0].entries[0].path).toBe(`p/${ESCAPES}`);
  });

  test("renders as text in Markdown, in one cell, and mentions nobody", async () => {
    const html = await marked((await blaming(MARKUP).run(`${command} --format markdown`)).stdout);
    const asText = MARKUP.replaceAll("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    expect(html.replaceAll("<!---->", "")).toContain(`<td align="left">p/${asText}`);
    expect(html).not.toMatch(/<(a|img|em|code|del)\b|@j|#1|:k:/);
  });

  test("is encoded in a GitHub annotation", async () => {
    const { stdout } = await blaming("a,b:c%0A\n.md").run(`${command} --format github`);
    expect(stdout).toContain("::warning file=p/a%2Cb%3Ac%250A%0A.md,line=1,title=Token Budget (over-budget)::Custom");
    expect(stdout).toContain("Start with p/a,b:c%250A\\n.md");
    expect(stdout).toMatch(/^(::\w+ .*\n)+$/);
  });

  test("is a URI in SARIF that is valid against the 2.1.0 schema", async () => {
    const project = blaming(`${MARKUP} é`).write({ "~/gone.md": { target: "nowhere" } });
    project.write({ [CONFIG]: { ...BY_HAND, paths: ["p", "~/gone.md"], budget: 100 } });
    const log = JSON.parse((await project.run(`${command} --format sarif`)).stdout);

    // The schema says draft 4, and differs from draft 7 only in how it names itself.
    const schema = { ...sarifSchema, $schema: undefined, id: undefined };
    const ajv = addFormats(new Ajv({ strict: false, unicodeRegExp: false }).removeKeyword("id"));
    expect(ajv.validate(schema, log), ajv.errorsText()).toBe(true);
    expect(ajv.validate(schema, { ...log, runs: [{}] })).toBe(false);

    const [{ results, tool, invocations }] = log.runs;
    const over = results.find(({ ruleId }) => ruleId === "over-budget");
    expect(decodeURIComponent(over.locations[0].physicalLocation.artifactLocation.uri)).toBe(`p/${MARKUP} é`);
    expect(over.message.text).toContain("\\[f\\](g)");
    expect(tool.driver.rules.map(({ id }) => id)).toEqual(expect.arrayContaining(results.map(({ ruleId }) => ruleId)));
    expect(invocations).toEqual([{ executionSuccessful: false }]);
  });
});

test("escapes in an argument or a config print as text in an error", async () => {
  const project = new Project({ [CONFIG]: { "\x1b[2J\x9b": 1 } });
  for (const args of [[], ["--\x1b[2J"]])
    expect((await project.run(args)).stderr).toMatch(/^error: [ -~]*u001b[ -~\n]*$/);
});

test("an annotation lands on a link's target, and on the file that grew", async () => {
  const project = new Project().commit({ "notes.md": "a", "AGENTS.md": { target: "notes.md" } });
  const { stdout } = await project.write({ "notes.md": tokens(50) }).run("diff HEAD --max-increase 0 --format github");
  expect(stdout).toMatch(/^::error file=notes.md,line=1,title=Token Budget \(over-max-increase\)::Codex/);
});

test("the Markdown of a diff is an overview, then the files that changed", async () => {
  const project = blaming("new.md");
  const base = `HEAD (${project.git("rev-parse", "HEAD").slice(0, 7)})`;
  expect((await project.run("diff HEAD --budget 1000 --format markdown")).stdout).toBe(
    String.raw`## Token Budget: change since ${base}

| Agent | Change | Tokens | Budget | Status |
| :-- | --: | --: | :-- | :-- |
| Custom paths (plain) | +500 | \~510 | 51% of the budget of 1,000 | ok |

### Custom paths (plain)

Up by \~500 tokens since ${base}. Within budget: \~490 tokens left.

| Change | Before | After | File |
| --: | --: | --: | :-- |
| +500 | - | \~500 | p/new.md (added) |
| **+500** | **\~10** | **\~510** | **Total** |
`,
  );
});
