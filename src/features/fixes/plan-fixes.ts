// From a request to a measured plan. It changes nothing.
import { hashOf } from "../../agents/mcp/fingerprint";
import type { Auditor } from "../../audit/auditor";
import { TokenBudgetError } from "../../base/errors";
import { lineAt } from "../../base/text/document";
import { absolutePath, isInRoot } from "../../files/paths";
import type { FixPlan, FixPlanRequest, FixStep, FixTotal } from "./fix-plan";
import { isSwitchId, switchById } from "../switches/switches";
import { bytesAfter, textEditOf } from "../../files/change";
import { combine } from "./combine";
import type { Context } from "./context";
import type { Draft } from "./draft";
import { counterpart, draftOf, editFor, effectsOf, orRefusal, refusalsAmong, totalOf, type Outcome } from "./execute";
import type { FileChange } from "../../files/change";
import { goalsFor, type Goal } from "./goals";
import { remaindersOf } from "./left";
import { parsePlan, parseStep, type Plan, type PlanStep } from "./plan";
import { PlanError, Refusal, type PlanFault } from "./plan-error";
import { chooseSteps, stepsWithIds } from "./planner/choose";

interface Chosen {
  readonly step: PlanStep;
  readonly draft: Draft;
}

/** A fork keeps the one that it was made from, and so its texts, in memory. */
const LONGEST_CHAIN_OF_FORKS = 8;

export function planFixes(given: Auditor, request: FixPlanRequest = {}): FixPlan {
  const { skip = [], unsafe = false } = request;
  const only = request.only && [...new Set(request.only)].filter((id) => !skip.includes(id));
  const switchIds = only?.filter(isSwitchId) ?? [];
  const stepIds = only?.filter((id) => !isSwitchId(id));
  // A switch is written to personal settings, which the project total does not see.
  const personal = request.personal === true || switchIds.length > 0;
  const { context, goals } = goalsFor(given, { ...request, personal });

  const isOwn = request.plan === undefined;
  const steps =
    isOwn && (stepIds ? stepsWithIds(context, stepIds) : chooseSteps(context, goals, { unsafe, skip, personal }));
  const chosen = checked(
    context,
    steps ? { schemaVersion: 1, steps } : request.plan,
    isOwn ? {} : { only: stepIds, skip },
  );

  const measured: FixStep[] = [];
  let last: Outcome = { auditor: context.auditor, files: [] };
  const add = (step: Omit<FixStep, "changes" | "edits">, files: readonly FileChange[]): void => {
    const earlier = new Map(last.files.map(({ path, after }) => [path, after]));
    const changed = files
      .map((file) => ({ ...file, before: earlier.get(file.path) ?? file.before }))
      .filter(({ before, after }) => before !== after);
    const isChained = (measured.length + 1) % LONGEST_CHAIN_OF_FORKS !== 0;
    const auditor = isChained ? last.auditor.fork(bytesAfter(changed)) : context.auditor.fork(bytesAfter(files));
    const changes = effectsOf(last.auditor.measure(), auditor.measure(), personal)
      .filter(({ saving, recovered }) => saving !== 0 || recovered !== 0)
      .map(({ agent, cwd, saving, recovered }) => ({ agent, cwd, change: 0 - saving, lostChange: 0 - recovered }));
    const edits = changed.map(({ path, before, after }) => ({
      path: context.nameOf(path),
      isNew: before === null,
      ...textEditOf(before ?? "", after),
    }));
    measured.push({ ...step, changes, edits });
    last = { auditor, files };
  };
  const drafts = chosen.map(({ draft }) => draft);
  for (const [index, { step, draft }] of chosen.entries()) {
    const { id, kind, title, safety, at, lostText } = draft;
    const said = { ...(step.why && { why: step.why }), ...(lostText !== undefined && { lostText }) };
    // A step may need a later one, such as the rewrite that takes out the link to a heading that it deletes.
    const files = orRefusal(() =>
      combine(
        context,
        drafts.slice(0, index + 1).map(({ change }) => change),
      ),
    );
    add(
      { id, kind, title, safety, ...said, path: at.source.name, line: lineAt(at.source.document, at.start) },
      files instanceof Refusal ? last.files : files,
    );
  }
  const fingerprint = fingerprintOf(context, drafts, last.files);
  for (const id of switchIds) {
    // Several switches may edit one settings file, so each is made against what the last one left.
    const { offer, change } = switchById(last.auditor, id);
    const earlier = last.files.find(({ path }) => path === change.path);
    const { line } = textEditOf(change.before ?? "", change.after).range.start;
    const kind = id.startsWith("on:") ? "switch-on" : "switch-off";
    add(
      {
        id,
        kind,
        title: offer.action,
        safety: kind === "switch-on" ? "safe" : "unsafe",
        ...(offer.isForEveryProject && { isForEveryProject: true as const }),
        path: context.nameOf(change.path),
        line,
      },
      [...last.files.filter((file) => file !== earlier), { ...(earlier ?? change), after: change.after }],
    );
  }

  const after = last.auditor.measure();
  const results = goals.map((goal) => {
    const now = counterpart(goal.measurement, after) ?? goal.measurement;
    return { ...goal, now, total: fixTotalOf(goal, now, personal) };
  });
  const isChanged = ({ agent, cwd }: FixTotal): boolean =>
    measured.some(({ changes }) => changes.some((change) => change.agent === agent && change.cwd === cwd));
  const missed = results.filter(({ isPursued, total }) => isPursued && total.after > total.target);
  const lastReason =
    !isOwn || only || skip.length > 0
      ? "text that the chosen steps leave in place"
      : unsafe
        ? "headings, links, and text that is too short to gain from a move"
        : "text that may be an instruction, which no safe step takes";
  return {
    schemaVersion: 1,
    applied: false,
    reached: missed.length === 0,
    totals: results.filter(({ isPursued, total }) => isPursued || isChanged(total)).map(({ total }) => total),
    steps: measured,
    left: missed.flatMap(({ now }) => remaindersOf(context, now, personal, lastReason)),
    plan: { schemaVersion: 1, steps: chosen.map(({ step }) => step), fingerprint },
    edit: editFor(drafts, last.files),
    files: last.files,
  };
}

