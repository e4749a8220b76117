import type { AuditResult, Finding, Report } from "../../core/report/report";
import type { Colors } from "../cli";
import { printable } from "../printable";
import { table } from "../table";
import * as wording from "../wording";
import type { Format, View } from "./format";

const BAR_CELLS = 30;

const STATUS_COLOR = { ok: "green", near: "yellow", over: "red" } as const;
const SEVERITY_COLOR = { info: "cyan", warning: "yellow", error: "red" } as const;

export const text: Format = { audit };

function audit({ reports, partialSearch }: AuditResult, view: View): string {
  const sections = reports.map((report) => reportLines(report, view));
  if (reports.length > 1) sections.push(summaryLines(reports, view.colors));
  if (partialSearch) sections.push([view.colors.dim(wording.PARTIAL_SEARCH)]);
  return sections.map((lines) => `${lines.join("\n")}\n`).join("\n");
}

function reportLines(report: Report, { top, colors }: View): string[] {
  const { bold, dim } = colors;
  const cellsOf = ({ tokens, share, path, note }: wording.Line): string[] => [
    tokens,
    share,
    path === undefined ? printable(note) : printable(path) + (note && dim(`  (${printable(note)})`)),
  ];
  const total = wording.totalOf(report);
  const besides = wording.besidesTotalOf(report, top);
  const rows = [
    ["Tokens", "Share", "File"].map(dim),
    ...wording.rankingOf(report, top).map(cellsOf),
    cellsOf(total).map((cell) => cell && bold(cell)),
    ...(besides.length > 0 ? [[], ["", "", dim("Not in the total")], ...besides.map(cellsOf)] : []),
  ];
  const paint = colors[STATUS_COLOR[report.status]];
  return section(bold(printable(wording.titleOf(report))), [
    table(rows, "rrl"),
    [`${barOf(report, colors)} ${wording.usageOf(report)}`, paint(printable(wording.verdictOf(report)))],
    findingLines(wording.findingsBeyondVerdict(report), colors),
    wording.basisOf(report).map(dim),
  ]);
}

/** The end of a CI log is what gets read, so with several reports it has them all. */
function summaryLines(reports: readonly Report[], colors: Colors): string[] {
  const rows = reports.map((report) => [
    printable(report.cwd === "." ? report.name : `${report.name} in ${report.cwd}`),
    wording.totalOf(report).tokens,
    barOf(report, colors),
    wording.usageOf(report),
    colors[STATUS_COLOR[report.status]](wording.statusOf(report)),
  ]);
  return section(colors.bold("Summary"), [table(rows, "lrlrl")]);
}

/** A title over indented blocks. */
function section(title: string, blocks: readonly (readonly string[])[]): string[] {
  const body = blocks.flatMap((lines) => (lines.length > 0 ? ["", ...lines] : []));
  return [title, ...body.map((line) => line && `  ${line}`)];
}

function barOf({ total, budget, status }: Report, colors: Colors): string {
  const filled = total >= budget ? BAR_CELLS : Math.min(BAR_CELLS - 1, Math.ceil((total / budget) * BAR_CELLS));
  return colors[STATUS_COLOR[status]]("█".repeat(filled)) + colors.dim("░".repeat(BAR_CELLS - filled));
}

function findingLines(findings: readonly Finding[], colors: Colors): string[] {
  return findings.flatMap(({ severity, code, path, line, message }) => [
    `${colors[SEVERITY_COLOR[severity]](severity)} ${printable(path)}:${line} ${colors.dim(`[${code}]`)}`,
    `  ${printable(message)}`,
  ]);
}
