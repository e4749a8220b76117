import { hasGrownTooMuch, type DiffResult } from "../../features/diff/diff";
import type { SectionChange } from "../../features/diff/sections";
import { REMOVED_TITLE } from "../../features/removed/groups";
import { titleOf } from "../../audit/labels";
import type { AuditResult, Report } from "../../audit/report";
import { signed } from "../../base/text/numbers";
import * as wording from "../wording/audit";
import { configNoticesOf } from "../wording/config-changes";
import * as diffWording from "../wording/diff";
import { firstLike, removedLines } from "../wording/removed";
import { breakdownBlocks, conditionalBlocks, fixAdviceOf, personalBlocks, type Block } from "../wording/weight";
import type { Format, View } from "./format";
import { emphasised, escaped, findingList, joined, list, table, titled } from "./markdown-blocks";

export const markdown: Format = { audit, diff };

function audit({ reports, partialSearch }: AuditResult, { top, sections }: View): string {
  const overview = reports.map((report) => [escaped(wording.headingOf(report)), ...budgetCellsOf(report)]);
  const details = reports.flatMap((report) => {
    const besides = wording.besidesTotalOf(report, top).map(cellsOf);
    return [
      `### ${escaped(wording.headingOf(report))}`,
      ...personalBlocks(report, top).flatMap(blockOf),
      [emphasised(wording.verdictOf(report), report.status === "over"), ...fixAdviceOf(report).map(escaped)].join(" "),
      table(wording.RANKING_HEADING, "rrl", wording.rankingOf(report, top).map(cellsOf)),
      table(
        ["Tokens", "Not in the total"],
        "rl",
        besides.map((cells) => cells.toSpliced(1, 1)),
      ),
      ...[...breakdownBlocks(report, top, sections), ...conditionalBlocks(report, top)].flatMap(blockOf),
      findingList(wording.findingsBeyondVerdict(report)),
      `<sub>${escaped(wording.basisOf(report).join(" "))}</sub>`,
    ];
  });
  return joined([
    "## Token Budget",
    table(["Agent", "Tokens", "Budget", "Status"], "lrll", overview) || escaped(wording.NO_AGENT),
    ...details,
    partialSearch ? escaped(wording.PARTIAL_SEARCH) : "",
  ]);
}

function diff(result: DiffResult, { top }: View): string {
  const details = diffWording.pairsOf(result).flatMap(({ change, report }) => {
    const findings = diffWording.findingsToTell(result, report);
    const { files, conditionalFiles, leftOut, partOverruns } = change;
    if ([files, conditionalFiles, leftOut, partOverruns, findings].every(({ length }) => length === 0)) return [];
    const growth = emphasised(diffWording.growthOf(change, result), hasGrownTooMuch(change, result));
    return [
      `### ${escaped(wording.headingOf(report))}`,
      `${growth} ${escaped(wording.verdictOf(report))}`,
      table(diffWording.CHANGE_HEADING, "rrrl", diffWording.changeLinesOf(change, top).map(cellsOf)),
      sectionTable(diffWording.headedSectionsOf(change).slice(0, top)),
      list(diffWording.leftOutOf(change).map(escaped)),
      findingList(findings),
    ];
  });
  return joined([
    `## Token Budget: change since ${escaped(diffWording.baseOf(result))}`,
    ...overviewOf(result),
    ...removedTables(result, top),
    ...details,
  ]);
}

/** The changes to the config, then a row for each agent. */
export function overviewOf(result: DiffResult): string[] {
  const notices = configNoticesOf(result).map(({ title, items }) => titled(title, list(items.map(escaped))));
  const rows = diffWording
    .pairsOf(result)
    .map(({ change, report }) => [
      escaped(wording.headingOf(report)),
      signed(change.change),
      ...budgetCellsOf(report, hasGrownTooMuch(change, result)),
    ]);
  return [
    ...notices,
    table(["Agent", "Change", "Tokens", "Budget", "Status"], "lrrll", rows) || escaped(wording.NO_AGENT),
  ];
}

/** One for each group of agents that lose the same text. */
export function removedTables({ changes }: DiffResult, top: number): string[] {
  return [...new Set(changes.map((change) => firstLike(change, changes)))].map((first) => {
    const agents = changes.filter((change) => firstLike(change, changes) === first).map(titleOf);
    const rows = removedLines(first, changes, top).map(cellsOf);
    return table(["Tokens", escaped(`${REMOVED_TITLE} by ${agents.join(", ")}`)], "rl", rows);
  });
}

export function sectionTable(sections: readonly SectionChange[]): string {
  const rows = sections.map((section) => [signed(section.change), escaped(diffWording.sectionNameOf(section))]);
  return table(["Change", "Sections that grew"], "rl", rows);
}

function budgetCellsOf(report: Report, isTooMuch = false): string[] {
  const status = isTooMuch ? "**grew too much**" : emphasised(wording.statusOf(report), report.status === "over");
  return [escaped(wording.totalOf(report)), escaped(wording.usageOf(report)), status];
}

function blockOf({ lead = "", heading, lines, advice = "" }: Block): string[] {
  return [escaped(lead), table(heading.map(escaped), "rrl", lines.map(cellsOf)), escaped(advice)];
}

function cellsOf({ numbers, path, note, isTotal = false, depth = 0 }: wording.Line): string[] {
  const label = path === undefined ? emphasised(note, isTotal) : escaped(path) + (note && ` (${escaped(note)})`);
  return [...numbers.map((number) => emphasised(number, isTotal)), "&emsp;".repeat(depth) + label];
}
