// What the formats for people say about a report, as plain text. Each format escapes and lays it out.
import { isCounted } from "../../agents/entry";
import { sum } from "../../base/lists";
import type { Finding, Report, ReportEntry } from "../../audit/report";
import { heaviestFirst } from "../../audit/rows";
import { countedWith, evidenceOf, roomOf, shareOfBudget, TIER_NAMES, tokensIn } from "../../audit/labels";
import { grouped, labelled, labelledTokens, percent, plural } from "../../base/text/numbers";

export const NO_AGENT =
  "No agent has files here, such as CLAUDE.md, AGENTS.md or .cursor/rules. Name files to count " +
  '("token-budget prompts/"), choose an agent with --agent, or add --user for the files in your home folder.';

export const NO_AGENT_AT_HOME =
  "No agent has files here or in your home folder, such as CLAUDE.md or ~/.codex/AGENTS.md. Name files to count " +
  '("token-budget prompts/"), or choose an agent with --agent.';

export const PARTIAL_SEARCH =
  "The search of subfolders stopped early, so conditional files may be missing. No total depends on it. " +
  "--search-all finishes it.";

export const ESTIMATE = "~ marks an estimate. --verbose says how each total is counted.";

export const RANKING_HEADING = ["Tokens", "Share", "File"];

/** A row of a table. */
export interface Line {
  readonly numbers: readonly string[];
  readonly isTotal?: boolean;
  /** How many groups it is in. */
  readonly depth?: number;
  /** A path, where the line is about one file. */
  readonly path?: string;
  /** What follows the path, or stands in its place. */
  readonly note: string;
}

export function headingOf({ name, model, cwd, plugin }: Pick<Report, "name" | "model" | "cwd" | "plugin">): string {
  if (plugin !== undefined) return `What installing ${plugin} adds to ${name} (${model})`;
  return `${name} (${model})${cwd === "." ? "" : `, started in ${cwd}`}`;
}

/** The entries that make the total, heaviest first, then the total. Those past `top` share one line. */
export function rankingOf(report: Report, top: number): Line[] {
  const counted = countedIn(report);
  const rest = counted.slice(top);
  const lines = counted.slice(0, top).map((entry) => lineOf(report, entry));
  if (rest.length > 0) {
    const numbers = [tokensOfAll(report, rest), percent(sum(rest.map(({ share }) => share)))];
    lines.push({ numbers, note: `${grouped(rest.length)} more (--top all)` });
  }
  const characters = plural(sum(counted.map((entry) => entry.characters)), "character");
  const gap = report.complete ? "" : " (incomplete: some of what loads is not measured)";
  const note = `Total: ${characters} in ${filesIn(counted)}${gap}`;
  return [...lines, { numbers: [totalOf(report), ""], note, isTotal: true }];
}

/** The personal view is all there is to say, since the project gives the agent nothing. */
export function isOnlyPersonal(report: Report): boolean {
  return (
    report.personal !== undefined &&
    !report.entries.some((entry) => entry.scope === "project" && isCounted(entry) && entry.kind !== "environment")
  );
}

export function totalOf({ total, counter }: Report): string {
  return labelled(total, counter.kind);
}

/** What the report knows of that the budget does not judge. */
export function besidesTotalOf(report: Report, top: number): Line[] {
  const { entries, fixedPrompt } = report;
  const lines: Line[] = [];
  const add = (tokens: string, note: string): void => void lines.push({ numbers: [tokens, ""], note });
  const list = (items: readonly ReportEntry[], what: string): void => {
    lines.push(...items.slice(0, top).map((entry) => lineOf(report, entry)));
    if (items.length > top) add(tokensOfAll(report, items.slice(top)), `${grouped(items.length - top)} more ${what}`);
  };

  for (const tier of ["conditional", "manual"] as const) {
    const inTier = entries.filter((entry) => entry.tier === tier);
    if (top === Infinity || inTier.length === 1) list(inTier, TIER_NAMES[tier].toLowerCase());
    else if (inTier.length > 0)
      add(tokensOfAll(report, inTier), `${filesIn(inTier)}, ${TIER_NAMES[tier].toLowerCase()}`);
  }
  lines.push(...costliestSubagentOf(report));
  if (fixedPrompt) add(labelled(fixedPrompt.tokens, "estimate"), `${report.name}'s system prompt and built-in tools`);
  const unmeasured = entries.filter((entry) => isCounted(entry) && entry.tokens === null);
  list(unmeasured, "hooks and servers");
  if (report.unmeasured.length > 0) add("not measured", `${report.unmeasured.join("; ")} (not on disk)`);
  return lines;
}

