// The gate on a change: what `token-budget diff` prints, and its exit code.
import { exitCodeOf, type Audit } from "../../audit/audit";
import type { Report } from "../../audit/report";
import { attempted } from "../../base/errors";
import { isSameData } from "../../base/memo";
import { CONFIG_FILE } from "../../config/file-name";
import type { Files } from "../../files/files";
import { displayPath } from "../../files/paths";
import { failuresLifted, withOlderConfig, withoutDeletedFolders, type Failure } from "./base-config";
import { compare, type Change, type Comparison, type Judge } from "./compare";
import { configChanges, type ConfigChange } from "./config-changes";
import { newIgnoreComments } from "./ignore-comments";
import type { NewFinding } from "./new-findings";
import { grownByWindow, inTokens, isShare, olderWindows } from "./percent-budgets";
import { removedText } from "../removed/removed";

export interface DiffRequest {
  readonly base: Base;
  readonly maxIncrease: number | null;
  /** JSON files that only the base has, relative to the root. One may be its config, under another name. */
  readonly deletedJson?: readonly string[];
}

export interface Base {
  readonly ref: string;
  /** What is compared. */
  readonly commit: string;
  /** Where `ref` is no ancestor of HEAD: whether `commit` is their merge base. If none was found, it is `ref` itself. */
  readonly isMergeBase?: boolean;
}

export interface DiffResult extends Omit<DiffRequest, "deletedJson"> {
  readonly schemaVersion: 1;
  readonly strict: boolean;
  /** Today's config file, else the base's, as reports give paths. */
  readonly configPath: string;
  readonly configChanges: readonly ConfigChange[];
  /** What would fail with the base's config, and does not with today's. */
  readonly baseConfigFailures: readonly Failure[];
  readonly changes: readonly Change[];
  readonly newFindings: readonly NewFinding[];
  /** Of the work tree, one for each change. */
  readonly reports: readonly Report[];
}

type ConfigPart = Pick<DiffResult, "configPath" | "configChanges" | "baseConfigFailures">;

/** `audit` is what `judge` gives for today's files. */
export function diffOf(judge: Judge, audit: Audit, olderFiles: Files, request: DiffRequest): DiffResult {
  const { user, strict = false } = judge.options;
  const now = user ? judge.fork(new Map(), { user: false }) : judge;
  const comparisons = compare(now, olderFiles);
  const audited = audit.measurements.map(({ report }) => report);
  return {
    schemaVersion: 1,
    base: request.base,
    maxIncrease: request.maxIncrease,
    strict,
    ...configPartOf(now, olderFiles, comparisons, request),
    changes: comparisons.map(({ change, older, measurement }) => ({
      ...change,
      removed: removedText(now, older, measurement),
    })),
    newFindings: comparisons.flatMap(({ newFindings }) => newFindings),
    reports: comparisons.map(
      ({ measurement: { report } }) =>
        audited.find(({ agent, cwd }) => agent === report.agent && cwd === report.cwd) ?? report,
    ),
  };
}

function configPartOf(now: Judge, olderFiles: Files, today: Comparison[], request: DiffRequest): ConfigPart {
  const { workspace } = now;
  const { budget: flag } = now.options;
  const measured = (comparisons: Comparison[]) => comparisons.map(({ measurement }) => measurement);
  const older = withOlderConfig(now, olderFiles, request.deletedJson);
  const file = (workspace.configDocument ?? older?.configDocument)?.path;
  const configPath = file === undefined ? CONFIG_FILE : displayPath(file, workspace.root, workspace.home);
  const comments = newIgnoreComments(today);
  const windows = older && olderWindows(now, olderFiles, older, measured(today));
  const isSame = older?.configFolder === workspace.configFolder && isSameData(older.config, workspace.config);
  if (!older || (isSame && !windows)) return { configPath, configChanges: comments, baseConfigFailures: [] };

  const olderGate = withoutDeletedFolders(now, windows ? inTokens(older, flag, windows) : older);
  const budget = windows && isShare(flag) ? undefined : flag;
  // An old config that cannot measure at all, for an unknown model say, must not block the change that repairs it.
  const compared = attempted(() => compare(now.fork(new Map(), { workspace: olderGate, budget }), olderFiles)) ?? [];
  // The first config of a project that is over the default budget holds today's line, and lets nothing through.
  const judged = compared.filter(
    ({ change, newFindings }) =>
      older.configDocument ?? (change.increase > 0 || newFindings.some(({ code }) => code === "not-measured")),
  );
  const changes = configChanges(
    { workspace: older, measurements: measured(compared) },
    { workspace, measurements: measured(today) },
  );
  return {
    configPath,
    configChanges: [...comments, ...(windows ? grownByWindow(older, flag, windows, measured(today)) : []), ...changes],
    baseConfigFailures: failuresLifted(judged, today, request.maxIncrease),
  };
}

/** With a limit only growth gates, so that a project which is over its budget can still shrink. */
export function diffExitCodeOf(result: DiffResult): 0 | 1 | 2 {
  const { changes, reports, maxIncrease, strict, newFindings, baseConfigFailures } = result;
  const ofAudit = exitCodeOf(reports, strict);
  const errors = newFindings.filter(({ severity }) => severity === "error");
  if (ofAudit === 2 || errors.some(({ code }) => code === "not-measured")) return 2;
  if (strict && (baseConfigFailures.length > 0 || errors.length > 0)) return 1;
  if (maxIncrease === null) return ofAudit;
  return changes.some((change) => hasGrownTooMuch(change, result)) ? 1 : 0;
}

/** It is past the limit, or its growth ends over a budget. */
export function hasGrownTooMuch(change: Change, { maxIncrease }: DiffResult): boolean {
  const { increase, grewOverBudget, conditionalOverrun, partOverruns } = change;
  if (maxIncrease === null) return false;
  return increase > maxIncrease || grewOverBudget || conditionalOverrun !== null || partOverruns.length > 0;
}
