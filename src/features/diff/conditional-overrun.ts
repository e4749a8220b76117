import type { AuditMemo } from "../../audit/inputs";
import type { Measurement } from "../../audit/measurement";
import type { Report } from "../../audit/report";
import { sum } from "../../base/lists";
import { candidatesOf } from "../conditional/candidates";

/** What working on one file adds, then and now. */
export interface ConditionalOverrun {
  readonly path: string;
  readonly before: number;
  readonly after: number;
}

/** Of the files that are over `conditionalBudget`, the one that grew most. A glob that is widened is growth too. */
export function conditionalOverrun(memo: AuditMemo, before: Report, after: Measurement): ConditionalOverrun | null {
  const { report, limits } = after;
  if (!report.findings.some((it) => it.code === "over-conditional-budget" && it.severity === "error")) return null;
  const scoped = [before, report].flatMap((side) =>
    side.entries.filter(({ tier, patterns }) => tier === "conditional" && patterns).map((entry) => ({ side, entry })),
  );
  const weighed = candidatesOf(
    memo,
    scoped.map(({ entry }) => entry),
  ).map(({ path, triggers }) => {
    const tokensIn = (side: Report): number =>
      sum(triggers.map((at) => (scoped[at]?.side === side && scoped[at].entry.tokens) || 0));
    return { path, before: tokensIn(before), after: tokensIn(report) };
  });
  const grown = weighed.filter((file) => file.after > Math.max(file.before, limits.conditionalBudget ?? Infinity));
  return grown.sort((a, b) => b.after - b.before - (a.after - a.before))[0] ?? null;
}
