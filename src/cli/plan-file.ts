// The files that `fix --plan` reads and `fix --out` writes.
import { lstatSync } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { resolve } from "node:path";
import { attempted, messageOf, TokenBudgetError } from "../base/errors";
import { isRecord } from "../base/arguments";
import { savedText } from "../base/text/decode";
import { PLAN_LIMITS, type Plan } from "../features/fixes/plan";
import { planIn } from "../features/fixes/read-plan";
import { writeAtomically } from "../node/write-atomically";
import type { Cli } from "./cli";
import { jsonOf } from "./formats/json";

export async function readPlan(cli: Cli, file: string): Promise<unknown> {
  return planIn(await textAt(cli, file)) ?? null;
}

/** It replaces only an earlier plan. */
export async function savePlan(cli: Cli, file: string, plan: Plan): Promise<void> {
  await checkReplaceable(cli, file);
  await writeAtomically(resolve(cli.cwd, file), jsonOf(plan)).catch((error: unknown) => {
    throw new TokenBudgetError(`Could not write ${file}: ${messageOf(error)}`);
  });
}

/** A name that nothing in the current folder has, since an earlier plan may have been edited by hand. */
export function newPlanFile(cli: Cli, number = 1): string {
  const file = `token-budget-plan${number > 1 ? `-${number}` : ""}.json`;
  return lstatSync(resolve(cli.cwd, file), { throwIfNoEntry: false }) ? newPlanFile(cli, number + 1) : file;
}

export async function checkReplaceable(cli: Cli, file: string): Promise<void> {
  const old = (await stat(resolve(cli.cwd, file)).catch(() => undefined)) ? await textAt(cli, file) : "";
  const data = /^\s*[{/]/.test(old) && attempted(() => planIn(old));
  if (old.trim() !== "" && !(isRecord(data) && "steps" in data))
    throw new TokenBudgetError(`${file} exists and is not a plan, so it was not replaced. Give --out another name.`);
}

async function textAt(cli: Cli, file: string): Promise<string> {
  const path = resolve(cli.cwd, file);
  try {
    const found = await stat(path);
    if (found.size > PLAN_LIMITS.bytes) throw new Error("it is past the limit of 1 MiB for a plan");
    if (found.isCharacterDevice()) throw new Error("it is not a file");
    return savedText(await readFile(path));
  } catch (error) {
    throw new TokenBudgetError(`Could not read ${file}: ${messageOf(error)}.`);
  }
}
