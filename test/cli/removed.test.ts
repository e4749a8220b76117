// Where the text went that a change takes out of the context.
import { expect, test } from "vitest";
import { Project } from "./support";

const KEPT = "# Shop\n\nNever push to main without a review from the team.\n\n";
const RELEASE =
  "## Release\n\nTag the commit first. Then run `make ship` and wait\nfor the green build.\n\n- Tell support\n\n";

async function removedBy(change: object, before: object = { "CLAUDE.md": KEPT + RELEASE }) {
  const project = new Project().commit({ ".gitignore": "out\n", ...before }).write({ ...change });
  return (await project.json("diff HEAD --agent claude")).changes[0].removed;
}

test.each([
  ["scoped", ".claude/rules/a.md", "", '---\npaths: ["ci/**"]\n---\n'],
  ["scoped", ".claude/skills/ship/SKILL.md", "", "---\ndescription: Ships.\n---\n"],
  ["scoped", "ci/CLAUDE.md", "", ""],
  ["linked", "docs/a b.md", "[Releasing](docs/a%20b.md#release)", ""],
  ["linked", "docs/a.md", "Before a release, read docs/a.md.", ""],
  ["linked", "docs/a.md", "See [the index](docs/index.md).", ""],
  ["unlinked", "docs/a.md", "", ""],
  ["unlinked", "docs/a.md", "<!-- docs/a.md -->", ""],
])("a section that moves is %s: to %s, with %j", async (fate, to, pointer, opening) => {
  const moved = opening + RELEASE.replace("\nfor", " for").replace("- ", "* ").replaceAll("\n", "\r\n");
  expect(await removedBy({ "CLAUDE.md": KEPT + pointer, [to]: moved, "docs/index.md": "[A](a.md)" })).toEqual([
    { path: "CLAUDE.md", line: 5, heading: "Release", tokens: expect.toSatisfy((count) => count > 20), fate, to },
  ]);
});

test.each([
  ["deleted", {}],
  ["moved to a file that git ignores", { "CLAUDE.md": `${KEPT}[Release](out/a.md)`, "out/a.md": RELEASE }],
  ["reworded", { "CLAUDE.md": `${KEPT}To release: tag, ship, tell support.` }],
])("a section that is %s is gone, with the code that is now nowhere", async (_, change) => {
  expect(await removedBy({ "CLAUDE.md": KEPT, ...change })).toMatchObject([
    { heading: "Release", fate: "gone", to: null, missingCode: ["make ship"] },
  ]);
});

test.each([
  ["reordered", { "CLAUDE.md": RELEASE + KEPT }],
  ["moved to an import", { "CLAUDE.md": `${KEPT}@a.md`, "a.md": RELEASE }],
  ["edited by a word", { "CLAUDE.md": KEPT.replace("the team", "the owners") + RELEASE }],
])("text that is %s is still loaded", async (_, change) => {
  expect(await removedBy(change)).toEqual([]);
});

test("a sentence that a move drops is told apart, and so is a command that an edit drops", async () => {
  const linking = { "CLAUDE.md": `${KEPT}[Release](a.md)` };
  expect(await removedBy({ ...linking, "a.md": RELEASE.replace("Tag the commit first. ", "") })).toMatchObject([
    { fate: "gone", missingCode: [] },
    { fate: "linked" },
  ]);
  const long = (command: string) => ({
    "CLAUDE.md": `Before you push a branch for others to review, always run \`${command}\`.`,
  });
  expect(await removedBy(long("make"), long("make lint"))).toMatchObject([
    { fate: "gone", missingCode: ["make lint"] },
  ]);
});

test("a row is gone although others of the same form stay", async () => {
  const rows = (...names: string[]) => ({
    "CLAUDE.md": names.map((name) => `- Always ask the owners before you change anything in ${name}.\n`).join(""),
  });
  expect(await removedBy(rows("web", "db"), rows("web", "api", "db"))).toMatchObject([{ line: 2, fate: "gone" }]);
});

test("a file that is no longer imported is where it was", async () => {
  const before = { "CLAUDE.md": `${KEPT}@a.md\n`, "a.md": RELEASE };
  expect(await removedBy({ "CLAUDE.md": KEPT }, before)).toMatchObject([
    { path: "a.md", fate: "unlinked", to: "a.md" },
  ]);
});

test("one that is no page counts as linked where loaded text names it", async () => {
  const before = {
    "CLAUDE.md": `${KEPT}@Makefile\n`,
    Makefile: "ship: build\n\tscp out/app deploy@host:/srv/app && echo done\n",
  };
  expect(await removedBy({ "CLAUDE.md": `${KEPT}See the \`Makefile\`.` }, before)).toMatchObject([
    { path: "Makefile", fate: "linked", to: "Makefile" },
  ]);
});

test("of a block of code, commands and paths are listed, but no comment and no other code", async () => {
  const shell = "```sh\n# Before each push\n$ make lint   # takes a minute\nmake test # all of them\n```\n";
  const script = '```ts\nimport { db } from "src/db.ts";\nconst rows = await db.all();\n```\n';
  const before = { "CLAUDE.md": `${KEPT}## Checks\n\n${shell}\n${script}` };
  expect(await removedBy({ "CLAUDE.md": `${KEPT}Run \`make test\`.` }, before)).toMatchObject([
    { fate: "gone", missingCode: ["make lint", "src/db.ts"] },
  ]);
});

test("the text leads with what the agent cannot reach, and says it once for agents that lose the same", async () => {
  const [style, api] = [
    "## Style\n\nUse tabs, and wrap every line at eighty columns.\n\n",
    "## API\n\nEach route checks the session before it reads the body.\n",
  ];
  const project = new Project().commit({ "AGENTS.md": KEPT + style + api + RELEASE, "CLAUDE.md": "@AGENTS.md\n" });
  project.write({ "AGENTS.md": `${KEPT}[Style](style.md)\n`, "style.md": style, "api.md": api });
  const { stdout } = await project.run("diff HEAD");
  expect(stdout.replace(/^ *~?\d+ {2}| {10}/gm, "")).toContain(`No longer always loaded
Deleted or reworded
  AGENTS.md:12 Release
    now nowhere: \`make ship\`
In a file that nothing names
  api.md, from AGENTS.md:9 API
Behind a link
  style.md, from AGENTS.md:5 Style
`);
  expect(stdout).toContain("No longer always loaded: as for Claude Code.");
  // Only Claude Code has rules with paths.
  project.write({ "api.md": null, ".claude/rules/api.md": `---\npaths: ["api/**"]\n---\n${api}` });
  expect((await project.run("diff HEAD")).stdout).toMatch(/Codex.*reworded, as above.*nothing names.*link, as above/s);
});
