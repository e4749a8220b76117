// What a log says about one context window: a session's own, or a subagent's. It keeps figures and names only.
import { detached } from "../../base/text/recent";

export type ItemKind = "skill" | "subagent" | "mcp";

/** `client` is the agent's own prompt and tools, and `conditional` a file that was loaded when a path matched. */
export type PieceKind = ItemKind | "client" | "instructions" | "hook" | "conditional" | "conversation";

/** Some text that was sent. Equal pieces are one object, which many threads share. */
export interface Piece {
  readonly kind: PieceKind;
  /** For a file, its path. */
  readonly name: string;
  readonly tokens: number;
}

/** A piece that has yet to be counted. */
export type Part = readonly [kind: PieceKind, name: string, text: string];

export interface Weigher {
  piece(...part: Part): Piece;
  /** `split` is called only for a listing that has not been seen lately with the same `key`. */
  listing(text: string, key: string, split: () => readonly Part[]): readonly Piece[];
}

/** What one call to a model was billed. */
export interface Billed {
  readonly model?: string;
  /** The whole input, cached or not. Null where the log does not say. */
  readonly input: number | null;
  readonly cacheRead: number;
  readonly cacheWrite: number;
  /** The part of `cacheWrite` that is kept for an hour. */
  readonly hourCacheWrite?: number;
  readonly output: number;
  /** Undefined where the log does not say. OpenAI's "priority" is "fast". */
  readonly tier?: "standard" | "fast" | "flex";
}

export interface Request extends Billed {
  /** The same wherever the request is repeated or copied. */
  readonly id: string;
  /** The part of `output` that was thinking, where the log counts it. */
  readonly thinking?: number;
  /** All that was billed, where the request took several calls. Its own figures are then those of the last. */
  readonly passes?: readonly Billed[];
}

export interface DatedRequest extends Request {
  readonly at: number;
  readonly reply: Reply;
}

/** The size of a reply, from a log whose count of its tokens may be wrong. */
export interface Reply {
  characters: number;
  thinkingCharacters: number;
  toolCalls: number;
}

/**
 * `exact`: the row says what was used. `known`: it counts only if something has that name, as for a slash command.
 * `prefix`: it is the name of a tool, which starts with that of its server.
 */
export type Match = "exact" | "known" | "prefix";

export interface Use {
  /** A file was read, and its name is its path as the agent wrote it. */
  readonly kind: ItemKind | "file";
  readonly name: string;
  readonly match: Match;
  readonly at: number;
  /** The index of the request that it belongs to. */
  readonly request: number;
}

/** Something that a request held and the one before it did not, but for the reply. */
export interface Addition {
  /** The index of that request. */
  readonly request: number;
  readonly kind: "tool" | "hook" | "conditional" | "conversation";
  /** Of a tool. */
  readonly name: string;
  readonly characters: number;
  /** The index of the first request from which the client had cleared it. */
  clearedAt?: number;
}

/** What the client took out of the window before a request. A rewind goes back to just after the reply before request `to`. */
export type Drop = { readonly request: number } & (
  { readonly kind: "compaction" | "clearing" } | { readonly kind: "rewind"; readonly to: number }
);

/** A client compacted by itself somewhere between two fills. */
export interface AutoCompaction {
  readonly model?: string;
  readonly above: number;
  readonly atMost: number;
}

