import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { BY_HAND, Project, tokens } from "./support";

const CONFIG = ".token-budget.json";
const GATE = "diff HEAD --max-increase 500 --strict";
const configOf = (project: Project) => readFileSync(project.path(CONFIG), "utf8");

describe("init", () => {
  test.each([40, 3000, 30_000])(
    "sets each budget a little above a total of about %i, and warns of none",
    async (size) => {
      const project = new Project({ "CLAUDE.md": tokens(size), "AGENTS.md": tokens(size / 2) });
      await project.run("init");
      const { code, reports } = await project.json();
      expect([code, reports.length]).toEqual([0, 2]);
      for (const { total, budget, status } of reports) {
        expect(status).toBe("ok");
        expect(budget - total).toBeGreaterThanOrEqual(100);
        expect(budget - total).toBeLessThan(Math.max(100, total * 0.05) + 100);
      }
    },
  );

  test("small changes cannot add up past the budget, also for an agent that comes later", async () => {
    const project = new Project({ "AGENTS.md": tokens(1000) }).commit();
    await project.run("init");
    expect(
      (
        await project
          .commit()
          .write({ "AGENTS.md": tokens(1400) })
          .run(GATE)
      ).code,
    ).toBe(1);
    project.commit({ "AGENTS.md": tokens(1000), "GEMINI.md": tokens(1000) });
    expect((await project.write({ "GEMINI.md": tokens(1400) }).run(GATE)).code).toBe(1);
  });

  test("says that the check passes only when the Action's does", async () => {
    const project = new Project({ "CLAUDE.md": tokens(30_000) }).commit();
    const { stdout } = await project.run("init");
    expect(stdout).toContain("over the default budget of 20,000: Claude Code.");
    expect(stdout).toContain('The check passes: "token-budget diff HEAD --strict".');

    const server = { ".mcp.json": { mcpServers: { db: { command: "db-server" } } } };
    for (const failing of [new Project(server).commit({ "CLAUDE.md": "a" }), new Project(server), new Project()]) {
      const result = await failing.run("init");
      expect(result).toMatchObject({
        code: 0,
        stdout: expect.stringMatching(/The check fails.*\n.*(snapshot|Nothing)/),
      });
      expect(result.stdout).not.toContain("passes");
    }
    expect((await new Project({ "CLAUDE.md": tokens(900) }).json("init --budget 100")).check.exitCode).toBe(1);
  });
});

describe("init --tighten", () => {
  test("keeps a trim from being reverted, and changes nothing but the budgets", async () => {
    const project = new Project({ "AGENTS.md": tokens(3000), "CLAUDE.md": "@AGENTS.md" }).commit();
    await project.run("init");
    const before = configOf(project.commit({ "AGENTS.md": tokens(2000) }));
    expect((await project.run("init --tighten")).stdout).toMatch(/Claude Code from .* Codex from .*\nThe check passes/);
    expect(configOf(project).replace(/(?<="budget": )\d+/g, "")).toBe(before.replace(/(?<="budget": )\d+/g, ""));
    expect((await project.commit().run("init --tighten")).stdout).toContain("No budget");
    expect((await project.write({ "AGENTS.md": tokens(3000) }).run("diff HEAD --max-increase 5k")).code).toBe(1);
  });

  test("is offered once fix has written a trim", async () => {
    const project = new Project({ "CLAUDE.md": "Be brief.\n\n@README.md\n", "README.md": tokens(3000) });
    await project.run("init");
    expect((await project.commit().run("fix --by 50%")).stdout).not.toContain("--tighten");
    expect((await project.run("fix --by 50% --apply")).stdout).toMatch(
      /init --tighten.* Claude Code from .* to \d00\.\n$/,
    );
  });

  test("never raises one, and goes by the heaviest start folder from wherever it is run", async () => {
    const config = { ...BY_HAND, budget: 5000, startFolders: [".", "api"], agents: { claude: { budget: 300 } } };
    const files = { "CLAUDE.md": tokens(600), "AGENTS.md": tokens(1000), "api/AGENTS.md": tokens(900), "web/a": "" };
    const project = new Project({ ...files, [CONFIG]: config }).commit();
    expect((await project.json("init --tighten", { cwd: "web" })).budgets).toEqual({ codex: 2100 });
    expect(JSON.parse(configOf(project))).toMatchObject({ budget: 2100, agents: { claude: { budget: 300 } } });
    expect((await project.json("--agent codex")).reports.map(({ status }) => status)).toEqual(["ok", "ok"]);
  });

  test("keeps a BOM, CRLF, comments, a share and the project's own warnAt", async () => {
    const config = '\ufeff{\r\n  // Ours.\r\n  "budget": "10%",\r\n  "warnAt": 0.8\r\n}\r\n';
    const project = new Project({ "AGENTS.md": tokens(3000), [CONFIG]: config });
    expect((await project.run("init --tighten")).stdout).toContain("counts as near the budget");
    expect(configOf(project)).toMatch(
      /^\ufeff{\r\n {2}\/\/ Ours.\r\n {2}"budget": "10%",\r\n {2}"warnAt": 0.8,\r\n {2}"agents": { "codex": { "budget": \d+ } }\r\n}\r\n$/,
    );
  });

  test("leaves room where being near the budget is an error", async () => {
    const project = new Project({ "AGENTS.md": tokens(3000), [CONFIG]: { severity: { "near-budget": "error" } } });
    expect(await project.json("init --tighten")).toMatchObject({ budgets: { codex: expect.any(Number) } });
    expect((await project.run()).code).toBe(0);
  });

  test("refuses without a config, and where a total is too low because a file cannot be read", async () => {
    expect(await new Project({ "AGENTS.md": "a" }).run("init --tighten")).toMatchObject({ code: 2, stdout: "" });
    const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${"0".repeat(64)}\nsize 9000\n`;
    const project = new Project({ "CLAUDE.md": "@big.md", "big.md": pointer, [CONFIG]: "{}" }).commit();
    expect([(await project.run("init --tighten")).code, configOf(project)]).toEqual([2, "{}"]);
  });
});
