import { describe, expect, test } from "vitest";
import { referencesIn } from "../../src/agents/gemini/references";
import { skillIn } from "../support/skills";
import { auditOf, filler, findings, measurementOf, ROOT, shownFor, tiers } from "../support/workspace";

const gemini = { agent: "gemini" };
const personal = { ...gemini, user: true };

describe("context files", () => {
  test("GEMINI.md is trimmed and sent between two lines that name it", async () => {
    expect(await shownFor({ "GEMINI.md": "\nRules.\n\n", "AGENTS.md": "Not read." }, gemini)).toBe(
      "<loaded_context>\n<project_context>\n--- Context from: /project/GEMINI.md ---\nRules.\n" +
        "--- End of Context from: /project/GEMINI.md ---\n</project_context>\n</loaded_context>\n",
    );
  });

  test("context.fileName adds names, the settings may have comments, and a link is not sent again", async () => {
    const files = {
      ".gemini/settings.json": '// Shared with Codex\n{ "context": { "fileName": ["AGENTS.md", "LINK.md"] } }',
      "AGENTS.md": "One.",
      "LINK.md": { target: "AGENTS.md" },
      "GEMINI.md": "Two.",
    };
    expect(tiers(await auditOf(files, gemini))).toEqual(["always AGENTS.md", "always GEMINI.md"]);
  });

  test("a subfolder's file and its imports wait until that folder is touched", async () => {
    const files = { "api/GEMINI.md": "@more.md", "api/more.md": "More." };
    const { report, project } = await measurementOf(files, gemini);
    expect([report.total, ...tiers(report)]).toEqual([0, "conditional api/GEMINI.md", "conditional api/more.md"]);
    expect(project.entries[0].patterns).toEqual(["api/**"]);
  });

  test.each(["gemini.md", ".gemini/GEMINI.md"])("%s is not loaded, and the report says so", async (path) => {
    expect(findings(await auditOf({ [path]: "Lost." }, gemini))).toEqual([`not-loaded ${path}:1`]);
  });

  test("GEMINI_CLI_HOME holds the user's file, memory and enabled extensions", async () => {
    const files = {
      "~/.gemini/GEMINI.md": "Not this home.",
      "/g/.gemini/GEMINI.md": "Mine.",
      "/g/.gemini/projects.json": { projects: { [ROOT]: "app" } },
      "/g/.gemini/tmp/app/memory/MEMORY.md": "Noted.",
      "/g/.gemini/extensions/on/gemini-extension.json": { name: "on", version: "1.0.0", contextFileName: "ON.md" },
      "/g/.gemini/extensions/on/ON.md": "On.",
      "/g/.gemini/extensions/off/gemini-extension.json": { name: "off", version: "1.0.0" },
      "/g/.gemini/extensions/off/GEMINI.md": "Off.",
      "/g/.gemini/extensions/extension-enablement.json": { off: { overrides: ["!/code/*"] } },
    };
    expect(tiers(await auditOf(files, { ...personal, env: { GEMINI_CLI_HOME: "/g" } }))).toEqual([
      "always /g/.gemini/GEMINI.md",
      "always /g/.gemini/extensions/on/ON.md",
      "always /g/.gemini/tmp/app/memory/MEMORY.md",
    ]);
  });

  test("a folder that the user distrusts sends neither files nor skills", async () => {
    const trust = { "~/.gemini/trustedFolders.json": { "/code": "TRUST_FOLDER", [ROOT]: "DO_NOT_TRUST" } };
    const files = { ...trust, "GEMINI.md": "Project rules.", ...skillIn(".gemini/skills", "deploy") };
    expect(await shownFor(files, personal)).not.toMatch(/Project rules|About deploy/);
    expect((await auditOf(files, personal)).total).toBeGreaterThan(0);
  });
});

