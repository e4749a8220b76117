// The meter's tooltip: the total, the heaviest files and one thing to do. How they were worked out is in the dashboard.
import { needsTrimming, shareOfBudget, titleOf, tokensIn } from "../../../audit/labels";
import type { Conditional } from "../../../audit/report";
import { grouped, percent } from "../../../base/text/numbers";
import type { LiveReport } from "../../worker/protocol";
import { isSameReport, keyOf } from "../../worker/report-key";
import { personalTokensOf, remarksOn } from "./budget-status";
import { cautionsOf } from "./cautions";
import { markdown } from "./escape";
import { labelOf } from "./labels";
import { commandLink, type Address } from "./links";
import { picksInWords } from "./pickers";
import type { Picks } from "./picks";
import { byUrgency } from "./urgency";

const HEAVIEST_SHOWN = 5;
const OTHERS_SHOWN = 4;

const LINKS = {
  "Get Under Budget": "tokenBudget.getUnderBudget",
  "Set Budget": "tokenBudget.setBudget",
  "Show All Files": "tokenBudget.showInTree",
  "Open Config": "tokenBudget.openConfig",
  Refresh: "tokenBudget.refresh",
  "Open Dashboard": "tokenBudget.openDashboard",
  "Select Agent": "tokenBudget.selectAgent",
  "Select Model": "tokenBudget.selectModel",
  "Add Path": "tokenBudget.addPath",
  Reset: "tokenBudget.resetPicks",
};

/** The tooltip may run no other commands. */
export const TOOLTIP_COMMANDS = Object.values(LINKS);

export interface MeterState {
  readonly report?: LiveReport;
  /** All reports of the same workspace folder. */
  readonly reports: readonly LiveReport[];
  /** What working on the active file adds to `report`. */
  readonly conditional?: Conditional;
  /** Why the numbers are out of date or missing. */
  readonly failure?: string;
  /** In a workspace with several folders. */
  readonly folderName?: string;
  /** It has none, and another workspace folder has. */
  readonly hasNoContext?: boolean;
  /** The workspace folder that the tooltip's links act on. */
  readonly folderId?: string;
  readonly picks?: Picks;
  readonly isRestricted?: boolean;
}

export function failureTooltip(state: MeterState, failure: string): string {
  return paragraphs(markdown(failure), picksLine(state), links(state, "Open Config", "Refresh"));
}

export function noContextTooltip(state: MeterState, said: string): string {
  return paragraphs(markdown(said), picksLine(state), links(state, "Add Path", "Select Agent", "Show All Files"));
}

export function tooltipOf(state: MeterState, report: LiveReport, title: string): string {
  const personal = personalTokensOf(report);
  const others = state.reports.filter((other) => !isSameReport(other, report));
  const action = actionOf(state, report);
  const rest = (["Open Dashboard", "Select Agent", "Select Model", "Set Budget"] as const).filter(
    (it) => it !== action,
  );
  return paragraphs(
    `**${markdown(`${title} loads ${tokensIn(report, report.total)} tokens with every request`)}**  \n${markdown(budgetLine(report))}`,
    ...cautionsOf(state, report).map((caution) => `$(warning) ${markdown(caution)}`),
    heaviestTable(report),
    `$(arrow-right) **${links(state, action)}**`,
    "---",
    activeFileLine(report, state.conditional),
    personal > 0 && markdown(`Your personal files add ${tokensIn(report, personal)}, which is not in the budget.`),
    state.picks?.shown?.agent === undefined && whyShown(report, others),
    picksLine(state),
    othersTable(others),
    links(state, ...rest),
  );
}

function budgetLine(report: LiveReport): string {
  const { total, budget, status, isBudgetDefault } = report;
  const standing = status === "over" ? `${tokensIn(report, total - budget)} over` : `${shareOfBudget(report)} of`;
  return `That is ${standing} the ${isBudgetDefault ? "default " : ""}budget of ${grouped(budget)}.`;
}

function actionOf({ failure }: MeterState, report: LiveReport): keyof typeof LINKS {
  if (failure !== undefined) return "Open Config";
  if (needsTrimming(report)) return "Get Under Budget";
  return report.isBudgetDefault && report.status === "ok" ? "Set Budget" : "Show All Files";
}

/** It follows the order of `byUrgency`. */
function whyShown(report: LiveReport, others: readonly LiveReport[]): string {
  if (others.length === 0) return "No other agent has files here.";
  if (report.status === "over") return "Shown because it is the furthest over its budget.";
  if (report.window.isConstrained) return "Shown because its context does not fit the window.";
  return report.lostTokens > 0 ? "Shown because it truncates text." : "Shown because it is the nearest to its budget.";
}

function activeFileLine(report: LiveReport, conditional?: Conditional): string {
  if (!conditional?.tokens && !conditional?.personalTokens) return "";
  const { paths, tokens, personalTokens = tokens } = conditional;
  const total = report.total + tokens;
  const own = personalTokens > tokens ? `, and ${tokensIn(report, personalTokens - tokens)} more on this machine` : "";
  return markdown(
    `Working on ${paths.join()} adds ${tokensIn(report, tokens)}: ${tokensIn(report, total)} in all, ${shareOfBudget({ ...report, total })} of the budget${own}.`,
  );
}

function picksLine(state: MeterState): string {
  const picks = picksInWords(state.picks ?? {}, state.reports);
  return picks.length === 0 ? "" : `You picked ${markdown(picks.join(", "))}. ${links(state, "Reset")}`;
}

function links({ folderId, report }: MeterState, ...labels: (keyof typeof LINKS)[]): string {
  const address: Address = { folderId, key: report && keyOf(report) };
  return labels.map((label) => commandLink(label, LINKS[label], address)).join(" · ");
}

function heaviestTable(report: LiveReport): string {
  const counted = report.entries.filter(({ share }) => share > 0);
  const rows = counted
    .slice(0, HEAVIEST_SHOWN)
    .map((entry) => [labelOf(entry), tokensIn(report, entry.tokens), percent(entry.share)]);
  if (counted.length > HEAVIEST_SHOWN) rows.push([`and ${grouped(counted.length - HEAVIEST_SHOWN)} more`, "", ""]);
  return table(["Heaviest", "Tokens", "Share"], rows);
}

function othersTable(others: readonly LiveReport[]): string {
  const rows = others
    .toSorted(byUrgency)
    .slice(0, OTHERS_SHOWN)
    .map((other) => [
      titleOf(other),
      tokensIn(other, other.total),
      [shareOfBudget(other), ...remarksOn(other)].join(", "),
    ]);
  if (others.length > OTHERS_SHOWN) rows.push([`and ${grouped(others.length - OTHERS_SHOWN)} more`, "", ""]);
  return table(["Also here", "Tokens", "Of budget"], rows);
}

function table(head: readonly string[], rows: readonly (readonly string[])[]): string {
  const line = (cells: readonly string[]): string => `| ${cells.map(markdown).join(" | &emsp;")} |`;
  return rows.length === 0 ? "" : [line(head), "|:--|--:|--:|", ...rows.map(line)].join("\n");
}

function paragraphs(...texts: readonly (string | false)[]): string {
  return texts.filter(Boolean).join("\n\n");
}
