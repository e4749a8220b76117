// What "Get Under Budget" says.
import { titleOf } from "../../../audit/labels";
import { grouped, labelled, labelledTokens, plural } from "../../../base/text/numbers";
import { printable, printableLines } from "../../../base/text/printable";
import type { FixPlan, FixStep, FixTotal } from "../../../features/fixes/fix-plan";
import type { PlanStep } from "../../../features/fixes/plan";
import type { ReviewedStep, TickedStep } from "../../../features/fixes/review";
import type { Field, ReviewView, StepRow, TotalRow } from "../../review-protocol";

type Plan = Pick<FixPlan, "totals" | "steps" | "left" | "reached">;

/** `measured` is from the last time that the step could be taken. */
export type Row = TickedStep & ReviewedStep & { readonly measured: FixStep };

const FIELD_LABELS: Partial<Record<PlanStep["do"], Partial<Record<Field["key"], string>>>> = {
  unload: { when: "When to read it" },
  move: { to: "Move to", when: "When to read it" },
  scope: {
    name: "Name of the rule",
    paths: "For these files (a glob on each line)",
    when: "When to read it, for an agent that gets a link",
  },
  skill: { name: "Name of the skill", when: "When to use it" },
};

export function reviewOf(plan: Plan, rows: readonly Row[]): Omit<ReviewView, "id" | "author" | "isMeasuring"> {
  const ticked = rows.filter(({ isTicked }) => isTicked);
  const faulty = ticked.filter(({ fault }) => fault !== undefined);
  return {
    totals: byNeed(plan).map(totalRow),
    steps: rows.map((row) => stepRow(row, plan.totals)),
    left: whatIsLeft(plan),
    apply:
      faulty.length > 0
        ? `Correct or untick ${plural(faulty.length, "step")}`
        : `Apply ${plural(ticked.length, "step")}`,
    canApply: ticked.length > 0 && faulty.length === 0,
  };
}

/** The step with what was typed in one of its fields. Whether that is valid is for the executor to say. */
export function edited(step: PlanStep, key: Field["key"], typed: string): PlanStep {
  const lines = typed.split("\n").flatMap((line) => line.trim() || []);
  return { ...step, [key]: key === "paths" ? lines : lines.join(" ") || undefined };
}

function stepRow({ step, isTicked, measured, fault, isChanged = false }: Row, totals: Plan["totals"]): StepRow {
  const { title, safety, path, line, why, lostText } = measured;
  const values: Partial<Record<Field["key"], string | readonly string[]>> & Pick<PlanStep, "do"> = step;
  const labels = Object.entries(FIELD_LABELS[step.do] ?? {}) as [Field["key"], string][];
  return {
    title: printable(title),
    isTicked,
    safety,
    saving: fault === undefined ? savingOf(measured, totals) : "",
    source: printable(`${path}:${line}`),
    why: why && printableLines(why),
    lostText: lostText && printableLines(lostText),
    newText: "with" in step ? step.with : undefined,
    fault: fault && printable(fault),
    isChanged,
    fields: labels.map(([key, label]) => ({ key, label, value: [values[key] ?? []].flat().join("\n") })),
  };
}

function savingOf({ changes }: FixStep, totals: Plan["totals"]): string {
  const parts = changes.map(({ agent, cwd, change, lostChange }) => {
    const total = totals.find((other) => other.agent === agent && other.cwd === cwd);
    const whose = totals.length > 1 || !total ? ` for ${total ? titleOf(total) : agent}` : "";
    const recovered = lostChange < 0 ? ` (${grouped(-lostChange)} fewer truncated)` : "";
    const tokens = labelled(Math.abs(change), total?.counterKind ?? "estimate");
    return { verb: change > 0 ? "adds" : "saves", rest: tokens + whose + recovered };
  });
  const said = parts.map(({ verb, rest }, at) => (verb === parts[at - 1]?.verb ? rest : `${verb} ${rest}`));
  return printable(said.join(", ") || "saves nothing");
}

function totalRow(total: FixTotal): TotalRow {
  const { before, after, target } = total;
  const longest = Math.max(before, after, target);
  return {
    name: printable(titleOf(total)),
    change: changeOf(total),
    verdict: verdictOf(total),
    isOver: after > target,
    after: after / longest,
    target: target / longest,
  };
}

/** First those that are furthest over their targets, then those that the plan is for. */
function byNeed({ totals }: Plan): FixTotal[] {
  const rank = ({ before, after, target, lostBefore }: FixTotal): number =>
    [after > target, before > target, lostBefore > 0, true].indexOf(true);
  return totals.toSorted((a, b) => rank(a) - rank(b) || b.before / b.target - a.before / a.target);
}

/** "2 steps: Codex 900 → 400 of 500". */
export function outcomeOf(plan: Plan): string {
  const [worst] = byNeed(plan);
  return (
    plural(plan.steps.length, "step") + (worst ? `: ${titleOf(worst)} ${changeOf(worst)} ${verdictOf(worst)}` : "")
  );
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
    .map((total) => `${titleOf(total)} ${changeOf(total)}${truncatedOf(total)}`);
  const outcome = plan.reached ? "" : ` The target is not reached. ${whatIsLeft(plan)}`;
  return `Applied ${plural(plan.steps.length, "step")}${changed.length > 0 ? `: ${changed.join("; ")}` : ""}.${outcome}`;
}

function verdictOf(total: FixTotal): string {
  const { after, target } = total;
  return `of ${grouped(target)}${after > target ? `, over by ${grouped(after - target)}` : ""}${truncatedOf(total)}`;
}

function truncatedOf({ lostBefore, lostAfter }: FixTotal): string {
  return lostBefore + lostAfter > 0 ? `, truncated ${grouped(lostBefore)} → ${grouped(lostAfter)}` : "";
}

function changeOf({ before, after, counterKind }: FixTotal): string {
  return `${labelled(before, counterKind)} → ${labelled(after, counterKind)}`;
}
