import { expect, test } from "vitest";
import { BY_HAND, Project, tokens } from "./support";

const projectOf = (config = {}): Project =>
  new Project({ ".token-budget.json": { ...BY_HAND, ...config }, "CLAUDE.md": tokens(3000) });

test("a context that fits is printed as show prints it", async () => {
  const project = projectOf();
  const { code, stdout, stderr } = await project.run("fit");
  expect([code, stdout]).toEqual([0, (await project.run("show")).stdout]);
  expect(stderr).toContain("Nothing is trimmed.");
});

test("the fitted text goes to stdout and what went to stderr, and no file changes", async () => {
  const project = projectOf({ budget: 1000 }).commit();
  const { code, stdout, stderr } = await project.run("fit");
  expect(code).toBe(0);
  expect(stdout.length / 4).toBeGreaterThan(750);
  expect(stdout.length / 4).toBeLessThanOrEqual(1000);
  expect(stderr).toMatch(/^shortened +~2,\d+ +rules +CLAUDE\.md {2}\(from line \d+\)$/m);
  expect(project.git("status", "--porcelain")).toBe("");
  expect(await project.json("fit")).toMatchObject({
    text: stdout,
    stderr: "",
    budget: 1000,
    trimmed: [{ path: "CLAUDE.md" }],
  });
});

test("named paths go by their priority, whatever their order", async () => {
  const paths = [{ path: "a.md", priority: "style" }, "b.md"];
  const project = projectOf({ paths }).write({ "a.md": tokens(500), "b.md": tokens(600) });
  const { trimmed } = await project.json("fit --agent custom --budget 900");
  expect(trimmed).toMatchObject([{ path: "a.md", priority: "style", action: "shortened" }]);
});

test("what must stay whole and does not fit is exit 1, with the numbers and no text", async () => {
  const project = projectOf({ paths: [{ path: "CLAUDE.md", priority: "role" }] });
  const { code, stdout, stderr } = await project.run("fit --agent custom --budget 2k");
  expect([code, stdout]).toEqual([1, ""]);
  expect(stderr).toMatch(/^error: .*\(CLAUDE\.md\) stay whole and need 3000 tokens, but the limit is 2000/);
});

test("this machine's files are fitted only with --user", async () => {
  const project = projectOf().write({ "~/.claude/CLAUDE.md": "My own rule.\n" });
  expect((await project.run("fit")).stdout).not.toContain("My own rule.");
  expect((await project.run("fit --user")).stdout).toContain("My own rule.");
});

test("a path that matches nothing is exit 2, and the rest is still printed", async () => {
  const { code, stdout, stderr } = await projectOf().run("fit CLAUDE.md gone.md");
  expect([code, stdout]).toEqual([2, tokens(3000)]);
  expect(stderr).toContain("gone.md matches no text file");
});

test("neither the context nor a name can drive a terminal", async () => {
  const skill = '---\nname: "a\\e[2J"\ndescription: Helps.\n---\n';
  const project = projectOf().write({ "CLAUDE.md": `\x1b[2J\n${tokens(3000)}`, ".claude/agents/a.md": skill });
  const { stdout, stderr } = await project.run("fit --budget 1k", { isTTY: true });
  for (const written of [stdout, stderr]) {
    expect(written).toContain("\\u001b[2J");
    expect(written).not.toContain("\x1b");
  }
});