function costliestSubagentOf({ entries, counter }: Report): Line[] {
  const subagents = heaviestFirst(
    entries.flatMap(({ name, path, start }) => (start ? { ...start, name: name ?? path } : [])),
  );
  return subagents.slice(0, 1).map(({ name, tokens, budget }) => {
    const which =
      subagents.length > 1
        ? `the costliest of ${grouped(subagents.length)} subagents, ${name}`
        : `the subagent ${name}`;
    return { numbers: [labelled(tokens, counter.kind), ""], note: `to start ${which} (budget ${grouped(budget)})` };
  });
}

export function usageOf(report: Pick<Report, "total" | "budget">): string {
  return `${shareOfBudget(report)} of the budget of ${grouped(report.budget)}`;
}

/** A cap keeps a total low by cutting text off, so that is said first. */
export function verdictOf(report: Report): string {
  return [lossOf(report), budgetVerdictOf(report)].filter(Boolean).join(" ");
}

/** Empty when no cap cuts anything off. */
export function lossOf(report: Report): string {
  const { lostTokens, counter } = report;
  if (lostTokens === 0) return "";
  return `Truncated and never sent: ${labelledTokens(lostTokens, counter.kind)}, ${lostShareOf(report)} of the text.`;
}

function lostShareOf({ lostTokens, total }: Report): string {
  return percent(lostTokens / (lostTokens + total));
}

function budgetVerdictOf(report: Report): string {
  const { total, budget, status, counter, complete, lostTokens } = report;
  const gap = labelledTokens(Math.abs(total - budget), counter.kind);
  const part = !complete ? "What was measured" : lostTokens > 0 ? "The rest" : undefined;
  if (status === "ok") return `${part ? `${part} is within` : "Within"} budget: ${gap} left.`;
  const counted = countedIn(report);
  const heaviest = counted.find(({ kind }) => kind !== "environment") ?? counted[0];
  const advice = heaviest ? ` Start with ${heaviest.path}.` : "";
  return status === "over" ? `Over budget by ${gap}.${advice}` : `Near the budget: ${gap} left.`;
}

/** How far the numbers can be trusted. */
export function basisOf(report: Report): string[] {
  return [countedWith(report.counter), evidenceOf(report), roomOf(report)].filter((line) => line !== undefined);
}

function countedIn({ entries }: Report): ReportEntry[] {
  return entries.filter((entry) => entry.scope === "project" && isCounted(entry) && entry.tokens !== null);
}

export function lineOf(report: Report, entry: ReportEntry): Line {
  const { kind, name, path, target, tier, scope, parent, reason, lostTokens, tokens, share, start } = entry;
  const notes = [
    target && `link to ${target}`,
    kind === "environment" && (name ?? reason),
    (kind === "hook" || kind === "mcp") && `${kind === "mcp" ? "MCP server" : kind} ${name ?? ""}`.trim(),
    parent && reason,
    tier === "listed" && kind !== "mcp" && `${kind} description`,
    start && `starts with ${labelled(start.tokens, report.counter.kind)}`,
    !isCounted(entry) && TIER_NAMES[tier].toLowerCase(),
    scope === "user" && "this machine only",
    lostTokens > 0 && `${labelled(lostTokens, report.counter.kind)} truncated`,
  ];
  const count = tokensIn(report, tokens);
  return { numbers: [count, share > 0 ? percent(share) : ""], path, note: notes.filter(Boolean).join(", ") };
}

function tokensOfAll({ counter }: Report, entries: readonly ReportEntry[]): string {
  if (entries.every(({ tokens }) => tokens === null)) return "not measured";
  return labelled(sum(entries.map(({ tokens }) => tokens ?? 0)), counter.kind);
}

function filesIn(entries: readonly ReportEntry[]): string {
  return plural(new Set(entries.flatMap(({ kind, path }) => (kind === "environment" ? [] : path))).size, "file");
}

export function statusOf(report: Report): string {
  const errors = errorsOf(report).length;
  const loss = report.lostTokens > 0 && `${lostShareOf(report)} truncated`;
  return [
    loss,
    !(loss && report.status === "ok") && report.status,
    errors > 0 && plural(errors, "error"),
    !report.complete && "incomplete",
  ]
    .filter(Boolean)
    .join(", ");
}

/** The verdict has said how the total stands, unless the config makes an error of that. */
export function findingsBeyondVerdict({ findings }: Pick<Report, "findings">): Finding[] {
  return findings.filter(
    ({ code, severity }) => severity === "error" || (code !== "over-budget" && code !== "near-budget"),
  );
}

export function errorsOf({ findings }: Report): Finding[] {
  return findings.filter(({ severity }) => severity === "error");
}
