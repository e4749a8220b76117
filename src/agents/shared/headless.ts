import type { AgentId } from "../../config/agent-ids";

export const SYSTEM_PROMPT = "Do the task in the user's message. You have no tools, so answer from that message alone.";

/** One run of a client, which reads its `input` on stdin and prints the answer on stdout. */
export interface Invocation {
  readonly args: readonly string[];
  readonly input?: string;
  /** Over the user's own variables. Undefined removes one. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  /** To write first, by their paths in the folder that it runs in. */
  readonly files?: Readonly<Record<string, string>>;
}

/** How a client is asked one question: with the user's sign-in and model, but with no tool, hook or MCP server. */
export interface Headless {
  readonly agent: AgentId;
  readonly name: string;
  readonly program: string;
  /** The command that signs in. */
  readonly signIn: string;
  /** The personal file that it sends with any question, and has no switch for. */
  readonly alsoSends?: string;
  /** `folder` is where it will run, outside the project. `output` runs the client there, and gives what it prints. */
  invocation(
    question: string,
    folder: string,
    output: (args: readonly string[]) => Promise<string>,
  ): Invocation | Promise<Invocation>;
}
