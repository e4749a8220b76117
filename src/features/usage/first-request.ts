// Lays what today's files predict beside what a log shows of the first request.
import { isCounted, isEntry, type Entry } from "../../agents/entry";
import { isItemKind, type Piece, type Thread } from "../../agents/logs/thread";
import type { Measurement } from "../../audit/measurement";
import type { Row } from "../../audit/rows";
import { sum } from "../../base/lists";
import { grouped } from "../../base/text/numbers";
import { isInRoot } from "../../files/paths";
import type { Model } from "../../models/model";
import type { Logs } from "./logs";
import { itemKindOf, keyOf, NOUNS, REST } from "./names";
import type { FillPart, Prediction } from "./result";
import type { Session } from "./sessions";

/** A count may be off by this much through the client's trimming alone. */
const SAME_WITHIN = 3;
const FILE_KINDS: readonly Entry["kind"][] = ["instructions", "import", "rule", "memory"];

/** One thing that the first request held, or was predicted to. */
export interface Held {
  readonly part: FillPart;
  readonly name: string;
  /** Our best estimate of what it was then. */
  readonly tokens: number;
  readonly predicted: number;
  /** Why the two differ. With equal figures, they differ by an amount that the log does not give. */
  readonly why?: string;
}

export interface Today {
  readonly model?: Model;
  /** The size of the client's own prompt and tools, as it was measured once. */
  readonly fixedPrompt: number;
  /** With the session's model, from its start folder, and with what this machine adds. */
  readonly measurement?: Measurement;
  /** A path in the log, as a report would give it. */
  readonly display: (path: string) => string;
  readonly timesOf: Logs["timesOf"];
}

export function heldFirst(session: Session, today: Today): Held[] {
  const [thread] = session.threads;
  const { measurement, display } = today;
  const logged = new Map<string, Piece>();
  for (const piece of thread.start) {
    const name = piece.kind === "instructions" && piece.name !== "" ? display(piece.name) : piece.name;
    const key = keyOf(piece.kind, name);
    logged.set(key, { ...piece, name, tokens: piece.tokens + (logged.get(key)?.tokens ?? 0) });
  }
  const take = (kind: string, name = ""): Piece | undefined => {
    const piece = logged.get(keyOf(kind, name));
    logged.delete(keyOf(kind, name));
    return piece;
  };

  const rows = measurement?.personal?.rows.filter(({ entry }) => isCounted(entry) && entry.kind !== "hook") ?? [];
  const shared = new Set(measurement?.project.rows.map(({ id }) => id));
  const held = rows.map((row): Held => {
    const kind = itemKindOf(row.entry);
    const piece = kind
      ? take(kind, row.entry.name)
      : (take("instructions", row.path) ?? take("instructions", row.target ?? row.path));
    const predicted = row.tokens ?? 0;
    const name = kind ? `${NOUNS[kind]} ${row.entry.name ?? ""}` : row.path;
    return {
      part: shared.has(row.id) ? "project" : "personal",
      name,
      predicted,
      tokens: predicted,
      ...changeOf(row, piece, session, today),
    };
  });

  // Some clients log their instruction files as one text, which says nothing of any one of them.
  const together = take("instructions");
  if (together && !measurement)
    held.push({ part: "project", name: "instructions", tokens: together.tokens, predicted: 0 });
  let client = take("client")?.tokens ?? 0;
  for (const piece of logged.values()) {
    const other = heldBeyondFiles(piece, session);
    if (other) held.push(other);
    else client += piece.tokens;
  }
  const predicted = today.fixedPrompt;
  return [
    {
      part: "client",
      name: "the system prompt and built-in tools",
      predicted,
      tokens: predicted,
      ...clientAsLogged(thread, client),
    },
    ...held,
  ];
}

/** Where a log has all of a request but its tool definitions, those are the rest of what was billed. */
function clientAsLogged({ startHolds, start, requests }: Thread, tokens: number): Partial<Held> {
  if (startHolds === undefined) return {};
  if (startHolds === "all") return { tokens, why: "as logged, with its built-in skills" };
  const tools = Math.max(0, (requests[0]?.input ?? 0) - sum(start.map((piece) => piece.tokens)));
  return { tokens: tokens + tools, why: `have ~${grouped(tools)} of tool definitions: the bill less the logged text` };
}

function changeOf({ entry, tokens }: Row, piece: Piece | undefined, session: Session, today: Today): Partial<Held> {
  const kind = itemKindOf(entry);
  if (kind) {
    if (!piece) return session.threads[0].listed.has(kind) ? { tokens: 0, why: "was not offered at the start" } : {};
    return tokens === null ? { tokens: piece.tokens, why: "has no snapshot, so is not predicted" } : {};
  }
  if (!FILE_KINDS.includes(entry.kind)) return {};
  if (piece) {
    const change = piece.tokens - (today.measurement?.counter.count(ownText(entry).trim()) ?? 0);
    return Math.abs(change) > SAME_WITHIN
      ? { tokens: Math.max(0, (tokens ?? 0) + change), why: "has changed since" }
      : {};
  }
  const { created = 0, modified = 0 } = today.timesOf(entry.path) ?? {};
  if (modified <= session.started) return {};
  const namesFiles = session.threads[0].start.some(
    ({ kind: logged, name }) => logged === "instructions" && name !== "",
  );
  return namesFiles && created > session.started ? { tokens: 0, why: "was added since" } : { why: "has changed since" };
}

/** Without the agent's wrapper, as a log gives it. */
function ownText({ parts }: Entry): string {
  return (parts ?? [])
    .map((part) => (typeof part === "string" ? "" : isEntry(part) ? ownText(part) : part.text))
    .join("");
}

/** Undefined for what is taken to be built into the client. */
function heldBeyondFiles({ kind, name, tokens }: Piece, { format }: Session): Held | undefined {
  const held = (part: FillPart, what: string, why: string): Held => ({ part, name: what, tokens, predicted: 0, why });
  if (kind === "hook") return held("hooks", `${name} hook`, "is never run here, so is not predicted");
  if (kind === "conversation") return held("conversation", "the first message", "is not predicted");
  if (kind === "conditional") return held("conditional", name, "was loaded for a file in the first message");
  if (kind === "instructions") return held(isInRoot(name) ? "project" : "personal", name, "is no longer loaded");
  if (!isItemKind(kind) || (kind !== "mcp" && format.pluginOf?.(name) === undefined)) return undefined;
  const why = kind === "mcp" ? "is in no file here: an account's connector, or removed since" : "is no longer loaded";
  return held("personal", `${NOUNS[kind]} ${name}`, why);
}

export function predictionOf(held: readonly Held[], billed: number): Prediction {
  const differences = held
    .flatMap(({ name, why, tokens, predicted }) => (why ? { name, why, tokens: tokens - predicted || null } : []))
    .filter(({ tokens, why }) => tokens !== null || why.endsWith("since"));
  const rest = billed - sum(held.map(({ tokens }) => tokens));
  differences.sort((a, b) => Math.abs(b.tokens ?? 0) - Math.abs(a.tokens ?? 0));
  if (rest !== 0) differences.push({ name: REST, why: "is not explained", tokens: rest });
  return { predicted: sum(held.map(({ predicted }) => predicted)), billed, differences };
}
