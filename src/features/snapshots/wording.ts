// What the CLI and the editor say about a snapshot. Each line is plain text that may still hold control characters.
import { displayPath } from "../../files/paths";
import type { Plan, Skipped, Target } from "./plan";
import { HIDDEN, withoutSecrets } from "../../agents/mcp/secrets";
import { toolCount } from "../../agents/mcp/sending";
import type { Offer } from "../../agents/mcp/support";

export type Outcome =
  | { readonly target: Target; readonly offer: Offer }
  | { readonly target: Target; readonly failure: string; readonly keepsEarlier: boolean };

export interface SnapshotResult {
  readonly outcomes: readonly Outcome[];
  /** The files that changed. */
  readonly written: readonly { readonly scope: "project" | "user"; readonly path: string }[];
}

/** These decide what code a command runs, so their values are part of what the user agrees to. */
const CHANGES_WHAT_RUNS =
  /^(?:PATH|ENV|BASH_ENV|HOME|NODE_\w+|LD_\w+|DYLD_\w+|PYTHON\w+|RUBY\w+|PERL\w+|GIT_\w+|\w*JAVA_\w*OPTIONS|DOCKER_HOST|npm_config_\w+|(?:PIP|UV)_\w*INDEX\w*)$/i;

export const NO_SERVERS = "No MCP server is configured in the project's or your own agent configs.";

/** What would be started or contacted. Variables stand as they are written, and what may be a secret as `***`. */
export function planLines(plan: Plan): string[] {
  return plan.targets.flatMap((target) => {
    const { name, configs, launch } = target;
    const paths = [...new Set(configs.map(({ path }) => path))].join(", ");
    const isPersonal = configs.every(({ scope }) => scope === "user");
    const details = [...connectionLines(target, plan), launch.reads.length > 0 && `reads: ${launch.reads.join(", ")}`];
    return [
      `${name} (${paths}${isPersonal ? "; this machine only" : ""})`,
      ...details.flatMap((line) => (line ? [`  ${line}`] : [])),
    ];
  });
}

export function skippedLine({ name, path, reason }: Skipped): string {
  return `${name} (${path}) is skipped: ${reason}.`;
}

export function outcomeLine(outcome: Outcome): string {
  const { name } = outcome.target;
  if ("offer" in outcome) return `${name}: ${toolCount(outcome.offer.tools)}`;
  const state = outcome.keepsEarlier ? "Its earlier snapshot is kept." : "It is not measured.";
  return `${name} failed: ${outcome.failure.replace(/\.$/, "")}. ${state}`;
}

export function writtenLines({ written }: SnapshotResult, { root, home }: Plan): string[] {
  if (written.length === 0) return ["No file has changed."];
  return written.map(({ scope, path }) =>
    scope === "project"
      ? `Wrote ${displayPath(path, root, home)}. Commit it, so that CI counts these servers without starting them.`
      : `Wrote ${displayPath(path, root, home)}, for the servers that only this machine has.`,
  );
}

function connectionLines({ written, launch: { connection } }: Target, { root, home }: Plan): (string | false)[] {
  const { masked } = withoutSecrets(written);
  if (masked.transport !== "stdio") {
    const headers = Object.keys(masked.headers);
    return [`contacts: ${masked.url}`, headers.length > 0 && `headers: ${headers.join(", ")}`];
  }
  const { cwd = root, env = {} } = connection.transport === "stdio" ? connection : {};
  const variables = Object.keys(env).map((name) => {
    const value = CHANGES_WHAT_RUNS.test(name) ? masked.env[name] : undefined;
    return `${name}=${quoted(value ?? HIDDEN)}`;
  });
  return [
    `starts: ${[masked.command, ...masked.args].map(quoted).join(" ")}`,
    cwd !== root && `in: ${displayPath(cwd, root, home)}`,
    variables.length > 0 && `with: ${variables.join(" ")}`,
  ];
}

/** Shows where an argument ends. */
function quoted(text: string): string {
  return /^[^\s"']+$/.test(text) ? text : JSON.stringify(text);
}