/** Throws a `PlanError` with the reason for each bad step. */
function checked(
  context: Context,
  data: unknown,
  { only, skip = [] }: Pick<FixPlanRequest, "only" | "skip">,
): Chosen[] {
  const { steps, fingerprint = {} } = parsePlan(data);
  const changed = Object.keys(fingerprint).filter((name) => fingerprint[name] !== hashAt(context, name));
  if (changed.length > 0)
    throw new PlanError([{ reason: `${changed.join(", ")} has changed since the plan was made. Plan again.` }]);

  const faults: PlanFault[] = [];
  const all = steps.flatMap((unchecked, at) => {
    const result = orRefusal(() => {
      const step = parseStep(unchecked);
      return { step, draft: draftOf(context, step), number: at + 1 };
    });
    if (result instanceof Refusal) faults.push({ step: at + 1, reason: result.message });
    return result instanceof Refusal ? [] : result;
  });
  const unknown = [...(only ?? []), ...skip].find((id) => !all.some(({ draft }) => draft.id === id));
  if (unknown !== undefined && faults.length === 0)
    throw new TokenBudgetError(`No step of the plan has the id ${JSON.stringify(unknown)}.`);
  const chosen = all.filter(({ draft: { id } }) => (only?.includes(id) ?? true) && !skip.includes(id));
  const refusals = refusalsAmong(
    context,
    chosen.map(({ draft }) => draft),
  );
  for (const { draft, number } of chosen) {
    const reason = refusals.get(draft);
    if (reason !== undefined) faults.push({ step: number, reason });
  }
  if (faults.length > 0) throw new PlanError(faults.sort((a, b) => (a.step ?? 0) - (b.step ?? 0)));
  return chosen;
}

function fingerprintOf(context: Context, drafts: readonly Draft[], files: readonly FileChange[]): Plan["fingerprint"] {
  const paths = [...files, ...(editFor(drafts, files).reliesOn ?? [])].map(({ path }) => context.nameOf(path));
  return Object.fromEntries(paths.filter(isInRoot).map((name) => [name, hashAt(context, name)]));
}

/** The same in every checkout, whatever its line ends. Nothing outside the project is read. */
function hashAt({ root, audit, nameOf, sourceAt }: Context, name: string): string {
  const path = absolutePath(name, root, audit.workspace.home);
  const source = isInRoot(nameOf(path)) ? sourceAt(path) : undefined;
  return source ? hashOf(source.document.text.replaceAll("\r", "")) : "absent";
}

function fixTotalOf(
  { measurement: { report }, target }: Goal,
  now: Goal["measurement"],
  isPersonal: boolean,
): FixTotal {
  const { agent, name, cwd, counter, lostTokens } = report;
  const [before, after] = [totalOf(report, isPersonal), totalOf(now.report, isPersonal)];
  return {
    agent,
    name,
    cwd,
    counterKind: counter.kind,
    before,
    after,
    target,
    lostBefore: lostTokens,
    lostAfter: now.report.lostTokens,
  };
}
