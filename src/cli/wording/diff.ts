// What the formats for people say about a change, as plain text.
import { firstOfEach, sum } from "../../base/lists";
import type { FileChange, ReportChange } from "../../features/diff/change";
import type { Change } from "../../features/diff/compare";
import type { DiffResult } from "../../features/diff/diff";
import { overrunSentence } from "../../features/diff/part-overruns";
import type { SectionChange } from "../../features/diff/sections";
import type { Finding, Report } from "../../audit/report";
import { grouped, labelled, labelledTokens, signed } from "../../base/text/numbers";
import { findingsBeyondVerdict, type Line } from "./audit";

export const CHANGE_HEADING = ["Change", "Before", "After", "File"];

/** A change with the report of the work tree that it leads to. */
export function pairsOf({ changes, reports }: DiffResult): { change: Change; report: Report }[] {
  return changes.flatMap((change, at) => (reports[at] ? { change, report: reports[at] } : []));
}

export function baseOf({ base: { ref, commit, isMergeBase } }: DiffResult): string {
  const hash = commit.slice(0, 7);
  if (isMergeBase !== undefined) {
    return isMergeBase ? `the merge base with ${ref} (${hash})` : `${ref} (${hash}, with no merge base in this clone)`;
  }
  return commit.startsWith(ref) ? hash : `${ref} (${hash})`;
}

/** The files that changed, then the total. Past `top`, those that moved least share one line. */
export function changeLinesOf(change: ReportChange, top: number): Line[] {
  const sizeOf = (file: FileChange): number => Math.abs(file.change) + Math.abs(file.lostChange);
  const minor = new Set(change.files.toSorted((a, b) => sizeOf(b) - sizeOf(a)).slice(top));
  const tokens = (count: number | null): string => (count === null ? "-" : labelled(count, change.counter.kind));
  const numbersOf = (row: FileChange | ReportChange): string[] => [
    signed(row.change),
    tokens(row.before),
    tokens(row.after),
  ];
  const lostIn = ({ lostChange }: FileChange | ReportChange): string =>
    lostChange > 0
      ? `${signed(lostChange)} truncated`
      : lostChange < 0
        ? `${grouped(-lostChange)} no longer truncated`
        : "";

  const lines = change.files
    .filter((file) => !minor.has(file))
    .map((file): Line => {
      const notes = [file.before === null && "added", file.after === null && "no longer loaded", lostIn(file)];
      return { numbers: numbersOf(file), path: file.path, note: notes.filter(Boolean).join(", ") };
    });
  if (minor.size > 0) {
    const numbers = [signed(sum([...minor].map((file) => file.change))), "", ""];
    lines.push({ numbers, note: `${grouped(minor.size)} more (--top all)` });
  }
  const notes = ["Total", lostIn(change), !change.complete && "incomplete"];
  return [...lines, { numbers: numbersOf(change), note: notes.filter(Boolean).join(", "), isTotal: true }];
}

export function isPastLimit({ increase }: ReportChange, { maxIncrease }: DiffResult): boolean {
  return maxIncrease !== null && increase > maxIncrease;
}

export function hasTotalGrownTooMuch(change: Change, result: DiffResult): boolean {
  return isPastLimit(change, result) || (result.maxIncrease !== null && change.grewOverBudget);
}

export function growthOf(change: Change, result: DiffResult): string {
  const overruns =
    result.maxIncrease === null ? [] : change.partOverruns.map((it) => overrunSentence(it, change.counter));
  return [totalGrowthOf(change, result), ...overruns, conditionalGrowthOf(change)].filter(Boolean).join(" ");
}

/** Empty when conditional context is as it was. */
export function conditionalGrowthOf(change: Change): string {
  const { conditionalChange, conditionalFiles: files, conditionalOverrun: overrun, counter } = change;
  if (overrun) {
    const growth = labelledTokens(overrun.after - overrun.before, counter.kind);
    return `Working on ${overrun.path} adds ${growth} more than before, and is over the conditionalBudget.`;
  }
  const most = conditionalChange < 0 ? files.at(-1) : files[0];
  if (!most) return "";
  const where = `${files.length > 1 ? "most in " : "in "}${most.path}`;
  if (conditionalChange === 0) return `Conditional context has moved, ${where}.`;
  const amount = labelledTokens(Math.abs(conditionalChange), counter.kind);
  return `Conditional context is ${conditionalChange > 0 ? "up" : "down"} by ${amount}, ${where}.`;
}

export function leftOutOf({ leftOut }: Change): string[] {
  return leftOut.map(
    ({ path, name, reason }) => `Left out of both sides: ${name ? `${name} in ${path}` : path}, since ${reason}.`,
  );
}

/** None where they would only repeat the files. */
export function headedSectionsOf({ sections }: Change): readonly SectionChange[] {
  return sections.some(({ heading }) => heading) ? sections : [];
}

export function sectionNameOf({ path, line, heading }: SectionChange): string {
  return `${path}:${line}${heading && ` ${heading}`}`;
}

/** Of a report's findings, a diff gives the new ones, the errors, and what `--strict` would fail on. */
export function findingsToTell({ newFindings }: DiffResult, report: Report): Finding[] {
  const gained = newFindings.filter(({ agent, cwd }) => agent === report.agent && cwd === report.cwd);
  const grave = report.findings.filter(({ severity, failsStrict }) => severity === "error" || failsStrict);
  return firstOfEach(
    findingsBeyondVerdict({ findings: [...gained, ...grave] }),
    ({ code, path, line, message }) => `${code} ${path}:${line} ${message}`,
  );
}

function totalGrowthOf(change: Change, result: DiffResult): string {
  const { increase, lostChange, files, conditionalFiles, conditionalOverrun, leftOut, counter } = change;
  const tokens = (count: number): string => labelledTokens(Math.abs(count), counter.kind);
  const since = `since ${baseOf(result)}`;
  if (files.length + conditionalFiles.length + leftOut.length + change.partOverruns.length === 0 && !conditionalOverrun)
    return `No change ${since}.`;
  if (increase === 0) return `No growth in the total ${since}.`;
  if (increase < 0) return `Down by ${tokens(increase)} ${since}.`;

  const growth = `Up by ${tokens(increase)} ${since}${lostChange > 0 ? `, ${grouped(lostChange)} of them truncated` : ""}`;
  const { maxIncrease } = result;
  if (maxIncrease === null) return `${growth}.`;
  const advice = files[0] ? ` Start with ${files[0].path}.` : "";
  if (increase <= maxIncrease) {
    return change.grewOverBudget
      ? `${growth}: no growth may end over the budget of ${grouped(change.budget)}.${advice}`
      : `${growth}: within the ${grouped(maxIncrease)} allowed.`;
  }
  return `${growth}: ${grouped(increase - maxIncrease)} more than the ${grouped(maxIncrease)} allowed.${advice}`;
}
