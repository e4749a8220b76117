// What the Action trusts of the checkout, and what it does not.
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Machine } from "../../audit/workspace";
import { confined } from "../../files/confined";
import { corePath } from "../../node/core-path";

/**
 * In a container the checkout belongs to another user, and git refuses to read it. Older gits take `safe.directory` from
 * the global config alone, so ours get one of their own, which includes the job's and ends with `use`.
 */
export async function withAnyOwner<Result>(
  env: NodeJS.ProcessEnv,
  use: (env: NodeJS.ProcessEnv) => Promise<Result>,
): Promise<Result> {
  const folder = mkdtempSync(join(env.RUNNER_TEMP ?? tmpdir(), "token-budget-"));
  try {
    const usual = [`${env.XDG_CONFIG_HOME || "~/.config"}/git/config`, "~/.gitconfig"];
    const jobs = env.GIT_CONFIG_GLOBAL ? [env.GIT_CONFIG_GLOBAL] : env.HOME || env.USERPROFILE ? usual : [];
    const includes = jobs.map((path) => `[include]\npath = ${JSON.stringify(path)}\n`);
    writeFileSync(join(folder, "config"), `${includes.join("")}[safe]\ndirectory = *\n`);
    return await use({ ...env, GIT_CONFIG_GLOBAL: join(folder, "config") });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** For a job that has secrets, where a stranger's config or links could name the runner's own files. */
export function onlyWorkspace(machine: Machine, workspace: string): Machine {
  const why = "on pull_request_target nothing outside the checkout is read";
  return { ...machine, files: confined(machine.files, [corePath(realpathSync(workspace))], why) };
}
