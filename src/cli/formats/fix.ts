import { titleOf } from "../../audit/labels";
import { grouped, labelled, plural, signed } from "../../base/text/numbers";
import { printable } from "../../base/text/printable";
import type { FixPlan, FixStep, FixTotal } from "../../features/fixes/fix-plan";
import type { Colors } from "../cli";
import { table } from "../table";
import { jsonOf } from "./json";

const PATHS_NAMED = 3;
const LOST_LINES_SHOWN = 3;
const LONGEST_LOST_LINE = 100;

interface Occasion {
  /** The built-in planner took only safe steps. */
  readonly isSafeOnly: boolean;
  readonly savedAs?: string;
}

export function fixAsJson({ schemaVersion, applied, reached, totals, steps, left }: FixPlan): string {
  const withoutEdits = steps.map((step) => ({ ...step, edits: undefined }));
  return jsonOf({ schemaVersion, applied, reached, totals, steps: withoutEdits, left });
}

export function fixAsText(plan: FixPlan, colors: Colors, occasion: Occasion): string {
  const { totals, steps } = plan;
  if (totals.length === 0) return "";
  const paragraphs = [
    ...steps.map((step, at) => stepLines(step, `${at + 1}.`.padStart(String(steps.length).length + 1), totals, colors)),
    table(
      [["", "Before", "After", "Target", ""].map(colors.dim), ...totals.map((total) => totalRow(total, colors))],
      "lrrrl",
    ),
    ...totals.map((total) => leftLines(plan, total)),
    [verdictOf(plan, occasion)],
    occasion.isSafeOnly && !plan.reached ? waysOn() : [],
  ];
  return `${paragraphs.flatMap((lines) => (lines.length > 0 ? lines.join("\n") : [])).join("\n\n")}\n`;
}

function stepLines(step: FixStep, number: string, totals: readonly FixTotal[], colors: Colors): string[] {
  const changes = step.changes.map(({ agent, cwd, change, lostChange }) => {
    const total = totals.find((other) => other.agent === agent && other.cwd === cwd);
    const cut =
      lostChange === 0 ? "" : ` (${grouped(Math.abs(lostChange))} ${lostChange < 0 ? "fewer" : "more"} truncated)`;
    return `${total ? titleOf(total) : agent} ${signed(change)}${cut}`;
  });
  const indent = " ".repeat(number.length);
  const paint = { safe: colors.green, unsafe: colors.yellow, lossy: colors.red }[step.safety];
  const lost = step.lostText?.split(/\r?\n/).filter((line) => line.trim() !== "") ?? [];
  const shortened = (line: string): string =>
    line.length > LONGEST_LOST_LINE ? `${line.slice(0, LONGEST_LOST_LINE).toWellFormed()}…` : line;
  return [
    `${number} ${colors.bold(printable(step.title))}`,
    `${indent} ${printable(`${step.path}:${step.line}`)}  ${paint(step.safety)}  ${printable(changes.join(", ") || "saves nothing")}`,
    ...(step.why ? [`${indent} Why: ${printable(step.why)}`] : []),
    ...lost.slice(0, LOST_LINES_SHOWN).map((line) => `${indent} ${colors.red(`- ${printable(shortened(line))}`)}`),
    ...(lost.length > LOST_LINES_SHOWN
      ? [`${indent} and ${plural(lost.length - LOST_LINES_SHOWN, "more line")}, which --patch shows`]
      : []),
    `${indent} ${colors.dim(printable(`id: ${step.id}`))}`,
  ];
}

function totalRow(total: FixTotal, colors: Colors): string[] {
  const { before, after, target, counterKind, lostBefore, lostAfter } = total;
  const tokens = (count: number): string => labelled(count, counterKind);
  const notes = [
    after > target && colors.red(`over by ${tokens(after - target)}`),
    lostAfter < lostBefore && `${tokens(lostBefore - lostAfter)} that were truncated are within reach`,
    lostAfter > 0 && `${tokens(lostAfter)} are still truncated`,
  ];
  return [printable(titleOf(total)), tokens(before), tokens(after), grouped(target), notes.filter(Boolean).join("; ")];
}

function leftLines({ left }: FixPlan, total: FixTotal): string[] {
  const rows = left
    .filter(({ agent, cwd }) => agent === total.agent && cwd === total.cwd)
    .flatMap(({ tokens, reason, paths }) => {
      const more = paths.length > PATHS_NAMED ? ` and ${paths.length - PATHS_NAMED} more` : "";
      return [
        ["", labelled(tokens, total.counterKind), reason],
        ["", "", printable(`in ${paths.slice(0, PATHS_NAMED).join(", ")}${more}`)],
      ];
    });
  return rows.length > 0 ? [printable(`What is left for ${titleOf(total)}:`), ...table(rows, "lrl")] : [];
}

function verdictOf({ applied, reached, steps, files }: FixPlan, { isSafeOnly, savedAs }: Occasion): string {
  const step = isSafeOnly ? "safe step" : "step";
  if (steps.length === 0)
    return reached ? "Nothing to do: the target is already reached." : `No ${step} gets closer to the target.`;
  const outcome = `the target is ${reached ? "" : "not "}reached`;
  const size = `${plural(steps.length, step)} in ${plural(files.length, "file")}`;
  if (applied) return `Applied ${size}: ${outcome}.`;
  const next =
    savedAs === undefined
      ? "--patch shows the diff, --apply writes it, and --only ID picks steps."
      : printable(
          `the plan is in ${savedAs}. "token-budget fix --plan ${savedAs}" with --patch shows its diff, and with --apply writes it.`,
        );
  return `With ${size}, ${outcome}. Nothing was changed: ${next}`;
}

function waysOn(): string[] {
  return [
    "What is left may be instructions. There are two ways on:",
    "  --ask claude  Your own agent chooses what to move (also codex or gemini; --prompt for any other model).",
    "  --unsafe      The built-in planner moves whole sections, judged only by their size and form.",
  ];
}
