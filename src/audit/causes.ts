import type { Severity } from "../config/finding-codes";
import type { Finding, Report } from "./report";

const GRAVITY: Record<Severity, number> = { error: 2, warning: 1, info: 0 };

export interface Sighting<Source> {
  readonly source: Source;
  readonly finding: Finding;
}

/**
 * The reports' findings, gathered by cause, with the gravest sighting of each first. `identify` spells a path so that
 * one file has one spelling in all sources.
 */
export function byCause<Source extends { readonly report: Report }>(
  sources: readonly Source[],
  identify: (source: Source, path: string) => string = (_, path) => path,
): Sighting<Source>[][] {
  const causes = new Map<string, Sighting<Source>[]>();
  // The agent that is furthest over its budget speaks for the others.
  for (const source of sources.toSorted(
    (a, b) => b.report.total / b.report.budget - a.report.total / a.report.budget,
  )) {
    const timesSeen = new Map<string, number>();
    for (const finding of source.report.findings) {
      const place = `${finding.code} ${identify(source, finding.target ?? finding.path)} ${finding.line}`;
      // Two findings of one report on one line, such as two broken imports, are two causes.
      const repeat = timesSeen.get(place) ?? 0;
      timesSeen.set(place, repeat + 1);
      causes.set(`${place} ${repeat}`, [...(causes.get(`${place} ${repeat}`) ?? []), { source, finding }]);
    }
  }
  return [...causes.values()].map((shared) => shared.sort((a, b) => gravestFirst(a.finding, b.finding)));
}

export function gravestFirst(a: Finding, b: Finding): number {
  return GRAVITY[b.severity] - GRAVITY[a.severity];
}
