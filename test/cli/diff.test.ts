import { existsSync, readFileSync, chmodSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { withRepository } from "../../src/node/git";
import { filler } from "../support/workspace";
import { BY_HAND, Project, tokens } from "./support";

const CONFIG = ".token-budget.json";

const committed = (files, config = {}) =>
  new Project().commit({ [CONFIG]: { ...BY_HAND, paths: ["p"], ...config }, ...files });

test("gives the change for each file, the largest growth first", async () => {
  const project = committed({ "p/grows.md": tokens(100), "p/goes.md": tokens(30), "p/stays.md": tokens(5) });
  project.write({ "p/grows.md": tokens(300), "p/goes.md": null, "p/néw [1].md": tokens(50) });
  const { code, stdout } = await project.run("diff main");
  expect(code).toBe(0);
  expect(stdout).toContain(`
  Change  Before  After  File
    +200    ~100   ~300  p/grows.md
     +50       -    ~50  p/néw [1].md  (added)
     -30     ~30      -  p/goes.md  (no longer loaded)
    +220    ~135   ~355  Total
`);
  expect(stdout).toContain("Up by ~220 tokens since main (");
});

test("a clean work tree has no change for any agent, through links, imports and skills", async () => {
  const project = new Project().commit({
    "AGENTS.md": "See @docs/é.md\n",
    "CLAUDE.md": { target: "AGENTS.md" },
    "docs/é.md": filler(200_000),
    ".agents/skills/ship/SKILL.md": "---\nname: ship\ndescription: Ships.\n---\nSteps.",
    ".claude/skills": { target: "../.agents/skills" },
    "api/AGENTS.md": "API.",
  });
  const { changes } = await project.json("diff HEAD", { cwd: "api" });
  expect(changes.map(({ agent }) => agent)).toEqual(expect.arrayContaining(["claude", "codex"]));
  for (const change of changes) expect(change).toMatchObject({ before: change.after, files: [] });
});

test("what git ignores is no change, unless it is added by force", async () => {
  const project = new Project().commit({ ".gitignore": "mine*\n", "CLAUDE.md": "Shared." }).write({
    ".claude/rules/mine.md": filler(4000),
    ".claude/rules/new.md": "New.",
    ".claude/skills/mine/SKILL.md": "---\nname: mine\ndescription: Mine.\n---\nSteps.",
  });
  const added = async () =>
    (await project.json("diff HEAD")).changes[0].files.filter(({ before }) => before === null).map(({ path }) => path);
  expect(await added()).toEqual([".claude/rules/new.md"]);
  project.git("add", "--force", ".claude/rules/mine.md");
  expect(await added()).toEqual([".claude/rules/mine.md", ".claude/rules/new.md"]);
});

test("--user adds this machine's part to the reports, and nothing to the change", async () => {
  const project = new Project().commit({ "CLAUDE.md": "Shared." }).write({ "~/.claude/CLAUDE.md": filler(4000) });
  const { changes, reports } = await project.json("diff HEAD --agent claude --user");
  expect(reports[0].personalTotal).toBeGreaterThan(reports[0].total + 500);
  expect(changes).toMatchObject([{ change: 0, files: [] }]);
});

describe("--max-increase", () => {
  test("lets a project grow that is over the default budget, which it did not set", async () => {
    const project = committed({ "p/a.md": tokens(25_000) }).write({ "p/a.md": tokens(25_010) });
    const codeOf = async (args: string) => (await project.run(`diff HEAD${args}`)).code;
    expect([await codeOf(""), await codeOf(" --max-increase 10"), await codeOf(" --max-increase 9")]).toEqual([
      1, 0, 1,
    ]);
    expect(await codeOf(" --max-increase 10 --budget 25005")).toBe(1);
  });

  test.each([
    [900, 1000, 0],
    [900, 1001, 1],
    [1500, 1501, 1],
    [1500, 1500, 0],
    [1500, 1400, 0],
  ])("with a budget of 1,000 that is set, from %i to %i is exit %i", async (before, after, code) => {
    const project = committed({ "p/a.md": tokens(before) }, { budget: 1000 }).write({ "p/a.md": tokens(after) });
    const result = await project.run("diff HEAD --max-increase 500 --format github");
    expect([result.code, /^::error.*no growth may end over the budget/m.test(result.stdout)]).toEqual([
      code,
      code === 1,
    ]);
  });

  test("counts growth past an agent's cap", async () => {
    const project = new Project().commit({ "AGENTS.md": filler(40_000, 1) }).write({ "AGENTS.md": filler(48_000, 1) });
    const { code, changes } = await project.json("diff HEAD --agent codex --max-increase 1k");
    expect(code).toBe(1);
    expect(changes).toMatchObject([{ change: 0, increase: changes[0].lostChange }]);
  });

  test("is not paid for by trimming text that was never sent", async () => {
    const config = { ...BY_HAND, agents: { codex: { paths: ["more.md"] } } };
    const project = new Project().commit({ [CONFIG]: config, "AGENTS.md": filler(48_000, 1) });
    project.write({ "AGENTS.md": filler(40_000, 1), "more.md": tokens(100) });
    expect((await project.json("diff HEAD --agent codex")).changes).toMatchObject([{ increase: 100 }]);
  });

  test("does not pass what could not be measured", async () => {
    const project = committed({ "p/a.md": tokens(5) }).write({ "p/a.md": { target: "nowhere" } });
    expect((await project.run("diff HEAD --max-increase 0")).code).toBe(2);
  });

  test.each(["-1", "5%", "many"])("refuses %s", async (limit) => {
    expect((await committed({}).run(`diff HEAD --max-increase ${limit}`)).stderr).toContain("a number of tokens");
  });
});

describe("a revision that has moved on", () => {
  function branched(): Project {
    const project = committed({ "p/a.md": tokens(100) });
    project.git("branch", "work");
    project.commit({ "p/main.md": tokens(2800) }).git("switch", "work");
    return project.commit({ "p/work.md": tokens(2700) });
  }

  test("is compared from the merge base, and the output says so", async () => {
    const project = branched();
    expect(await project.json("diff main --max-increase 500")).toMatchObject({
      code: 1,
      base: { ref: "main", commit: project.git("rev-parse", "HEAD~1"), isMergeBase: true },
      changes: [{ change: 2700 }],
    });
    expect((await project.run("diff main")).stdout).toContain("since the merge base with main (");
  });

  test("does not pass --strict in a clone that is too shallow to tell", async () => {
    const clone = branched().clone("--depth=1", "--no-single-branch");
    expect((await clone.run("diff origin/main")).stdout).toContain("with no merge base in this clone");
    expect(await clone.run("diff origin/main --strict")).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("git fetch --unshallow"),
    });
  });
});

