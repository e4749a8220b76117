import { homedir } from "node:os";
import { isAbsolute, join, resolve } from "node:path";

/** Where downloads are kept: `TOKEN_BUDGET_CACHE`, else the platform's usual place. */
export function cacheFolder(env: NodeJS.ProcessEnv = process.env, platform = process.platform): string {
  if (env.TOKEN_BUDGET_CACHE) return resolve(env.TOKEN_BUDGET_CACHE);
  if (platform === "darwin") return join(homedir(), "Library", "Caches", "token-budget");
  if (platform === "win32")
    return join(env.LOCALAPPDATA || join(homedir(), "AppData", "Local"), "token-budget", "Cache");
  // The XDG specification says to ignore a relative path.
  const base = env.XDG_CACHE_HOME && isAbsolute(env.XDG_CACHE_HOME) ? env.XDG_CACHE_HOME : join(homedir(), ".cache");
  return join(base, "token-budget");
}
