// Checkouts that differ from what is committed give the same shared total as any other, or fail.
import { describe, expect, test } from "vitest";
import { BY_HAND, Project, tokens } from "./support";

const CONFIG = ".token-budget.json";
const POINTER = `version https://git-lfs.github.com/spec/v1\noid sha256:${"a".repeat(64)}\nsize 90000\n`;

async function claudeIn(project: Project, flags = "") {
  const { code, reports } = await project.json(`--agent claude${flags}`);
  return { code, ...reports[0] };
}

/** Runs the git command that a message names. */
function follow(project: Project, message: string): void {
  const args = /Run "git (.+)"/.exec(message)[1].split(" ");
  project.git("-c", "protocol.file.allow=always", ...args);
}

describe("a submodule that is not checked out", () => {
  const shared = () => new Project().commit({ "rules.md": tokens(300) });

  test.each([
    ["an import", { "CLAUDE.md": "@vendor/rules.md\n" }],
    ["a linked folder of rules", { ".claude/rules": { target: "../vendor" } }],
    ["a configured path", { [CONFIG]: { agents: { claude: { paths: ["vendor"] } } } }],
  ])("is unreadable for %s, until the command in the message is run", async (_, files) => {
    const origin = new Project(files).addSubmodule("vendor", shared());
    const clone = origin.clone();
    const { code, complete, findings } = await claudeIn(clone);
    expect([code, complete, findings[0].code]).toEqual([2, false, "unreadable"]);
    expect(findings.map(({ code }) => code)).not.toContain("broken-import");

    follow(clone, findings[0].message);
    expect(await claudeIn(clone)).toMatchObject({ code: 0, total: (await claudeIn(origin)).total });
  });

  test("is unreadable inside another submodule", async () => {
    const middle = new Project().addSubmodule("inner", shared());
    const project = new Project({ "CLAUDE.md": "@outer/inner/rules.md\n" }).addSubmodule("outer", middle);
    const { code, findings } = await claudeIn(project);
    follow(project, findings[0].message);
    expect([code, (await claudeIn(project)).code]).toEqual([2, 0]);
  });

  test("is no fault when nothing is loaded from it", async () => {
    const origin = new Project({ "CLAUDE.md": "A.\n", "GEMINI.md": "B.\n" }).addSubmodule("vendor", shared());
    expect((await origin.clone().run("--user --search-all")).code).toBe(0);
  });
});

describe("a sparse checkout", () => {
  const origin = (format = "sha1") => {
    const project = new Project();
    project.git("init", `--object-format=${format}`);
    const files = { "CLAUDE.md": "A.\n", ".claude/rules/a.md": tokens(200), "src/a.ts": "a\n", "web/b.ts": "b\n" };
    return project.commit({ ...files, [`web/${"long".repeat(40)}`]: "c\n" });
  };

  test.each([
    ["the usual index", "sha1", "status"],
    ["SHA-256 ids", "sha256", "status"],
    ["a compressed index", "sha1", "update-index --index-version 4"],
    ["a split index", "sha1", "update-index --split-index"],
    ["a sparse index", "sha1", "sparse-checkout set --sparse-index src"],
  ])("with %s fails for what is loaded and left out, and for nothing else", async (_, format, command) => {
    const project = origin(format);
    const { total } = await claudeIn(project);
    project.git("sparse-checkout", "set", "src");
    project.git(...command.split(" "));
    const { code, findings } = await claudeIn(project);
    expect([code, findings[0].code]).toEqual([2, "unreadable"]);

    follow(project, findings[0].message);
    expect(await claudeIn(project)).toMatchObject({ code: 0, total });
  });

  test.skipIf(process.platform === "win32")("that leaves out a link fails, though it has the target", async () => {
    const project = new Project().commit({ "src/a.md": "A.\n", ".claude/rules": { target: "../src" } });
    project.git("sparse-checkout", "set", "src");
    expect((await claudeIn(project)).code).toBe(2);
  });

  test("that leaves out the config does not fall back on the default budget", async () => {
    const project = origin().commit({ [CONFIG]: { budget: 10 } });
    project.git("sparse-checkout", "set", "--no-cone", "/CLAUDE.md", "/.claude");
    expect(await project.run()).toMatchObject({ code: 2, stderr: expect.stringContaining("sparse-checkout add") });
  });
});

test("a Git LFS pointer is not counted in place of its text", async () => {
  const { code, total, findings } = await claudeIn(new Project({ "CLAUDE.md": POINTER }));
  expect([code, total, findings[0].message]).toEqual([2, 0, expect.stringContaining("git lfs pull")]);
});

