import { shareOfBudget, titleOf, tokensIn } from "../../../audit/labels";
import { grouped } from "../../../base/text/numbers";
import { remarksOn, totalOfBudget } from "./budget-status";
import { plain } from "./escape";
import { bar } from "./labels";
import { failureTooltip, noContextTooltip, tooltipOf, type MeterState } from "./meter-tooltip";
import { levelOf, type Level } from "./urgency";

const BAR_CELLS = 8;

/** A high-contrast theme gives the status bar no colours, so each level has a shape. */
const ICONS: Record<Level, string> = { ok: "$(dashboard)", warning: "$(warning)", error: "$(error)" };

export interface MeterFace {
  readonly text: string;
  /** Markdown. */
  readonly tooltip: string;
  /** For a screen reader. */
  readonly spoken: string;
  readonly level: Level;
}

/** Undefined where there is nothing to say. */
export function meterFace(state: MeterState): MeterFace | undefined {
  const { report, failure, folderName } = state;
  if (!report) {
    if (failure === undefined) return state.hasNoContext ? noContextFace(state) : undefined;
    const spoken = `Token Budget could not measure${folderName === undefined ? "" : ` ${folderName}`}. ${failure}`;
    return {
      text: "$(warning) Token Budget: not measured",
      tooltip: failureTooltip(state, spoken),
      spoken,
      level: "warning",
    };
  }
  const { total, budget } = report;
  const title = folderName === undefined ? titleOf(report) : `${folderName}: ${titleOf(report)}`;
  const remarks = [...remarksOn(report), ...(failure === undefined ? [] : ["out of date"])];
  const level = levelOf(report) === "ok" && remarks.length > 0 ? "warning" : levelOf(report);
  const numbers = `${totalOfBudget(report)} ${bar(total / budget, BAR_CELLS)}`;
  return {
    text: [`${ICONS[level]} ${plain(title)} ${numbers}`, ...remarks].join(" · "),
    tooltip: tooltipOf(state, report, title),
    spoken: [
      `Token Budget, ${title}: ${tokensIn(report, total)} of ${grouped(budget)} tokens`,
      `${shareOfBudget(report)} of the budget`,
      ...remarks,
    ].join(", "),
    level,
  };
}

/** The meter stays, to say which folder the commands act on. */
function noContextFace(state: MeterState): MeterFace {
  const { folderName = "" } = state;
  const spoken = `Token Budget found no agent context in ${folderName}.`;
  const text = `${ICONS.ok} ${plain(folderName)}: no agent context`;
  return { text, tooltip: noContextTooltip(state, spoken), spoken, level: "ok" };
}
