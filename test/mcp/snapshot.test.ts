import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { SNAPSHOT_FILE } from "../../src/agents/mcp/snapshot";
import { Project } from "../cli/support";
import { isRunning, program, snapshotIn, startedIn } from "./support";

const SNAPSHOT = "mcp snapshot --yes";

const projectWith = (mcpServers: object, files = {}): Project => new Project({ ".mcp.json": { mcpServers }, ...files });
const namesIn = ({ root }: Project): string[] =>
  JSON.parse(snapshotIn(root) ?? "").servers.map(({ name }: { name: string }) => name);

async function serversOf(project: Project, flags = "--agent claude"): Promise<Record<string, number | null>> {
  const [{ entries }] = (await project.json(`audit ${flags}`)).reports;
  return Object.fromEntries(entries.flatMap(({ kind, name, tokens }) => (kind === "mcp" ? [[name, tokens]] : [])));
}

describe("asking first", () => {
  test("an audit starts nothing: the server is not measured, which leaves the exit code alone", async () => {
    const project = projectWith({ docs: program() });
    const { code, reports } = await project.json();
    expect(code).toBe(0);
    expect(reports).toMatchObject([{ agent: "claude", complete: false }]);
    expect(reports[0].entries).toContainEqual(
      expect.objectContaining({ path: ".mcp.json", tokens: null, reason: expect.stringContaining("mcp snapshot") }),
    );
    expect(startedIn(project.root)).toEqual([]);
  });

  test("with no terminal and no --yes, it shows the command, starts nothing and says how", async () => {
    const project = projectWith({ docs: program() });
    const { code, stderr } = await project.run("mcp snapshot");
    expect(code).toBe(2);
    expect(stderr).toContain(`starts: ${process.execPath} ${program().args[0]} ***`);
    expect(stderr).toContain("mcp snapshot --yes");
    expect(startedIn(project.root)).toEqual([]);
  });

  test.each([
    ["y\n", 1],
    ["n\n", 0],
    ["\n", 0],
    ["", 0],
  ])("the answer %j starts %i", async (typed, started) => {
    const project = projectWith({ docs: program() });
    expect((await project.run("mcp snapshot", { typed })).code).toBe(started ? 0 : 2);
    expect(startedIn(project.root)).toHaveLength(started);
  });

  test("control characters are shown as text, and so is a variable that changes what runs", async () => {
    const env = { NODE_OPTIONS: "--require ./first.js", REGION: "north" };
    const project = projectWith({
      "a\u001b[2K": { command: "./run\r./safe", args: ["./x\u202ey", "./two words"], env },
    });
    const { stderr } = await project.run("mcp snapshot");
    expect(stderr.split("\n").slice(0, 3)).toEqual([
      "a\\u001b[2K (.mcp.json)",
      '  starts: "./run\\r./safe" ./x\\u202ey "./two words"',
      '  with: NODE_OPTIONS="--require ./first.js" REGION=***',
    ]);
  });

  test("a server that any agent has turned off is started only for an agent that is named", async () => {
    const project = projectWith({ docs: program() }, { ".claude/settings.json": { disabledMcpjsonServers: ["docs"] } });
    expect(await project.run(SNAPSHOT)).toMatchObject({ code: 0, stderr: expect.stringContaining("turned off") });
    expect(startedIn(project.root)).toEqual([]);
    await project.run(`${SNAPSHOT} --agent copilot-cli`);
    expect(namesIn(project)).toEqual(["docs"]);
  });

  test("with no servers it writes nothing", async () => {
    const project = new Project();
    expect(await project.run(SNAPSHOT)).toMatchObject({ code: 0, stdout: expect.stringContaining("No MCP server") });
    expect(readdirSync(project.root)).toEqual([]);
  });
});

