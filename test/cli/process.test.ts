// What only a real process shows: pipes, and the recipes in the docs.
import { build } from "esbuild";
import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { parse } from "yaml";
import { deferred } from "../../scripts/build/deferred";
import { node } from "../../scripts/build/node-bundle";
import { BY_HAND, Project, tokens } from "./support";

const BIN = "node_modules/.bin/token-budget";
const folder = mkdtempSync(join(tmpdir(), "token-budget-bin-"));

beforeAll(() =>
  build({
    ...node,
    plugins: [...(node.plugins ?? []), deferred],
    entryPoints: { cli: "src/cli/main.ts" },
    outdir: folder,
  }),
);
afterAll(() => rmSync(folder, { recursive: true }));

function installedWith(files: Record<string, string>): Project {
  const config = { ...BY_HAND, paths: ["p"], budget: 1000 };
  const bin = { [BIN]: { target: join(folder, "cli.cjs") }, ".gitignore": "node_modules" };
  return new Project({ ...bin, ".token-budget.json": config, ...files });
}

function shell({ root, env }: Project, script: string, variables = {}) {
  return spawnSync("bash", ["-e", "-c", script], { cwd: root, env: { ...env, ...variables }, encoding: "utf8" });
}

function recipeWith(words: string): string {
  const blocks = readFileSync("docs/ci.md", "utf8").matchAll(/```(\w+)\n(.*?)```/gs);
  return [...blocks].find(([block]) => block.includes(words))![2];
}

describe.skipIf(process.platform === "win32")("as a process", () => {
  const large = () => installedWith({ "p/a.md": tokens(100_000) });

  test("the code that the build defers is there when a command needs it", () => {
    const project = installedWith({ "p/a.md": "", "CLAUDE.md": `# App\n\n## Releasing\n\n${tokens(3000)}` });
    const { stdout, stderr } = shell(project, `${BIN} fix --agent claude --unsafe --patch`);
    expect([stdout, stderr]).toEqual([
      expect.stringContaining("+++ b/CLAUDE.md"),
      expect.not.stringContaining("error"),
    ]);
  });

  test("a slow reader gets all of a large output", () => {
    expect(shell(large(), `${BIN} show | (sleep 1; wc -c)`).stdout.trim()).toBe("400000");
  });

  test("a reader that leaves early causes no message and no failure", () => {
    expect(shell(large(), `set -o pipefail; ${BIN} show | head -c 1`)).toMatchObject({ status: 0, stderr: "" });
  });

  test.skipIf(!existsSync("/dev/full"))("a full disk is exit 2", () => {
    const { status, stderr } = shell(large(), `${BIN} show > /dev/full`);
    expect([status, stderr]).toEqual([2, expect.stringMatching(/^error: Could not write the result: .*\n$/)]);
  });

  test("a file that takes only a part of the output is exit 2", () => {
    const { status, stderr } = shell(large(), `ulimit -f 8; ${BIN} show > out.txt`);
    expect([status, stderr]).toEqual([2, expect.stringMatching(/^error: Could not write the result: .*\n$/)]);
  });

  test("the documented hook stops a first commit that is over budget, and then one that grows too much", () => {
    const project = installedWith({});
    project.git("init");
    project.write({ ".git/hooks/pre-commit": recipeWith("#!/bin/sh") });
    chmodSync(project.path(".git/hooks/pre-commit"), 0o755);

    expect(() => project.commit({ "p/a.md": tokens(1001) })).toThrow("Over budget by ~1 token.");
    project.commit({ "p/a.md": tokens(100) });
    expect(() => project.commit({ "p/a.md": tokens(601) })).toThrow("1 more than the 500 allowed");
    project.commit({ "p/a.md": tokens(600) });
    expect(() => project.commit({ "p/a.md": tokens(1001) })).toThrow("no growth may end over the budget");
    expect(project.git("rev-list", "--count", "HEAD")).toBe("2");
  });

  test("the documented step for code scanning writes its SARIF also when the check fails", () => {
    const project = installedWith({ "p/a.md": tokens(1500) });
    expect(shell(project, parse(recipeWith("upload-sarif"))[0].run).status).toBe(0);
    const log = JSON.parse(readFileSync(project.path("token-budget.sarif"), "utf8"));
    expect(log.runs[0].results[0].ruleId).toBe("over-budget");
  });

  test("the hooks for pre-commit fail over the budget and on growth", () => {
    const project = installedWith({ "p/a.md": tokens(400) }).commit();
    const hooks = parse(readFileSync(".pre-commit-hooks.yaml", "utf8"));
    const statuses = () =>
      hooks.map(({ entry, args = [] }) => shell(project, `node_modules/.bin/${entry} ${args.join(" ")}`).status);
    project.write({ "p/a.md": tokens(950) });
    expect(statuses()).toEqual([0, 1]);
    project.commit({ "p/a.md": tokens(1001) });
    expect(statuses()).toEqual([1, 0]);
  });
});
