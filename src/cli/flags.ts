// The flags that several commands share.
import { InvalidArgumentError, Option } from "commander";
import { BUDGET_HELP, parseBudget } from "../config/budget";
import type { AuditOptions } from "../audit/options";

const DEFAULT_TOP = 10;
const LONGEST_TIMEOUT_SECONDS = 3600;

/** What the flags below give. They are named as the audit's options are. */
export type MeasureFlags = Omit<AuditOptions, "cwd" | "paths">;

export const agentFlag = (): Option => new Option("--agent <id>", "only this agent, active or not");

export const modelFlag = (): Option => new Option("--model <id>", "count in this model's tokens");

export const configFlag = (): Option => new Option("--config <file>", "use this in place of the nearest config");

export const userFlag = (): Option =>
  new Option("--user", "also measure what this machine adds: home, managed policy, folders above the root");

export const strictFlag = (more = ""): Option =>
  new Option("--strict", `also fail on what an agent may load and could not be seen${more}`);

export const budgetFlag = (flag = "--budget <tokens>", what = "the budget"): Option =>
  new Option(flag, `${what}: 20000, 20k, or a share of the window such as "10%"`).argParser((typed) => {
    if (!parseBudget(typed)) throw new InvalidArgumentError(`It must be ${BUDGET_HELP}.`);
    return typed;
  });

export const topFlag = (): Option =>
  new Option("--top <count>", 'how many files to list, or "all"').default(DEFAULT_TOP).argParser((typed) => {
    if (typed === "all") return Infinity;
    if (!/^\d+$/.test(typed)) throw new InvalidArgumentError('It must be a whole number, or "all".');
    return Number(typed);
  });

/** The first name is the default. */
export const formatFlag = (names: readonly string[]): Option =>
  new Option("--format <name>", "how to print the result").choices(names).default(names[0]);

/** Reads a number of tokens, such as 0, 500 or 2k. `help` says what it must be. */
export function tokensFrom(
  least: number,
  help = `a whole number from ${least}, such as 1500 or 40k`,
): (typed: string) => number {
  return (typed) => {
    const size = typed === "0" ? { tokens: 0 } : parseBudget(typed);
    if (size && "tokens" in size && size.tokens >= least) return size.tokens;
    throw new InvalidArgumentError(`It must be ${help}.`);
  };
}

export const maxIncreaseFrom = tokensFrom(0, "a number of tokens, such as 0, 500 or 2k");

export function parseSeconds(typed: string): number {
  const seconds = Number(typed);
  if (seconds > 0 && seconds <= LONGEST_TIMEOUT_SECONDS) return seconds;
  throw new InvalidArgumentError(`Give a number of seconds above 0 and up to ${LONGEST_TIMEOUT_SECONDS}.`);
}

/** Collects the values of a flag that is given several times. */
export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}