describe("the file", () => {
  test("it has every page of tools in order of name, and a second run changes nothing", async () => {
    const project = projectWith({ b: program({ tools: 5, pageSize: 2 }), a: program({ tools: 0 }) });
    expect((await project.run(SNAPSHOT)).stdout).toMatch(/^b: 5 tools\na: 0 tools\nWrote \.token-budget\.mcp\.json/);
    const { version, servers } = JSON.parse(snapshotIn(project.root) ?? "");
    expect(version).toBe(1);
    expect(servers).toMatchObject([
      { name: "a", instructions: "Use it well.", tools: [] },
      { name: "b", tools: [1, 2, 3, 4, 5].map((at) => ({ name: `tool_${at}` })) },
    ]);
    expect((await project.run(SNAPSHOT)).stdout).toContain("No file has changed.");
    expect(readdirSync(project.root).sort()).toEqual([".mcp.json", SNAPSHOT_FILE, "started.txt"]);
  });

  test("a server in two agents' configs is started and stored once, and counted for both", async () => {
    const project = projectWith({ docs: program() }, { ".cursor/mcp.json": { mcpServers: { docs: program() } } });
    await project.run(SNAPSHOT);
    expect(startedIn(project.root)).toHaveLength(1);
    expect(namesIn(project)).toEqual(["docs"]);
    expect((await serversOf(project)).docs).toBeGreaterThan(0);
    expect((await serversOf(project, "--agent cursor")).docs).toBeGreaterThan(0);
  });

  test("another checkout counts the same from it, and starts nothing", async () => {
    const servers = { docs: program({ echoes: ["HOME"] }, "${workspaceFolder}") };
    const [first, second] = [1, 2].map(() => new Project({ ".vscode/mcp.json": { servers } }));
    await first.run(SNAPSHOT);
    expect(snapshotIn(first.root)).toContain("Use it well. /project ~");
    second.write({ [SNAPSHOT_FILE]: snapshotIn(first.root) ?? "" });
    expect(await serversOf(second, "--agent copilot")).toEqual(await serversOf(first, "--agent copilot"));
    expect(startedIn(second.root)).toEqual([]);
  });

  test("a changed config is not measured until the next snapshot, which also drops a removed server", async () => {
    const project = projectWith({ docs: program(), old: program({ tools: 1 }) });
    await project.run(SNAPSHOT);
    project.write({ ".mcp.json": { mcpServers: { docs: program({ tools: 9 }) } } });
    expect(await serversOf(project)).toEqual({ docs: null });
    await project.run(SNAPSHOT);
    expect(namesIn(project)).toEqual(["docs"]);
    expect((await serversOf(project)).docs).toBeGreaterThan(0);
  });

  test("a run from one folder keeps the servers of another", async () => {
    const project = new Project({
      ".git/HEAD": "",
      "api/.mcp.json": { mcpServers: { database: program() } },
      "web/.mcp.json": { mcpServers: { browser: program() } },
    });
    for (const cwd of ["api", "web"]) await project.run(SNAPSHOT, { cwd });
    expect(namesIn(project)).toEqual(["browser", "database"]);
  });

  test("runs at the same time lose no server", async () => {
    const names = ["a", "b", "c", "d"];
    const configs = names.map((name) => [`${name}/.mcp.json`, { mcpServers: { [name]: program() } }]);
    const project = new Project({ ".git/HEAD": "", ...Object.fromEntries(configs) });
    await Promise.all(names.map((cwd) => project.run(SNAPSHOT, { cwd })));
    expect(namesIn(project)).toEqual(names);
  });

  test("a schema just within the limit of depth is counted, and a stored one past it is refused", async () => {
    const project = projectWith({ docs: program({ depth: 509 }) });
    await project.run(SNAPSHOT);
    for (const agent of ["claude", "copilot-cli"]) {
      expect((await serversOf(project, `--agent ${agent}`)).docs).toBeGreaterThan(0);
    }
    const deep = `${"[".repeat(20_000)}${"]".repeat(20_000)}`;
    project.write({ [SNAPSHOT_FILE]: snapshotIn(project.root)?.replace('"type": "object"', `"type": ${deep}`) ?? "" });
    const { code, reports } = await project.json();
    expect(code).toBe(2);
    expect(reports[0].findings[0].message).toContain("past the limit of 512 levels");
  });

  test("servers built on the SDK give the same snapshot in each revision of the protocol", async () => {
    const revisions = ["both", "newest", "older"];
    const server = (name) => ({ command: process.execPath, args: [join(import.meta.dirname, "sdk-server.mjs"), name] });
    const project = projectWith(Object.fromEntries(revisions.map((name) => [name, server(name)])));
    expect((await project.run(SNAPSHOT)).code).toBe(0);
    expect(JSON.parse(snapshotIn(project.root) ?? "").servers).toMatchObject(
      revisions.map((name) => ({ name, instructions: "Search first.", tools: [{ description: "Finds pages." }] })),
    );
  });

  test("the user's own servers go to the cache, and count only with --user", async () => {
    const project = projectWith({ docs: program() }, { "~/.claude.json": { mcpServers: { diary: program() } } });
    await project.run(SNAPSHOT);
    expect(snapshotIn(project.root)).not.toMatch(/diary|claude\.json/);
    expect(Object.keys(await serversOf(project))).toEqual(["docs"]);
    expect((await serversOf(project, "--agent claude --user")).diary).toBeGreaterThan(0);
  });

  test.each([
    ["<<<<<<< ours\n{}\n=======\n", "merge conflict"],
    ["", "not JSON"],
    ['{ "version": 1, "servers": [{ "name": 1 }] }', "servers.0.name"],
    ['{ "version": 2 }', "newer Token Budget"],
  ])("%j is a finding, and is not overwritten", async (text, words) => {
    const project = projectWith({ docs: program() }, { [SNAPSHOT_FILE]: text });
    const { code, reports } = await project.json();
    expect(code).toBe(2);
    expect(reports[0].findings).toMatchObject([
      { code: "unreadable", path: SNAPSHOT_FILE, message: expect.stringContaining(words) },
    ]);
    expect(await project.run(SNAPSHOT)).toMatchObject({ code: 2, stderr: expect.stringContaining(words) });
    expect(snapshotIn(project.root)).toBe(text);
    expect(startedIn(project.root)).toEqual([]);
  });
});

