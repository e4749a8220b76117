// Changes that would pass by mistake if only the totals were compared.
import { createHash } from "node:crypto";
import { describe, expect, test } from "vitest";
import { program } from "../mcp/support";
import { filler } from "../support/workspace";
import { BY_HAND, Project, tokens } from "./support";

const CONFIG = ".token-budget.json";
const rule = (text: string) => `---\npaths: ["src/**"]\n---\n${text}`;

/** The exit codes without --strict and with it. */
async function codesOf(project: Project, flags = "") {
  return [(await project.run(`diff HEAD${flags}`)).code, (await project.run(`diff HEAD${flags} --strict`)).code];
}

describe("what one side cannot measure is left out of both", () => {
  const settings = (name = "db", ...args: string[]) => ({
    ".gemini/settings.json": { mcpServers: { [name]: program({}, ...args) } },
  });

  test("a server that is changed, renamed or first snapshotted", async () => {
    const project = new Project().commit({ [CONFIG]: BY_HAND, "GEMINI.md": "A.\n", ...settings() });
    expect((await project.run("mcp snapshot --yes")).code).toBe(0);
    expect((await project.json("diff HEAD")).changes).toMatchObject([{ change: 0, leftOut: [{ name: "db" }] }]);

    project.commit();
    for (const changed of [settings("db", "--more"), settings("store", "--more")]) {
      project.write({ ...changed, "GEMINI.md": `A.\n${tokens(30)}` });
      const { code, changes } = await project.json("diff HEAD --max-increase 20");
      expect([code, changes[0].files.map(({ path }) => path)]).toEqual([1, ["GEMINI.md"]]);
      expect((await project.run("diff HEAD")).stdout).toContain("Left out of both sides: db in .gemini/settings.json");
    }
  });

  test("an unreadable file and its imports, also when the config turns that finding off", async () => {
    const config = { ...BY_HAND, severity: { unreadable: "off" } };
    const files = { "CLAUDE.md": "@a.md\n", "a.md": "@b.md\n", "b.md": tokens(900) };
    const project = new Project().commit({ [CONFIG]: config, ...files });
    project.write({ "a.md": lfsPointerTo("x").pointer, "CLAUDE.md": `@a.md\n${tokens(300)}` });
    const { code, changes } = await project.json("diff HEAD --max-increase 200");
    expect([code, changes[0].leftOut.map(({ path }) => path)]).toEqual([1, ["a.md", "b.md"]]);
  });
});

