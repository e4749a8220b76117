import type { Change } from "../../features/diff/compare";
import { hasGrownTooMuch, type DiffResult } from "../../features/diff/diff";
import { REMOVED_TITLE } from "../../features/removed/groups";
import type { AuditResult, Report } from "../../audit/report";
import { titleOf, tokensIn } from "../../audit/labels";
import { signed } from "../../base/text/numbers";
import { printable } from "../../base/text/printable";
import type { Colors } from "../cli";
import { table } from "../table";
import * as wording from "../wording/audit";
import { configNoticesOf } from "../wording/config-changes";
import * as diffWording from "../wording/diff";
import { digestOf } from "../wording/findings";
import { firstLike, removedLines } from "../wording/removed";
import { breakdownBlocks, conditionalBlocks, fixAdviceOf, personalBlocks, type Block } from "../wording/weight";
import type { Format, View } from "./format";

const BAR_CELLS = 30;

export const STATUS_COLOR = { ok: "green", near: "yellow", over: "red" } as const;
const SEVERITY_COLOR = { info: "cyan", warning: "yellow", error: "red" } as const;

export const text: Format = { audit, diff };

function audit({ reports, partialSearch }: AuditResult, view: View): string {
  const { colors, verbose } = view;
  const isAlone = reports.length === 1;
  const toTell = reports.map((report) => ({ ...report, findings: wording.findingsBeyondVerdict(report) }));
  return joined([
    reports.length > 1 ? summaryLines(reports, colors) : [],
    ...reports.map((report) => reportLines(report, view, isAlone)),
    findingLines(toTell, view),
    [
      ...fixAdviceOf(...reports).map((line) => printable(line)),
      ...(partialSearch ? [colors.dim(wording.PARTIAL_SEARCH)] : []),
      ...(!verbose && reports.some(({ counter }) => counter.kind === "estimate") ? [colors.dim(wording.ESTIMATE)] : []),
    ],
  ]);
}

function diff(result: DiffResult, view: View): string {
  const { top, colors } = view;
  const notices = configNoticesOf(result).map(({ severity, title, items }) => [
    colors.bold(colors[SEVERITY_COLOR[severity]](printable(title))),
    ...items.map((item) => `  - ${printable(item)}`),
  ]);
  const pairs = diffWording.pairsOf(result);
  const sections = pairs.map(({ change, report }) => {
    const rows = diffWording.changeLinesOf(change, top).map((line) => cellsOf(line, colors));
    const growth = printable(diffWording.growthOf(change, result));
    const grown = diffWording.headedSectionsOf(change).slice(0, top);
    const grownRows = grown.map((it) => [signed(it.change), printable(diffWording.sectionNameOf(it))]);
    return section(colors.bold(printable(wording.headingOf(report))), [
      change.files.length > 0 ? table([diffWording.CHANGE_HEADING.map(colors.dim), ...rows], "rrrl") : [],
      grown.length > 0 ? table([["Change", "Sections that grew"].map(colors.dim), ...grownRows], "rl") : [],
      removedBlock(change, result, view),
      diffWording.leftOutOf(change).map((line) => printable(line)),
      [hasGrownTooMuch(change, result) ? colors.red(growth) : growth, ...budgetLines(report, colors)],
    ]);
  });
  const toTell = pairs.map(({ report }) => ({ ...report, findings: diffWording.findingsToTell(result, report) }));
  return joined([...notices, ...sections, findingLines(toTell, view)]);
}

function removedBlock(change: Change, { changes }: DiffResult, { top, colors }: View): string[] {
  if (change.removed.length === 0) return [];
  const first = firstLike(change, changes);
  if (first !== change) return [`${REMOVED_TITLE}: as for ${printable(titleOf(first))}.`];
  const rows = removedLines(change, changes, top).map((line) => cellsOf(line, colors));
  return table([["Tokens", REMOVED_TITLE].map(colors.dim), ...rows], "rl");
}

