// Growth that ends over the budget for one file or one subagent.
import { isCounted } from "../../agents/entry";
import type { Measurement } from "../../audit/measurement";
import type { Report } from "../../audit/report";
import { grouped, labelledTokens } from "../../base/text/numbers";
import type { Choices } from "../../config/choices";
import { increaseOf, type FileChange } from "./change";

export interface PartOverrun {
  readonly code: "over-file-budget" | "subagent-over-budget";
  readonly path: string;
  readonly target?: string;
  readonly after: number;
  readonly budget: number;
}

type Part = Omit<PartOverrun, "code" | "budget"> & { readonly before?: number };

/** Only a budget that the project sets gates, and not one whose finding the config gives a severity below `error`. */
export function partOverruns(
  choices: Choices,
  before: Report,
  { report, limits, severities }: Measurement,
  files: readonly FileChange[],
): PartOverrun[] {
  const over = (code: PartOverrun["code"], budget: number, parts: Part[], gone: number[]): PartOverrun[] =>
    parts
      // A new one may be an old one under another name.
      .filter(({ before = Math.max(0, ...gone), after }) => after > Math.max(budget, before))
      .filter(() => (severities?.[code] ?? "error") === "error")
      .map(({ path, target, after }) => ({ code, path, ...(target && { target }), after, budget }));

  const grown = report.entries.flatMap((entry): Part[] => {
    const file = files.find(({ path }) => path === entry.path);
    if (!file || increaseOf(file) <= 0 || entry.scope !== "project" || !isCounted(entry)) return [];
    return [{ ...entry, after: entry.tokens ?? 0, before: file.before === null ? undefined : 0 }];
  });
  const goneFiles = files.map((file) => (file.after === null ? (file.before ?? 0) : 0));

  const [then, now] = [startsIn(before), choices.own("subagentBudget") === undefined ? [] : startsIn(report)];
  const subagents = now.map((one) => ({ ...one, before: then.find(({ path }) => path === one.path)?.after }));
  const goneSubagents = then.filter((one) => !now.some(({ path }) => path === one.path)).map(({ after }) => after);
  return [
    ...over("over-file-budget", limits.fileBudget ?? Infinity, grown, goneFiles),
    ...over("subagent-over-budget", limits.subagentBudget, subagents, goneSubagents),
  ];
}

export function overrunSentence({ code, path, after, budget }: PartOverrun, { kind }: Report["counter"]): string {
  const [what, key] = code === "over-file-budget" ? [path, "fileBudget"] : [`the start of ${path}`, "subagentBudget"];
  return `Growth takes ${what} to ${labelledTokens(after, kind)}, over the ${key} of ${grouped(budget)}.`;
}

function startsIn({ entries }: Report): Part[] {
  return entries.flatMap(({ path, target, scope, start }) =>
    start && scope === "project" ? [{ path, target, after: start.tokens }] : [],
  );
}
