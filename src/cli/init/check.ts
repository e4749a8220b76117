// Runs the check that the Action runs, on the files as they are now.
import { exitCodeOf, isNothingMeasured } from "../../audit/audit";
import { messageOf, TokenBudgetError } from "../../base/errors";
import { diffExitCodeOf } from "../../features/diff/diff";
import { withRepository } from "../../node/git";
import type { Cli, ExitCode } from "../cli";
import { diffWith } from "../diff-with";
import { problemsOfAudit, problemsOfDiff } from "../formats/problems";
import { NOTHING_MEASURED } from "../missing";

const MOST_REASONS = 5;

export interface Check {
  readonly command: string;
  readonly exitCode: ExitCode;
  readonly reasons: readonly string[];
}

/** Before the first commit there is nothing to compare with, so the budget alone gates, as it does in the Action. */
export async function runCheck(cli: Cli, config?: string): Promise<Check> {
  const analysis = cli.analysis({ config, strict: true });
  const { root, hasGit } = analysis.workspace;
  const head = hasGit && (await withRepository(root, cli.process.env, (git) => git.commitOf("HEAD")).catch(() => ""));
  const command = head ? "token-budget diff HEAD --strict" : "token-budget --strict";
  try {
    const result = head ? await diffWith(cli, analysis, "HEAD", {}) : analysis.result();
    if (isNothingMeasured(result.reports)) return { command, exitCode: 2, reasons: [NOTHING_MEASURED] };
    const [exitCode, problems] =
      "changes" in result
        ? [diffExitCodeOf(result), problemsOfDiff(result)]
        : [exitCodeOf(result.reports), problemsOfAudit(result.reports)];
    const failing = problems.filter(({ severity, code }) => severity === "error" || code === "over-budget");
    return { command, exitCode, reasons: exitCode === 0 ? [] : [...new Set(failing.map(({ message }) => message))] };
  } catch (error) {
    if (error instanceof TokenBudgetError) return { command, exitCode: 2, reasons: [messageOf(error)] };
    throw error;
  }
}

export function linesOfCheck({ command, exitCode, reasons }: Check): string[] {
  if (exitCode === 0) return [`The check passes: "${command}".`];
  const more = reasons.length > MOST_REASONS ? [`and ${reasons.length - MOST_REASONS} more`] : [];
  return [
    `The check fails: "${command}" exits ${exitCode}.`,
    ...[...reasons.slice(0, MOST_REASONS), ...more].map((reason) => `  ${reason}`),
  ];
}
