// Findings as the formats for code review take them: each once, on a file that is in the repository.
import { isInRoot } from "../../files/paths";
import { firstOfEach } from "../../base/lists";
import type { DiffResult } from "../../features/diff/diff";
import { overrunSentence } from "../../features/diff/part-overruns";
import type { Place, Report } from "../../audit/report";
import type { FindingCode, Severity } from "../../config/finding-codes";
import { headingOf } from "../wording/audit";
import { configNoticesOf } from "../wording/config-changes";
import { growthOf, hasTotalGrownTooMuch, isPastLimit } from "../wording/diff";

export interface Problem extends Place {
  readonly code: FindingCode | "over-max-increase" | "gate-loosened";
  readonly severity: Severity;
  readonly related?: readonly Place[];
}

export function problemsOfAudit(reports: readonly Report[]): Problem[] {
  return eachOnce(reports.flatMap((report) => report.findings));
}

/** `findings` are those to give besides the new ones. Default: all. */
export function problemsOfDiff(result: DiffResult, findings = problemsOfAudit(result.reports)): Problem[] {
  const loosened = configNoticesOf(result)
    .filter(({ severity }) => severity !== "info")
    .map(({ severity, title, items }): Problem => {
      return {
        code: "gate-loosened",
        severity,
        path: result.configPath,
        line: 1,
        message: `${title} ${items.join("; ")}`,
      };
    });
  const increases = result.changes
    .filter((change) => hasTotalGrownTooMuch(change, result))
    .map((change): Problem => {
      const { path, target } = change.files[0] ?? { path: change.cwd };
      const message = `${headingOf(change)}: ${growthOf(change, result)}`;
      const code = isPastLimit(change, result) ? "over-max-increase" : "over-budget";
      return { code, severity: "error", path, target, line: 1, message };
    });
  const overruns = (result.maxIncrease === null ? [] : result.changes).flatMap((change) =>
    change.partOverruns.map((overrun): Problem => {
      const { code, path, target } = overrun;
      const message = `${headingOf(change)}: ${overrunSentence(overrun, change.counter)}`;
      return { code, severity: "error", path, target, line: 1, message };
    }),
  );
  const others = eachOnce<Problem>([...result.newFindings, ...findings]).filter(
    ({ code, path }) => !overruns.some((overrun) => overrun.code === code && overrun.path === path),
  );
  return [...loosened, ...increases, ...overruns, ...others];
}

export function eachOnce<Found extends Problem>(problems: readonly Found[]): Found[] {
  return firstOfEach(problems, (problem) => `${problem.code} ${fileOf(problem)}:${problem.line} ${problem.message}`);
}

/** A link has no lines to mark, so its target is marked. */
export function fileOf({ path, target }: Place): string {
  return target !== undefined && isInRoot(target) ? target : path;
}