describe("both sides use today's", () => {
  test("config, even where the old one was broken", async () => {
    const project = new Project().commit({ [CONFIG]: "{ broken", "p/a.md": tokens(40) });
    project.write({ [CONFIG]: { ...BY_HAND, paths: ["p"] } });
    expect((await project.json("diff HEAD")).changes).toMatchObject([{ before: 40, after: 40 }]);
  });

  test("model, even where the agent's own settings named another", async () => {
    const project = new Project().commit({
      "CLAUDE.md": filler(4000),
      ".claude/settings.json": { model: "claude-haiku-4-5" },
    });
    project.write({ ".claude/settings.json": null });
    expect((await project.json("diff HEAD --agent claude")).changes).toMatchObject([{ change: 0 }]);
  });

  test("start folders, so a new one adds only its own files", async () => {
    const project = new Project().commit({ [CONFIG]: { startFolders: ["packages/*"] }, "AGENTS.md": filler(4000) });
    const { changes } = await project.write({ "packages/api/AGENTS.md": "API." }).json("diff HEAD --agent codex");
    expect(changes).toMatchObject([
      { cwd: "packages/api", change: expect.toSatisfy((change) => change > 0 && change < 20) },
    ]);
  });

  test("files outside the root", async () => {
    const project = committed({ "~/memory.md": tokens(70) }, { paths: ["~/memory.md"] });
    expect((await project.json("diff HEAD")).changes).toMatchObject([{ before: 70, after: 70 }]);
  });

  test("submodules", async () => {
    const project = committed({ "p/shared/a.md": tokens(70) });
    project.git("rm", "-r", "--cached", "p/shared");
    project.git("update-index", "--add", "--cacheinfo", `160000,${"1".repeat(40)},p/shared`);
    project.git("commit", "-m", "Use a submodule");
    expect((await project.json("diff HEAD")).changes).toMatchObject([{ before: 70, after: 70 }]);
  });
});

test("an agent whose files were all removed is still compared", async () => {
  const project = new Project().commit({ "CLAUDE.md": filler(800) }).write({ "CLAUDE.md": null });
  const [change] = (await project.json("diff HEAD")).changes;
  expect(change).toMatchObject({ agent: "claude", after: 0, files: [{ path: "CLAUDE.md", after: null }] });
});