export class Thread {
  cwd?: string;
  /** Where its shell is now, if it has left `cwd`. */
  shellFolder?: string;
  branch?: string;
  started = 0;
  updated = 0;
  /** The latest one, as the client names it. */
  model?: string;
  /** Whether `model` is spelled as it was asked for, with any suffix that selects a window. */
  isModelAsAsked = false;
  /** Where the log gives it. Null where it does not, and the model's own may be larger. */
  window?: number | null;
  /** For a fork: the thread that it copies, and how many of its requests look like that one's. */
  fork?: { readonly source: string; copied: number };
  /** Of the latest model's, the one that came soonest. */
  autoCompaction?: AutoCompaction;
  /** How much of the first request `start` holds. Undefined where it lacks the client's own prompt. */
  startHolds?: "all" | "all but tools";
  /** For a client that logs only sums: one for each model, which stand for all requests up to their time. */
  sums: (Billed & { readonly at: number; readonly count: number })[] = [];
  /** How many requests were left out because their figures were no counts. */
  faultyRequests = 0;
  readonly requests: DatedRequest[] = [];
  /** By id, the index of the request that follows each. */
  readonly compactions = new Map<string, number>();
  /** What the first request held. */
  readonly start: Piece[] = [];
  /** The skills, subagents and servers that were offered later. */
  readonly laterOffers = new Set<Piece>();
  /** The kinds of which the log names all that were offered. */
  readonly listed = new Set<ItemKind>();
  /** The latest use of each thing. */
  readonly uses = new Map<string, Use>();
  /** In the order that they happened. What the first request held as text is in `start`. */
  readonly changes: (Addition | Drop)[] = [];

  private readonly indexes = new Map<string, number>();
  private readonly unsent: ((weigher: Weigher) => void)[] = [];
  private now = 0;
  private compactedAt?: number;

  constructor(
    public id: string,
    /** The thread that started this one as a subagent. */
    public parent: string | undefined,
    private readonly weigherFor: (model?: string) => Weigher,
  ) {}

  /** Dates what follows. */
  at(time: number | undefined): this {
    if (time === undefined) return this;
    this.now = time;
    this.started = Math.min(this.started || time, time);
    this.updated = Math.max(this.updated, time);
    return this;
  }

  /** A request that is given again keeps its largest figures. One without input was refused, and so not billed. */
  request(request: Request): void {
    const { id, model, input, cacheRead, cacheWrite, hourCacheWrite, output, tier, thinking, passes } = request;
    if (!isSound(request) || passes?.every(isSound) === false) {
      this.faultyRequests++;
      return;
    }
    if (input === 0) return;
    const index = this.indexes.get(id) ?? this.requests.length;
    const known = this.requests.at(index);
    if (known && !isFuller(request, known)) return;
    if (!known) {
      if (this.unsent.length > 0) for (const send of this.unsent.splice(0)) send(this.weigherFor(model));
      this.indexes.set(id, index);
    }
    // Each row has its own copy of the model's name. One is kept.
    const before = this.requests.at(-1)?.model;
    // Written out, since a spread makes an object that is several times as large and as slow.
    this.requests[index] = {
      id,
      model: model === before ? before : model,
      input,
      cacheRead,
      cacheWrite,
      hourCacheWrite,
      output,
      tier,
      thinking,
      passes,
      at: known?.at ?? this.now,
      reply: known?.reply ?? { characters: 0, thinkingCharacters: 0, toolCalls: 0 },
    };
  }

  /** No more rows will come. */
  end(): void {
    this.unsent.length = 0;
    this.indexes.clear();
  }

  /** No request has followed the latest compaction. */
  get isJustCompacted(): boolean {
    return this.compactedAt === this.requests.length;
  }

  /** Undefined for a request that has not been given. */
  replyTo(id: string): Reply | undefined {
    return this.requests[this.indexes.get(id) ?? -1]?.reply;
  }

  /** Text that goes out with the next request. After the first, its length is enough: the bill says how much it added. */
  add(kind: PieceKind, name: string, text: string): void {
    this.offer(kind, name, text);
    if (kind === "hook" || kind === "conditional" || kind === "conversation") this.grow(kind, text.length);
    else if (kind !== "client") this.sayAgain(text.length);
  }

  /** The same for text that may have been sent before. It is counted when the model is known, and let go. */
  offer(kind: PieceKind, name: string, text: string): void {
    if (this.requests.length > 0 && !isItemKind(kind)) return;
    this.unsent.push((weigher) => this.place(weigher.piece(kind, name, text)));
  }