describe("secrets", () => {
  test("none is printed or stored, even where the server repeats it or fails with it", async () => {
    const settings = { env: { API_KEY: "1234", REGION: "north-west", OTHER: "${FROM_SHELL}" } };
    const echoes = ["API_KEY", "REGION", "OTHER", "SHELL_TOKEN"];
    const args = ["--token", "open sesame", "postgres://me:swordfish@localhost/app", "-p", "marlin"];
    const project = projectWith({
      good: { ...program({ echoes }, ...args), ...settings },
      bad: { ...program({ echoes, fault: "crash" }, ...args), ...settings },
    });
    const env = { FROM_SHELL: "from-my-shell", SHELL_TOKEN: "inherited-secret" };
    const { stdout, stderr } = await project.run(SNAPSHOT, { env });
    expect(snapshotIn(project.root)).toContain(
      "Use it well. --token *** postgres://me:***@localhost/app -p *** *** *** *** ***",
    );
    expect(stdout).toContain("cannot sign in with --token ***");
    expect(stdout + stderr + snapshotIn(project.root)).not.toMatch(
      /\b1234\b|north-west|from-my-shell|inherited-secret|sesame|swordfish|marlin/,
    );
  });

  test("nor is a password that nothing marks as one", async () => {
    const args = ["pike", "4711", "--read-only", "Carp9", "me:trout@db", '{"login":"perch"}'];
    const [settings, echoes] = [{ env: { DB: "eel" } }, ["DB", "ALONE"]];
    const project = projectWith({
      good: { ...program({ echoes }, ...args), ...settings },
      bad: { ...program({ echoes, fault: "crash" }, ...args), ...settings },
    });
    const { stdout, stderr } = await project.run(SNAPSHOT, { env: { ALONE: "trout perch" } });
    expect(snapshotIn(project.root)).toContain("Use it well. *** *** --read-only *** *** *** *** *** ***");
    expect(stdout + stderr + snapshotIn(project.root)).not.toMatch(/pike|\b4711|Carp9|trout|perch|\beel/);
  });

  test("a variable that is named as a password is one, though its value looks harmless", async () => {
    const project = projectWith({ docs: { ...program({ echoes: ["DB_PWD"] }), env: { DB_PWD: "debug" } } });
    await project.run(SNAPSHOT);
    expect(snapshotIn(project.root)).toContain("Use it well. ***");
    expect(snapshotIn(project.root)).not.toContain("debug");
  });

  test("a setting that tools are named after leaves their names whole", async () => {
    const project = projectWith({ docs: { ...program({}, "--toolsets", "tool"), env: { ONLY: "tool_1" } } });
    await project.run(SNAPSHOT);
    expect(JSON.parse(snapshotIn(project.root) ?? "").servers[0].tools).toMatchObject([
      { name: "tool_1" },
      { name: "tool_2" },
    ]);
  });

  test("an input that VS Code would ask for is taken from a variable", async () => {
    const docs = { ...program(), env: { KEY: "${input:api-key}" } };
    const project = new Project({ ".vscode/mcp.json": { servers: { docs } } });
    expect(await project.run(SNAPSHOT)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("Set TOKEN_BUDGET_INPUT_API_KEY"),
    });
    expect((await project.run(SNAPSHOT, { env: { TOKEN_BUDGET_INPUT_API_KEY: "typed" } })).code).toBe(0);
  });
});

