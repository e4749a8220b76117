import type { Agent } from "../agents/agent";
import { mcpEntries } from "../agents/mcp/entries";
import type { ClientModel } from "../agents/models";
import { loadNamedPaths, type NamedPath } from "../agents/named-paths";
import type { Scan } from "../agents/scan";
import { withUsablePatterns } from "../agents/shared/globs";
import { messageOf, TokenBudgetError } from "../base/errors";
import { step } from "../base/memo";
import type { Document } from "../base/text/document";
import { GlobError } from "../files/glob";
import { absolutePath, below } from "../files/paths";
import { resolveModel } from "../models/catalog";
import type { Counter } from "../tokens/counter";
import { personalModel, sharedModel, type ChosenModel } from "./agent-model";
import { noteObservations, type Observation } from "./findings";
import { fixedPromptRow } from "./fixed-prompt";
import { ONLY, optionsOf, workspaceOf, type AuditMemo } from "./inputs";
import type { Measurement, Pass } from "./measurement";
import { Passes, type Run, type Scope } from "./passes";
import { countRows, type Load } from "./rows";
import { lookOnly, startFoldersOf } from "./selection";
import { strictly } from "./strict";
import { summarize } from "./summarize";
import { unmatchedNote } from "./unmatched";

const FAULT = "This is a fault in Token Budget itself. Please report it:";

/** How one agent is counted from one start folder. No edit of a context file changes it. */
interface Setup extends Pick<Measurement, "agent" | "limits" | "severities" | "localKeys">, ClientModel {
  readonly counter: Counter;
  readonly run: Run;
  readonly namedPaths: readonly NamedPath[];
  readonly noted: readonly Observation[];
}

const setupOf = step((memo: AuditMemo, _: string, scope: Scope, agent: Agent, cwd: string): Setup => {
  const passes = new Passes(memo);
  const choices = passes.choices(agent);
  const project = passes.project(lookOnly(cwd));
  const chosen = contained(project, `${agent.name}'s settings`, () =>
    scope === "project"
      ? sharedModel(agent, project, choices)
      : personalModel(agent, project, passes.personal(lookOnly(cwd)), choices),
  );
  const { model, compactsAt, problem }: ChosenModel = chosen ?? { model: resolveModel(agent.defaultModel) };
  const noted = problem ? [problem] : noteObservations(project).filter(({ code }) => code === "unreadable");
  const limits = choices.limits(model);
  const counter = memo.context.counters.get(model.tokenizer, choices.shared("claudeCounter"));
  const run = { cwd, model, mode: choices.only("mode"), count: counter.count };
  const namedPaths = passes.namedPaths(agent, choices);
  const severities = choices.shared("severity");
  const localKeys = [...choices.local];
  return { agent, model, compactsAt, counter, limits, severities, run, namedPaths, noted, localKeys };
});

const passOf = step((memo: AuditMemo, key: string, scope: Scope, setup: Setup): Pass => {
  const { agent, model, compactsAt, counter, run, namedPaths } = setup;
  const passes = new Passes(memo);
  const scan = passes.withSteps(key, scope, run);
  const entries = [
    ...(contained(scan, `${agent.name}'s files`, () => agent.load(scan)) ?? []),
    ...(contained(scan, "The MCP servers", () => scan.remembered(mcpEntries, agent.mcp, memo.context.cacheFolder)) ??
      []),
  ].map((entry) => withUsablePatterns(scan, entry));
  const [own, named] = withNamed(passes, namedPaths, { scan, entries }, passes.wholeCheckout(run));
  const fixedPrompt =
    contained(scan, `${agent.name}'s system prompt and built-in tools`, () => fixedPromptRow(agent, scan, entries)) ??
    null;
  const rows = countRows(memo, key, [own, named]);
  return {
    model,
    compactsAt,
    counter,
    fixedPrompt,
    entries: [...own.entries, ...named.entries],
    rows,
    noted: [...setup.noted, ...noteObservations(scan, rows), ...noteObservations(named.scan)],
    unseen: scan.unseen.map((one) => ({ ...one, path: scan.display(one.path) })),
    isSearchPartial: passes.isSearchPartial,
  };
});