  /** The same for what only a length is known of. It says nothing of the first request. */
  grow(kind: Exclude<Addition["kind"], "tool">, characters: number): void {
    const request = this.requests.length;
    if (request > 0 && characters > 0) this.changes.push({ request, kind, name: "", characters });
  }

  /** Most of a project's sessions start with the same long listings, so `text` and `key` must stand for all that `split` reads. */
  addListing(kind: ItemKind, text: string, split: () => readonly Part[], key = ""): void {
    this.sayAgain(text.length);
    this.unsent.push((weigher) => {
      const pieces = weigher.listing(text, kind + key, split);
      if (pieces.some((piece) => piece.kind === kind)) this.listed.add(kind);
      for (const piece of pieces) this.place(piece);
    });
  }

  toolResult(tool: string, characters: number): Addition {
    const result = { request: this.requests.length, kind: "tool", name: tool, characters } as const;
    this.changes.push(result);
    return result;
  }

  /** `requestId` is that of the reply which made the call, if that has been given already. */
  use(kind: Use["kind"], name: string | undefined, match: Match = "exact", requestId = ""): void {
    if (name === undefined) return;
    const request = this.indexes.get(requestId) ?? this.requests.length;
    // A name that was cut out of a text would keep all of that text in memory.
    const own = detached(name);
    this.uses.set(kind === "file" ? own : `${kind} ${match} ${own}`, { kind, name: own, match, at: this.now, request });
  }

  /** `autoAt` is the fill at which the client began it, where the log shows that no one asked for it. */
  compaction(id: string, autoAt?: number): void {
    if (this.compactions.has(id)) return;
    this.compactedAt = this.requests.length;
    this.compactions.set(id, this.compactedAt);
    this.changes.push({ request: this.compactedAt, kind: "compaction" });
    if (autoAt) this.learn(Math.min(this.requests.at(-1)?.input ?? 0, autoAt), autoAt);
  }

  /** For a client that compacts by itself once a request's own count is too high: the latest was, and the one before was not. */
  wasTooFull(countOf: (request: Request) => number): void {
    const [latest = 0, before = 0] = this.requests.slice(-2).map(countOf).reverse();
    if (latest > 0) this.learn(before < latest ? before : 0, latest);
  }

  /** The client has cleared old tool results. `results` are those that the log names. */
  clearing(results: readonly Addition[]): void {
    for (const result of results) result.clearedAt = this.requests.length;
    this.changes.push({ request: this.requests.length, kind: "clearing" });
  }

  /** `to` is how many requests there had been at the point that the conversation goes back to. */
  rewind(to: number | undefined): void {
    const request = this.requests.length;
    if (to !== undefined && to < request) this.changes.push({ request, kind: "rewind", to });
  }

  private learn(above: number, atMost: number): void {
    const [model, known] = [this.requests.at(-1)?.model, this.autoCompaction];
    if (!known || known.model !== model || atMost < known.atMost) this.autoCompaction = { model, above, atMost };
  }

  private place(piece: Piece): void {
    if (this.requests.length === 0) this.start.push(piece);
    else if (isItemKind(piece.kind)) this.laterOffers.add(piece);
  }

  /** After a compaction, a prompt or a list only takes the place of the first. At any other time it adds to it. */
  private sayAgain(characters: number): void {
    if (!this.isJustCompacted) this.grow("conversation", characters);
  }
}

export function isItemKind(kind: string): kind is ItemKind {
  return kind === "skill" || kind === "subagent" || kind === "mcp";
}

/** A row that is written while a reply streams in has only part of its figures. */
export function isFuller(request: Request, known: Request): boolean {
  const passes = (request.passes?.length ?? 0) - (known.passes?.length ?? 0);
  return (passes || request.output - known.output || (request.input ?? 0) - (known.input ?? 0)) > 0;
}

export function isSound({ input, cacheRead, cacheWrite, hourCacheWrite = 0, output }: Billed): boolean {
  return output + hourCacheWrite >= 0 && cacheRead + cacheWrite <= (input ?? 0);
}
