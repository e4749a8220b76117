// What the runner hands an Action: https://docs.github.com/actions/reference/workflows-and-actions/variables
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { messageOf, TokenBudgetError } from "../../base/errors";
import { corePath } from "../../node/core-path";
import { maxIncreaseFrom } from "../flags";

/** Those of action.yml. */
export interface Inputs {
  readonly maxIncrease?: number;
  readonly strict: boolean;
  readonly comment: boolean;
  readonly workspace: string;
  readonly cwd: string;
  readonly config?: string;
  readonly agent?: string;
  readonly base?: string;
  readonly token?: string;
  /** Tells this check's comment from that of another use of the Action on the same pull request. */
  readonly scope: readonly string[];
}

interface Branch {
  readonly sha: string;
  /** Null for a fork that was deleted. */
  readonly repo?: { readonly full_name: string } | null;
}

/** The parts that are used: https://docs.github.com/webhooks/webhook-events-and-payloads */
export interface Event {
  readonly name: string;
  readonly number?: number;
  readonly pull_request?: { readonly number?: number; readonly base: Branch; readonly head: Branch };
  readonly merge_group?: { readonly base_sha: string };
  /** Of a push. It is all zeros for a new branch. */
  readonly before?: string;
}

export function inputsOf(env: NodeJS.ProcessEnv, folder: string): Inputs {
  const text = (name: string): string | undefined => env[`INPUT_${name.toUpperCase()}`]?.trim() || undefined;
  const parsed = <Value>(name: string, parse: (typed: string) => Value): Value | undefined => {
    const typed = text(name);
    try {
      return typed === undefined ? undefined : parse(typed);
    } catch (error) {
      throw new TokenBudgetError(`The input "${name}" is ${JSON.stringify(typed)}. ${messageOf(error)}`);
    }
  };
  const [directory = ".", config, agent] = ["working-directory", "config", "agent"].map(text);
  const workspace = env.GITHUB_WORKSPACE ?? folder;
  return {
    maxIncrease: parsed("max-increase", maxIncreaseFrom),
    strict: parsed("strict", booleanFrom) ?? true,
    comment: parsed("comment", booleanFrom) ?? true,
    workspace,
    cwd: corePath(resolve(workspace, directory)),
    config,
    agent,
    base: text("base"),
    token: text("github-token"),
    scope: [directory, config, agent].filter((part): part is string => part !== undefined && part !== "."),
  };
}

export function eventOf({ GITHUB_EVENT_NAME: name = "", GITHUB_EVENT_PATH: path }: NodeJS.ProcessEnv): Event {
  return { ...(path ? (JSON.parse(readFileSync(path, "utf8")) as Event) : {}), name };
}

function booleanFrom(typed: string): boolean {
  if (!/^(?:true|false)$/i.test(typed)) throw new Error("It must be true or false.");
  return typed.toLowerCase() === "true";
}
