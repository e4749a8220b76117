// Joins what the files predict to what the logs say was billed and used.
import type { Piece } from "../../agents/logs/thread";
import type { Auditor } from "../../audit/auditor";
import { firstOfEach } from "../../base/lists";
import { oncePerObject } from "../../base/memo";
import { plural } from "../../base/text/numbers";
import { displayPath } from "../../files/paths";
import { withAdvice } from "./advice";
import { agentUsageOf } from "./agent-usage";
import { assumeTier, billOf, pricePerToken } from "./bill";
import { detailOf } from "./detail";
import { itemsOf, type Exposure, type Offered } from "./items";
import { linkedFilesOf } from "./linked-files";
import type { Logs } from "./logs";
import { notesOf } from "./notes";
import { Predictor } from "./predictor";
import type { UsageItem, UsageResult, UsageSession } from "./result";
import { inThisCheckout, isoDate, latestThread, requestsIn, sessionsOf, type Session } from "./sessions";
import { compactionPoint, windowOf } from "./windows";

/** Each may take an audit of its own. */
const MOST_DETAILS = { found: 10, named: 100 };

/** For a meter, which asks at each reply. */
export interface Wanted {
  /** Leaves out the sessions that have no detail. */
  readonly isBrief?: boolean;
  /** The id of a session that has its detail however old it is. */
  readonly picked?: string;
}

/** The function keeps the audits that it makes, so ask for a new one after a change to the files. */
export function usageOf(auditor: Auditor): (logs: Logs, wanted?: Wanted) => UsageResult {
  const predictor = new Predictor(auditor);
  const { workspace } = auditor;
  const display = (path: string): string => displayPath(path, workspace.root, workspace.home);
  const { models } = predictor;

  /** With `all`, it has its detail. */
  function describe(session: Session, logs: Logs, all?: readonly Session[]): UsageSession {
    const { format, log, threads, requests } = session;
    const inLog = (path: string): string => display(inThisCheckout(path, session, workspace));
    const today = all && { ...predictor.todayFor(session), display: inLog, timesOf: logs.timesOf };
    const detail = today && detailOf(session, today, models);
    const { model = requests.at(-1)?.model ?? null, branch = null } = latestThread(session);
    const { tokens, costUsd, isEstimate } = billOf(session, models);
    return {
      agent: format.agent,
      id: threads[0].id,
      log: display(log.path),
      model,
      branch,
      started: isoDate(session.started),
      updated: isoDate(session.updated),
      requests: requests.length,
      firstTokens: requests[0]?.input ?? null,
      lastTokens: requests.at(-1)?.input ?? null,
      window: windowOf(session, predictor).window,
      compactions: session.compactions.length,
      tokens,
      costUsd,
      isEstimate,
      start: startOf(threads[0].start, inLog),
      ...(detail && { detail: { compactsAt: compactionPoint(session, all, predictor), ...detail } }),
    };
  }

  const itemsElsewhere = oncePerObject((logs: Logs) =>
    oncePerObject((offered: Offered) => itemsOf(sessionsOf(logs), offered, logs, () => ({ requests: 0, price: null }))),
  );

  function summaryOf(
    sessions: readonly [Session, ...Session[]],
    logs: Logs,
  ): Pick<UsageResult, "items" | "agents" | "linkedFiles"> {
    const [latest] = sessions;
    const loaded = predictor.loadedBy(latest);
    const exposure: Exposure = oncePerObject((session: Session) => {
      const requests = requestsIn(session, logs);
      return { requests: requests.length, price: pricePerToken(requests, models) };
    });
    return {
      items: withAdvice(itemsOf(sessions, loaded, logs, exposure).sort(byCost), {
        rows: loaded.rows,
        switchFor: (item) => predictor.switchFor(latest, item),
        elsewhere: () => itemsElsewhere(logs.elsewhere(latest.format))(loaded),
      }),
      agents: [agentUsageOf(sessions, loaded.projectTokens, logs, { models, exposure })],
      linkedFiles: linkedFilesOf(sessions, loaded.named, logs, workspace),
    };
  }

  return (logs, { isBrief, picked } = {}) => {
    const sessions = sessionsOf(logs);
    for (const session of sessions) assumeTier(session, predictor.askedTier(session));
    const billed = sessions.filter(({ requests }) => requests.length > 0);
    const latest = firstOfEach(billed, ({ format }) => format.agent);
    const summaries = latest.map((first) =>
      summaryOf([first, ...billed.filter((other) => other !== first && other.format === first.format)], logs),
    );
    const most = MOST_DETAILS[logs.period ? "found" : "named"];
    const detailed = new Set(
      billed.filter((session, at) => at < most || latest.includes(session) || session.threads[0].id === picked),
    );
    return {
      schemaVersion: 1,
      days: logs.period?.days ?? null,
      sessions: (isBrief ? [...detailed] : sessions).map((session) =>
        describe(session, logs, detailed.has(session) ? billed : undefined),
      ),
      items: summaries.flatMap(({ items }) => items).sort(byCost),
      agents: summaries.flatMap(({ agents }) => agents),
      linkedFiles: summaries.flatMap(({ linkedFiles }) => linkedFiles).sort((a, b) => a.readIn - b.readIn),
      lookedIn: logs.lookedIn.map(display),
      notes: [...notesOf(logs, sessions, models, display), ...predictor.faults],
    };
  };
}

/** Skills and subagents are one row each, as the client lists them. */
function startOf(pieces: readonly Piece[], display: (path: string) => string): UsageSession["start"] {
  const rows = new Map<string, { kind: Piece["kind"]; name: string; tokens: number; count: number }>();
  for (const { kind, name, tokens } of pieces) {
    const key = kind === "skill" || kind === "subagent" ? kind : `${kind} ${name}`;
    const row = rows.get(key) ?? { kind, name, tokens: 0, count: 0 };
    rows.set(key, row);
    row.tokens += tokens;
    row.count++;
  }
  return Array.from(rows.values(), ({ kind, name, tokens, count }) => {
    if (kind === "skill" || kind === "subagent") return { kind, name: plural(count, kind), tokens };
    const isFile = name !== "" && (kind === "instructions" || kind === "conditional");
    return { kind, name: isFile ? display(name) : name || kind, tokens };
  });
}

function byCost(a: UsageItem, b: UsageItem): number {
  return (
    Number(b.isUnused) - Number(a.isUnused) ||
    (a.periodCostUsd !== null && b.periodCostUsd !== null ? b.periodCostUsd - a.periodCostUsd : 0) ||
    (b.periodTokens ?? -1) - (a.periodTokens ?? -1)
  );
}
