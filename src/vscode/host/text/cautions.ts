import { isCounted } from "../../../agents/entry";
import { tokensIn } from "../../../audit/labels";
import { grouped } from "../../../base/text/numbers";
import type { LiveReport } from "../../worker/protocol";
import { outOfDate } from "./budget-status";
import { labelOf } from "./labels";

/** What the user has to know before trusting a total. */
export function cautionsOf(
  { failure, isRestricted }: { failure?: string; isRestricted?: boolean },
  report: LiveReport,
): string[] {
  const { localKeys, lostTokens, window } = report;
  const unknown = report.entries.filter((entry) => isCounted(entry) && entry.tokens === null);
  return [
    failure !== undefined && outOfDate(failure),
    window.isConstrained &&
      `It does not fit the window: ${report.model} has ${grouped(window.contextWindow)} tokens, of which ${grouped(window.directiveTokens)} are sent before you type and ${grouped(window.responseReserve + window.safetyBuffer)} are reserved for the reply.`,
    lostTokens > 0 &&
      `${report.name} truncates ${tokensIn(report, lostTokens)} more tokens, which the model never sees.`,
    report.findings.some(({ code }) => code === "unreadable") &&
      "Something could not be read, so the total is too low. See Problems.",
    report.entries.length === 0 && report.findings.find(({ code }) => code === "not-loaded")?.message,
    unknown.length > 0 &&
      `Not measured: ${unknown.slice(0, 3).map(labelOf).join(", ")}${unknown.length > 3 ? ` and ${unknown.length - 3} more` : ""}.`,
    localKeys.length > 0 &&
      `CI would not use your ${localKeys.join(", ")}: set in this editor, not in .token-budget.json.`,
    isRestricted === true && "Restricted Mode: nothing outside the workspace is read.",
  ].filter((caution) => typeof caution === "string");
}
