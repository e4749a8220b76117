// One agent over the period.
import type { DatedRequest } from "../../agents/logs/thread";
import { agentById } from "../../agents/registry";
import { sum } from "../../base/lists";
import { isBilledAsLogged, pricePerToken, rounded, sumIfKnown } from "./bill";
import type { Exposure } from "./items";
import type { Logs } from "./logs";
import type { AgentUsage } from "./result";
import { isoDate, requestsIn, type Session } from "./sessions";
import type { Models } from "./weigher";

const DAY = 86_400_000;

export interface Prices {
  readonly models: Models;
  readonly exposure: Exposure;
}

/** `sessions` are its billed ones, newest first. */
export function agentUsageOf(
  sessions: readonly [Session, ...Session[]],
  projectTokens: number | null,
  logs: Logs,
  prices: Prices,
): AgentUsage {
  const [{ format, updated }, { period }] = [sessions[0], logs];
  const end = period ? period.since + period.days * DAY : updated;
  const billed = sessions.filter((session) => session.requests.every(isBilledAsLogged));
  const total = (some: readonly Pick<Session, "requests">[], of: (request: DatedRequest) => number): number =>
    sum(some.map((session) => requestsIn(session, logs).reduce((all, request) => all + of(request), 0)));
  const first = sessions.reduce((time, session) => Math.min(time, requestsIn(session, logs)[0]?.at || end), end);
  const days = Math.max(1, (end - first) / DAY);
  const inputOf = (request: DatedRequest): number => request.input ?? 0;
  const subagents = billed.map(({ subagentRequests }) => ({ requests: subagentRequests }));
  const input = total(billed, inputOf);
  const shareOf = (tokens: number, whole = input + total(subagents, inputOf)): number | null =>
    input > 0 ? Number((tokens / whole).toFixed(4)) : null;
  const startOf = ({ threads }: Session): number => threads[0].requests[0]?.input ?? 0;
  const start = resent(billed, startOf, logs, prices);
  const project = resent(billed, (session) => Math.min(startOf(session), projectTokens ?? 0), logs, prices);
  return {
    agent: format.agent,
    name: agentById(format.agent).name,
    label: format.label,
    sessions: sessions.length,
    requestsPerDay: Number((total(sessions, () => 1) / days).toFixed(2)),
    cacheShare: shareOf(
      total(billed, ({ cacheRead }) => cacheRead),
      input,
    ),
    startShare: shareOf(start.tokens),
    startCostUsd: input > 0 ? start.costUsd : null,
    projectTokens,
    projectShare: projectTokens === null ? null : shareOf(project.tokens),
    projectCostUsd: projectTokens !== null && input > 0 ? project.costUsd : null,
    hooks: hooksOf(sessions),
  };
}

/** What it comes to that each request of a session sends so many tokens again, or all of its input where that is less. */
function resent(
  sessions: readonly Session[],
  tokensOf: (session: Session) => number,
  logs: Logs,
  { models, exposure }: Prices,
): { tokens: number; costUsd: number | null } {
  let tokens = 0;
  const costs = sessions.map((session) => {
    const [size, { requests, price }] = [tokensOf(session), exposure(session)];
    let cost = size * (price ?? 0);
    tokens += size * requests;
    for (const request of requestsIn(session, logs)) {
      const short = size - (request.input ?? 0);
      if (short <= 0) continue;
      tokens -= short;
      cost -= short * (pricePerToken([request], models) ?? 0);
    }
    return price && cost;
  });
  return { tokens, costUsd: rounded(sumIfKnown(costs)) };
}

function hooksOf(sessions: readonly Session[]): AgentUsage["hooks"] {
  const hooks = new Map<string, AgentUsage["hooks"][number]>();
  for (const session of sessions) {
    const pieces = session.threads[0].start.filter(({ kind, name }) => kind === "hook" && !hooks.has(name));
    for (const { name, tokens } of pieces) {
      hooks.set(name, { name, tokens: tokens + (hooks.get(name)?.tokens ?? 0), observed: isoDate(session.started) });
    }
  }
  return [...hooks.values()];
}
