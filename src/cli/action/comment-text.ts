// What the comment on a pull request says. It is short: the job summary has each agent's files.
import { titleOf } from "../../audit/labels";
import { firstOfEach } from "../../base/lists";
import { labelledTokens } from "../../base/text/numbers";
import type { Change } from "../../features/diff/compare";
import { hasGrownTooMuch, type DiffResult } from "../../features/diff/diff";
import type { ExitCode } from "../cli";
import { overviewOf, removedTables, sectionTable } from "../formats/markdown";
import { escaped, findingList, joined, list, titled } from "../formats/markdown-blocks";
import { eachOnce } from "../formats/problems";
import { findingsBeyondVerdict } from "../wording/audit";
import { baseOf, conditionalGrowthOf, growthOf, leftOutOf } from "../wording/diff";

const MOST_SECTIONS = 5;
const MOST_ITEMS = 10;

const VERDICTS = ["passed", "failed", "could not measure"] as const;

/** `advice` is Markdown. */
export function commentOn(result: DiffResult, exitCode: ExitCode, advice: string): string {
  const { changes, reports, newFindings, maxIncrease } = result;
  const sections = changes.flatMap((change) => change.sections).sort((a, b) => b.change - a.change);
  const notes = changes.flatMap((change) => notesOn(change, result).map((note) => `${titleOf(change)}: ${note}`));
  // A finding that the base has too is given only when the check fails for it.
  const failing = reports
    .flatMap(({ findings }) => findings)
    .filter(({ severity, code }) => severity === "error" && (maxIncrease === null || code === "unreadable"));
  const gained = eachOnce(findingsBeyondVerdict({ findings: newFindings }));
  return joined([
    headingFor(exitCode),
    ...overviewOf(result),
    list(notes.map(escaped), MOST_ITEMS),
    sectionTable(firstOfEach(sections, ({ path, heading }) => `${path}\n${heading}`).slice(0, MOST_SECTIONS)),
    titled("New findings", findingList(gained, MOST_ITEMS)),
    titled(
      "Errors that the base has too",
      findingList(eachOnce([...gained, ...failing]).slice(gained.length), MOST_ITEMS),
    ),
    ...removedTables(result, MOST_ITEMS),
    advice,
    `<sub>Compared with ${escaped(baseOf(result))}. The job summary lists each file.</sub>`,
  ]);
}

/** For a run that gave no result, so that the last one does not stay up. */
export function commentOnError(message: string): string {
  return joined([headingFor(2), list(message.split("\n").map(escaped), MOST_ITEMS)]);
}

function headingFor(exitCode: ExitCode): string {
  return `## Token Budget: ${VERDICTS[exitCode]}`;
}

function notesOn(change: Change, result: DiffResult): string[] {
  const { lostChange, counter } = change;
  const amount = labelledTokens(Math.abs(lostChange), counter.kind);
  const capped =
    lostChange > 0 ? `A cap truncates ${amount} more.` : `Recovered from a cap: ${amount} fewer are truncated.`;
  const notes = [
    hasGrownTooMuch(change, result) ? growthOf(change, result) : conditionalGrowthOf(change),
    lostChange === 0 ? "" : capped,
    ...leftOutOf(change),
  ];
  return notes.filter(Boolean);
}
