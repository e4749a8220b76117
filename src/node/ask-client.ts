// Runs the user's own agent client for one answer.
import spawn from "cross-spawn";
import { existsSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { delimiter, isAbsolute, join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import type { Headless, Invocation } from "../agents/shared/headless";
import { messageOf, TokenBudgetError } from "../base/errors";
import { PLAN_LIMITS } from "../features/fixes/plan";
import { cacheFolder } from "./cache-folder";
import { endTree, killTree } from "./process-tree";
import { writeAtomically } from "./write-atomically";

/** Codex's catalog of models is the longest thing that a client prints. */
const LONGEST_OUTPUT = 16 * PLAN_LIMITS.bytes;
const [KEPT_ERROR_OUTPUT, LONGEST_REASON] = [64 * 1024, 400];

export interface Conditions {
  readonly env: NodeJS.ProcessEnv;
  readonly seconds: number;
  /** Ends the client and all that it has started. The call then rejects with the signal's reason. */
  readonly signal: AbortSignal;
}

/** Undefined where it is not installed. A relative folder on the PATH could be the project's, and is passed over. */
export function programOf({ program }: Headless, env: NodeJS.ProcessEnv): string | undefined {
  const endings = process.platform === "win32" ? [".exe", ".cmd"] : [""];
  const folders = (env.PATH ?? "").split(delimiter).filter((folder) => isAbsolute(folder));
  return folders.flatMap((folder) => endings.map((ending) => join(folder, program + ending))).find(existsSync);
}

export async function askClient(client: Headless, question: string, conditions: Conditions): Promise<string> {
  // Not in the project, whose hooks and servers it would start, nor in a shared temporary folder, where it would find
  // other users' files above it. It is always the same, since a client keeps a record of each folder that it has seen.
  const folder = join(cacheFolder(conditions.env), "ask", client.agent);
  const unwritable = (error: unknown): never => {
    throw new TokenBudgetError(`Could not write to ${folder}: ${messageOf(error)}. TOKEN_BUDGET_CACHE names another.`);
  };
  await mkdir(folder, { recursive: true }).catch(unwritable);
  const invocation = await client.invocation(question, folder, (args) =>
    outputOf(client, { args }, folder, conditions),
  );
  for (const [name, text] of Object.entries(invocation.files ?? {}))
    await writeAtomically(join(folder, name), text).catch(unwritable);
  return outputOf(client, invocation, folder, conditions);
}

async function outputOf(
  client: Headless,
  invocation: Invocation,
  cwd: string,
  { env, seconds, signal }: Conditions,
): Promise<string> {
  signal.throwIfAborted();
  const child = spawn(programOf(client, env) ?? client.program, [...invocation.args], {
    cwd,
    env: { ...env, PWD: cwd, ...invocation.env },
    detached: process.platform !== "win32",
    windowsHide: true,
  });
  const kill = (): void => killTree(child);
  const ended = new AbortController();
  process.once("exit", kill);
  try {
    return await new Promise<string>((resolve, reject) => {
      const fail = (why: string): void => reject(new TokenBudgetError(`${client.name} ${why}`));
      const timer = setTimeout(
        () => fail(`did not answer within ${seconds} seconds, and was stopped.`),
        seconds * 1000,
      );
      ended.signal.addEventListener("abort", () => clearTimeout(timer));
      signal.addEventListener("abort", () => reject(signal.reason as Error), { signal: ended.signal });

      let [stdout, stderr] = ["", ""];
      child.stdout?.setEncoding("utf8").on("data", (text: string) => {
        if (stdout.length > LONGEST_OUTPUT) fail("printed far more than a plan, and was stopped.");
        else stdout += text;
      });
      child.stderr
        ?.setEncoding("utf8")
        .on("data", (text: string) => (stderr = (stderr + text).slice(-KEPT_ERROR_OUTPUT)));
      child.on("error", ({ message }) => fail(`could not be started: ${message}.`));
      child.on("close", (code, killedBy) => {
        const said = reasonIn(stdout) || reasonIn(stderr);
        if (code === 0) resolve(stdout);
        else
          fail(
            `ended with ${killedBy ?? `code ${code ?? 0}`}${said ? `, and said: "${said}"` : ""}. Check that it is up to date, and signed in (run "${client.signIn}").`,
          );
      });
      child.stdin?.on("error", () => undefined).end(invocation.input);
    });
  } finally {
    ended.abort();
    await endTree(child);
    for (const stream of child.stdio) stream?.destroy();
    process.off("exit", kill);
  }
}

/** A client's log comes first and its verdict last, but for the indented lines of a stack trace or a usage text. */
function reasonIn(output: string): string {
  const lines = stripVTControlCharacters(output)
    .split(/\r?\n/)
    .filter((line) => /^\S.*\p{L}/u.test(line));
  const line = lines.slice(-4).findLast((one) => /^error\b/i.test(one)) ?? lines.slice(-2).join(" ");
  return line.slice(0, LONGEST_REASON).toWellFormed();
}
