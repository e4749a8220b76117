import { isCounted } from "../agents/entry";
import type { Scan } from "../agents/scan";
import type { Config } from "../config/schema";
import { firstOfEach } from "../base/lists";
import { lineAt } from "../base/text/document";
import { grouped, labelled, percent } from "../base/text/numbers";
import type { Limits } from "../config/choices";
import type { Finding, Place, Report } from "./report";
import { DEFAULT_SEVERITIES, type Severity } from "../config/finding-codes";
import { heaviestFirst, type Row } from "./rows";

/** A finding before the config has given it a severity. One that has its own keeps it. */
export type Observation = Omit<Finding, "severity"> & { readonly severity?: Severity };

type Numbers = Omit<Report, "findings">;

const RELATED_FILES = 4;
const SEVERITY_ORDER: readonly Severity[] = ["error", "warning", "info"];

/** Gives each its severity, drops repeats and those turned off, and puts the gravest first. */
export function judge(observations: readonly Observation[], severities: Config["severity"] = {}): Finding[] {
  const findings = observations.flatMap(({ code, severity: own, ...place }): Finding[] => {
    const severity = own ?? severities[code] ?? DEFAULT_SEVERITIES[code];
    return severity === "off" ? [] : [{ code, severity, ...place }];
  });
  return firstOfEach(findings, ({ code, path, line, message }) => `${code} ${path} ${line} ${message}`).sort(
    (a, b) => SEVERITY_ORDER.indexOf(a.severity) - SEVERITY_ORDER.indexOf(b.severity),
  );
}

/** What the numbers say about the budget, the budget for a file and the model's window. */
export function budgetObservations(report: Numbers, rows: readonly Row[], limits: Limits): Observation[] {
  const { name, total, budget, status, window: room } = report;
  const tokens = (count: number | null): string => `${labelled(count ?? 0, report.counter.kind)} tokens`;
  const counted = heaviestFirst(rows.filter(({ entry, tokens }) => isCounted(entry) && tokens));
  const files = counted.filter(({ entry }) => entry.document);
  const [heaviest, ...next] = files.length > 0 ? files : counted;
  const weight = (row: Row): string => `${row.path} (${tokens(row.tokens)}, ${percent((row.tokens ?? 0) / total)})`;
  const onHeaviest = (message: string): Omit<Observation, "code"> => ({
    ...(heaviest ? placeOf(heaviest) : { path: report.cwd, line: 1 }),
    message: heaviest ? `${message} Start with ${weight(heaviest)}.` : message,
    related: next.slice(0, RELATED_FILES).map((row) => ({ ...placeOf(row), message: weight(row) })),
  });

  const observations: Observation[] = [];
  if (room.isConstrained) {
    const message = `${name}: ${tokens(room.directiveTokens)} of always-loaded context leave no room in ${report.model}'s window of ${grouped(room.contextWindow)}. Trim it, or pick a model with a larger window.`;
    observations.push({ code: "window-constrained", ...onHeaviest(message) });
  }
  if (status === "over") {
    const message = `${name}: ${tokens(total)} of always-loaded context exceed the budget of ${grouped(budget)} by ${grouped(total - budget)}.`;
    observations.push({ code: "over-budget", ...onHeaviest(message) });
  }
  if (status === "near") {
    const message = `${name}: ${tokens(total)} of always-loaded context use ${percent(total / budget)} of the budget of ${grouped(budget)}.`;
    observations.push({ code: "near-budget", ...onHeaviest(message) });
  }
  const { fileBudget = Infinity } = limits;
  for (const row of counted.filter((row) => (row.tokens ?? 0) > fileBudget)) {
    const message = `${name}: ${row.path} costs ${tokens(row.tokens)}, over the budget of ${grouped(fileBudget)} for one file by ${grouped((row.tokens ?? 0) - fileBudget)}. Move what is not always needed out of it.`;
    observations.push({ code: "over-file-budget", ...placeOf(row), message });
  }
  return observations;
}

/** One for each of the project's subagents that starts past the soft or the hard limit. */
export function subagentObservations({ name: agent, entries, counter }: Numbers): Observation[] {
  return entries.flatMap((entry): Observation[] => {
    const { start, scope, name = entry.path } = entry;
    if (!start || start.status === "ok" || scope !== "project") return [];
    const { tokens, budget, prompt, inherited, status } = start;
    const amount = (count: number): string => labelled(count, counter.kind);
    const limit = `the budget of ${grouped(budget)} for a subagent`;
    const share =
      status === "over" ? `over ${limit} by ${grouped(tokens - budget)}` : `${percent(tokens / budget)} of ${limit}`;
    const advice =
      prompt >= inherited
        ? `Shorten its own prompt (${amount(prompt)})`
        : `Trim the context that it inherits (${amount(inherited)})`;
    const message = `${agent}: the subagent ${name} starts with ${amount(tokens)} tokens, ${share}. ${advice}, or raise subagentBudget.`;
    return [{ code: `subagent-${status}-budget`, ...placeOf(entry), message, name }];
  });
}

/** One for each place where a cap falls. */
export function lossObservations({ counter }: Numbers, rows: readonly Row[]): Observation[] {
  return rows.flatMap((row) =>
    row.losses.map(({ code = "truncated", start, end, tokens, reason }) => {
      const { document, name } = row.entry;
      const lines = document && { line: lineAt(document, start), endLine: lineAt(document, Math.max(start, end - 1)) };
      const message = `${labelled(tokens, counter.kind)} tokens of ${name ?? row.path} are never sent. ${reason}`;
      return { code, ...placeOf(row), ...lines, message, ...(name && { name }), tokens };
    }),
  );
}

/** What a scan noted as it read. */
export function noteObservations(scan: Scan, rows: readonly Row[] = []): Observation[] {
  const observations: Observation[] = [];
  for (const { code, path, line = 1, unlessLoaded, ...rest } of [...scan.notes]) {
    if (unlessLoaded !== undefined && rows.some(({ entry }) => entry.document?.realPath === unlessLoaded)) continue;
    const realPath = scan.find(path)?.realPath ?? path;
    const target = realPath === path ? undefined : scan.display(realPath);
    observations.push({ code, path: scan.display(path), ...(target && { target }), line, ...rest });
  }
  return observations;
}

function placeOf({ path, target }: Pick<Row, "path" | "target">): Omit<Place, "message"> {
  return { path, ...(target && { target }), line: 1 };
}
