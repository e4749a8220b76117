// A change can edit the config that judges it, so it is also judged by the config that it started from.
import type { Auditor } from "../../audit/auditor";
import type { Finding, Report } from "../../audit/report";
import { openWorkspace, type Workspace } from "../../audit/workspace";
import { attempted } from "../../base/errors";
import { grouped, labelledTokens } from "../../base/text/numbers";
import type { Files } from "../../files/files";
import { isGlob } from "../../files/glob";
import { absolutePath, childOf, foldersDownTo, isWithin } from "../../files/paths";
import type { Comparison } from "./compare";
import { identityOf } from "./new-findings";
import { overrunSentence } from "./part-overruns";

/** Something that fails the gate, as a sentence. */
export interface Failure extends Pick<Report, "agent" | "cwd"> {
  readonly code: Finding["code"] | "over-max-increase";
  readonly message: string;
}

/** Today's workspace with the older files' config. Undefined when that one does not parse. */
export function withOlderConfig(
  auditor: Auditor,
  olderFiles: Files,
  deleted: readonly string[] = [],
): Workspace | undefined {
  const { cwd, root, home } = auditor.workspace;
  const { memo } = auditor.forkOver(olderFiles);
  const folder = foldersDownTo(cwd, root).findLast((path) => attempted(() => olderFiles.stat(path))?.kind === "folder");
  const open = (file?: string) => attempted(() => openWorkspace(memo, home, folder ?? root, file));
  const { config: given } = auditor.options;
  // A config that was renamed is among the files that were deleted, and few others would pass for one.
  const renamed = (): Workspace | undefined =>
    deleted
      .map((path) => open(childOf(root, path)))
      .find((one) => one && Object.keys(one.config).some((key) => /budget|^agents$|^severity$/i.test(key)));
  const same = open(given && absolutePath(given, cwd, home));
  const older = same?.configDocument ? same : (renamed() ?? open());
  return older && { ...older, cwd };
}

/** A start folder that was deleted since would stop the measuring, and the other folders still have to be judged. */
export function withoutDeletedFolders({ view }: Auditor, workspace: Workspace): Workspace {
  const { config, configFolder, root, home } = workspace;
  const base = isWithin(root, configFolder) ? configFolder : root;
  const isThere = (folder: string) => isGlob(folder) || view.resolve(absolutePath(folder, base, home));
  return { ...workspace, config: { ...config, startFolders: config.startFolders?.filter(isThere) } };
}

/** What fails under the older config and not under today's. */
export function failuresLifted(
  older: readonly Comparison[],
  today: readonly Comparison[],
  maxIncrease: number | null,
): Failure[] {
  const remaining = new Map(today.flatMap((comparison) => failuresIn(comparison, maxIncrease)));
  const failures = new Map(older.flatMap((comparison) => failuresIn(comparison, maxIncrease)));
  // What cannot be counted is accepted with `ignore` in the change that adds it, but not by a lower severity for all.
  const isAccepted = ({ code }: Failure): boolean =>
    code === "not-measured" &&
    today.every(({ measurement }) => (measurement.severities?.[code] ?? "error") === "error");
  return [...failures]
    .filter(([key, failure]) => !remaining.has(key) && !isAccepted(failure))
    .map(([, failure]) => failure);
}

function failuresIn({ measurement, change, newFindings }: Comparison, limit: number | null): [string, Failure][] {
  const { agent, cwd, name, total, budget, status, counter, findings } = measurement.report;
  const tokens = (count: number): string => labelledTokens(count, counter.kind);
  const failures: [string, Failure][] = [];
  const add = (code: Failure["code"], message: string, identity: string = code): void =>
    void failures.push([`${agent} ${cwd} ${identity}`, { agent, cwd, code, message }]);

  if (limit === null ? status === "over" : change.grewOverBudget)
    add("over-budget", `${name}: ${tokens(total)} exceed the budget of ${grouped(budget)}.`);
  if (limit !== null && change.increase > limit) {
    add("over-max-increase", `${name}: up by ${tokens(change.increase)}, more than the ${grouped(limit)} allowed.`);
  }
  if (limit !== null && change.conditionalOverrun) {
    const { path, after } = change.conditionalOverrun;
    const message = `${name}: working on ${path} has grown to ${tokens(after)}, over the conditionalBudget.`;
    add("over-conditional-budget", message, "conditional overrun");
  }
  for (const overrun of limit === null ? [] : change.partOverruns)
    add(overrun.code, `${name}: ${overrunSentence(overrun, counter)}`, `${overrun.code} by growth ${overrun.path}`);
  for (const finding of [...findings, ...newFindings]) {
    // Removing a path that matches nothing is how that finding is fixed.
    if (finding.severity === "error" && !finding.failsStrict) add(finding.code, finding.message, identityOf(finding));
  }
  return failures;
}
