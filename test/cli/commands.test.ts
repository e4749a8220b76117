import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { countTokens } from "../../src/index";
import { BY_HAND, Project } from "./support";

const CONFIG = ".token-budget.json";

describe("show", () => {
  test("prints the counted text and nothing else, and exits 0 even over budget", async () => {
    const project = new Project({ "AGENTS.md": "Run the tests.\n", [CONFIG]: { budget: 1, model: "gpt-4o" } });
    const { code, stdout, stderr } = await project.run("show --agent codex");
    expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
    expect(stdout).toContain("Run the tests.");
    expect(countTokens(stdout, "gpt-4o")).toBe((await project.json("--agent codex")).reports[0].total);
    expect((await project.json("show --agent codex")).text).toBe(stdout);
  });

  test("adds this machine's text only with --user", async () => {
    const project = new Project({ "AGENTS.md": "Shared.", "~/.codex/AGENTS.md": "Mine." });
    expect((await project.run("show --agent codex")).stdout).not.toContain("Mine.");
    expect((await project.run("show --agent codex --user")).stdout).toContain("Mine.");
  });

  test("prints what it could measure, and exits 2 for the rest", async () => {
    expect(await new Project({ "a.md": "Here.\n" }).run("show a.md gone.md")).toEqual({
      code: 2,
      stdout: "Here.\n",
      stderr: expect.stringContaining("gone.md matches no text file"),
    });
  });

  test("says how to choose among several agents", async () => {
    const { code, stdout, stderr } = await new Project({ "AGENTS.md": "a", "CLAUDE.md": "b" }).run("show");
    expect({ code, stdout }).toEqual({ code: 2, stdout: "" });
    expect(stderr).toContain("--agent claude, --agent codex");
  });

  test("takes the current start folder among several, and else names them", async () => {
    const files = { ".git/HEAD": "", "api/AGENTS.md": "API.", "web/AGENTS.md": "Web." };
    const project = new Project({ ...files, [CONFIG]: { startFolders: ["api", "web"] } });
    expect((await project.run("show --agent codex")).stderr).toContain("Run this in one of them: api, web.");
    expect((await project.run("show --agent codex", { cwd: "web" })).stdout).toContain("Web.");
  });

  test("gives a pipe the very text, and a terminal its escapes as text", async () => {
    const project = new Project({ "a.md": "# \x1b[2Jtitle\r\n\tbody\n" });
    expect((await project.run("show a.md")).stdout).toBe("# \x1b[2Jtitle\r\n\tbody\n");
    expect((await project.run("show a.md", { isTTY: true })).stdout).toBe("# \\u001b[2Jtitle\r\n\tbody\n");
  });
});

test("models lists the user's own, then the catalog, with window, price and counter", async () => {
  const project = new Project({ [CONFIG]: BY_HAND });
  const { stdout } = await project.run("models");
  expect(stdout.split("\n")[1]).toMatch(/^plain +Your models +100k +25k +- +- +estimate/);
  expect(stdout).toMatch(/^gpt-4o +OpenAI +128k .* 2\.50 +10\.00 +exact/m);
  const { models } = await project.json("models");
  expect(models.find(({ id }) => id === "gpt-4o").counter).toMatchObject({ id: "o200k_base", kind: "exact" });
});

test("models --model lists the one that a spelling means", async () => {
  expect((await new Project().json("models --model OpenAI/GPT-4o")).models).toMatchObject([{ id: "gpt-4o" }]);
});

describe("init", () => {
  const configOf = (project: Project) => readFileSync(project.path(CONFIG), "utf8");

  test("pins each active agent's model, and changes no count", async () => {
    const project = new Project({ "AGENTS.md": "a", "CLAUDE.md": "b" });
    const { reports } = await project.json();
    expect((await project.run("init")).code).toBe(0);
    for (const { agent, model } of reports) expect(configOf(project)).toContain(`"${agent}": { "model": "${model}",`);
    expect((await project.json()).reports).toMatchObject(reports.map(({ total, entries }) => ({ total, entries })));
  });

  test("writes its flags", async () => {
    const project = new Project();
    await project.run("init --agent codex --model GPT-4O --budget 8k");
    expect((await project.json()).reports).toMatchObject([{ agent: "codex", model: "gpt-4o", budget: 8000 }]);
  });

  test("comments out only lines that work once they are switched on", async () => {
    const project = new Project({ "prompts/a.md": "a" });
    await project.run("init");
    project.write({ [CONFIG]: configOf(project).replaceAll('// "', '"') });
    expect((await project.json()).reports.map(({ agent }) => agent)).toEqual(["claude", "codex", "custom"]);
  });

  test("under another config, pins nothing that only that one defines", async () => {
    const project = new Project({ ".git/HEAD": "", [CONFIG]: BY_HAND, "api/AGENTS.md": "a" });
    expect((await project.run("init", { cwd: "api" })).stderr).toContain("replaces");
    expect((await project.run([], { cwd: "api" })).code).toBe(0);
  });

  test("never overwrites, not even a broken config or through a link", async () => {
    const project = new Project({ [CONFIG]: "{ broken" });
    expect(await project.run("init")).toMatchObject({ code: 2, stderr: expect.stringContaining("exists already") });
    expect(configOf(project)).toBe("{ broken");
    expect((await project.write({ [CONFIG]: { target: "elsewhere" } }).run("init")).code).toBe(2);
  });
});

test("a Claude vocabulary that is set but missing is an error that says how to install it", async () => {
  const { code, stderr } = await new Project({ "CLAUDE.md": "a", [CONFIG]: { claudeCounter: "vocabulary" } }).run();
  expect(code).toBe(2);
  expect(stderr).toContain("vocab install claude");
});

test("vocab install refuses files that are not the pinned ones", async () => {
  const project = new Project({ "ctok/pieces_v3.json": "{}" });
  const { code, stdout, stderr } = await project.run("vocab install claude --from ctok");
  expect({ code, stdout }).toEqual({ code: 2, stdout: "" });
  expect(stderr).toContain("does not have the pinned SHA-256");
});
