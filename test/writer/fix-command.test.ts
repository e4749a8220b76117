// What `fix` leaves on disk, and in a clone.
import { linkSync, statSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { BY_HAND, Project, tokens } from "../cli/support";
import { contentsOf } from "./support";

const TEXT = tokens(600);
const FILES = { "AGENTS.md": `# App\n\n## Testing\n\n${TEXT}`, ".token-budget.json": { ...BY_HAND, budget: 200 } };
const APPLY = "fix --unsafe --apply";

const holdersIn = (project) =>
  Object.entries(contentsOf(project)).flatMap(([name, text]) => (text?.includes(TEXT) ? name : []));

describe("where git ignores agent-docs", () => {
  test.each([
    [{ ".git/info/exclude": "agent-docs/\n" }, "agent-reference"],
    [{ "~/.config/git/ignore": "agent-docs\n" }, "agent-reference"],
    [{ "~/.gitconfig": "[core]\nexcludesFile = ~/mine\n", "~/mine": "agent-*\n" }, "docs/agents"],
    [{ "~/.config/git/ignore": "agent-docs\n", ".gitignore": "!agent-docs\n" }, "agent-docs"],
    [{ "~/.config/git/ignore": "AGENTS.md\nagent-docs\n" }, "agent-reference"],
  ])("by %j, a clone gets the text in %s", async (rules, folder) => {
    const project = new Project(FILES).commit().write(rules);
    expect((await project.run(APPLY)).code).toBe(0);
    expect(holdersIn(project.commit().clone())).toEqual([`${folder}/testing.md`]);
  });

  test("by a rule that only git itself sees to match, nothing is written", async () => {
    const project = new Project(FILES).commit().write({ ".git/info/exclude": "AGENT-DOCS\n" });
    project.git("config", "core.ignoreCase", "true");
    const { code, stderr } = await project.run(APPLY);
    expect([code, holdersIn(project)]).toEqual([2, ["AGENTS.md"]]);
    expect(stderr).toContain('"AGENT-DOCS" in .git/info/exclude:1');
  });

  test("and every other folder, nothing moves, and the plan says why", async () => {
    const project = new Project(FILES).commit().write({ ".git/info/exclude": "*/\n" });
    const { code, stdout } = await project.run(APPLY);
    expect([code, holdersIn(project)]).toEqual([1, ["AGENTS.md"]]);
    expect(stdout).toContain("Git ignores agent-docs/");
  });
});

test("of two runs at once, one moves the text and the other takes nothing away", async () => {
  const project = new Project(FILES).commit();
  const runs = await Promise.all([project.run(APPLY), project.run(APPLY)]);
  expect(runs.map(({ code }) => code)).toContain(0);
  expect(holdersIn(project)).toEqual(["agent-docs/testing.md"]);
});

describe("AGENTS.md and CLAUDE.md that are hard links", () => {
  function linked() {
    const project = new Project(FILES);
    linkSync(project.path("AGENTS.md"), project.path("CLAUDE.md"));
    return project.commit();
  }

  test("stay one file with --apply, and get no patch", async () => {
    const project = linked();
    const patch = await project.run("fix --unsafe --agent codex --patch");
    expect(patch).toMatchObject({ code: 2, stdout: "", stderr: expect.stringContaining("break the hard link") });
    expect((await project.run(`${APPLY} --agent codex`)).code).toBe(0);
    expect([holdersIn(project), statSync(project.path("CLAUDE.md")).nlink]).toEqual([["agent-docs/testing.md"], 2]);
  });

  test("stay one file when both agents' text moves", async () => {
    const project = linked();
    expect((await project.run(APPLY)).code).toBe(0);
    expect([holdersIn(project), statSync(project.path("CLAUDE.md")).nlink]).toEqual([["agent-docs/testing.md"], 2]);
  });

  test("stop a plan that would take text from the agent whose name for the file it leaves out", async () => {
    const steps = [{ do: "scope", text: ["CLAUDE.md#testing"], name: "tests", paths: ["test/**"] }];
    const project = linked().write({ "plan.json": { schemaVersion: 1, steps } });
    const { code, stderr } = await project.run("fix --plan plan.json --apply");
    expect([code, holdersIn(project)]).toEqual([2, ["AGENTS.md", "CLAUDE.md"]]);
    expect(stderr).toContain("CLAUDE.md and AGENTS.md are hard links to one file");
  });

  test("stop a plan that gives them two texts, and its preview says so", async () => {
    const steps = ["AGENTS", "CLAUDE"].map((name, at) => ({
      do: "move",
      text: [`${name}.md#testing`],
      to: `${at}.md`,
    }));
    const project = linked().write({ "plan.json": { schemaVersion: 1, steps } });
    expect((await project.run("fix --plan plan.json")).stderr).toMatch(/^warning: .*are hard links to one file/);
    expect([(await project.run("fix --plan plan.json --apply")).code, holdersIn(project)]).toEqual([
      2,
      ["AGENTS.md", "CLAUDE.md"],
    ]);
  });
});

test("--out saves no plan that would lack the switch it was asked for", async () => {
  const { code, stderr } = await new Project(FILES).run("fix --only off:codex:skill:deploy --out plan.json");
  expect([code, stderr]).toEqual([2, expect.stringContaining("A plan cannot hold a switch")]);
});
