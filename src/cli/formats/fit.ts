import type { FittedContext, Trimmed } from "../../features/window-plan/fit-context";
import { fitSummaryOf } from "../../features/window-plan/wording";
import { labelled } from "../../base/text/numbers";
import { printable } from "../../base/text/printable";
import { table } from "../table";

/** What went, the largest saving first, and then how the total stands. */
export function trimmedLines(fitted: FittedContext): string[] {
  const saved = ({ tokensBefore, tokensAfter }: Trimmed): number => tokensBefore - tokensAfter;
  const rows = fitted.trimmed
    .toSorted((a, b) => saved(b) - saved(a))
    .map((item) => [item.action, labelled(saved(item), fitted.counter.kind), item.priority, printable(whatOf(item))]);
  const lines = rows.length > 0 ? [...table([["Trimmed", "Tokens", "Priority", "File"], ...rows], "lrll"), ""] : [];
  return [...lines, fitSummaryOf(fitted)];
}

function whatOf({ path, kind, name, line }: Trimmed): string {
  if (line !== undefined) return `${path}  (from line ${line})`;
  return name === undefined ? path : `${path}  (${kind} ${name})`;
}
