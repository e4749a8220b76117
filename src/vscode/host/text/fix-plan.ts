// What "Get Under Budget" says.
import { titleOf } from "../../../audit/labels";
import { grouped, labelled, labelledTokens, plural } from "../../../base/text/numbers";
import type { FixPlan, FixStep, FixTotal } from "../../../features/fixes/fix-plan";
import { plain } from "./escape";

type Plan = Pick<FixPlan, "totals" | "steps" | "left" | "reached">;

export interface StepRow {
  readonly id: string;
  readonly label: string;
  readonly detail: string;
}

export function stepRows({ steps, totals }: Plan): StepRow[] {
  const changesOf = ({ changes }: FixStep): string[] =>
    changes.map(({ agent, cwd, change, lostChange }) => {
      const total = totals.find((other) => other.agent === agent && other.cwd === cwd);
      const recovered = lostChange < 0 ? ` (${grouped(-lostChange)} fewer cut off)` : "";
      const tokens = labelled(Math.abs(change), total?.counterKind ?? "exact");
      return `${total ? titleOf(total) : agent} ${change > 0 ? "adds" : "saves"} ${tokens}${recovered}`;
    });
  return steps.map((step) => ({
    id: step.id,
    label: plain(step.title),
    detail: plain([...changesOf(step), `${step.path}:${step.line}`].join(" · ")),
  }));
}

/** With the ticked steps applied: of the agent that is furthest over its target, else of one that the plan is for. */
export function runningTotal({ totals }: Plan): string {
  const rank = ({ before, after, target, lostBefore }: FixTotal): number =>
    [after > target, before > target, lostBefore > 0, true].indexOf(true);
  const [worst] = totals.toSorted((a, b) => rank(a) - rank(b) || b.after / b.target - a.after / a.target);
  if (!worst) return "";
  const over = worst.after > worst.target && `over by ${grouped(worst.after - worst.target)}`;
  return [`${beforeAndAfter(worst)} of ${grouped(worst.target)}`, over, cutOf(worst)].filter(Boolean).join(", ");
}

/** Why the whole plan falls short. Empty when it does not. */
export function whatIsLeft({ left, totals }: Plan): string {
  const parts = left.map(({ agent, cwd, tokens, reason }) => {
    const total = totals.find((other) => other.agent === agent && other.cwd === cwd);
    const whose = total && totals.length > 1 ? ` for ${titleOf(total)}` : "";
    return `${labelledTokens(tokens, total?.counterKind ?? "exact")}${whose} in ${reason}`;
  });
  return parts.length > 0 ? `What is left: ${parts.join("; ")}.` : "";
}

export function appliedInWords(plan: Plan): string {
  const changed = plan.totals
    .filter(({ before, after, lostBefore, lostAfter }) => before !== after || lostBefore !== lostAfter)
    .map((total) => [beforeAndAfter(total), cutOf(total)].filter(Boolean).join(", "));
  const outcome = plan.reached ? "" : ` The target is not reached. ${whatIsLeft(plan)}`;
  return `Applied ${plural(plan.steps.length, "step")}${changed.length > 0 ? `: ${changed.join("; ")}` : ""}.${outcome}`;
}

function cutOf({ lostBefore, lostAfter }: FixTotal): string {
  return lostBefore + lostAfter > 0 ? `cut off ${grouped(lostBefore)} → ${grouped(lostAfter)}` : "";
}

function beforeAndAfter(total: FixTotal): string {
  return `${titleOf(total)} ${labelled(total.before, total.counterKind)} → ${labelled(total.after, total.counterKind)}`;
}
