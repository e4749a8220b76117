// The questions about where a report's weight is, and how to turn a part of it off and on.
import type { Switchable } from "../../agents/switches";
import type { Conditional } from "../../audit/report";
import type { Breakdown } from "../../features/outline/breakdown";
import type { Direction } from "../../features/switches/ids";
import type { Switch } from "../../features/switches/switches";
import { displayPath } from "../../files/paths";
import { isStillCurrent, measurementFor, type Latest } from "./latest";
import { keyOf, type ReportKey } from "./report-key";

/** As many as the tree shows before "more". */
const MOST_FILES = 100;

/** What the tree puts under a report's rows, and on them. */
export interface Details extends ReportKey {
  /** By entry id. */
  readonly breakdowns: readonly (readonly [string, Breakdown])[];
  readonly switchKinds: readonly Switchable["kind"][];
  readonly turnedOff: readonly Switchable[];
}

/** What working on a file adds to each report. */
export function addedBy({ analysis, audit }: Latest, file: string): (ReportKey & Conditional)[] {
  const path = displayPath(file, audit.workspace.root, audit.workspace.home);
  return audit.measurements.map(({ report }) => ({ ...keyOf(report), ...analysis.conditionalFor(report, [path]) }));
}

/** A report at a time, so that a key need not wait for all. Undefined when one has come between. */
export async function details(latest: Latest): Promise<Details[] | undefined> {
  const { analysis, audit, isLocal } = latest;
  const found: Details[] = [];
  for (const measurement of audit.measurements) {
    if (!(await isStillCurrent(latest))) return undefined;
    const { entries } = measurement.report;
    const files = entries.filter(({ kind, tier }) => kind !== "mcp" && (tier === "always" || tier === "conditional"));
    const wanted = [...files.slice(0, MOST_FILES), ...entries.filter(({ kind }) => kind === "mcp")];
    const breakdownOf = analysis.breakdowns(measurement);
    found.push({
      ...keyOf(measurement.report),
      breakdowns: wanted.map(({ id }) => [id, breakdownOf(id)]),
      switchKinds: isLocal ? analysis.switchKinds(measurement) : [],
      turnedOff: isLocal ? analysis.turnedOff(measurement) : [],
    });
  }
  return found;
}

export function switchOf(latest: Latest, key: ReportKey, item: Switchable, to: Direction): Switch | undefined {
  const measurement = measurementFor(latest, key);
  return measurement && latest.analysis.requireSwitch(measurement, item, to);
}