test("reads a linked work tree, and a repository with SHA-256 ids", async () => {
  const project = new Project();
  project.git("init", "--object-format=sha256");
  project.commit({ [CONFIG]: { ...BY_HAND, paths: ["p"] }, "p/a.md": tokens(9) }).git("worktree", "add", "../linked");
  expect((await project.json("diff HEAD", { cwd: "../linked" })).changes).toMatchObject([{ before: 9, after: 9 }]);
});

test("leaves the index alone, and runs no program that the repository's config names", async () => {
  const project = committed({ "p/a.md": tokens(5), ".gitattributes": "* filter=spy diff=spy\n" });
  // Git hands it to a shell, which would take the backslashes of Windows for escapes.
  const spy = project.path("~/spy").replaceAll("\\", "/");
  project.write({ "~/spy": `#!/bin/sh\ntouch "${spy}.ran"\n`, "p/a.md": tokens(6) });
  chmodSync(spy, 0o755);
  const keys = [
    "core.fsmonitor",
    "core.pager",
    "filter.spy.smudge",
    "filter.spy.clean",
    "diff.spy.textconv",
    "gpg.program",
  ];
  for (const key of keys) project.git("config", key, spy);
  const index = readFileSync(project.path(".git/index"));

  expect((await project.json("diff HEAD")).changes).toMatchObject([{ change: 1 }]);
  await project.run("diff :p/a.md");
  await withRepository(project.root, project.env, (repository) => repository.recentCommits(["p"], 5));
  expect(existsSync(`${spy}.ran`)).toBe(false);
  expect(readFileSync(project.path(".git/index"))).toEqual(index);
  project.git("status");
  expect(existsSync(`${spy}.ran`)).toBe(true);
});

describe("exits 2 and says what to do", () => {
  const failureOf = async (project: Project, args: string, options?) => {
    const { code, stdout, stderr } = await project.run(args, options);
    expect({ code, stdout }).toEqual({ code: 2, stdout: "" });
    return stderr;
  };
  const cloned = (flag: string): Project => {
    const project = committed({ "p/a.md": "old" }).commit({ "p/a.md": "new" });
    project.git("config", "uploadpack.allowFilter", "true");
    project.git("clone", flag, pathToFileURL(project.root).href, "../clone");
    return project;
  };

  test.each([
    ["diff nope", 'No commit is named "nope"'],
    ["diff main..HEAD", "is a range"],
    ["diff -- --output=x", "is not a revision"],
  ])("for %s", async (args, advice) => {
    expect(await failureOf(committed({}), args)).toContain(advice);
  });

  test("outside a repository, and in one with no commits", async () => {
    const project = new Project();
    expect(await failureOf(project, "diff HEAD")).toContain("not in a git repository");
    project.git("init");
    expect(await failureOf(project, "diff HEAD")).toContain("no commits yet");
  });

  test("when git is not installed", async () => {
    const project = committed({});
    expect(await failureOf(project, "diff HEAD", { env: { PATH: project.home } })).toContain("Could not start git");
  });

  test("in a shallow clone", async () => {
    expect(await failureOf(cloned("--depth=1"), "diff HEAD~1", { cwd: "../clone" })).toContain("git fetch --unshallow");
  });

  test("in a partial clone, without fetching", async () => {
    const project = cloned("--filter=blob:none");
    expect(await failureOf(project, "diff HEAD~1", { cwd: "../clone" })).toContain("partial clone");
    expect((await project.run("diff HEAD", { cwd: "../clone" })).code).toBe(0);
  });
});

test("recent commits are those that change the given paths, newest first", async () => {
  const project = new Project().commit({ "[a].md": "1" }, "First").commit({ "a.md": "1" }, "Other");
  project.commit({ "[a].md": "2" }, "Second: é");
  const recent = (paths: string[], most: number) =>
    withRepository(project.root, project.env, (repository) => repository.recentCommits(paths, most));
  expect((await recent(["[a].md", "~/memory.md"], 5)).map(({ subject }) => subject)).toEqual(["Second: é", "First"]);
  expect(await recent(["[a].md"], 1)).toEqual([
    { hash: project.git("rev-parse", "HEAD"), date: project.git("log", "-1", "--format=%cI"), subject: "Second: é" },
  ]);
  expect(await recent([], 5)).toEqual([]);
});
