// What working on a file adds to the always-loaded context: scoped rules, and the instructions of its folders.
import { joinedTexts, sentText, textOf } from "../../agents/entry";
import type { Auditor } from "../../audit/auditor";
import type { AuditMemo } from "../../audit/inputs";
import type { Observation } from "../../audit/findings";
import type { Measurement } from "../../audit/measurement";
import type { Conditional, Report, ReportEntry } from "../../audit/report";
import { attempted, TokenBudgetError } from "../../base/errors";
import { sum } from "../../base/lists";
import { grouped, labelledTokens } from "../../base/text/numbers";
import { matcherFor, scopeKey } from "../../files/matching";
import { absolutePath, below, foldersDownTo, isInRoot, isWithin } from "../../files/paths";
import { candidatesOf } from "./candidates";

const RELATED_FILES = 4;

type Tiered = Pick<ReportEntry, "tier" | "patterns" | "matching">;

/** A report's `conditional`: for the files in the option `for`, else for the worst one where there is a budget. */
export function conditionalAskedFor(auditor: Auditor, measurement: Measurement): Pick<Report, "conditional"> {
  const paths = (auditor.options.for ?? []).map((typed) => fileInProject(auditor, typed));
  if (paths.length > 0) return { conditional: conditionalFor(auditor.memo, measurement.report, [...new Set(paths)]) };
  if (measurement.limits.conditionalBudget === undefined) return {};
  return { conditional: worstConditional(auditor.memo, measurement) };
}

/** The text that is always sent, and then what the files in the option `for` add. */
export function shownText(auditor: Auditor, { project, personal }: Measurement): string {
  const { entries } = personal ?? project;
  const paths = (auditor.options.for ?? []).map((typed) => fileInProject(auditor, typed));
  return sentText(entries) + joinedTexts(triggeredBy(auditor.memo, entries, paths).map(textOf));
}

/** For paths as a report gives them. An entry that several of them trigger is sent once. */
export function conditionalFor(memo: AuditMemo, report: Report, paths: readonly string[]): Conditional {
  const triggered = triggeredBy(memo, report.entries, paths);
  const isShared = ({ scope }: ReportEntry): boolean => scope === "project";
  return {
    paths,
    tokens: tokensOf(triggered.filter(isShared)),
    ...(report.personalTotal !== null && { personalTokens: tokensOf(triggered) }),
    entries: triggered.map(({ id }) => id),
  };
}

/** For the file that adds most to the shared total. It lists the project's files, unless no entry depends on one. */
export function worstConditional(memo: AuditMemo, { report }: Measurement): Conditional {
  const shared = report.entries.filter(isScoped).filter(({ scope }) => scope === "project");
  if (shared.length === 0) return conditionalFor(memo, report, []);
  const candidates = candidatesOf(memo, shared);
  const weighed = candidates.map(({ path, triggers }) => ({
    path,
    tokens: sum(triggers.map((at) => shared[at]?.tokens ?? 0)),
  }));
  const [worst] = weighed.sort((a, b) => b.tokens - a.tokens);
  return conditionalFor(memo, report, worst ? [worst.path] : []);
}

/** On the heaviest entry that the worst file brings in. */
export function overConditionalBudget(memo: AuditMemo, measurement: Measurement): Observation[] {
  const { report, limits } = measurement;
  const { conditionalBudget: budget } = limits;
  if (budget === undefined) return [];
  const { paths, tokens, entries } = worstConditional(memo, measurement);
  const [heaviest, ...next] = report.entries.filter(({ id, scope }) => scope === "project" && entries.includes(id));
  if (tokens <= budget || !heaviest) return [];

  const amount = (count: number | null): string => labelledTokens(count ?? 0, report.counter.kind);
  const weight = ({ path, tokens }: ReportEntry): string => `${path} (${amount(tokens)})`;
  const placeOf = ({ path, target }: ReportEntry) => ({ path, ...(target && { target }), line: 1 });
  return [
    {
      code: "over-conditional-budget",
      ...placeOf(heaviest),
      message: `${report.name}: working on ${paths.join()} adds ${amount(tokens)}, over the conditionalBudget of ${grouped(budget)} by ${grouped(tokens - budget)}. Start with ${weight(heaviest)}: shorten it, or limit it to fewer files.`,
      related: next.slice(0, RELATED_FILES).map((entry) => ({ ...placeOf(entry), message: weight(entry) })),
    },
  ];
}

/** As a report gives it. It need not exist, and it may be spelled through a link to the project. */
function fileInProject({ workspace: { cwd, root, home }, view }: Auditor, typed: string): string {
  const given = absolutePath(typed, cwd, home);
  const realOf = (path: string): string | undefined => attempted(() => view.resolve(path))?.realPath;
  const entrance = foldersDownTo(given).find((folder) => isWithin(root, realOf(folder) ?? folder));
  if (entrance === undefined)
    throw new TokenBudgetError(`${typed} is outside the project, ${root}. Name a file in it.`);
  if (attempted(() => view.resolve(given))?.stat.kind === "folder") {
    throw new TokenBudgetError(`${typed || '""'} is a folder. Name a file to work on, which need not exist yet.`);
  }
  return below(root, (realOf(entrance) ?? entrance) + given.slice(entrance.length));
}

function triggeredBy<One extends Tiered>(memo: AuditMemo, entries: readonly One[], paths: readonly string[]): One[] {
  const inProject = paths.filter(isInRoot);
  return entries.filter(
    (entry) => isScoped(entry) && inProject.some((path) => matcherFor(memo, scopeKey(entry))(path)),
  );
}

function isScoped({ tier, patterns }: Tiered): boolean {
  return tier === "conditional" && patterns !== undefined;
}

function tokensOf(entries: readonly ReportEntry[]): number {
  return sum(entries.map(({ tokens }) => tokens ?? 0));
}
