// What a client needs in order to run `token-budget hook` after an edit. The CLI's launcher imports this, so it stays small.
import type { AgentId } from "../../config/agent-ids";

export interface EditHook {
  readonly agent: AgentId;
  /** The team's file that declares hooks, relative to the root. */
  readonly file: string;
  /** The key under `hooks` whose list takes `entry`. */
  readonly event: string;
  readonly entry: object;
  /** What else a new file needs. */
  readonly header?: object;
  /** What the user has left to do. */
  readonly note?: string;
  /** The files, and folders of files, from which the client follows `@` imports. */
  readonly importers: readonly string[];
  /** The variable that names the start folder, where an event's `cwd` follows the session's shell. */
  readonly startVariable?: string;
  /** Whether an event comes from another client that runs this one's hooks as well as its own. */
  isForeign?(event: Readonly<Record<string, unknown>>): boolean;
  /** The JSON that puts a text into the model's next request. */
  answer(text: string): object;
}

/** It is in each of our commands, in every shell. */
export const HOOK_COMMAND = "token-budget hook";

export const TIMEOUT_SECONDS = 20;

/**
 * Runs the project's own install, else a global one, and never fetches any. Without one, it still reads the event, since
 * a client may report a closed pipe. `root` is the project's folder with a final slash, as the shell spells it.
 */
export function posixCommand(agent: AgentId, root = ""): string {
  return `PATH="${root}node_modules/.bin:$PATH" ${HOOK_COMMAND} --agent ${agent} 2>/dev/null || cat >/dev/null`;
}

/** The same for PowerShell and for cmd. */
export function windowsCommand(agent: AgentId): string {
  const run = `${HOOK_COMMAND} --agent ${agent} 2>NUL`;
  return `cmd /c "node_modules\\.bin\\${run} || ${run} || exit 0"`;
}

export function answerTo(hookEventName: string): EditHook["answer"] {
  return (additionalContext) => ({ hookSpecificOutput: { hookEventName, additionalContext } });
}