describe("imports", () => {
  test("an import replaces its reference each time, and only a cycle stops it", async () => {
    const shown = await shownFor({ "GEMINI.md": "@a.md and @a.md", "a.md": "A @a.md" }, gemini);
    const pasted =
      "<!-- Imported from: a.md -->\nA <!-- File already processed: a.md -->\n<!-- End of import from: a.md -->";
    expect(shown).toContain(`${pasted} and ${pasted}`);
  });

  test("each import is an entry of its own that says where it comes from", async () => {
    const { entries } = await auditOf({ "GEMINI.md": "Top.\n\n@a.md", "a.md": "A." }, gemini);
    expect(entries.find(({ path }) => path === "a.md")).toMatchObject({
      kind: "import",
      reason: "imported by GEMINI.md:3",
    });
  });

  test("the sixth hop stays a reference", async () => {
    const chain = Object.fromEntries([1, 2, 3, 4, 5, 6].map((hop) => [`h${hop}.md`, `Hop ${hop}.\n@h${hop + 1}.md`]));
    const files = { "GEMINI.md": "@h1.md", ...chain };
    expect(await shownFor(files, gemini)).toContain("Hop 5.\n@h6.md\n");
    expect(findings(await auditOf(files, gemini))).toEqual(["not-loaded h5.md:2"]);
  });

  test("a byte order mark before the first import breaks it, and that is a finding", async () => {
    const report = await auditOf({ "GEMINI.md": "\ufeff@a.md\n", "a.md": "A" }, { agent: "gemini" });
    expect(report.entries.map(({ path }) => path)).toEqual(["GEMINI.md"]);
    expect(findings(report)).toEqual(["broken-import GEMINI.md:1"]);
  });

  test("a missing file and punctuation after a name are findings, but a package or a handle is not", async () => {
    const files = { "GEMINI.md": "@gone.md\nSee @a.md.\nAsk @someone about @types/node", "a.md": "A." };
    expect(findings(await auditOf(files, gemini))).toEqual(["broken-import GEMINI.md:1", "broken-import GEMINI.md:2"]);
    expect(await shownFor(files, gemini)).toContain("Ask <!-- Import failed: someone - ENOENT");
  });

  test("the flat format sends each file once, after the text", async () => {
    const settings = { ".gemini/settings.json": { context: { importFormat: "flat" } } };
    expect(await shownFor({ ...settings, "GEMINI.md": "@a.md @a.md", "a.md": "A.\n" }, gemini)).toContain(
      "@a.md @a.md\n--- End of File: /project ---\n\n--- File: /project/a.md ---\nA.\n--- End of File: /project/a.md ---\n--- End of C",
    );
  });

  test("backticks protect just what a backtracking search for a matching run finds", () => {
    let state = 7;
    const pick = () => ["`", "`", "``", "```", " @a ", "x"][(state = (state * 48271) % 2147483647) % 6];
    for (let round = 0; round < 3000; round++) {
      const text = Array.from({ length: 12 }, pick).join("");
      const unprotected = text.replace(/(`+)[^]*?\1/g, (span) => "x".repeat(span.length));
      const starts = referencesIn({ content: { text } }).map(({ start }) => start);
      expect(starts, text).toEqual([...unprotected.matchAll(/@/g)].map(({ index }) => index));
    }
  });

  test("imports that multiply end at a limit", async () => {
    const levels = [1, 2, 3, 4, 5].map((level) => [`h${level}.md`, `@h${level + 1}.md `.repeat(200)]);
    const report = await auditOf({ "GEMINI.md": "@h1.md", ...Object.fromEntries(levels) }, gemini);
    expect(findings(report)).toContain("unreadable GEMINI.md:1");
  });
});

test("skills come from the start folder, one level deep, and the project's wins a clash", async () => {
  const files = {
    ...skillIn("~/.gemini/skills", "deploy", "The user's."),
    ...skillIn("api/.agents/skills", "deploy", "The project's."),
    ...skillIn("api/.agents/skills/group", "deep"),
    ...skillIn(".agents/skills", "above"),
    "api/.gemini/skills/nameless/SKILL.md": "---\ndescription: No name.\n---\n",
  };
  const options = { ...personal, cwd: "api" };
  expect((await shownFor(files, options)).match(/(?<=<description>).*(?=<)/g)).toEqual(["The project's."]);
  expect(findings(await auditOf(files, options))).toEqual([
    "not-loaded api/.agents/skills/group/deep/SKILL.md:1",
    "not-loaded api/.gemini/skills/nameless/SKILL.md:1",
    "not-loaded ~/.gemini/skills/deploy/SKILL.md:1",
  ]);
});

test("a project's subagent is listed only once the user has accepted it", async () => {
  const files = { ".gemini/agents/review.md": "---\nname: review\ndescription: Reviews code.\n---\n" };
  const accepted = { "~/.gemini/acknowledgments/agents.json": { [ROOT]: { review: "hash" } } };
  expect(tiers(await auditOf(files, gemini))).toEqual(["manual .gemini/agents/review.md"]);
  expect(await shownFor({ ...files, ...accepted }, personal)).toContain("<description>Reviews code.</description>");
});

describe("the folder listing", () => {
  const files = {
    ".gitignore": "*.log\nout/",
    "a.log": "",
    "b.ts": "",
    "out/x": "",
    "src/c.ts": "",
    "node_modules/y": "",
  };

  test("it is personal, and leaves ignored files out and ignored folders shut", async () => {
    expect(await shownFor(files, gemini)).toBe("");
    expect(await shownFor(files, personal)).toBe(
      "├───.gitignore\n├───b.ts\n├───node_modules/...\n├───out/...\n└───src/\n    └───c.ts\n",
    );
  });

  test("it stops at 200 items", async () => {
    const many = Object.fromEntries(Array.from({ length: 300 }, (_, at) => [`f${at}`, ""]));
    expect((await shownFor(many, personal)).match(/f\d+/g)).toHaveLength(200);
  });
});

test("a model that the settings name is used, but not an alias that lets Gemini choose", async () => {
  const modelFor = async (name) => (await auditOf({ ".gemini/settings.json": { model: { name } } }, gemini)).model;
  expect([await modelFor("gemini-2.5-flash"), await modelFor("auto")]).toEqual([
    "gemini-2.5-flash",
    "gemini-3.1-pro-preview",
  ]);
});

test("a file that is pasted again and again ends at the limit for one file", async () => {
  const report = await auditOf({ "GEMINI.md": "@big.md ".repeat(100), "big.md": filler(1_000_000) }, gemini);
  expect(report.findings.find(({ code }) => code === "unreadable").message).toContain(
    "16 MiB a file, with its imports",
  );
});