/** Among several reports, the summary has the bar, and all there is to say of one that is within its budget. */
function reportLines(report: Report, view: View, isAlone: boolean): string[] {
  const { top, colors } = view;
  const { bold, dim } = colors;
  const besides = wording.besidesTotalOf(report, top).map((line) => cellsOf(line, colors));
  const isShared = !wording.isOnlyPersonal(report);
  const rows = [
    ...(isShared
      ? [wording.RANKING_HEADING.map(dim), ...wording.rankingOf(report, top).map((line) => cellsOf(line, colors))]
      : []),
    ...(isShared && besides.length > 0 ? [[]] : []),
    ...(besides.length > 0 ? [["", "", dim("Not in the total")], ...besides] : []),
  ];
  const verdict = colorOf(report) === "green" ? [] : [verdictLine(report, colors)];
  const standing = isAlone ? budgetLines(report, colors) : verdict;
  const drawn = (blocks: readonly Block[]): string[][] => blocks.flatMap((block) => blockLines(block, colors));
  return section(bold(printable(wording.headingOf(report))), [
    ...drawn(personalBlocks(report, top)),
    isShared ? standing : [],
    table(rows, "rrl"),
    ...drawn([...breakdownBlocks(report, top, view.sections), ...conditionalBlocks(report, top)]),
    view.verbose ? wording.basisOf(report).map(dim) : [],
  ]);
}

function blockLines({ lead, heading, lines, advice }: Block, colors: Colors): string[][] {
  const rows = [heading.map((cell) => colors.dim(printable(cell))), ...lines.map((line) => cellsOf(line, colors))];
  return [
    lead ? [colors.bold(printable(lead))] : [],
    lines.length > 0 ? table(rows, "rrl") : [],
    advice ? [printable(advice)] : [],
  ];
}

function cellsOf({ numbers, path, note, isTotal, depth = 0 }: wording.Line, { bold, dim }: Colors): string[] {
  const label = path === undefined ? printable(note) : printable(path) + (note && dim(`  (${printable(note)})`));
  return [...numbers, "  ".repeat(depth) + label].map((cell) => (isTotal && cell ? bold(cell) : cell));
}

function budgetLines(report: Report, colors: Colors): string[] {
  return [`${barOf(report, colors)} ${wording.usageOf(report)}`, verdictLine(report, colors)];
}

function verdictLine(report: Report, colors: Colors): string {
  return colors[colorOf(report)](printable(wording.verdictOf(report)));
}

export function joined(sections: readonly (readonly string[])[]): string {
  return sections.flatMap((lines) => (lines.length > 0 ? `${lines.join("\n")}\n` : [])).join("\n");
}

function summaryLines(reports: readonly Report[], colors: Colors): string[] {
  const hasPersonal = reports.some(({ personal }) => personal);
  const rows = reports.map((report) => [
    printable(titleOf(report)),
    ...(hasPersonal ? [`${tokensIn(report, report.personalTotal)} personal`] : []),
    wording.totalOf(report) + (hasPersonal ? " project" : ""),
    barOf(report, colors),
    wording.usageOf(report),
    colors[colorOf(report)](wording.statusOf(report)),
  ]);
  return section(colors.bold("Summary: tokens loaded with every request"), [
    table(rows, hasPersonal ? "lrrlrl" : "lrlrl"),
  ]);
}

/** A title over indented blocks. */
export function section(title: string, blocks: readonly (readonly string[])[]): string[] {
  const body = blocks.flatMap((lines) => (lines.length > 0 ? ["", ...lines] : []));
  return [title, ...body.map((line) => line && `  ${line}`)];
}

function colorOf({ status, lostTokens }: Report): (typeof STATUS_COLOR)[Report["status"]] {
  return STATUS_COLOR[status === "ok" && lostTokens > 0 ? "near" : status];
}

function barOf({ total, budget, status }: Report, colors: Colors): string {
  const filled = total >= budget ? BAR_CELLS : Math.min(BAR_CELLS - 1, Math.ceil((total / budget) * BAR_CELLS));
  return colors[STATUS_COLOR[status]]("█".repeat(filled)) + colors.dim("░".repeat(BAR_CELLS - filled));
}

/** A CI runner obeys a line that starts with "::", so none starts with a message, which may start with a path. */
function findingLines(reports: readonly Report[], { top, colors }: View): string[] {
  const { groups, folded } = digestOf(reports, top === Infinity);
  const lines = groups.flatMap(({ finding: { severity, code, message, agents }, places }) => [
    `${colors[SEVERITY_COLOR[severity]](severity)} ${printable(places)} ${colors.dim(`[${code}]${agents ? ` ${printable(agents)}` : ""}`)}`,
    `  └ ${printable(message)}`,
  ]);
  lines.push(...folded.map((line) => printable(line)));
  return lines.length > 0 ? section(colors.bold("Findings"), [lines]) : [];
}
