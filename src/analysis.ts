// The CLI, the library and the editor's worker get all numbers and features from here.
import type { Switchable } from "./agents/switches";
import { resultOf, type Audit } from "./audit/audit";
import { Auditor } from "./audit/auditor";
import { judge } from "./audit/findings";
import { judged, withoutIgnored } from "./audit/ignore";
import type { Measurement } from "./audit/measurement";
import type { AuditResult, Conditional, Finding, Report } from "./audit/report";
import { checkoutObservations } from "./features/checkout/checkout";
import {
  conditionalAskedFor,
  conditionalFor,
  overConditionalBudget,
  shownText,
  worstConditional,
} from "./features/conditional/conditional";
import { reportAt } from "./features/diff/compare";
import { diffOf, type DiffRequest, type DiffResult } from "./features/diff/diff";
import { duplicatesIn } from "./features/duplicates/duplicates";
import type { Fix, FixRequest, ResolvedFix } from "./features/fixes/fix";
import { fixableLines } from "./features/fixes/fixable";
import type { FixPlan, FixPlanRequest } from "./features/fixes/fix-plan";
import { planFixes } from "./features/fixes/plan-fixes";
import { fixPrompt } from "./features/fixes/prompt";
import { fixesFor, resolveFix, tryFixes } from "./features/fixes/quick-fixes";
import { wouldBeRead } from "./features/history/deleted";
import { breakdownsOf, entriesBrokenDown, type Breakdown } from "./features/outline/breakdown";
import { outlineOf, type Outline } from "./features/outline/outline";
import { globObservations } from "./features/mistakes/globs";
import { scopeObservations } from "./features/mistakes/unscoped";
import { modelChoices, type ModelChoice } from "./features/model-choices/model-choices";
import { previewPath, type PathPreview } from "./features/paths/preview";
import { withPersonalView } from "./features/personal/personal";
import { pluginAudit } from "./features/plugins/plugins";
import { staleObservations } from "./features/references/stale";
import { planSnapshot, type Plan } from "./features/snapshots/plan";
import type { Direction } from "./features/switches/ids";
import { requireSwitch, switchFor, switchKindsOf, turnedOff, type Switch } from "./features/switches/switches";
import { usageOf } from "./features/usage/usage";
import type { Files } from "./files/files";

/** One workspace. It is told which paths changed, and it answers questions. Files are named by their real paths. */
export class Analysis extends Auditor {
  /** What `measure` gives, with the findings that features add. */
  audit(): Audit {
    const { plugin } = this.options;
    const audit = plugin === undefined ? this.measure() : pluginAudit(this, plugin);
    const measurements = audit.measurements.map((measurement) => {
      const { report, severities } = measurement;
      const findings = judge([...report.findings, ...this.addedFindings(measurement)], severities);
      const entries = entriesBrokenDown(measurement, this.options);
      return { ...measurement, report: { ...report, entries, findings, ...conditionalAskedFor(this, measurement) } };
    });
    return { ...audit, measurements };
  }

  /** The findings that no total depends on, so that the meter need not wait for them. */
  addedFindings(measurement: Measurement): Finding[] {
    const observed = [
      ...overConditionalBudget(this.memo, measurement),
      ...checkoutObservations(this.memo, measurement),
      ...scopeObservations(measurement),
      ...globObservations(this.memo, measurement),
      ...staleObservations(this.memo, measurement),
    ];
    return [
      ...judged(this.memo, measurement, observed),
      ...withoutIgnored(this.memo, duplicatesIn(this.memo, measurement)),
    ];
  }

  /** What working on these files adds. They are named as a report names them. */
  conditionalFor(report: Report, paths: readonly string[]): Conditional {
    return conditionalFor(this.memo, report, paths);
  }

  /** What working on the file that adds most would add. */
  worstConditional(measurement: Measurement): Conditional {
    return worstConditional(this.memo, measurement);
  }

  /** What `token-budget show` prints. */
  shownText(measurement: Measurement): string {
    return shownText(this, measurement);
  }

  /** What `token-budget audit --format json` prints. */
  result(): AuditResult {
    const audit = this.audit();
    return resultOf({ ...audit, measurements: audit.measurements.map((one) => withPersonalView(this, one)) });
  }

  /** The sections or the tools of a report's entry, by the entry's id. */
  breakdowns(measurement: Measurement): (id: string) => Breakdown {
    return breakdownsOf(measurement);
  }

  outlines(file: string): Outline[] {
    return outlineOf(this.measure(), file, fixableLines);
  }

  fixes(file: string, request?: FixRequest): Fix[] {
    return fixesFor(this, file, request);
  }

  /** The same a fork at a time, for a caller that may have to stop. */
  tryFixes(file: string, request?: FixRequest): Iterable<Fix[]> {
    return tryFixes(this, file, request);
  }

  /** A listed fix with its edit, against the text as it is now. Only "scope-rule" takes globs. */
  resolveFix(file: string, fix: Pick<Fix, "id" | "effect">, globs?: string): ResolvedFix {
    return resolveFix(this, file, fix, globs);
  }

  planFixes(request?: FixPlanRequest): FixPlan {
    return planFixes(this, request);
  }

  fixPrompt(request?: Pick<FixPlanRequest, "to" | "by" | "agent">): string {
    return fixPrompt(this, request);
  }

  /** The agent's own way to turn something off, with the saving. Undefined where it has none. */
  switchFor(measurement: Measurement, item: Switchable): Switch | undefined {
    return switchFor(this, measurement, item);
  }

  /** The same in either direction, but it throws, saying why there is none. */
  requireSwitch(measurement: Measurement, item: Switchable, to: Direction): Switch {
    return requireSwitch(this, measurement, item, to);
  }

  turnedOff(measurement: Measurement): Switchable[] {
    return turnedOff(this, measurement);
  }

  switchKinds(measurement: Measurement): Switchable["kind"][] {
    return switchKindsOf(this, measurement);
  }

  diff(olderFiles: Files, request: DiffRequest): DiffResult {
    return diffOf(this, this.audit(), olderFiles, request);
  }

  reportAt(files: Files, measurement: Measurement): Report {
    return reportAt(this, files, measurement);
  }

  /** Of files that were deleted, relative to the root, those that the agent would read if they were back. */
  wouldBeRead(deleted: readonly string[], measurement: Measurement): string[] {
    return wouldBeRead(this, deleted, measurement);
  }

  modelChoices(measurement: Measurement): ModelChoice[] {
    return modelChoices(this, measurement);
  }

  /** What adding this to the config's `paths` would count. */
  previewPath(path: string): PathPreview {
    return previewPath(this, path);
  }

  /** Joins session logs to the files as they are now. Ask for a new function after a change. */
  usage(): ReturnType<typeof usageOf> {
    return usageOf(this);
  }

  planSnapshot(): Plan {
    return planSnapshot(this);
  }
}
