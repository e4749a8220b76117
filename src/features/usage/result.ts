// What `usage` gives. It is plain data, of figures and names only. Dates are ISO, and paths as in a report.
import type { PieceKind } from "../../agents/logs/thread";
import type { AgentId } from "../../config/agent-ids";

export const DEFAULT_DAYS = 30;

/** Nothing is called unused before this many sessions have offered it. */
export const SESSIONS_TO_JUDGE = 10;

export interface UsageOptions {
  /** A folder in the project. */
  readonly cwd: string;
  readonly agent?: string;
  /** Sessions that were active in this many days. Default: 30. */
  readonly days?: number;
  /** Logs and folders of logs, of any age and from anywhere, in place of the project's. */
  readonly log?: string | readonly string[];
}

export interface UsageResult {
  readonly schemaVersion: 1;
  /** Null for logs that were named. */
  readonly days: number | null;
  /** Newest first. */
  readonly sessions: readonly UsageSession[];
  /** The unused first, and then by what they cost over the period. */
  readonly items: readonly UsageItem[];
  readonly agents: readonly AgentUsage[];
  /** The least read first. */
  readonly linkedFiles: readonly LinkedFile[];
  readonly lookedIn: readonly string[];
  /** What was skipped or is not known, each as a sentence. */
  readonly notes: readonly string[];
}

export interface UsageSession {
  readonly agent: AgentId;
  readonly id: string;
  readonly log: string;
  readonly model: string | null;
  readonly branch: string | null;
  readonly started: string;
  readonly updated: string;
  /** Billed requests of its own thread, subagents apart. */
  readonly requests: number;
  /** The whole input of the first and the latest of those, cached or not. Null where the log does not say. */
  readonly firstTokens: number | null;
  readonly lastTokens: number | null;
  readonly window: number | null;
  readonly compactions: number;
  /** With subagents. `input` is without the cache. Null where the log does not say. */
  readonly tokens: {
    readonly input: number | null;
    readonly cacheRead: number | null;
    readonly cacheWrite: number | null;
    readonly output: number;
  };
  /** At list prices. Null with no price. */
  readonly costUsd: number | null;
  /** The cost is an estimate: `tokens.output` was logged too small and is taken from the replies' size, or a tier is not logged or has no listed price. */
  readonly isEstimate: boolean;
  /** What the log shows of the first request, by our count. */
  readonly start: readonly { readonly kind: PieceKind; readonly name: string; readonly tokens: number }[];
  /** For the newest sessions that have a billed input. */
  readonly detail?: SessionDetail;
}

export interface SessionDetail {
  /** The fill at which the client compacts. Null with no known window. */
  readonly compactsAt: number | null;
  /** It was compacted after its latest request, so that its fill is not known yet. */
  readonly isJustCompacted: boolean;
  /** What the latest request held. None is negative, and they add up to `lastTokens`. */
  readonly fill: Readonly<Record<FillPart, number>>;
  /** The tool results in the latest request, largest first. */
  readonly tools: readonly { readonly name: string; readonly calls: number; readonly tokens: number }[];
  /** The billed input of each request. */
  readonly inputs: readonly number[];
  readonly events: readonly SessionEvent[];
  /** Null for a session of another project, or of an unknown model. */
  readonly prediction: Prediction | null;
}

/** `unexplained` is what the first request was billed beyond all that is known of it. */
export type FillPart =
  "client" | "project" | "personal" | "hooks" | "conditional" | "conversation" | "tools" | "unexplained";

export interface SessionEvent {
  readonly kind: "compaction" | "cache-rebuild";
  /** The index in `inputs` of the request that paid for it. It is one past the end while there is none. */
  readonly request: number;
  /** Sent at the full price, and not read from the cache. */
  readonly tokens: number;
  /** What that cost more than a read from the cache. */
  readonly costUsd: number | null;
}

/** The first request, as today's files predict it and as it was billed. */
export interface Prediction {
  readonly predicted: number;
  readonly billed: number;
  /** Largest first. They add up to `billed - predicted`. A change of a size that the log does not give is null. */
  readonly differences: readonly { readonly name: string; readonly why: string; readonly tokens: number | null }[];
}

export interface UsageItem {
  readonly agent: AgentId;
  readonly kind: "skill" | "mcp" | "subagent" | "plugin";
  readonly name: string;
  /** What it adds to each request. */
  readonly tokens: number | null;
  /** In how many sessions. */
  readonly offeredIn: number;
  readonly usedIn: number;
  readonly lastUsed: string | null;
  readonly isUnused: boolean;
  /** Why it is not called unused, whatever the counts: how it acts without a trace, or that other projects use it. */
  readonly keptBecause?: string;
  /** `tokens` for each request of the period that offered it, and their list price. */
  readonly periodTokens: number | null;
  readonly periodCostUsd: number | null;
  /** The file that sets it. Null for one that is built in, comes with an account or is gone. */
  readonly path: string | null;
  /** The id of the plugin that it is, or comes with. */
  readonly plugin?: string;
  /** For the costliest of the unused: the id for `fix --only`, the file that it edits, and what each request saves. */
  readonly turnOff?: {
    readonly id: string;
    readonly path: string;
    readonly saving: number;
    readonly isForEveryProject: boolean;
  };
}

/** A project file that always-loaded text names, and that is not loaded itself. */
export interface LinkedFile {
  readonly agent: AgentId;
  readonly path: string;
  /** The file that names it. */
  readonly namedIn: string;
  /** In how many of the agent's `sessions` it was read. */
  readonly readIn: number;
  readonly sessions: number;
  /** How many of those ended before the file was made. */
  readonly sessionsBefore: number;
}

/** One agent over the period. */
export interface AgentUsage {
  readonly agent: AgentId;
  readonly name: string;
  /** Its name where room is short. */
  readonly label: string;
  readonly sessions: number;
  /** Of the sessions' own threads, over the days since the first of them. */
  readonly requestsPerDay: number;
  /** The part of their input that was read from the cache. */
  readonly cacheShare: number | null;
  /** The part of all billed input, with subagents', that each session's first request already held, and its list price. */
  readonly startShare: number | null;
  readonly startCostUsd: number | null;
  /** Today's project total, the part of all billed input that it comes to, and its list price. */
  readonly projectTokens: number | null;
  readonly projectShare: number | null;
  readonly projectCostUsd: number | null;
  /** The last seen output of the hooks of each event, all together. */
  readonly hooks: readonly { readonly name: string; readonly tokens: number; readonly observed: string }[];
}
