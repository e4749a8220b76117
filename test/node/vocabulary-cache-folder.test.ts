import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { cacheFolder } from "../../src/node/cache-folder";

const elsewhere = resolve("/elsewhere");

test.each<[NodeJS.Platform, NodeJS.ProcessEnv, string]>([
  ["linux", {}, join(homedir(), ".cache/token-budget")],
  ["linux", { XDG_CACHE_HOME: elsewhere }, join(elsewhere, "token-budget")],
  ["linux", { XDG_CACHE_HOME: "relative", TOKEN_BUDGET_CACHE: "" }, join(homedir(), ".cache/token-budget")],
  ["darwin", {}, join(homedir(), "Library/Caches/token-budget")],
  ["win32", { LOCALAPPDATA: elsewhere }, join(elsewhere, "token-budget/Cache")],
  ["darwin", { TOKEN_BUDGET_CACHE: "moved" }, resolve("moved")],
])("the cache folder on %s with %j", (platform, env, expected) => {
  expect(cacheFolder(env, platform)).toBe(expected);
});
