import { homedir } from "node:os";
import type { Machine } from "../audit/workspace";
import { cacheFolder } from "./cache-folder";
import { corePath } from "./core-path";
import { counters } from "./counters";
import { disk } from "./disk";
import { excludesOn } from "./git-excludes";
import { removals } from "./git-removals";

/** This computer, as an agent that is started with these variables sees it. */
export function thisMachine(env: NodeJS.ProcessEnv = process.env): Machine {
  const home = (process.platform === "win32" ? env.USERPROFILE : env.HOME) || homedir();
  return {
    files: disk,
    home: corePath(home),
    env,
    platform: process.platform,
    time: Date.now(),
    counters,
    excludes: excludesOn(home, env),
    removals: (root, paths) => removals(root, paths, env),
    cacheFolder: corePath(cacheFolder(env)),
  };
}
