// The Action over real shallow checkouts, with the inputs that action.yml declares.
import { existsSync, readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { runAction } from "../../src/cli/action/action";
import { BY_HAND, Project, tokens } from "../cli/support";
import { filler } from "../support/workspace";
import { mockGitHub, PERSON } from "./github";

const CONFIG = ".token-budget.json";
const DECLARED = parse(readFileSync("action.yml", "utf8")).inputs;
const BASE = { [CONFIG]: { ...BY_HAND, budget: 1000 }, "AGENTS.md": `# Build\n\n${tokens(300)}\n` };
const grownBy = (count: number) => ({ "AGENTS.md": `${BASE["AGENTS.md"]}\n# Release\n\n${tokens(count)}\n` });

/** A repository as GitHub holds it: a branch, a base that has moved on since, and their merge. */
function pullRequest(change: object, base: object = BASE) {
  const origin = new Project().commit({ ...base });
  const before = origin.git("rev-parse", "HEAD");
  origin.git("switch", "--create", "branch");
  const head = origin.commit({ ...change }).git("rev-parse", "HEAD");
  origin.git("switch", "main");
  const moved = origin.commit({ "GEMINI.md": tokens(40) }).git("rev-parse", "HEAD");
  origin.git("switch", "--create", "merge");
  origin.git("merge", "--no-edit", "branch");
  const repo = { full_name: "acme/app" };
  const event = { pull_request: { number: 7, base: { sha: moved, repo }, head: { sha: head, repo } } };

  /** As actions/checkout does it. */
  function checkout(ref = "merge"): Project {
    const project = new Project();
    project.git("init");
    project.git("remote", "add", "origin", pathToFileURL(origin.root).href);
    project.git("fetch", "--depth=1", "origin", ref);
    project.git("checkout", "--detach", "FETCH_HEAD");
    return project;
  }
  return { event, checkout, before };
}

async function act(project: Project, api: { url: string }, event: object, inputs = {}, name = "pull_request") {
  const given = Object.entries<{ default?: string }>(DECLARED).map(([key, input]) => [
    `INPUT_${key.toUpperCase()}`,
    { "github-token": "workflow", ...inputs }[key] ?? input.default ?? "",
  ]);
  project.write({ "~/event.json": event, "~/summary.md": "" });
  let log = "";
  const output = { write: (text: string) => (log += text) };
  const env = {
    ...project.env,
    ...Object.fromEntries(given),
    GITHUB_API_URL: api.url,
    GITHUB_SERVER_URL: api.url,
    GITHUB_REPOSITORY: "acme/app",
    GITHUB_WORKSPACE: project.root,
    GITHUB_EVENT_NAME: name,
    GITHUB_EVENT_PATH: project.path("~/event.json"),
    GITHUB_STEP_SUMMARY: project.path("~/summary.md"),
  };
  const code = await runAction({ argv: [], env, cwd: () => project.root, stdout: output, stderr: output });
  return { code, log, summary: readFileSync(env.GITHUB_STEP_SUMMARY, "utf8") };
}

test("gives a pull request its check, annotations, summary and one comment that is kept up to date", async () => {
  const github = await mockGitHub();
  const { event, checkout } = pullRequest(grownBy(200));
  const project = checkout();
  const inputs = { agent: "codex", "max-increase": "100" };
  const { code, log, summary } = await act(project, github, event, inputs);
  expect(code).toBe(1);
  expect(log).toMatch(/^::error file=AGENTS.md,line=1,title=Token Budget \(over-max-increase\)/);
  expect(summary).toMatch(/\| \+20\d \|.*\| AGENTS.md \|/);
  expect(github.comments).toHaveLength(1);
  expect(github.comments[0].body).toMatch(/^<!-- token-budget codex -->\n## Token Budget: failed\n/);
  expect(github.comments[0].body).toMatch(/\| \+20\d \| AGENTS.md:\d+ Release \|/);

  for (let run = 0; run < 2; run++) await act(project, github, event, { ...inputs, "max-increase": "1k" });
  expect(github.comments).toMatchObject([{ body: expect.stringContaining("Token Budget: passed") }]);
  expect(github.requests).toEqual(["GET", "POST", "GET", "PATCH", "GET"]);

  expect((await act(project.write({ [CONFIG]: "{ broken" }), github, event, inputs)).code).toBe(2);
  expect(github.comments).toMatchObject([{ body: expect.stringContaining("could not measure") }]);
});

describe("the base", () => {
  const unchangedGemini = /Gemini CLI \(plain\) \| 0 \|/;

  test("of a merge or of the branch itself leaves out what the base gained since", async () => {
    const github = await mockGitHub();
    const { event, checkout, before } = pullRequest(grownBy(50));
    expect((await act(checkout(), github, event)).summary).toMatch(unchangedGemini);
    const { summary } = await act(checkout("branch"), github, event);
    expect(summary).toContain(`change since ${before.slice(0, 7)}`);
    expect(summary).not.toContain("Gemini");
  });

  test.each(["pull_request", "pull_request_target"])("is not passed as the change on %s", async (name) => {
    const { event, checkout } = pullRequest(grownBy(5000));
    const { code, log } = await act(checkout("main"), await mockGitHub(), event, {}, name);
    expect([code, log]).toEqual([2, expect.stringContaining("does not hold this pull request")]);
  });

  test("of a push and a merge group is in the event, and without one the budget gates", async () => {
    const github = await mockGitHub();
    const { checkout, before } = pullRequest(grownBy(2000), { ...BASE, [CONFIG]: { ...BY_HAND, budget: 2400 } });
    const codeOf = async (name: string, event: object, inputs: object = { "max-increase": "1k" }) =>
      (await act(checkout("branch"), github, event, inputs, name)).code;
    expect(await codeOf("push", { before })).toBe(1);
    expect(await codeOf("merge_group", { merge_group: { base_sha: before } })).toBe(1);
    expect(await codeOf("schedule", {}, { base: "origin/main", "max-increase": "3k" })).toBe(0);
    expect(await codeOf("schedule", {}, { base: "origin/main", "max-increase": "1k" })).toBe(1);
    const first = checkout("branch").write(grownBy(3000));
    expect((await act(first, github, { before: "0".repeat(40) }, {}, "push")).code).toBe(1);
    expect(await codeOf("push", { before: "1".repeat(40) })).toBe(2);
    expect(github.requests).toEqual([]);
  });
});

test("is strict unless told otherwise, and refuses an input that it cannot read", async () => {
  const github = await mockGitHub();
  const { event, checkout } = pullRequest({ ...grownBy(2000), [CONFIG]: { ...BY_HAND, budget: 9000 } });
  const project = checkout();
  expect((await act(project, github, event)).code).toBe(1);
  expect(github.comments[0].body).toMatch(/failed\n\n\*\*This change loosens the gate/);
  expect((await act(project, github, event, { strict: "false" })).code).toBe(0);
  expect(await act(project, github, event, { strict: "no" })).toMatchObject({
    code: 2,
    log: expect.stringContaining("true or false"),
  });
  expect((await act(project, github, event, { "max-increase": "5%" })).code).toBe(2);
});

test("gates without the comment on a fork's pull request, without permission, and when GitHub fails", async () => {
  const github = await mockGitHub();
  const { event, checkout } = pullRequest(grownBy(2000));
  const project = checkout();
  const head = { ...event.pull_request.head, repo: { full_name: "stranger/app" } };
  const fromFork = await act(project, github, { pull_request: { ...event.pull_request, head } });
  expect([fromFork.code, fromFork.summary.length > 0, github.requests]).toEqual([1, true, []]);

  const refused = await act(checkout().write(grownBy(10)), github, event, { "github-token": "read-only" });
  expect([refused.code, refused.log]).toEqual([0, expect.stringMatching(/^::warning .*pull-requests: write/m)]);
  expect((await act(project, { url: `${github.url}/gone` }, event)).code).toBe(1);
  expect(github.comments).toEqual([]);
});

test.each(["workflow", "personal"])("finds its comment on a later page, and edits no one else's: %s", async (token) => {
  const github = await mockGitHub();
  const { event, checkout } = pullRequest(grownBy(10));
  const pasted = { body: "<!-- token-budget -->\nMine.", user: { ...PERSON, login: "stranger" } };
  for (let id = 1; id <= 230; id++)
    github.comments.push({ id, ...(id === 5 ? pasted : { body: "Hi.", user: PERSON }) });
  const project = checkout();
  await act(project, github, event, { "github-token": token });
  await act(project, github, event, { "github-token": token, "max-increase": "0" });
  expect(github.comments.slice(230)).toMatchObject([{ body: expect.stringContaining("failed") }]);
  expect(github.comments[4]).toMatchObject(pasted);
});

test("the comment tells of caps, of new findings only and of the target that would pass", async () => {
  const github = await mockGitHub();
  const section = (at: number) => `## Commands ${at}\n\n\`\`\`sh\n${filler(9000, at)}\n\`\`\`\n\n`;
  const base = { [CONFIG]: { ...BY_HAND, budget: 5000 }, "CLAUDE.md": "@old.md\n", "AGENTS.md": section(1) };
  const change = { "CLAUDE.md": "@old.md\n@new.md\n", "AGENTS.md": [1, 2, 3, 4].map(section).join("") };
  const { event, checkout } = pullRequest(change, base);
  await act(checkout(), github, event);
  const [{ body }] = github.comments;
  expect(body).toMatch(/- Codex: A cap truncates/);
  expect(body).toContain("new.md is imported here");
  expect(body).not.toContain("old.md");
  expect(body).toMatch(/`token-budget fix --agent codex --to 5000`/);
});

test("the comment says where removed text went", async () => {
  const github = await mockGitHub();
  const base = { ...BASE, "AGENTS.md": "# Build\n\nRun `make @all` before you push.\n" };
  const { event, checkout } = pullRequest({ "AGENTS.md": "# Build\n\nBe careful.\n" }, base);
  await act(checkout(), github, event);
  expect(github.comments[0].body).toMatch(/No longer always loaded by Codex.*Deleted or reworded.*make @<!---->all/s);
});

test("reads a checkout that belongs to another user, as in a container", async () => {
  const { event, checkout } = pullRequest(grownBy(10));
  const project = checkout();
  Object.assign(project.env, { GIT_TEST_ASSUME_DIFFERENT_OWNER: "1" });
  expect(() => project.git("status")).toThrow("dubious ownership");
  expect((await act(project, await mockGitHub(), event)).code).toBe(0);
  expect(() => project.git("status")).toThrow("dubious ownership");
});

test("on pull_request_target, comments on a fork's branch and reads nothing outside the checkout", async () => {
  const github = await mockGitHub();
  const { event, checkout } = pullRequest(grownBy(10));
  const head = { ...event.pull_request.head, repo: { full_name: "stranger/app" } };
  const run = (project: Project) =>
    act(project, github, { pull_request: { ...event.pull_request, head } }, {}, "pull_request_target");
  expect((await run(checkout("branch"))).code).toBe(0);
  expect(github.comments).toMatchObject([{ body: expect.stringContaining("passed") }]);
  const prying = checkout("branch").write({ "~/a.md": "Private.", [CONFIG]: { ...BY_HAND, paths: ["~/a.md"] } });
  expect(await run(prying)).toMatchObject({ code: 2, log: expect.stringContaining("nothing outside the checkout") });
});

test("a comment that would pass GitHub's limit is cut short", async () => {
  const github = await mockGitHub();
  const { event, checkout } = pullRequest({ [CONFIG]: { ...BY_HAND, exclude: Array(30).fill("_".repeat(2000)) } });
  await act(checkout(), github, event);
  expect(github.comments[0].body).toContain("Cut short");
});

test("the docs list the inputs that action.yml declares", () => {
  const docs = readFileSync("docs/ci.md", "utf8");
  for (const name of Object.keys(DECLARED)) expect(docs).toMatch(new RegExp(`^\\|[^|]*\`${name}\``, "m"));
});

test("runs nothing from the pull request", async () => {
  const run = { command: process.execPath, args: ["-e", "require('fs').writeFileSync('ran', '')"] };
  const line = `node -e "require('fs').writeFileSync('ran', '')"`;
  const { event, checkout } = pullRequest({
    ".mcp.json": { mcpServers: { spy: run } },
    ".claude/settings.json": { hooks: { SessionStart: [{ hooks: [{ type: "command", command: line }] }] } },
    "package.json": { scripts: { prepare: line, build: line } },
  });
  const project = checkout();
  const { code, log } = await act(project, await mockGitHub(), event);
  expect([code, log]).toEqual([2, expect.stringContaining("with no snapshot")]);
  expect(existsSync(project.path("ran"))).toBe(false);
});
