import { grouped, labelled } from "../../base/text/numbers";
import type { FittedContext } from "./fit-context";

/** How a fit came out, as the CLI and the editor say it. */
export function fitSummaryOf({
  name,
  counter,
  budget,
  safetyMargin,
  tokensBefore,
  tokens,
  trimmed,
}: FittedContext): string {
  const [before, after] = [labelled(tokensBefore, counter.kind), labelled(tokens, counter.kind)];
  if (trimmed.length === 0) return `${name}: ${after} tokens fit the budget of ${grouped(budget)}. Nothing is trimmed.`;
  const margin = safetyMargin > 0 ? `, less a margin of ${grouped(safetyMargin)} for an estimated count` : "";
  return `${name}: trimmed from ${before} to ${after} tokens, for the budget of ${grouped(budget)}${margin}. No file is changed.`;
}
