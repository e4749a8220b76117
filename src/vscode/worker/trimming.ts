// The questions about one file that is open in an editor. `file` is its path as it was opened, which may be a link.
import { attempted } from "../../base/errors";
import { inMenuOrder, type Fix, type ResolvedFix } from "../../features/fixes/fix";
import type { Outline } from "../../features/outline/outline";
import { nameOf } from "../../files/paths";
import { createResolver, realPathBy } from "../../files/resolve";
import { isStillCurrent, measurementFor, type Latest } from "./latest";
import { isSameReport, type ReportKey } from "./report-key";

/** How many of a file's heaviest places are tried for a problem that is about the whole file. */
const HEAVY_PLACES = 3;

/** One for each report that loads the file. The shown report's comes first. */
export function outlines(latest: Latest, file: string, shown?: ReportKey): Outline[] {
  const isShown = (outline: Outline): number => Number(shown !== undefined && isSameReport(outline, shown));
  // There are none while the config is broken.
  const found = attempted(() => latest.analysis.outlines(realPathOf(latest, file))) ?? [];
  return found.sort((a, b) => isShown(b) - isShown(a));
}

export function countSelection(
  latest: Latest,
  file: string,
  shown: ReportKey | undefined,
  text: string,
): { outline: Outline; tokens: number } | undefined {
  const [outline] = outlines(latest, file, shown);
  const counter = outline && measurementFor(latest, outline)?.counter;
  return outline && counter && { outline, tokens: counter.count(text) };
}

export interface FixPlace {
  readonly line: number;
  /** Also give the fixes at the file's heaviest places. */
  readonly isWholeFile: boolean;
  /** Nobody waits for these, so there are none once a key has come between. */
  readonly isForLightBulb: boolean;
}

/** In the order of a menu. */
export async function fixes(
  latest: Latest,
  file: string,
  shown: ReportKey | undefined,
  place: FixPlace,
): Promise<Fix[]> {
  const [outline] = outlines(latest, file, shown);
  if (!outline && !hasRepair(latest, file)) return [];
  const lines = [place.line, ...(outline && place.isWholeFile ? heavyLines(latest, outline) : [])];
  const found: Fix[] = [];
  for (const tried of latest.analysis.tryFixes(realPathOf(latest, file), { lines, shown })) {
    found.push(...tried);
    if (place.isForLightBulb && !(await isStillCurrent(latest))) return [];
  }
  return inMenuOrder(found);
}

export function editOfFix(latest: Latest, file: string, fix: Fix, globs?: string): ResolvedFix {
  return latest.analysis.resolveFix(realPathOf(latest, file), fix, globs);
}

/** A file that no agent loads may be one edit away from loading. */
function hasRepair({ analysis }: Latest, file: string): boolean {
  const findings = attempted(() => analysis.measure())?.measurements.flatMap(({ report }) => report.findings) ?? [];
  return findings.some(({ repair, path }) => repair && nameOf(path) === nameOf(file));
}

function heavyLines(latest: Latest, outline: Outline): number[] {
  const { headings, imports } = outline;
  // A title holds the whole file, and nobody wants to move that.
  const sections = headings.filter(({ tokens }) => tokens < outline.tokens * 0.8);
  const places = [...sections, ...imports.map(({ range, tokens }) => ({ line: range.start.line, tokens }))];
  const heaviest = places.sort((a, b) => b.tokens - a.tokens).slice(0, HEAVY_PLACES);
  const measurement = measurementFor(latest, outline);
  const added = measurement ? latest.analysis.addedFindings(measurement) : [];
  const duplicates = added.filter(({ code }) => code === "duplicate").slice(0, HEAVY_PLACES);
  return [...duplicates, ...heaviest].map(({ line }) => line);
}

/** Not through the memo, which would go on to watch every file that is ever opened. */
function realPathOf({ analysis }: Latest, file: string): string {
  return realPathBy(createResolver(analysis.memo.context.files), file) ?? file;
}
