import { sum } from "../../base/lists";
import { step, type Memo } from "../../base/memo";
import { judge, type Observation } from "../../audit/findings";
import { ONLY, optionsOf, type AuditMemo } from "../../audit/inputs";
import type { Measurement } from "../../audit/measurement";
import type { Finding, Place } from "../../audit/report";
import { labelled, percent } from "../../base/text/numbers";
import { DEFAULT_SEVERITIES } from "../../config/finding-codes";
import { isSameText, passagesOf, type Passage, type Stretch } from "./passages";
import { isAboutOtherThings, whyNotRemovable } from "./removal";
import { linesOf } from "../../base/text/ranges";

/** A folder of code can repeat itself thousands of times, and nobody reads past the longest. */
const MOST_FINDINGS = 100;
const TINY_DUPLICATE = 100;

/** A `duplicate` finding for each passage that an agent is sent twice. */
export function duplicatesIn(memo: AuditMemo, measurement: Measurement): readonly Finding[] {
  return findingsOf(memo, `${measurement.agent.id} ${measurement.report.cwd}`, measurement);
}

/** One that a digest only adds to a sum. */
export function isMinorDuplicate({ code, severity, tokens = Infinity, hasNoFix }: Partial<Finding>): boolean {
  return code === "duplicate" && severity === "info" && (hasNoFix ?? tokens < TINY_DUPLICATE);
}

const findingsOf = step((memo: AuditMemo, _key: string, measurement: Measurement): Finding[] => {
  const { severities } = measurement;
  const passages = severities?.duplicate === "off" ? [] : longestPassages(memo, measurement);
  const severity = severities?.duplicate ?? DEFAULT_SEVERITIES.duplicate;
  const isSummedUp = (seen: Observation): boolean =>
    optionsOf(memo, ONLY).isDigest === true && severity !== "off" && isMinorDuplicate({ ...seen, severity });
  return judge(
    passages.map((passage) => observationOf(measurement, passage, isSummedUp)),
    severities,
  );
});

export function longestPassages(memo: Memo<unknown>, measurement: Measurement): readonly Passage[] {
  return longestOf(memo, `${measurement.agent.id} ${measurement.report.cwd}`, measurement);
}

const longestOf = step((_: Memo<unknown>, _key: string, measurement: Measurement): Passage[] => {
  const lengthOf = ({ copy, likeness }: Passage): number => (copy.end - copy.start) * likeness;
  return passagesOf(measurement)
    .sort((a, b) => lengthOf(b) - lengthOf(a))
    .slice(0, MOST_FINDINGS);
});

function observationOf(
  { report, counter }: Measurement,
  passage: Passage,
  isSummedUp: (seen: Observation) => boolean,
): Observation {
  const { original, copy, repeated, likeness } = passage;
  const { text } = copy.file.document;
  // The sent text was counted a moment ago, so the counter still knows most of a long run.
  const wasted = sum(repeated.map(({ start, end }) => counter.count(text.slice(start, end))));
  const cost = `${report.name} is sent ${labelled(wasted, counter.kind)} tokens twice`;
  const [first, second] = [placeOf(original), placeOf(copy)];
  const loads = ({ file: { row } }: Stretch): string => `as ${row.path} (${row.entry.reason})`;
  const how = likeness === 1 ? "repeats" : `repeats ${percent(Math.min(likeness, 0.99))} of its words from`;
  const fact = isSameText(passage)
    ? `${cost}: one file loads ${loads(original)} and again ${loads(copy)}.`
    : `${cost}: ${named(second)} ${how} ${named(first)}.`;
  const related = [{ ...first, message: "It is first sent here." }];
  const told = (message: string, hasNoFix?: boolean): Observation => {
    return { code: "duplicate", ...second, message, tokens: wasted, ...(hasNoFix && { hasNoFix }), related };
  };
  // What follows parses both files, which is a tenth of an audit's time.
  if (isSummedUp(told(fact))) return told(fact);
  const why = whyNotRemovable(passage);
  if (why && isSummedUp(told(fact, true))) return told(fact, true);
  const advice = `${fact} ${remedyFor(passage)}`;
  return why ? told(`${advice} There is no automatic fix: ${why}.`, true) : told(advice);
}

function remedyFor(passage: Passage): string {
  if (isSameText(passage)) return "Load it one way.";
  return isAboutOtherThings(passage) ? "If it holds for both, say it once above them." : "Keep one of them.";
}

function placeOf(stretch: Stretch): Omit<Place, "message"> {
  const { row, document } = stretch.file;
  return { path: row.path, ...(row.target && { target: row.target }), ...linesOf(document, stretch) };
}

function named({ path, line, endLine }: Omit<Place, "message">): string {
  return line === endLine ? `${path}:${line}` : `${path}:${line}-${endLine}`;
}