function lfsPointerTo(text: string) {
  const id = createHash("sha256").update(text).digest("hex");
  const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${id}\nsize ${text.length}\n`;
  return { pointer, stored: `.git/lfs/objects/${id.slice(0, 2)}/${id.slice(2, 4)}/${id}` };
}

test("a Git LFS file is compared by its text, and is exit 2 where the clone lacks that", async () => {
  const { pointer, stored } = lfsPointerTo(tokens(100));
  const project = new Project().commit({ [CONFIG]: { ...BY_HAND, paths: ["a.md"] }, "a.md": pointer });
  project.write({ "a.md": tokens(400) });
  expect(await project.run("diff HEAD")).toMatchObject({ code: 2, stderr: expect.stringContaining("git lfs fetch") });
  project.write({ [stored]: tokens(100) });
  expect((await project.json("diff HEAD")).changes).toMatchObject([{ before: 100, after: 400 }]);
});

describe("a submodule that is bumped", () => {
  function bumped(config: object): Project {
    const shared = new Project().commit({ "rules.md": tokens(100) });
    const project = new Project({ [CONFIG]: { ...BY_HAND, ...config }, "a.md": "A." }).addSubmodule("vendor", shared);
    shared.commit({ "rules.md": tokens(1000) });
    project.git("-c", "protocol.file.allow=always", "submodule", "update", "--remote");
    return project.commit();
  }

  test("is counted, and is exit 2 where the clone lacks its old commit", async () => {
    const project = bumped({ paths: ["vendor"] });
    expect(await project.json("diff HEAD~1 --max-increase 200")).toMatchObject({ code: 1, changes: [{ change: 900 }] });
    const { code, stderr } = await project.clone("--recurse-submodules", "--shallow-submodules").run("diff HEAD~1");
    expect([code, stderr]).toEqual([2, expect.stringContaining("git -C vendor fetch origin")]);
  });

  // Git writes the second in quotes.
  test.each(["moved", "moved#2"])("is still compared after it was moved to %s and then removed", async (moved) => {
    const project = bumped({ paths: ["a.md", moved] });
    project.git("mv", "vendor", moved);
    project.commit().git("rm", moved);
    expect((await project.json("diff HEAD")).changes).toMatchObject([{ change: -1000 }]);
  });

  test("needs no old commit when nothing is loaded from it", async () => {
    expect(
      (
        await bumped({ paths: ["a.md"] })
          .clone()
          .run("diff HEAD~1 --strict")
      ).code,
    ).toBe(0);
  });
});

describe("a change to the config", () => {
  const BEFORE = { ...BY_HAND, budget: 1000, paths: ["p", "q"], activeAgents: ["claude", "codex"] };
  const FILES = { "p/a.md": tokens(400), "q/b.md": tokens(400), "CLAUDE.md": "A.\n", "AGENTS.md": "B.\n" };
  const base = () => new Project().commit({ [CONFIG]: BEFORE, ...FILES });

  test("is told by key, with whether it loosens the gate", async () => {
    const project = base();
    for (const [key, change, loosens] of [
      ["budget", { budget: "2k" }, true],
      ["budget", { budget: "5%" }, true],
      ["budget", { budget: undefined }, true],
      ["budget", { budget: "0.5%" }, false],
      ["budget", { budget: "1k" }, false],
      ["agents.codex.budget", { agents: { codex: { budget: 1001 } } }, true],
      ["agents.codex.budget", { agents: { codex: { budget: 999 } } }, false],
      ["fileBudget", { fileBudget: 9000 }, false],
      ["exclude", { exclude: ["q"] }, true],
      ["paths", { paths: ["p"] }, true],
      ["paths", { paths: ["q", { path: "p" }, "AGENTS.md"] }, false],
      ["activeAgents", { activeAgents: ["claude"] }, true],
      ["activeAgents", { activeAgents: ["claude", "codex", "gemini"] }, false],
      ["startFolders", { startFolders: ["p"] }, true],
      ["startFolders", { startFolders: [".", "p"] }, false],
      ["severity.unreadable", { severity: { unreadable: "warning" } }, true],
      ["severity.truncated", { severity: { truncated: "error" } }, false],
      ["models.plain.contextWindow", { models: { plain: { ...BY_HAND.models.plain, contextWindow: 9e5 } } }, false],
      ["model", { model: "gpt-4o" }, true],
      ["ignore", { ignore: [{ code: "duplicate" }] }, true],
    ] as const) {
      const { configChanges } = await project.write({ [CONFIG]: { ...BEFORE, ...change } }).json("diff HEAD");
      expect(configChanges, JSON.stringify(change)).toMatchObject([{ key, loosens }]);
    }
  });

  test.each([
    ["a higher budget", { budget: 5000 }, { "q/b.md": tokens(700) }],
    ["a new exclude", { exclude: ["q/new.md"] }, { "q/new.md": tokens(600) }],
    ["a path dropped", { paths: ["p"] }, { "q/b.md": tokens(1000) }],
    ["an agent dropped", { activeAgents: ["claude"] }, { "AGENTS.md": tokens(600) }],
  ])("leads the diff, and fails --strict when it lets growth through: %s", async (_, change, growth) => {
    const project = base().write({ [CONFIG]: { ...BEFORE, ...change } });
    expect((await project.run("diff HEAD")).stdout).toMatch(/^This change loosens the gate in .token-budget.json:\n/);
    expect(await codesOf(project, " --max-increase 500")).toEqual([0, 0]);
    expect(await codesOf(project.write(growth), " --max-increase 500")).toEqual([0, 1]);
    const { stdout } = await project.run("diff HEAD --max-increase 500 --strict --format github");
    expect(stdout).toMatch(/^::error file=.token-budget.json.*gate-loosened.*it would fail/m);
  });

  test("that only raises the budget passes, also where the project is over the old one", async () => {
    const project = base().commit({ "p/a.md": tokens(900) });
    expect(await codesOf(project.write({ [CONFIG]: { ...BEFORE, budget: 2000 } }), " --max-increase 0")).toEqual([
      0, 0,
    ]);
  });

  test("that drops the budget is judged by it, also where the default is passed too", async () => {
    const project = base().commit({ "p/a.md": tokens(30_000) });
    project.write({ [CONFIG]: { ...BEFORE, budget: undefined }, "p/a.md": tokens(30_100) });
    expect(await codesOf(project, " --max-increase 500")).toEqual([0, 1]);
  });

  test("that renames the file is judged by the old one", async () => {
    const project = base().commit({ [CONFIG]: null, "ci/old.json": BEFORE, "ci/tsconfig.json": { exclude: ["a"] } });
    project.write({ ci: null, "new.json": { ...BEFORE, budget: 5000 }, "AGENTS.md": tokens(1200) });
    const { code, configChanges } = await project.json("diff HEAD --config new.json --strict");
    expect([code, configChanges]).toMatchObject([1, [{ key: "budget", before: 1000, after: 5000 }]]);
  });

  test.each([
    [{ budget: "1%" }, ""],
    [{}, " --budget 1%"],
  ])("is also a larger window in the agent's own settings, for a budget in percent: %j%s", async (config, flag) => {
    const settings = (model: string) => ({ ".claude/settings.json": { model } });
    const project = new Project().commit({
      [CONFIG]: config,
      "CLAUDE.md": filler(2000),
      ...settings("claude-sonnet-4-6"),
    });
    project.write(settings("claude-sonnet-4-6[1m]"));
    expect(await project.json(`diff HEAD --strict${flag}`)).toMatchObject({
      code: 0,
      configChanges: [{ key: "agents.claude.budget", before: 2000, after: 10_000, loosens: true }],
    });
    project.write({ "CLAUDE.md": filler(12_000) });
    expect(await codesOf(project, ` --max-increase 9k${flag}`)).toEqual([0, 1]);
  });

  test("is also a new comment that hides a finding", async () => {
    const comment = "<!-- token-budget: ignore stale-reference -->\n";
    const project = base().commit({ "AGENTS.md": `${comment}B.\n` });
    project.write({ "AGENTS.md": `New.\n\n${comment}B.\n`, "CLAUDE.md": `A.\n\n${comment}[a](a.md)\n` });
    expect((await project.run("diff HEAD")).stdout).toMatch(
      /^This change loosens the gate:\n {2}- ignore: adds .*stale-reference.* by a comment at CLAUDE.md:3\n\n/,
    );
  });

  test("that lowers a severity does not let that finding past --strict", async () => {
    const project = new Project().commit({ [CONFIG]: { severity: { misread: "error" } }, "CLAUDE.md": "A.\n" });
    project.write({ [CONFIG]: null, "CLAUDE.md": Buffer.from("\ufeffA.\n", "utf16le") });
    expect(await codesOf(project)).toEqual([0, 1]);
  });

  test("that raises warnAt loosens the gate where being near the budget fails", async () => {
    const severity = { "near-budget": "error" };
    const project = base()
      .commit({ [CONFIG]: { severity } })
      .write({ [CONFIG]: { severity, warnAt: 0.9 } });
    expect((await project.json("diff HEAD")).configChanges).toMatchObject([{ key: "warnAt", loosens: true }]);
  });

  test("that removes a start folder is still judged by the old budget", async () => {
    const project = base().commit({ [CONFIG]: { ...BEFORE, startFolders: [".", "old"] }, "old/a": "" });
    project.write({ old: null, [CONFIG]: { ...BEFORE, budget: 5000 }, "p/a.md": tokens(900) });
    expect(await codesOf(project)).toEqual([0, 1]);
  });

  test("that is the first passes while it only holds today's line", async () => {
    const project = new Project().commit({ "CLAUDE.md": filler(120_000) }).write({ [CONFIG]: { budget: "90k" } });
    expect(await codesOf(project)).toEqual([0, 0]);
    expect(await codesOf(project.write({ "CLAUDE.md": filler(130_000) }))).toEqual([0, 1]);
  });
});

describe("new findings", () => {
  const FILES = { "CLAUDE.md": "@docs/a.md\n@docs/gone.md\n", "docs/a.md": tokens(500) };

  test.each([
    [{}, [0, 1]],
    [{ "broken-import": "error" }, [0, 1]],
    [{ "broken-import": "warning" }, [0, 0]],
  ])("tell of an import that is mistyped, so that the total falls: %j", async (severity, codes) => {
    const project = new Project().commit({ [CONFIG]: { severity }, ...FILES });
    project.write({ "CLAUDE.md": "@docs/aa.md\n@docs/gone.md\n" });
    expect((await project.run("diff HEAD")).stdout).toContain("docs/aa.md is imported here");
    expect(await codesOf(project, " --max-increase 0")).toEqual(codes);
  });

  test.each([
    ["CLAUDE.md", "docs/a.md"],
    [".claude/rules", "../docs"],
  ])("tell of the link %s when its target is renamed, but not when it is removed", async (link, target) => {
    const project = new Project().commit({ [link]: { target }, "docs/a.md": tokens(500), ".claude/CLAUDE.md": "A." });
    project.git("mv", "docs", "manual");
    expect(await codesOf(project, " --max-increase 100")).toEqual([0, 1]);
    project.git("rm", link);
    expect(await codesOf(project, " --max-increase 100")).toEqual([0, 0]);
  });

  test("are not those that only moved, or whose numbers changed", async () => {
    const severity = { "broken-import": "error", "over-file-budget": "warning" };
    const config = { ...BY_HAND, budget: 2000, warnAt: 0.1, fileBudget: 200, severity };
    const project = new Project().commit({ [CONFIG]: config, ...FILES });
    project.write({ "CLAUDE.md": `New.\n\n${FILES["CLAUDE.md"]}`, "docs/a.md": tokens(1500) });
    const { code, newFindings, reports } = await project.json("diff HEAD --max-increase 2k --strict");
    expect([code, newFindings, reports[0].findings.length]).toEqual([0, [], 3]);
  });
});

describe("new context that cannot be counted", () => {
  const hook = (...commands: string[]) => ({
    hooks: { SessionStart: [{ hooks: commands.map((command) => ({ type: "command", command })) }] },
  });
  const SETTINGS = ".claude/settings.json";
  const base = () =>
    new Project().commit({ "CLAUDE.md": "A.\n", "AGENTS.md": "B.\n", [SETTINGS]: hook("date"), ".gitignore": "out\n" });
  const namesIn = async (project: Project) => {
    const { code, newFindings } = await project.json("diff HEAD --max-increase 500 --strict");
    return [code, ...newFindings.filter((one) => one.code === "not-measured").map(({ name }) => name)];
  };

  test.each([
    ["kit@acme", { [SETTINGS]: { ...hook("date"), enabledPlugins: { "kit@acme": true, "off@acme": false } } }],
    ["kit@acme", { ".codex/config.toml": '[plugins."kit@acme"]\nenabled = true\n' }],
    ["kit@acme", { ".github/copilot/settings.json": { enabledPlugins: { "kit@acme": true } } }],
    ["kit", { "opencode.json": { plugin: ["kit"] } }],
    ["https://example.com/a.md", { "opencode.json": { instructions: ["https://example.com/a.md"] } }],
    ["SessionStart", { [SETTINGS]: hook("date", "cat notes.md") }],
    ["SessionStart", { ".codex/hooks.json": hook("cat notes.md") }],
    ["out/api.md", { "CLAUDE.md": "A.\n@out/api.md\n" }],
    ["../shared/rules.md", { "CLAUDE.md": "A.\n@../shared/rules.md\n" }],
    ["~/rules.md", { "CLAUDE.md": "A.\n@~/rules.md\n" }],
    ["~/rules.md", { "opencode.json": { instructions: ["~/rules.md", "none/*.md"] } }],
    ["../shared/*.md", { "opencode.json": { instructions: ["../shared/*.md"] } }],
    ["out/api.md", { "opencode.json": { instructions: ["out/api.md"] } }],
    ["../shared/rules.md", { ".aider.conf.yml": "read: ../shared/rules.md\n" }],
    ["~/system.md", { ".codex/config.toml": 'model_instructions_file = "~/system.md"\n' }],
    ["../shared", { "GEMINI.md": "C.", ".gemini/settings.json": { context: { includeDirectories: ["../shared"] } } }],
    ["Terse", { [SETTINGS]: { ...hook("date"), outputStyle: "Terse" } }],
    [".claude/rules", { ".claude/rules": { target: "../../home" } }],
  ])("is named, can be accepted in the same change, and is quiet after: %s", async (name, change) => {
    const project = base().write(change);
    expect(await namesIn(project)).toEqual([2, name]);
    expect((await project.run("diff HEAD --max-increase 500")).code).toBe(0);
    expect(await namesIn(project.write({ [CONFIG]: { ignore: [{ code: "not-measured", name }] } }))).toEqual([0]);
    expect(await namesIn(project.commit({ [CONFIG]: null }).write({ "AGENTS.md": "C.\n" }))).toEqual([0]);
  });

  test("is not accepted by a lower severity in the same change", async () => {
    const project = base().write({ [SETTINGS]: hook("cat a.md"), [CONFIG]: { severity: { "not-measured": "off" } } });
    expect(await namesIn(project)).toEqual([1]);
  });

  test("is counted once paths names its file", async () => {
    const project = base().write({ [SETTINGS]: hook('cat "$CLAUDE_PROJECT_DIR/docs/a.md"'), "docs/a.md": "A." });
    const counting = (path: string) => project.write({ [CONFIG]: { agents: { claude: { paths: [path] } } } });
    expect([await namesIn(counting("AGENTS.md")), await namesIn(counting("docs"))]).toEqual([[2, "SessionStart"], [0]]);
  });

  test("is not a package's name, nor a hook that adds no context", async () => {
    const settings = {
      outputStyle: "default",
      hooks: { ...hook("date").hooks, Stop: hook("make").hooks.SessionStart },
    };
    const project = base().write({ "CLAUDE.md": "Use @types/node and @/lib/db.\n", [SETTINGS]: settings });
    expect(await namesIn(project)).toEqual([0]);
  });

  test("is a submodule that .gitmodules lacks, where an agent looks into it", async () => {
    const origin = base();
    for (const path of [".claude/rules/team", "vendor"]) {
      origin.git("update-index", "--add", "--cacheinfo", `160000,${"1".repeat(40)},${path}`);
    }
    origin.git("commit", "--message", "Add two");
    const clone = origin.clone();
    expect(await namesIn(clone)).toEqual([0]);
    clone.git("reset", "--soft", "HEAD~1");
    expect(await namesIn(clone)).toEqual([2, ".claude/rules/team"]);
  });
});

test.each(["See [the steps](docs/example.md#a).", "Read `docs/release.md` first.", "Read [the guides](docs/)."])(
  "deleting a page fails --strict while loaded text points to it: %s",
  async (pointer) => {
    const pages = { "docs/example.md": "# A\n", "docs/release.md": "# B\n" };
    const project = new Project().commit({ "CLAUDE.md": `${pointer}\n\n[Old](gone.md)\n`, ...pages });
    project.git("rm", "-r", "docs");
    expect(await codesOf(project, " --max-increase 500")).toEqual([0, 1]);
    expect((await project.json("diff HEAD")).newFindings).toMatchObject([{ code: "stale-reference", line: 1 }]);
    expect(await codesOf(project.write({ "CLAUDE.md": "[Old](gone.md)\n" }), " --max-increase 500")).toEqual([0, 0]);
  },
);

test("deleting code that loaded text links to passes", async () => {
  const project = new Project().commit({ "CLAUDE.md": "[A](src/a.ts) is in [src](src/).\n", "src/a.ts": "1" });
  project.git("rm", "-r", "src");
  expect(await codesOf(project, " --max-increase 500")).toEqual([0, 0]);
});

describe("conditional context", () => {
  const base = (config = {}) =>
    new Project().commit({ [CONFIG]: { ...BY_HAND, ...config }, ".claude/rules/a.md": rule("A."), "src/a.ts": "" });

  test("is shown when it grows, and conditionalBudget gates it", async () => {
    const grown = { ".claude/rules/a.md": rule(`A.${tokens(33_000)}`) };
    const { code, stdout } = await base().write(grown).run("diff HEAD --max-increase 0");
    expect([code, stdout]).toEqual([0, expect.stringContaining("is up by ~33,000 tokens, in .claude/rules/a.md")]);
    const budgeted = base({ conditionalBudget: 5000 }).write(grown);
    expect(await codesOf(budgeted, " --max-increase 0")).toEqual([1, 1]);
    expect(await codesOf(budgeted.commit(), " --max-increase 0")).toEqual([0, 0]);
  });

  test("fails for a glob that is widened past the budget, and not for growth that stays within it", async () => {
    const scoped = (glob: string, count: number) => `---\npaths: ["${glob}"]\n---\n${tokens(count)}`;
    const project = base({ conditionalBudget: 500 }).commit({
      ".claude/rules/a.md": scoped("src/**", 300),
      ".claude/rules/b.md": scoped("web/**", 300),
      ".claude/rules/old.md": scoped("old/**", 900),
    });
    project.write({ ".claude/rules/b.md": scoped("web/**", 350) });
    expect(await codesOf(project, " --max-increase 0")).toEqual([0, 0]);
    project.write({ ".claude/rules/b.md": scoped("src/**", 300) });
    expect(await codesOf(project, " --max-increase 0")).toEqual([1, 1]);
    expect((await project.run("diff HEAD")).stdout).toMatch(/Working on src\/a.ts adds ~3\d\d tokens more/);
    project.write({ [CONFIG]: { ...BY_HAND, conditionalBudget: 800 } });
    expect(await codesOf(project, " --max-increase 0")).toEqual([0, 1]);
  });

  test("is not said to fit while a folder cannot be searched for it", async () => {
    const project = base({ conditionalBudget: 500 }).commit({ "api/CLAUDE.md": tokens(700) });
    const clone = project.addSubmodule("vendor", new Project().commit({ "CLAUDE.md": tokens(700) })).clone();
    clone.git("sparse-checkout", "set", "--sparse-index", ".claude");
    const { code, stdout } = await clone.run();
    expect([code, stdout]).toEqual([2, expect.stringMatching(/sparse-checkout add api.*submodule update/s)]);
    clone.write({ [CONFIG]: { ...BY_HAND, conditionalBudget: 500, exclude: ["api", "src", "vendor"] } });
    expect((await clone.run()).code).toBe(0);
  });

  test("takes in a file that git was forced to add, and no other that it ignores", async () => {
    const project = base({ conditionalBudget: 500 }).commit({ ".gitignore": "out\n" });
    expect(await codesOf(project.write({ "out/CLAUDE.md": tokens(700) }), " --max-increase 0")).toEqual([0, 0]);
    project.git("add", "--force", "out");
    expect(await codesOf(project, " --max-increase 0")).toEqual([1, 1]);
    expect(await codesOf(project.commit(), " --max-increase 0")).toEqual([0, 0]);
  });

  test("takes in the files of subfolders, deleted ones too", async () => {
    const project = base().commit({ "api/CLAUDE.md": tokens(700), "web/CLAUDE.md": tokens(50) });
    const [change] = (await project.write({ "api/CLAUDE.md": null }).json("diff HEAD")).changes;
    expect(change).toMatchObject({ change: 0, conditionalFiles: [{ path: "api/CLAUDE.md", after: null }] });
    expect(change.conditionalChange).toBeLessThanOrEqual(-700);
  });
});

test("a checkout that git converts to CRLF is no change, also past a cap in bytes, but committing CRLF is", async () => {
  const text = "Run the tests.\n".repeat(3000);
  const project = new Project().commit({ "AGENTS.md": text });
  const changesIn = async (one: Project) => (await one.json("diff HEAD --agent codex")).changes;
  expect(await changesIn(project.clone("-c", "core.autocrlf=true"))).toMatchObject([{ increase: 0, files: [] }]);
  project.write({ "AGENTS.md": text.replaceAll("\n", "\r\n") }).git("add", "--all");
  expect((await changesIn(project))[0].lostChange).toBeGreaterThan(0);
});

test("a personal file that is committed is named, and fails --strict", async () => {
  const project = new Project().commit({ "CLAUDE.md": "A.\n" }).write({ "CLAUDE.local.md": tokens(30_000) });
  expect(await codesOf(project)).toEqual([0, 0]);
  project.git("add", "--all");
  expect(await codesOf(project)).toEqual([0, 2]);
  expect((await project.run()).stdout).toContain("git rm --cached CLAUDE.local.md");
});

test("the sections that grew are named, and those that only moved are not", async () => {
  const [a, b] = [`# Build\n\n${tokens(50)}\n`, `# Test\n\n${tokens(50)}\n`];
  const project = new Project().commit({ [CONFIG]: { ...BY_HAND, paths: ["a.md"] }, "a.md": a + b });
  const [{ sections }] = (await project.write({ "a.md": `${b}${a}${tokens(200)}` }).json("diff HEAD")).changes;
  expect(sections).toEqual([
    { path: "a.md", heading: "Build", line: expect.any(Number), change: expect.closeTo(200, -1) },
  ]);
});

