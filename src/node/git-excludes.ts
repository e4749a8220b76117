// The ignore rules that a repository has besides its .gitignore files.
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { attempted } from "../base/errors";
import { onceForEach } from "../base/lists";
import { gitOutput } from "./git-process";

/** Git is asked once where they are, since a light bulb needs them after each click. They are read each time. */
export function excludesOn(home: string, env: NodeJS.ProcessEnv): (root: string) => string {
  const filesOf = onceForEach((root: string): string[] => {
    const git = (...args: string[]): string => gitOutput(root, env, args).trim();
    const usual = join(env.XDG_CONFIG_HOME || join(home, ".config"), "git/ignore");
    const own = git("rev-parse", "--git-path", "info/exclude");
    return own ? [git("config", "--path", "core.excludesFile") || usual, own].map((file) => resolve(root, file)) : [];
  });
  return (root) =>
    filesOf(root)
      .map((file) => attempted(() => new TextDecoder().decode(readFileSync(file))))
      .join("\n");
}