describe("failures", () => {
  test.each([
    [program({ fault: "crash" }), "exited with code 3"],
    [program({ fault: "loop" }), "never ends"],
    [program({ fault: "endless" }), "never ends"],
    [program({ fault: "invalid" }), "does not follow the protocol, at tools.0.inputSchema"],
    [program({ fault: "huge" }), "4 MiB"],
    [program({ fault: "refuses" }), "the database is down"],
    [program({ depth: 20_000 }), "the schema of its tool tool_2 is nested past the limit of 512 levels"],
    [{ command: "no-such-program-here" }, "no-such-program-here was not found"],
    [{ ...program(), cwd: "missing" }, "does not exist"],
    [{ url: "not an address" }, "not a valid HTTP address"],
  ])("one that fails spoils no other (%#)", async (bad, words) => {
    const project = projectWith({ bad, good: program() });
    const { code, servers } = await project.json(SNAPSHOT);
    expect(code).toBe(2);
    expect(servers).toMatchObject([{ failure: expect.stringContaining(words) }, { tools: 2 }]);
    expect(await serversOf(project)).toEqual({ bad: null, good: expect.any(Number) });
  });

  test("it keeps its earlier snapshot only while its config is the same", async () => {
    const project = projectWith({ docs: program() });
    await project.run(SNAPSHOT);
    const before = snapshotIn(project.root);
    project.write({ "broken.txt": "yes" });
    expect((await project.run(SNAPSHOT)).stdout).toContain("Its earlier snapshot is kept.");
    expect(snapshotIn(project.root)).toBe(before);

    project.write({ ".mcp.json": { mcpServers: { docs: program({ tools: 3 }) } } });
    expect((await project.run(SNAPSHOT)).stdout).toContain("It is not measured.");
    expect(namesIn(project)).toEqual([]);
  });
});

describe.skipIf(process.platform === "win32")("processes", () => {
  test.each(["attached", "detached"] as const)("a server's %s child is ended with it", async (child) => {
    const project = projectWith({ docs: program({ child }) });
    expect((await project.run(SNAPSHOT)).code).toBe(0);
    expect(startedIn(project.root).map(isRunning)).toEqual([false, false]);
  });

  test("one that never answers and ignores SIGTERM is ended at the time limit", async () => {
    const project = projectWith({ docs: program({ fault: "silent" }) });
    expect((await project.run(`${SNAPSHOT} --timeout 3`)).stdout).toContain("did not answer within 3 s");
    expect(startedIn(project.root).map(isRunning)).toEqual([false]);
  });
});
