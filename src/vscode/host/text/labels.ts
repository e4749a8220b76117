import type { ReportEntry } from "../../../audit/report";

export function labelOf({ name, path }: Pick<ReportEntry, "name" | "path">): string {
  return name ?? path;
}

/** Anything above 0 fills a cell, and only a full budget fills them all. */
export function bar(fraction: number, cells: number): string {
  const filled =
    fraction >= 1 ? cells : Math.min(cells - 1, Math.max(fraction > 0 ? 1 : 0, Math.round(fraction * cells)));
  return "▰".repeat(filled) + "▱".repeat(cells - filled);
}
