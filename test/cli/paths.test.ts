import { execFileSync } from "node:child_process";
import { truncateSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { LIMITS } from "../../src/files/files";
import { auditOf, findings } from "../support/workspace";
import { pathsIn, Project } from "./support";

const FILES = {
  "AGENTS.md": "Not named.",
  "docs/a.md": "a",
  "docs/deep/b.md": "b",
  "docs/tool.json": "{}",
  "app/[id]/(group) é/日本 語.md": "c",
  "-dash.md": "d",
  "~/memory/m.md": "m",
};

test.each([
  [["docs/a.md"], ["docs/a.md"]],
  [
    ["docs/", "./docs/a.md"],
    ["docs/a.md", "docs/deep/b.md", "docs/tool.json"],
  ],
  [["docs/**/*.md"], ["docs/a.md", "docs/deep/b.md"]],
  [["docs\\deep\\*.md"], ["docs/deep/b.md"]],
  [["docs/{a.md,deep/b.md}"], ["docs/a.md", "docs/deep/b.md"]],
  [["~/memory"], ["~/memory/m.md"]],
  [["../home/*/*.md"], ["~/memory/m.md"]],
  [["app/[id]/(group) é"], ["app/[id]/(group) é/日本 語.md"]],
  [["app/[id]/**/*.md"], ["app/[id]/(group) é/日本 語.md"]],
  [["--", "-dash.md"], ["-dash.md"]],
])("%j counts %j, each once, as the agent custom", async (paths, counted) => {
  const { code, stdout } = await new Project(FILES).run(["--format", "json", ...paths]);
  const { reports } = JSON.parse(stdout);
  expect({ code, agents: reports.map(({ agent }) => agent) }).toEqual({ code: 0, agents: ["custom"] });
  expect(pathsIn(reports[0])).toEqual(counted);
});

/** Runs with one good file beside the bad path: that is still measured, and the total is not passed off as whole. */
async function refusalOf(project: Project, path: string): Promise<string> {
  const { code, stderr, reports } = await project.write({ "good.md": "good" }).json(["good.md", path]);
  expect({ code, complete: reports[0].complete }).toEqual({ code: 2, complete: false });
  expect(pathsIn(reports[0])).toContain("good.md");
  return stderr;
}

test.each(["missing.md", "docs/*.txt", ""])("the PATH %j matches nothing, which is exit 2", async (path) => {
  expect(await refusalOf(new Project(FILES), path)).toContain("matches no text file");
});

test("no severity lets a PATH that matches nothing pass", async () => {
  const project = new Project({ ".token-budget.json": { severity: { unreadable: "off" } } });
  expect(await refusalOf(project, "missing.md")).toContain("matches no text file");
});

test("a binary file is refused when it is named, and passed over in a folder", async () => {
  const project = new Project({ "p/logo.png": Uint8Array.of(0x89, 0x50, 0, 0, 0, 13), "p/a.md": "a" });
  expect(await refusalOf(project, "p/logo.png")).toContain("not a text file");
  const { code, reports } = await project.json("p");
  expect([code, findings(reports[0])]).toEqual([0, ["not-loaded p/logo.png:1"]]);
});

describe.skipIf(process.platform === "win32")("odd things on disk", () => {
  test("a named pipe is never opened", async () => {
    const project = new Project({ "p/a.md": "a" });
    execFileSync("mkfifo", [project.path("p/pipe")]);
    expect(await refusalOf(project, "p/pipe")).toContain("it is a pipe");
    expect(findings((await project.json("p")).reports[0])).toEqual(["not-loaded p/pipe:1"]);
  });

  test("a link that leads nowhere, or to itself, is a hole in the total", async () => {
    const project = new Project({ "p/gone.md": { target: "nowhere" }, "self.md": { target: "self.md" } });
    for (const path of ["p/gone.md", "p", "p/*.md", "self.md"])
      expect(await refusalOf(project, path)).toContain("link");
  });

  test("such a link does no harm where the glob does not match it, or it is excluded", async () => {
    const files = { "p/a.md": "a", "p/lib.so": { target: "nowhere" } };
    expect((await new Project(files).run("p/*.md")).code).toBe(0);
    expect((await new Project({ ...files, ".token-budget.json": { exclude: ["**/*.so"] } }).run("p")).code).toBe(0);
  });

  test("a loop of folders is entered once", async () => {
    const { code, reports } = await new Project({ "p/q/a.md": "a", "p/q/up": { target: ".." } }).json("p p/**/*.md");
    expect([code, pathsIn(reports[0])]).toEqual([0, ["p/q/a.md"]]);
  });
});

test("a glob that would backtrack ends with an answer", async () => {
  const project = new Project({ [`p/${"a".repeat(120)}`]: "a" });
  for (const glob of [`p/${"*a".repeat(20)}*b`, `p/${"+(a|aa)".repeat(8)}b`, "p/{1..99999999}"]) {
    expect(await refusalOf(project, glob)).toMatch(/glob|matches no text file/);
  }
}, 10_000);

describe("each limit is named when it is passed", () => {
  test("16 MiB a file", async () => {
    const project = new Project({ "huge.md": "a" });
    truncateSync(project.path("huge.md"), LIMITS.fileBytes + 1);
    expect(await refusalOf(project, "huge.md")).toContain("16 MiB a file");
  });

  test("64 folders deep", async () => {
    const nested = (depth: number) => new Project({ [`p/${"d/".repeat(depth)}a.md`]: "a" });
    expect((await nested(64).run("p")).code).toBe(0);
    expect(await refusalOf(nested(65), "p")).toContain("64 folders deep");
  });

  test("20,000 files a report", async () => {
    const many = (count: number) => Object.fromEntries(Array.from({ length: count }, (_, at) => [`p/${at}.md`, "a"]));
    expect((await auditOf(many(20_000), { paths: ["p"] })).complete).toBe(true);
    const { complete, findings } = await auditOf(many(20_001), { paths: ["p"] });
    expect([complete, findings[0].message]).toEqual([false, expect.stringContaining("20,000 files a report")]);
  });
});

test.each(["fix", "usage"])(
  "%s is the command even beside a folder of that name, which is ./ and the name",
  async (name) => {
    const project = new Project({
      "AGENTS.md": "Over the budget.",
      [`${name}/a.md`]: "a",
      ".token-budget.json": { budget: 2 },
    });
    expect(await project.json(name)).not.toHaveProperty("reports");
    expect(pathsIn((await project.json(`./${name}`)).reports[0])).toEqual([`${name}/a.md`]);
  },
);
