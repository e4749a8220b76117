// From the threads of many files to sessions, in which each request is counted once.
import type { LogFormat } from "../../agents/logs/format";
import type { Log } from "../../agents/logs/log";
import { isFuller, type DatedRequest, type Thread, type Use } from "../../agents/logs/thread";
import { absolutePath, below, isWithin } from "../../files/paths";
import type { Logs } from "./logs";

export interface Session {
  readonly format: LogFormat;
  readonly log: Log;
  /** Its own thread, once for each file that holds some of it, oldest first. */
  readonly threads: [Thread, ...Thread[]];
  /** In this checkout. Undefined for another project's session. */
  readonly startFolder?: string;
  readonly started: number;
  updated: number;
  requests: DatedRequest[];
  subagentRequests: DatedRequest[];
  /** Today's settings gave this to requests for which the log names no tier. */
  assumedTier?: DatedRequest["tier"];
  /** For each, the index of the request that follows it. */
  readonly compactions: number[];
  /** With its subagents'. */
  readonly uses: Use[];
}

interface Found {
  readonly format: LogFormat;
  readonly log: Log;
  readonly thread: Thread;
}

/** Newest first. History that was copied belongs to the session that started first, or else ended first, and never to a subagent. */
export function sessionsOf(logs: Logs): Session[] {
  const found = logs.files.flatMap(({ format, log }) =>
    Array.from(log.threads.values(), (thread) => ({ format, log, thread })),
  );
  found.sort(
    ({ thread: a }, { thread: b }) =>
      Number(a.parent !== undefined) - Number(b.parent !== undefined) || a.started - b.started || a.updated - b.updated,
  );
  const byId = new Map(found.toReversed().map((one) => [`${one.format.agent} ${one.thread.id}`, one]));
  const counted = new Map<LogFormat, Set<string>>();
  const sessions = new Map<Found, Session>();
  const copies = new Set<Session>();
  /** By id, the fullest of each request's copies. The file that counts it may have been cut off in mid-reply. */
  const repeats = new Map<string, DatedRequest>();
  const fullest = (request: DatedRequest): DatedRequest => {
    const repeat = repeats.get(request.id);
    return repeat && isFuller(repeat, request) ? repeat : request;
  };

  for (const one of found) {
    const { format, thread } = one;
    const top = topOf(one, byId);
    const session = sessions.get(top) ?? sessionOf(top, logs);
    sessions.set(top, session);
    const ids = counted.get(format) ?? new Set();
    counted.set(format, ids);
    const isNew = (id: string): boolean => ids.size < ids.add(id).size;

    const requests: DatedRequest[] = [];
    // With its source at hand, the ids tell exactly what a fork has copied.
    const inherited = thread.fork && !byId.has(`${format.agent} ${thread.fork.source}`) ? thread.fork.copied : 0;
    thread.requests.forEach((request, at) => {
      if (!isNew(request.id)) repeats.set(request.id, fullest(request));
      else if (at >= inherited) requests.push(request);
    });
    const copied = thread.requests.length - requests.length;
    if (copied > 0) copies.add(session);
    session.updated = Math.max(session.updated, thread.updated);
    for (const use of thread.uses.values()) if (use.request >= copied) session.uses.push(use);
    const isOwn = thread.id === top.thread.id;
    for (const [id, request] of isOwn ? thread.compactions : []) {
      if (isNew(`compaction ${id}`) && request >= inherited)
        session.compactions.push(session.requests.length + Math.max(0, request - copied));
    }
    for (const request of requests) (isOwn ? session.requests : session.subagentRequests).push(request);
    if (isOwn && thread !== top.thread) session.threads.push(thread);
  }
  for (const session of repeats.size > 0 ? sessions.values() : []) {
    session.requests = session.requests.map(fullest);
    session.subagentRequests = session.subagentRequests.map(fullest);
  }

  const { period } = logs;
  const isWanted = (session: Session): boolean =>
    (session.requests.length > 0 || (!copies.has(session) && session.threads[0].parent === undefined)) &&
    (!period || (session.startFolder !== undefined && session.updated >= period.since));
  return [...sessions.values()].filter(isWanted).sort((a, b) => b.updated - a.updated);
}

/** A subagent whose session was not read stands as a session itself. */
function topOf(one: Found, byId: ReadonlyMap<string, Found>): Found {
  const find = (id?: string): Found | undefined => byId.get(`${one.format.agent} ${id ?? ""}`);
  const line = new Set<Found>();
  for (let at = find(one.thread.id); at && !line.has(at); at = find(at.thread.parent)) line.add(at);
  return [...line].at(-1) ?? one;
}

function sessionOf({ format, log, thread }: Found, logs: Logs): Session {
  return {
    format,
    log,
    threads: [thread],
    startFolder: logs.startFolder(thread.cwd ?? ""),
    started: thread.started || log.modified,
    updated: thread.updated || log.modified,
    requests: [],
    subagentRequests: [],
    compactions: [],
    uses: [],
  };
}

/** The part of its thread that holds its latest request. */
export function latestThread({ threads }: Session): Thread {
  return threads.reduce((latest, thread) => (thread.updated >= latest.updated ? thread : latest));
}

/** Those in the period. */
export function requestsIn({ requests }: Pick<Session, "requests">, { period }: Logs): readonly DatedRequest[] {
  const isIn = ({ at }: DatedRequest): boolean => at === 0 || at >= (period?.since ?? 0);
  return requests.every(isIn) ? requests : requests.filter(isIn);
}

/** A path in its log, made absolute. A session in another worktree names that one's files. */
export function inThisCheckout(path: string, session: Session, { root, home }: { root: string; home: string }): string {
  const { threads, startFolder } = session;
  if (threads[0].cwd === undefined || startFolder === undefined) return path;
  const cwd = absolutePath(threads[0].cwd, startFolder, home);
  const subfolder = startFolder.slice(root.length);
  const [from, to] = cwd.endsWith(subfolder) ? [cwd.slice(0, cwd.length - subfolder.length), root] : [cwd, startFolder];
  const whole = absolutePath(path, cwd, home);
  return isWithin(from, whole) ? absolutePath(`./${below(from, whole)}`, to, home) : whole;
}

export function isoDate(time: number): string {
  return new Date(time).toISOString();
}