describe("a budget for one file or one subagent", () => {
  const config = { ...BY_HAND, fileBudget: 300, paths: ["rules"] };
  const files = { "rules/large.md": tokens(400), "rules/small.md": tokens(290) };
  const LIMIT = " --max-increase 500";

  test.each([
    ["a file that grows past it", { "rules/small.md": tokens(310) }, 1],
    ["a file over it that grows", { "rules/large.md": tokens(410) }, 1],
    ["a new file over it", { "rules/new.md": tokens(310) }, 1],
    ["growth that a trim elsewhere offsets", { "rules/small.md": tokens(310), "rules/large.md": tokens(9) }, 1],
    ["a file that shrinks and stays over it", { "rules/large.md": tokens(390) }, 0],
    ["another file's growth", { "rules/small.md": tokens(300) }, 0],
  ])("%s", async (_, change, code) => {
    const project = new Project().commit({ [CONFIG]: config, ...files }).write(change);
    expect(await codesOf(project, LIMIT)).toEqual([code, code]);
    expect(await codesOf(project)).toEqual([0, 0]);
  });

  test("a rename is no growth", async () => {
    const project = new Project().commit({ [CONFIG]: config, ...files });
    project.git("mv", "rules/large.md", "rules/big.md");
    expect(await codesOf(project, LIMIT)).toEqual([0, 0]);
  });

  test("each format names the file, and the change cannot lift the budget itself", async () => {
    const project = new Project().commit({ [CONFIG]: config, ...files }).write({ "rules/large.md": tokens(410) });
    for (const format of ["text", "markdown", "github", "sarif"]) {
      const { stdout } = await project.run(`diff HEAD${LIMIT} --format ${format}`);
      expect(stdout).toMatch(/Growth takes rules\/large\.md to \S*410 tokens, over the fileBudget of 300/);
      expect(stdout).not.toContain("for one file by");
    }
    for (const lifted of [{ fileBudget: 500 }, { severity: { "over-file-budget": "warning" } }]) {
      expect(await codesOf(project.write({ [CONFIG]: { ...config, ...lifted } }), LIMIT)).toEqual([0, 1]);
    }
  });

  test("a subagent's own prompt counts", async () => {
    const subagent = (size: number) => ({
      ".claude/agents/a.md": `---\nname: a\ndescription: A\n---\n${tokens(size)}`,
    });
    const project = new Project().commit({ [CONFIG]: { ...BY_HAND, subagentBudget: 3000 }, ...subagent(4000) });
    expect(await codesOf(project.write(subagent(4100)), LIMIT)).toEqual([1, 1]);
    expect(await codesOf(project.write(subagent(3900)), LIMIT)).toEqual([0, 0]);
  });
});
