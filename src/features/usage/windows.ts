// How large a session's window is, and where its client compacts.
import type { ClientWindow } from "../../agents/agent";
import type { LogFormat } from "../../agents/logs/format";
import type { AutoCompaction } from "../../agents/logs/thread";
import { latestThread, type Session } from "./sessions";

const LONG_WINDOW = "[1m]";

/** What today's settings say. */
export interface Client {
  /** Without `compactsAt` where that is not known. */
  windowFor(format: LogFormat, spelled: string): (Partial<ClientWindow> & { contextWindow: number }) | undefined;
  askedModel(format: LogFormat, logged: string): string;
}

export interface SessionWindow {
  readonly window: number | null;
  readonly compactsAt: number | null;
}

/** The log's own figure, else the window that the client gives the model here. */
export function windowOf(session: Session, client: Client): SessionWindow {
  const { format, requests } = session;
  const { model = requests.at(-1)?.model ?? "", window, isModelAsAsked } = latestThread(session);
  const usual = client.windowFor(format, model);
  if (window === null) return { window, compactsAt: null };
  if (window) {
    const { contextWindow, compactsAt = contextWindow } = usual ?? { contextWindow: window };
    // A log gives the part of the window that input may fill. Any other figure is of another window than today's.
    const isSame = compactsAt <= window && window <= contextWindow;
    return { window, compactsAt: isSame ? compactsAt : Math.floor((window * compactsAt) / contextWindow) };
  }
  // A request that would not have fitted shows that the long window was in use, and a compaction that it was not.
  const largest = largestInput(session);
  const compactedAt = autoCompactionOf(session)?.atMost ?? Infinity;
  const isKnown = isModelAsAsked || compactedAt <= (usual?.contextWindow ?? 0);
  const spellings = [isKnown ? model : client.askedModel(format, model), model + LONG_WINDOW];
  for (const spelled of spellings) {
    const found = client.windowFor(format, spelled);
    if (found && largest <= found.contextWindow)
      return { window: found.contextWindow, compactsAt: found.compactsAt ?? null };
  }
  return { window: null, compactsAt: null };
}

/** Where this session compacted by itself, else the latest of `all` with the same model and window, else the client's rule. */
export function compactionPoint(session: Session, all: readonly Session[], client: Client): number | null {
  const { window, compactsAt } = windowOf(session, client);
  const [model, largest] = [session.requests.at(-1)?.model, largestInput(session)];
  const isAlike = (other: Session): boolean =>
    other.format === session.format &&
    autoCompactionOf(other)?.model === model &&
    windowOf(other, client).window === window;
  const teacher = [session, ...all].find((other) => autoCompactionOf(other) && isAlike(other));
  const seen = teacher && autoCompactionOf(teacher);
  if (!seen || (teacher !== session && largest > seen.atMost)) return compactsAt;
  // One large result carries a fill well past the point, so a rule that agrees with the log is the more exact.
  return compactsAt !== null && compactsAt >= seen.above && compactsAt <= seen.atMost ? compactsAt : seen.atMost;
}

function autoCompactionOf(session: Session): AutoCompaction | undefined {
  const { autoCompaction } = latestThread(session);
  return autoCompaction?.model === session.requests.at(-1)?.model ? autoCompaction : undefined;
}

/** With its latest model. */
function largestInput({ requests }: Session): number {
  const latest = requests.at(-1)?.model;
  return requests.reduce((most, { input, model }) => (model === latest ? Math.max(most, input ?? 0) : most), 0);
}
