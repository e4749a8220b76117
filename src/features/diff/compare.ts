// Today's files against older ones, under one config.
import { NESTED_NAMES } from "../../agents/registry";
import type { Auditor } from "../../audit/auditor";
import { ONLY } from "../../audit/inputs";
import type { Measurement } from "../../audit/measurement";
import type { MeasureOptions } from "../../audit/options";
import { committedNested, QUICK_SEARCH_NAMES, searchOf } from "../../audit/passes";
import type { Finding, Report, ReportEntry } from "../../audit/report";
import { agentsFor, startFoldersOf } from "../../audit/selection";
import { attempted, TokenBudgetError } from "../../base/errors";
import { sum } from "../../base/lists";
import { checkoutFiles } from "../../files/checkout";
import { crawl, type SearchResult } from "../../files/crawl";
import type { Files } from "../../files/files";
import { absolutePath, childOf } from "../../files/paths";
import { changeOfSides, fileChanges, type FileChange, type ReportChange, type Side } from "./change";
import { conditionalOverrun, type ConditionalOverrun } from "./conditional-overrun";
import { findingsGained, type NewFinding } from "./new-findings";
import { partOverruns, type PartOverrun } from "./part-overruns";
import type { Removed } from "../removed/removed";
import { grownSections, type SectionChange } from "./sections";

/** An auditor that also knows the findings that other features add. */
export type Judge = Auditor & { addedFindings(measurement: Measurement): Finding[] };

export interface Change extends ReportChange {
  /** Of all that is sent only when a path or mode matches. It is no part of `change` or `increase`. */
  readonly conditionalChange: number;
  readonly conditionalFiles: readonly FileChange[];
  /** It fails whatever the limit on the increase. */
  readonly conditionalOverrun: ConditionalOverrun | null;
  /** It grows, and ends over a budget that the config or a flag sets. That too fails whatever the limit. */
  readonly grewOverBudget: boolean;
  /** The same for `fileBudget` and `subagentBudget`. */
  readonly partOverruns: readonly PartOverrun[];
  /** Those that grew, the largest growth first. */
  readonly sections: readonly SectionChange[];
  /** The passages that are no longer always loaded, in the order that they were sent. */
  readonly removed: readonly Removed[];
}

export interface Comparison {
  /** Today's, with all its findings. */
  readonly measurement: Measurement;
  /** Of the older files. */
  readonly older: Measurement;
  readonly change: Omit<Change, "removed">;
  readonly newFindings: readonly NewFinding[];
}

/**
 * Measures the same agent with other files, such as a git revision's. The config, the start
 * folder, the model and the counter stay those of today, so that only the files can make a difference.
 */
export function measurementAt(auditor: Auditor, files: Files, { agent, model, report }: Measurement): Measurement {
  const { root, home } = auditor.workspace;
  const then = forkAt(auditor, files, { model, searched: { paths: [], isComplete: true } });
  return then.measureAgent(agent, absolutePath(`./${report.cwd}`, root, home));
}

export function reportAt(auditor: Auditor, files: Files, measurement: Measurement): Report {
  return measurementAt(auditor, files, measurement).report;
}

/** One for each start folder and agent. An agent that only the older files made active is compared too. */
export function compare(now: Judge, olderFiles: Files): Comparison[] {
  const then = forkAt(now, olderFiles, { searched: olderSearch(now, olderFiles) });
  return startFoldersOf(now.memo, ONLY).folders.flatMap((cwd) =>
    [...new Set([...agentsFor(now.memo, cwd), ...agentsFor(then.memo, cwd)])].map((agent): Comparison => {
      const after = withAllFindings(now, now.measureAgent(agent, cwd));
      then.setOptions({ model: after.model });
      const older = then.measureAgent(agent, cwd);
      const hole = older.project.noted.find(({ severity }) => severity === "error");
      if (hole) throw new TokenBudgetError(`In the revision to compare with, ${hole.message}`);

      const before = after.report.findings.length > 0 ? withAllFindings(then, older) : older;
      const totals = changeOfSides(sideOf(before), sideOf(after));
      const conditionalFiles = fileChanges(conditionalIn(before), conditionalIn(after));
      const change = {
        ...totals,
        conditionalChange: sum(conditionalFiles.map((file) => file.change)),
        conditionalFiles,
        conditionalOverrun: conditionalOverrun(now.memo, before.report, after),
        grewOverBudget: totals.increase > 0 && after.report.status === "over" && isBudgetSet(now, agent.id),
        partOverruns: partOverruns(now.choices(agent.id), before.report, after, totals.files),
        sections: grownSections(before, after, totals.files),
      };
      const newFindings = findingsGained({ now, then, before, after });
      return { measurement: after, older, change, newFindings };
    }),
  );
}

function isBudgetSet(auditor: Auditor, agent: Report["agent"]): boolean {
  return (auditor.options.budget ?? auditor.choices(agent).own("budget")) !== undefined;
}

export function forkAt<Same extends Auditor>(auditor: Same, files: Files, options: Partial<MeasureOptions>): Same {
  const { workspace, memo } = auditor;
  return auditor.forkOver(files, { workspace, user: false, committedNested: committedNested(memo, ONLY), ...options });
}

/**
 * Today's conditional files in subfolders, and those that were deleted since. A search may stop early, and a second one
 * that stopped elsewhere would show changes where there are none.
 */
function olderSearch({ memo, workspace: { root } }: Auditor, olderFiles: Files): SearchResult {
  const today = checkoutFiles(memo, root);
  // With today's .gitignore files, since a partial clone may lack the old ones.
  const folders: Files = { ...olderFiles, read: (file) => today.read(file) };
  const older = crawl(folders, root, NESTED_NAMES, { mostNames: QUICK_SEARCH_NAMES });
  const deleted = older.paths.filter((path) => attempted(() => !today.stat(childOf(root, path))));
  const { paths, isComplete } = searchOf(memo, "quick");
  return { paths: [...paths, ...deleted], isComplete };
}

function withAllFindings(judge: Judge, measurement: Measurement): Measurement {
  const findings = [...measurement.report.findings, ...judge.addedFindings(measurement)];
  return { ...measurement, report: { ...measurement.report, findings } };
}

function sideOf({ report, project }: Measurement): Side {
  return { report, unreadable: project.noted.filter(({ code }) => code === "unreadable") };
}

function conditionalIn({ report }: Measurement): ReportEntry[] {
  return report.entries.filter(({ tier }) => tier === "conditional");
}
