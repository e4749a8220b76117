import { isCounted } from "../../../agents/entry";
import type { Report } from "../../../audit/report";
import { titleOf, tokensIn } from "../../../audit/labels";
import { percent } from "../../../base/text/numbers";
import { byUrgency } from "./urgency";

/** A file is heavy when it takes this much of a budget by itself. */
const HEAVY_SHARE = 0.25;

export interface Badge {
  readonly mark: string;
  readonly tooltip: string;
  readonly isWarning: boolean;
}

/** The files that the Explorer marks, by each of their paths. Being truncated outranks being heavy. */
export function badgesOf(reports: readonly Report[]): Map<string, Badge> {
  const badges = new Map<string, Badge>();
  for (const report of reports.toSorted(byUrgency)) {
    const overFileBudget = new Set(
      report.findings.filter(({ code }) => code === "over-file-budget").map(({ path }) => path),
    );
    for (const { path, target = path, tokens, lostTokens } of report.entries.filter(isCounted)) {
      const share = (tokens ?? 0) / report.budget;
      if (lostTokens === 0 && share < HEAVY_SHARE && !overFileBudget.has(path)) continue;
      const badge =
        lostTokens > 0
          ? {
              mark: "✂",
              tooltip: `${titleOf(report)} truncates ${tokensIn(report, lostTokens)} tokens`,
              isWarning: true,
            }
          : {
              mark: "▲",
              tooltip: `${tokensIn(report, tokens)} tokens, ${percent(share)} of ${titleOf(report)}'s budget`,
              isWarning: false,
            };
      for (const name of [path, target])
        if (!badges.has(name) || (badge.isWarning && !badges.get(name)?.isWarning)) badges.set(name, badge);
    }
  }
  return badges;
}
