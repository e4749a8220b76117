// The one executor: whoever chose the steps, this turns them into files, checks those and measures them.
import type { Audit } from "../../audit/audit";
import type { Auditor } from "../../audit/auditor";
import type { Measurement } from "../../audit/measurement";
import type { Report } from "../../audit/report";
import { foldCase, isWithin } from "../../files/paths";
import { bytesAfter, editOf } from "../../files/change";
import { check } from "./checks";
import { combine } from "./combine";
import { contextOf, type Context } from "./context";
import type { Draft } from "./draft";
import type { Effect } from "./fix";
import type { Edit, FileChange } from "../../files/change";
import type { PlanStep } from "./plan";
import { refuse, Refusal } from "./plan-error";
import { draftMove, draftScope, draftSkill } from "./steps/move";
import { draftRepair } from "./steps/repairs";
import { draftDescribe, draftRewrite } from "./steps/rewrite";
import { draftUnload } from "./steps/unload";
import { linesId } from "./texts";

export interface Outcome {
  /** All that differs from the workspace as it is. */
  readonly files: readonly FileChange[];
  readonly auditor: Auditor;
}

/** It throws a `Refusal` for a step that cannot be taken. */
export function draftOf(context: Context, step: PlanStep): Draft {
  switch (step.do) {
    case "unload":
      return draftUnload(context, step);
    case "move":
      return draftMove(context, step);
    case "scope":
      return draftScope(context, step);
    case "skill":
      return draftSkill(context, step);
    case "rewrite":
      return draftRewrite(context, step);
    case "describe":
      return draftDescribe(context, step);
    case "repair":
      return draftRepair(context, step);
  }
}

/** Without the checks, for a figure on the way. */
export function tryOut(context: Context, drafts: readonly Draft[]): Outcome {
  const files = combine(
    context,
    drafts.map(({ change }) => change),
  );
  return { files, auditor: context.auditor.fork(bytesAfter(files)) };
}

/** It throws a `Refusal` unless every check holds. */
export function carryOut(context: Context, drafts: readonly Draft[]): Outcome {
  checkApart(drafts);
  const outcome = tryOut(context, drafts);
  check(
    context,
    contextOf(outcome.auditor),
    drafts.map(({ change }) => change),
    outcome.files,
  );
  return outcome;
}

/** The drafts that keep the others from being carried out, each with its reason. They are found by halving. */
export function refusalsAmong(context: Context, drafts: readonly Draft[]): Map<Draft, string> {
  const refusals = new Map<Draft, string>();
  const sift = (good: readonly Draft[], others: readonly Draft[]): readonly Draft[] => {
    const result = orRefusal(() => others.length === 0 || carryOut(context, [...good, ...others]));
    if (!(result instanceof Refusal)) return [...good, ...others];
    if (others.length > 1)
      return sift(sift(good, others.slice(0, others.length >> 1)), others.slice(others.length >> 1));
    for (const draft of others) refusals.set(draft, result.message);
    return good;
  };
  sift([], drafts);
  return refusals;
}

export function orRefusal<Result>(action: () => Result): Result | Refusal {
  try {
    return action();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

/** The files as one edit, with those that it leaves alone and that keep what it removes. */
export function editFor(drafts: readonly Draft[], files: readonly FileChange[]): Edit {
  const twins = new Set(drafts.flatMap(({ change }) => change.cuts ?? []).flatMap(({ twin }) => twin?.source ?? []));
  const reliesOn = [...twins]
    .filter((twin) => !files.some(({ path }) => path === twin.path))
    .map(({ path, document }) => ({ path, text: document.text }));
  return { ...editOf(files), ...(reliesOn.length > 0 && { reliesOn }) };
}

/** What became of each report. */
export function effectsOf(before: Audit, after: Audit, isPersonal: boolean): Effect[] {
  return before.measurements.flatMap((was) => {
    const now = counterpart(was, after);
    if (!now) return [];
    const { agent, name, cwd, lostTokens } = was.report;
    const saving = totalOf(was.report, isPersonal) - totalOf(now.report, isPersonal);
    return { agent, name, cwd, counterKind: was.counter.kind, saving, recovered: lostTokens - now.report.lostTokens };
  });
}

export function totalOf({ total, personalTotal }: Report, isPersonal: boolean): number {
  return isPersonal ? (personalTotal ?? total) : total;
}

export function counterpart({ report }: Measurement, { measurements }: Audit): Measurement | undefined {
  return measurements.find((other) => other.report.agent === report.agent && other.report.cwd === report.cwd);
}

/** No two steps take the same text, or make files that cannot both exist. */
function checkApart(drafts: readonly Draft[]): void {
  const owners = new Map<string, Draft>();
  const homes = drafts.flatMap(({ change }) => change.move?.homes ?? []);
  for (const draft of drafts) {
    const { cuts = [], edits = [], move } = draft.change;
    const claims = [
      ...cuts.filter(({ twin }) => !twin).map((cut) => linesId(cut.source, cut)),
      ...edits
        .filter(({ start, source }) => start < source.document.text.length)
        .map(({ source, start }) => `${source.name} at offset ${start}`),
      draft.id,
    ];
    for (const claim of claims) {
      const owner = owners.get(claim) ?? draft;
      if (owner !== draft)
        refuse(
          `An earlier step (${owner.title}) takes the same text. A section includes its subsections. Name each text once.`,
        );
      owners.set(claim, draft);
    }
    for (const home of move?.homes ?? []) {
      const clashes = ({ path, frontmatter }: typeof home): boolean =>
        path === home.path ? Boolean(frontmatter ?? home.frontmatter) : isWithin(foldCase(path), foldCase(home.path));
      if (homes.some((other) => other !== home && clashes(other)))
        refuse("Another step makes a file of that name. Give another.");
    }
  }
}