const measurementOf = step((memo: AuditMemo, key: string, agent: Agent, cwd: string): Measurement => {
  const setup = setupOf(memo, `project ${key}`, "project", agent, cwd);
  const { model, counter, limits, severities, localKeys } = setup;
  const project = passOf(memo, `project ${key}`, "project", setup);
  const personal = optionsOf(memo, ONLY).user
    ? passOf(memo, `personal ${key}`, "personal", setupOf(memo, `personal ${key}`, "personal", agent, cwd))
    : undefined;
  const measured = { agent, model, counter, limits, severities, project, personal };
  const seen = [startFoldersOf(memo, ONLY), project, personal].flatMap((part) => part?.noted ?? []);
  const noted = optionsOf(memo, ONLY).strict ? strictly(seen, project.rows) : seen;
  return { ...measured, localKeys, report: summarize(memo, measured, below(workspaceOf(memo, ONLY).root, cwd), noted) };
});

/** Measures one agent from one start folder, which is a real path. */
export function measureAgent(memo: AuditMemo, agent: Agent, cwd: string): Measurement {
  return measurementOf(memo, `${agent.id} ${cwd}`, agent, cwd);
}

/** What a new user's agent loads, in the place of the shared total. The model and the budget are the workspace's. */
export function measureInstalled(memo: AuditMemo, agent: Agent): Measurement {
  const setup = setupOf(memo, `installed ${agent.id}`, "project", agent, workspaceOf(memo, ONLY).cwd);
  const { model, counter, limits, severities, localKeys } = setup;
  const project = passOf(memo, `installed ${agent.id}`, "newUser", { ...setup, namedPaths: [] });
  const measured = { agent, model, counter, limits, severities, project };
  const noted = optionsOf(memo, ONLY).strict ? strictly(project.noted, project.rows) : project.noted;
  return { ...measured, localKeys, report: summarize(memo, measured, ".", noted) };
}

/** A fault in one agent's rules leaves a hole in that agent's report, and the other reports stand. */
function contained<Result>(scan: Scan, what: string, load: () => Result): Result | undefined {
  try {
    return load();
  } catch (error) {
    if (error instanceof TokenBudgetError && !(error instanceof GlobError)) throw error;
    const why = error instanceof GlobError ? error.message : `${FAULT} ${messageOf(error)}`;
    scan.note({ code: "unreadable", path: scan.cwd, message: `${what} are not counted. ${why}` });
    return undefined;
  }
}

/** The agent's own load, and the named files that it does not load by itself. Both get the priorities named. */
function withNamed(passes: Passes, paths: readonly NamedPath[], own: Load, scan: Scan): [Load, Load] {
  if (paths.length === 0) return [own, { scan, entries: [] }];
  const { root, home } = passes.workspace;
  const sentWhole = own.entries.flatMap(({ tier, document }) => (tier === "always" && document) || []);
  const onMachine = (seenBy: Scan, { realPath }: Document): string =>
    absolutePath(seenBy.display(realPath), root, home);
  const loaded = new Set(sentWhole.map((document) => onMachine(own.scan, document)));
  const { entries, unmatched, priorities } = loadNamedPaths(scan, paths, passes.isExcluded, loaded);

  for (const named of unmatched) scan.note(unmatchedNote(passes, named));
  const prioritised = (load: Load): Load => ({
    scan: load.scan,
    entries: load.entries.map((entry) => {
      const priority = entry.document && priorities.get(onMachine(load.scan, entry.document));
      return priority ? { ...entry, priority } : entry;
    }),
  });
  return [prioritised(own), prioritised({ scan, entries })];
}
