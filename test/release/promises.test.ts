// The two promises to users, held against what each release had and wrote.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import * as library from "../../src/index";
import { counters } from "../../src/node/counters";
import { PickStore } from "../../src/vscode/host/state/picks";
import { pathsIn, Project } from "../cli/support";
import { CHANGED, cliSurface, COMMITTED, packageSurface } from "./surface";

const PROJECT = join(import.meta.dirname, "../..");
/** 11aa3e8 and b6e47dd. The second stores what the first does, in the same formats. */
const RELEASES = ["0.1.0", "0.2.0"];
const stored = (name, version = "0.1.0") => readFileSync(join(import.meta.dirname, version, name));

test("every export, flag, exit code, JSON field, command and setting of each release is still there", async () => {
  const project = new Project().commit(COMMITTED).write(CHANGED);
  const now = new Set([
    ...packageSurface(library, readFileSync(join(PROJECT, "src/index.ts"), "utf8"), PROJECT),
    ...(await cliSurface((line) => project.run(line))),
  ]);
  const released = RELEASES.flatMap((version) => String(stored("surface.txt", version)).trim().split("\n"));
  expect(released.filter((line) => !now.has(line))).toEqual([]);
});

describe("what 0.1.0 stored opens whole:", () => {
  test("a config", async () => {
    const { reports } = await new Project({
      ".token-budget.json": stored("config.jsonc"),
      "prompts/a.md": "A prompt.",
      "prompts/drafts/b.md": "A draft.",
      "notes.md": "Some notes.",
      "packages/api/main.c": "",
    }).json();
    const ofFolder = [
      ["claude", "gpt-4o", 12_800, 1000, []],
      ["codex", "my-local", 8000, 1000, ["notes.md"]],
      ["gemini", "gpt-4o", 12_800, 1000, []],
      ["custom", "gpt-4o", 12_800, 1000, ["notes.md", "prompts/a.md"]],
    ];
    const named = (report) => pathsIn(report).filter((path) => path.endsWith(".md"));
    expect(
      reports.map((one) => [one.cwd, one.agent, one.model, one.budget, one.window.responseReserve, named(one)]),
    ).toEqual([".", "packages/api"].flatMap((cwd) => ofFolder.map((row) => [cwd, ...row])));
  });

  test("an MCP snapshot", async () => {
    const { reports } = await new Project({
      ".mcp.json": { mcpServers: { notes: { command: "node", args: ["server.mjs", "{}"] } } },
      ".token-budget.mcp.json": stored("mcp-snapshot.json"),
    }).json("--agent claude --model gpt-4o");
    expect(reports).toMatchObject([{ complete: true, entries: [{ kind: "mcp", name: "notes", tokens: 49 }] }]);
  });

  test("a vocabulary cache", () => {
    const cache = new Project({ "vocabularies/claude_v3.format1.bin": stored("claude_v3.format1.bin") });
    vi.stubEnv("TOKEN_BUDGET_CACHE", cache.root);
    onTestFinished(() => void vi.unstubAllEnvs());
    expect(counters.get("claude_v3", "vocabulary").count("The token budget's tokens, é")).toBe(23);
  });

  test("the editor's state", () => {
    const state = new Map(Object.entries(JSON.parse(String(stored("editor-state.json")))));
    expect(new PickStore(state).of("file:///code/app")).toEqual({
      shown: { agent: "codex", cwd: "api" },
      models: { claude: "gpt-4o" },
      startFolder: "api",
    });
  });
});