describe.skipIf(process.platform === "win32")("links that are checked out as plain files", () => {
  const origin = () =>
    new Project().commit({
      "AGENTS.md": tokens(400),
      "CLAUDE.md": { target: "AGENTS.md" },
      "team rules/a.md": tokens(90),
      ".claude/rules": { target: "../team rules" },
    });

  test("give the same shared total, a lower personal one, and a finding on each", async () => {
    const project = origin();
    const clone = project.clone("--config", "core.symlinks=false");
    const { total, personalTotal, findings } = await claudeIn(clone, " --user");
    expect(total).toBe((await claudeIn(project)).total);
    expect(personalTotal).toBeLessThan(total / 2);
    const misread = findings.filter(({ code }) => code === "misread");
    expect(misread.map(({ path }) => path)).toEqual(["CLAUDE.md", ".claude/rules"]);
    expect(misread[0].message).toContain('gets only the name "AGENTS.md"');
    expect((await clone.json("diff HEAD --agent claude")).changes).toMatchObject([{ change: 0 }]);
  });

  test("are told from a file that holds a name, and from a link that was replaced by text", async () => {
    const named = new Project().commit({ "AGENTS.md": tokens(400), "CLAUDE.md": "AGENTS.md" });
    expect((await claudeIn(named)).entries[0]).not.toHaveProperty("target");
    const { entries } = await claudeIn(origin().write({ "CLAUDE.md": "Be brief." }));
    expect(entries.map(({ path }) => path)).toContain("CLAUDE.md");
  });
});

describe("a rule that git ignores", () => {
  const ignoredIn = async (project: Project) =>
    (await claudeIn(project)).findings.filter(({ code }) => code === "git-ignored").map(({ path }) => path);

  test.each([
    { ".gitignore": ".claude/\n" },
    { ".gitignore": "*.md\n", ".claude/rules/.gitignore": "!ours.md\n", ".claude/rules/ours.md": "Ours.\n" },
    { ".git/info/exclude": "mine.md\n" },
    { "~/.config/git/ignore": "mine.md\n" },
    { "~/.gitconfig": "[core]\n\texcludesFile = ~/ignored\n", "~/ignored": "mine.md\n" },
  ])("is counted, with a finding until it is tracked: %j", async (ignores) => {
    const project = new Project().commit({ [CONFIG]: BY_HAND }).write({ ".claude/rules/mine.md": tokens(500) });
    expect(await ignoredIn(project)).toEqual([]);
    expect(await ignoredIn(project.write(ignores))).toEqual([".claude/rules/mine.md"]);
    expect((await claudeIn(project)).total).toBeGreaterThan(500);
    project.git("add", "--force", ".claude/rules/mine.md");
    expect(await ignoredIn(project)).toEqual([]);
  });
});

test.each([
  ["no agent", {}, []],
  ["an agent with no file", {}, ["--agent", "gemini"]],
  ["a path that matches nothing", { [CONFIG]: { paths: ["CLAUDE.md", "gone"] } }],
  ["that, with its finding turned off", { [CONFIG]: { paths: ["gone"], severity: { "not-loaded": "off" } } }],
  ["a start folder that matches nothing", { [CONFIG]: { startFolders: [".", "apps/*"] } }],
  ["a start folder that is excluded", { [CONFIG]: { startFolders: ["api"], exclude: ["api"] }, "api/a": "" }],
  ["settings that do not parse", { ".claude/settings.json": "{ broken" }],
  ["a server with no snapshot", { ".mcp.json": { mcpServers: { db: { command: "db" } } } }],
])("only --strict fails on %s", async (_, files, flags?) => {
  const project = new Project(flags ? files : { "CLAUDE.md": "A.\n", ...files }).commit();
  for (const command of [["audit"], ["diff", "HEAD", "--max-increase", "0"]]) {
    const args = [...command, ...(flags ?? [])];
    expect((await project.run(args)).code).toBe(0);
    expect(await project.run([...args, "--strict"])).toMatchObject({ code: 2, stderr: expect.stringMatching(/\w/) });
  }
});

test.each(["", " --user"])("a missing import is not broken where git ignores it:%s", async (flags) => {
  const project = new Project().commit({ "CLAUDE.md": "@notes/me.md\n@notes/team.md\n", ".gitignore": "me.md\n" });
  expect((await claudeIn(project, flags)).findings).toMatchObject([{ code: "broken-import", name: "notes/team.md" }]);
});

test("an import whose file leaves git for .gitignore fails the gate", async () => {
  const project = new Project().commit({ "CLAUDE.md": "@me.md\n", "me.md": tokens(50) });
  project.write({ "me.md": null, ".gitignore": "me.md\n" });
  expect(await project.json("diff HEAD --strict")).toMatchObject({ code: 2, newFindings: [{ code: "not-measured" }] });
});
