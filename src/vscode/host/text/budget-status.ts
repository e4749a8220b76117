// What the meter, the tree and the dashboard all say about a total, its budget and its window.
import { isCounted } from "../../../agents/entry";
import { budgetLabel, tokensIn } from "../../../audit/labels";
import type { Report } from "../../../audit/report";
import { sum } from "../../../base/lists";
import { grouped } from "../../../base/text/numbers";

export const DOES_NOT_FIT = "does not fit the window";

/** "~17,234 / 20k". */
export function totalOfBudget(report: Pick<Report, "counter" | "total" | "budget">): string {
  return `${tokensIn(report, report.total)} / ${budgetLabel(report.budget)}`;
}

/** What is wrong, in words, since a high-contrast theme shows no colour. */
export function remarksOn(report: Report): string[] {
  const has = (wanted: string): boolean => report.findings.some(({ code }) => code === wanted);
  return [
    report.status === "over" && "over budget",
    report.window.isConstrained && DOES_NOT_FIT,
    report.lostTokens > 0 && `${tokensIn(report, report.lostTokens)} truncated`,
    has("unreadable") && "incomplete",
    report.entries.length === 0 && has("not-loaded") && "nothing loads",
  ].filter((remark) => remark !== false);
}

/** The last good numbers stay while the config is broken or counting has stopped. */
export function outOfDate(failure: string): string {
  return `These numbers are out of date. ${failure}`;
}

/** For the badge of the view: "2 over budget, 1 does not fit the window". */
export function troublesOf(reports: readonly Report[]): { value: number; tooltip: string } | undefined {
  const over = reports.filter(({ status }) => status === "over").length;
  const unfit = reports.filter(({ status, window }) => status !== "over" && window.isConstrained).length;
  const parts = [
    over > 0 && `${grouped(over)} over budget`,
    unfit > 0 && `${grouped(unfit)} ${unfit === 1 ? "does" : "do"} not fit the window`,
  ];
  return over + unfit > 0 ? { value: over + unfit, tooltip: parts.filter(Boolean).join(", ") } : undefined;
}

export function personalTokensOf({ entries }: Report): number {
  return sum(entries.map((entry) => (entry.scope === "user" && isCounted(entry) && entry.tokens) || 0));
}

/** Why the personal total is not the project total. Undefined when they are equal. */
export function whyPersonalDiffers(report: Report): string | undefined {
  const { name, total, personalTotal } = report;
  if (personalTotal === null || personalTotal === total) return undefined;
  const own = personalTokensOf(report);
  const rest = personalTotal - total - own;
  const [change, paths, settings] = rest > 0 ? ["more", "longer", "add to"] : ["less", "shorter", "leave out some of"];
  return [
    own > 0 ? `Personal files add ${tokensIn(report, own)} on this machine.` : "No personal file is loaded.",
    rest !== 0 &&
      `The project's files cost ${tokensIn(report, Math.abs(rest))} ${change} here: the full paths that ${name} sends with them are ${paths} on this machine, or your settings ${settings} them.`,
  ]
    .filter(Boolean)
    .join(" ");
}
