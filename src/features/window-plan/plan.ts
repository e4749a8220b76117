import { limitStatus, type LimitStatus } from "../../window/ledger";
import { DEFAULT_TURN_TOKENS, planRecall, type RecallPlan } from "../../window/recall";
import type { SubagentMode } from "../../window/subagent";
import { roomBeforeCompaction, type CompactionRoom } from "../../window/threshold";
import type { Measurement } from "../../audit/measurement";
import type { Report, ReportEntry, SubagentStart } from "../../audit/report";

export interface PlanOptions {
  /** The size of the conversation so far. Default: 0. */
  readonly historyTokens?: number;
  /** The size of a typical turn. Default: 1,000. */
  readonly turnTokens?: number;
  /** Memory's share of what is available, clamped to 0..1. Default: 0.45. */
  readonly memShare?: number;
  readonly canSummarize?: boolean;
}

export interface SubagentPlan extends Pick<ReportEntry, "id" | "path" | "scope"> {
  readonly name: string;
  /** What the isolated cost is made of. */
  readonly start: SubagentStart;
  /** The size of its first request. A fork and a shared subagent both send all that the parent has. */
  readonly modes: Readonly<Record<SubagentMode, { readonly tokens: number; readonly status: LimitStatus }>>;
}

/** How one agent's window is spent. It is plain data, and sizes are in tokens. */
export interface Plan extends Pick<Report, "agent" | "name" | "cwd" | "model" | "counter" | "complete"> {
  readonly contextWindow: number;
  /** `tokens` is the sum of the others, and is the system reserve. `fixedPrompt` is always an estimate. */
  readonly context: { readonly tokens: number; readonly workspace: number; readonly fixedPrompt: number };
  readonly responseReserve: number;
  /** Held back from the compaction limit against counting error. */
  readonly safetyBuffer: number;
  readonly historyTokens: number;
  readonly turnTokens: number;
  /** Its `memory` and `history` are the two shares. With both reserves they fill the window. */
  readonly recall: RecallPlan;
  /**
   * `used` is the context and the history. `limit` is the window where the client's own compaction point is known,
   * and else the window less the response reserve and the safety buffer.
   */
  readonly compaction: CompactionRoom & { readonly used: number; readonly limit: number };
  readonly subagentBudget: number;
  /** The costliest first. */
  readonly subagents: readonly SubagentPlan[];
}

/** Only arithmetic on the report: it reads and counts nothing. */
export function planOf(
  { report, model, limits }: Pick<Measurement, "report" | "model" | "limits">,
  { historyTokens = 0, turnTokens = DEFAULT_TURN_TOKENS, memShare, canSummarize }: PlanOptions = {},
): Plan {
  const { agent, name, cwd, complete } = report;
  const { contextWindow, compactsAt, responseReserve, safetyBuffer, directiveTokens: systemReserve } = report.window;
  const fixedPrompt = report.fixedPrompt?.tokens ?? 0;
  const claims = { systemReserve, responseReserve, historyTokens, turnTokens, memShare, canSummarize };
  const recall = planRecall({ ...model, contextWindow }, claims);
  const used = systemReserve + historyTokens;
  const limit = compactsAt === undefined ? Math.max(0, contextWindow - responseReserve - safetyBuffer) : contextWindow;
  const room =
    compactsAt === undefined
      ? roomBeforeCompaction(used, limit, { turnTokens })
      : roomBeforeCompaction(used, compactsAt, { turnTokens, threshold: 1 });
  return {
    agent,
    name,
    cwd,
    model: report.personalModel ?? report.model,
    counter: report.personalCounter ?? report.counter,
    complete,
    contextWindow,
    context: { tokens: systemReserve, workspace: systemReserve - fixedPrompt, fixedPrompt },
    responseReserve,
    safetyBuffer,
    historyTokens,
    turnTokens,
    recall,
    compaction: { used, limit, ...room },
    subagentBudget: limits.subagentBudget,
    subagents: subagentPlans(report, used),
  };
}

function subagentPlans({ entries }: Report, parentTokens: number): SubagentPlan[] {
  const plans = entries.flatMap(({ id, path, scope, name = path, start }): SubagentPlan[] => {
    if (!start) return [];
    const isolated = { tokens: start.tokens, status: start.status };
    const fromParent = { tokens: parentTokens, status: limitStatus(parentTokens, start.budget) };
    return [{ id, name, path, scope, start, modes: { isolated, fork: fromParent, shared: fromParent } }];
  });
  return plans.sort((a, b) => b.start.tokens - a.start.tokens);
}
