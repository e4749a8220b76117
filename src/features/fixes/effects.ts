import type { Audit } from "../../audit/audit";
import type { Measurement } from "../../audit/measurement";
import type { Report } from "../../audit/report";
import { wholeLines } from "../../base/text/edits";
import { cachedByText } from "../../base/text/recent";
import type { Effect, FixRequest } from "./fix";
import { excerptsOf, loadedBy, onDisk, type Loaded } from "../../audit/loaded";
import type { Draft } from "./proposal";
import { contains } from "../../base/text/ranges";
import { isMarkdown, squeezed } from "../markdown/headings";
import { unitsOf } from "../markdown/units";

/** Fewer tokens are not worth an agent's having to go and read the text. */
export const LEAST_GAIN_OF_A_MOVE = 20;

type Intent = Pick<Draft, "scope" | "reachedBy" | "reference">;

/** What a draft does to each report, from the audits before and after it. */
export function effectsOf(draft: Intent, before: Audit, after: Audit): Effect[] {
  const totalOf = ({ total, personalTotal }: Report): number => (draft.scope === "user" ? (personalTotal ?? 0) : total);
  return before.measurements.flatMap((was) => {
    const now = counterpart(was, after);
    if (!now) return [];
    const { agent, name, cwd } = was.report;
    const saving = totalOf(was.report) - totalOf(now.report);
    const recovered = was.report.lostTokens - now.report.lostTokens;
    const isBehindLink = draft.reachedBy === "link" && (saving !== 0 || recovered !== 0);
    const text = isBehindLink ? "on-demand" : draft.reachedBy === "link" ? "kept" : fateOfText(draft, was, now, after);
    return { agent, name, cwd, counterKind: was.counter.kind, saving, recovered, text };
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
  if (draft.isCorrection) return effects.find(isOn(shown)) ?? effects[0];

  const gainOf = ({ saving, recovered }: Effect): number => saving + recovered;
  const helped = effects
    .filter((effect) => effect.text !== "lost" && gainOf(effect) >= (draft.reachedBy ? LEAST_GAIN_OF_A_MOVE : 1))
    .sort((a, b) => gainOf(b) - gainOf(a));
  return helped.find(isOn(shown)) ?? helped[0];
}

export function changesAnything({ saving, recovered, text }: Effect): boolean {
  return saving !== 0 || recovered !== 0 || text !== "kept";
}

export function counterpart({ report }: Measurement, { measurements }: Audit): Measurement | undefined {
  return measurements.find((other) => other.report.agent === report.agent && other.report.cwd === report.cwd);
}

function fateOfText(draft: Intent, was: Measurement, now: Measurement, { workspace }: Audit): Effect["text"] {
  const { reachedBy, reference } = draft;
  if (was === now) return "kept";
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
  const file = typeof reachedBy === "object" ? reachedBy.file : undefined;
  const isReached = after.some(({ row, document }) => onDisk(workspace, row, document) === file);
  return isReached ? "on-demand" : "lost";
}

/** Whether every line that was sent still is: as a line, or in a sentence or bullet that is only wrapped otherwise. */
function hasAllOf(before: readonly Loaded[], after: readonly Loaded[], reference?: string): boolean {
  const textsAfter = new Set(after.map(wholeLinesSent));
  const changed = before.filter((file) => !textsAfter.has(wholeLinesSent(file)));
  if (changed.length === 0) return true;

  const linesAfter = [...textsAfter].map(linesIn);
  const isMissing = (line: string): boolean =>
    line !== "" && !linesAfter.some((lines) => lines.has(line)) && !(reference && line.includes(reference));
  return changed.every((file) => {
    const missing = [...linesIn(wholeLinesSent(file))].filter(isMissing);
    if (missing.length === 0) return true;
    const keys = unitKeysSent(file);
    return missing.every((line) => {
      const holders = keys.filter((key) => key.includes(line));
      return holders.length > 0 && holders.every((key) => after.some((other) => isUnitSent(other, key)));
    });
  });
}

/** A link that follows its anchor to another file is still the same link. */
const linesIn = cachedByText(
  (text) =>
    new Set(
      text
        .replace(/\]\([^()\s]*#[^()\s]*\)/g, "]")
        .split("\n")
        .map(squeezed),
    ),
  2 ** 20,
);

/** Looking for its longest word spares the lexing of most files. */
function isUnitSent(file: Loaded, key: string): boolean {
  const [longest = ""] = (key.match(/\w+/g) ?? []).sort((a, b) => b.length - a.length);
  return file.document.text.includes(longest) && unitKeysSent(file).includes(key);
}

/** A line that a cap or an import parts is taken whole, since an edit moves the place where it is parted. */
function wholeLinesSent({ row, document: { text } }: Loaded): string {
  const spans = excerptsOf(row).filter(({ start, end }) => start < end);
  return spans
    .map((span) => wholeLines(text, span))
    .map(({ start, end }) => text.slice(start, end))
    .join("\n");
}

function unitKeysSent({ row, document }: Loaded): string[] {
  const excerpts = excerptsOf(row);
  if (excerpts.length === 0 || !isMarkdown(document)) return [];
  return unitsOf(document).flatMap((unit) => (excerpts.some((excerpt) => contains(excerpt, unit)) ? unit.key : []));
}
