// What the start of a session costs, and whether the files that it points to are read.
import { expect, test } from "vitest";
import { minutesAgo } from "../support/logs";
import { filler } from "../support/workspace";
import { LoggedProject } from "./support";

test("usage leads with the share of the bill that first requests held, and what the project total is of it", async () => {
  const project = new LoggedProject({ "CLAUDE.md": filler(8000) });
  project.save(
    project.claude().reply(20_000).reply(50_000).reply(80_000),
    project.claude().reply(30_000).reply(120_000),
  );
  const [agent] = (await project.usage()).agents;
  const [{ total }] = (await project.json("audit --model claude-sonnet-4-6")).reports;
  expect(agent).toMatchObject({ startShare: 0.4, startCostUsd: 0.36, projectTokens: total });
  expect(agent.projectCostUsd).toBeCloseTo((5 * total * 3) / 1e6, 8);
  expect((await project.run("usage")).stdout).toMatch(
    /^.*\n\n +40% of the input .* 2 sessions .* cost ~\$0\.36\.\n +The project total/,
  );
});

test("what subagents were billed is part of the bill", async () => {
  const project = new LoggedProject();
  const log = project.claude().reply(20_000, { cacheRead: 10_000 });
  log.common = { isSidechain: true, agentId: "helper" };
  project.save(log.reply(60_000));
  expect((await project.usage()).agents).toMatchObject([{ startShare: 0.25, cacheShare: 0.5 }]);
});

test("a request that is smaller than the first holds no more of it than its own size", async () => {
  const project = new LoggedProject();
  project.save(project.claude().reply(50_000).compaction().reply(10_000));
  expect((await project.usage()).agents[0].startShare).toBe(1);
});

test("each file that loaded text names has the sessions that read it, by a tool, a command or a subagent", async () => {
  const project = new LoggedProject({
    "CLAUDE.md":
      "See [releasing](docs/releasing.md), `docs/style.md` and [testing](docs/testing.md).\n\n@docs/loaded.md\n",
    ...Object.fromEntries(["releasing", "style", "testing", "loaded"].map((name) => [`docs/${name}.md`, "Text."])),
  }).commit();
  project.git("worktree", "add", "../branch");
  const read = (path) => ({ tool: "Read", input: { file_path: project.path(path) } });
  const bash = (command) => ({ tool: "Bash", input: { command } });
  const delegating = project.claude().reply(5000);
  delegating.common = { isSidechain: true, agentId: "a" };
  project.save(
    project.claude().reply(5000, read("docs/releasing.md")).reply(6000, read("docs/releasing.md")),
    project.claude({}, project.path("../branch")).reply(5000, read("../branch/docs/releasing.md")),
    project.claude().reply(5000, bash("cd docs && sed -n 1,40p style.md")),
    project.claude().reply(5000, bash("git add docs/testing.md")).reply(6000, read("vendor/docs/testing.md")),
    delegating.reply(700, read("docs/releasing.md")),
  );
  expect((await project.usage()).linkedFiles).toMatchObject([
    { agent: "claude", path: "docs/testing.md", readIn: 0, sessions: 5 },
    { agent: "claude", path: "docs/style.md", readIn: 1, sessions: 5 },
    { agent: "claude", path: "docs/releasing.md", readIn: 3, sessions: 5 },
  ]);
  expect((await project.run("usage")).stdout).toMatch(/3 of 5 sessions +docs\/releasing\.md +CLAUDE\.md/);
});

test.each([
  ["cd src && ls; cd ../docs && cat a.md", 1],
  ['cd "docs"\ncat a.md', 1],
  ["(cd web && npm test); cat docs/a.md", 1],
  ["cat docs/{a,b}.md", 1],
  ["ls &&  /bin/cat < docs/a.md", 1],
  ['grep -n "one|two" docs/a.md', 1],
  ["sed -n '1,20p;30,40p' docs/a.md", 1],
  ["if true; then\n    cat docs/a.md\nfi", 1],
  ["cat a.md", 1, "docs"],
  ["cat a.md", 0],
  ["cat > docs/a.md <<EOF", 0],
  ["grep 'x' b.md; rm 'docs/a.md'", 0],
])("the command %j reads a linked file in %i sessions", async (command, readIn, folder = ".") => {
  const project = new LoggedProject({ "CLAUDE.md": "See [a](docs/a.md).", "docs/a.md": "Text." });
  const log = project.claude().reply(4000);
  log.common = { cwd: project.path(folder) };
  project.save(log.reply(5000, { tool: "Bash", input: { command } }));
  expect((await project.usage()).linkedFiles).toMatchObject([{ readIn }]);
});

test("a file that is newer than the sessions is said to be", async () => {
  const project = new LoggedProject({ "CLAUDE.md": "See [new](new.md).", "new.md": "Text." });
  project.save(project.claude({ timestamp: minutesAgo(600) }).reply(5000));
  expect((await project.run("usage")).stdout).toContain("new.md (newer than all of the sessions)");
});
