import type { DiffResult } from "../../features/diff/diff";
import { isPastLimit, pairsOf } from "../wording/diff";

/** In Markdown: the command whose target would pass. Nothing is planned here, since that would slow every check down. */
export function fixAdviceOn(result: DiffResult): string {
  const { maxIncrease } = result;
  const [worst] = pairsOf(result)
    .map(({ change, report }) => {
      const overLimit = isPastLimit(change, result) ? change.increase - (maxIncrease ?? 0) : 0;
      // With a limit, it is enough to undo the growth.
      const growth = maxIncrease === null ? Infinity : change.grewOverBudget ? change.increase : 0;
      return { report, excess: Math.max(overLimit, Math.min(growth, report.total - report.budget)) };
    })
    .sort((a, b) => b.excess - a.excess);
  if (!worst || worst.excess <= 0) return "";
  const { agent, total } = worst.report;
  return `To pass, move what only some tasks need into a scoped rule, a skill or a linked page. \`token-budget fix --agent ${agent} --to ${Math.max(1, total - worst.excess)}\` shows the ways.`;
}
