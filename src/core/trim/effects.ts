import type { Audit } from "../report/audit";
import type { Measurement } from "../report/measure";
import type { Report } from "../report/report";
import type { Effect, FixRequest } from "./fix";
import { excerptsOf, loadedBy, onDisk, type Loaded } from "./loaded";
import type { Draft } from "./proposal";
import { squeezed } from "./structure";

/** Fewer tokens are not worth an agent's having to go and read the text. */
const LEAST_GAIN_OF_A_MOVE = 20;

/** What a draft does to each report, from the audits before and after it. */
export function effectsOf(draft: Draft, before: Audit, after: Audit): Effect[] {
  const totalOf = ({ total, personalTotal }: Report): number => (draft.scope === "user" ? (personalTotal ?? 0) : total);
  return before.measurements.flatMap((was) => {
    const now = counterpart(was, after);
    if (!now) return [];
    const { agent, name, cwd } = was.report;
    const saving = totalOf(was.report) - totalOf(now.report);
    const recovered = was.report.lostTokens - now.report.lostTokens;
    return { agent, name, cwd, saving, recovered, text: fateOfText(draft, was, now, after) };
  });
}

/** The effect that the title speaks of: on a report that gains, and that can still get at the text. */
export function leadingEffect(
  draft: Draft,
  effects: readonly Effect[],
  shown: FixRequest["shown"],
): Effect | undefined {
  const isOn = (report: FixRequest["shown"]) => (effect: Effect) =>
    effect.agent === report?.agent && effect.cwd === (report.cwd ?? effect.cwd);
  if (draft.raisedFor) return effects.find(isOn(draft.raisedFor));

  const gainOf = ({ saving, recovered }: Effect): number => saving + recovered;
  const helped = effects
    .filter((effect) => effect.text !== "lost" && gainOf(effect) >= (draft.reachedBy ? LEAST_GAIN_OF_A_MOVE : 1))
    .sort((a, b) => gainOf(b) - gainOf(a));
  return helped.find(isOn(shown)) ?? helped[0];
}

export function isFelt({ saving, recovered, text }: Effect): boolean {
  return saving !== 0 || recovered !== 0 || text !== "kept";
}

function counterpart({ report }: Measurement, { measurements }: Audit): Measurement | undefined {
  return measurements.find((other) => other.report.agent === report.agent && other.report.cwd === report.cwd);
}

function fateOfText(draft: Draft, was: Measurement, now: Measurement, { workspace }: Audit): Effect["text"] {
  const { reachedBy, reference } = draft;
  const [before, after] = [loadedBy(was), loadedBy(now)];
  const isAlways = ({ row }: Loaded): boolean => row.entry.tier === "always";
  const isKept =
    hasAllOf(before.filter(isAlways), after.filter(isAlways), reference) &&
    hasAllOf(
      before.filter((file) => !isAlways(file)),
      after,
      reference,
    );
  if (isKept) return "kept";
  const isReached =
    reachedBy === "link" || after.some(({ row, document }) => onDisk(workspace, row, document) === reachedBy?.file);
  return isReached ? "on-demand" : "lost";
}

/** Whether every line that was sent still is, however it is wrapped. */
function hasAllOf(before: readonly Loaded[], after: readonly Loaded[], reference = "\n"): boolean {
  const textOf = ({ row, document }: Loaded): string =>
    excerptsOf(row)
      .map(({ start, end }) => document.text.slice(start, end))
      .join("\n");
  const textsAfter = after.map(textOf);
  const unchanged = new Set(textsAfter);
  const changed = before.map(textOf).filter((text) => !unchanged.has(text));
  if (changed.length === 0) return true;

  const whole = textsAfter.join("\n");
  const [lines, flowed] = [new Set(whole.split("\n")), squeezed(whole)];
  return [...new Set(changed.join("\n").split("\n"))]
    .filter((line) => !lines.has(line))
    .every((line) => line.split(reference).every((piece) => flowed.includes(squeezed(piece))));
}
