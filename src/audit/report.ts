import type { FindingCode, Severity } from "../config/finding-codes";
import type { Repair } from "../base/text/repair";
import type { Matching } from "../files/matching";
import type { Evidence } from "../agents/agent";
import type { AgentId } from "../config/agent-ids";
import type { EntryKind, Tier } from "../agents/entry";
import type { LimitStatus } from "../window/ledger";
import type { WindowBudget } from "../window/window";
import type { CounterDescription } from "../tokens/counter";

/** Paths are relative to the root with `/`, else start with `~/` or are absolute. Lines start at 1. */
export interface Place {
  readonly path: string;
  /** Where `path` leads, when it goes through a link. */
  readonly target?: string;
  readonly line: number;
  readonly endLine?: number;
  /** For a part of one line: its first column, and the one after its last. */
  readonly columns?: readonly [number, number];
  readonly message: string;
}

export interface Finding extends Place {
  readonly code: FindingCode;
  readonly severity: Severity;
  readonly related?: readonly Place[];
  /** What it is about, for `ignore`: a path that is referred to, a glob, a skill or a plugin. */
  readonly name?: string;
  /** The tokens at stake: those that are sent twice, sent for nothing, or not sent. */
  readonly tokens?: number;
  /** On a duplicate that no edit of ours can remove. */
  readonly hasNoFix?: true;
  readonly repair?: Repair;
  /** Where the file or folder at `from` has to be for the agent to find it. */
  readonly move?: { readonly from: string; readonly to: string };
  /** The agent may load something that could not be seen. With `strict`, the finding is an `unreadable` error. */
  readonly failsStrict?: true;
}

export interface ReportEntry {
  /** Unique in its report, and the same from one audit to the next. */
  readonly id: string;
  readonly kind: EntryKind;
  readonly path: string;
  /** Where `path` leads, when it goes through a link. */
  readonly target?: string;
  /** Of a skill, a subagent, a hook or a server. */
  readonly name?: string;
  readonly tier: Tier;
  /** `project` is shared by the team. `user` is loaded only on this machine. */
  readonly scope: "project" | "user";
  /** Null when it is not measured. For the tiers that are not counted, what it would add. */
  readonly tokens: number | null;
  readonly characters: number;
  readonly lostTokens: number;
  /** Of `total`. */
  readonly share: number;
  readonly reason: string;
  /** The id of the entry that imports it. */
  readonly parent?: string;
  /** For a conditional entry: globs, relative to the root, of the files that trigger it. */
  readonly patterns?: readonly string[];
  readonly matching?: Matching;
  /** For a subagent. It is spent in the subagent's own window, so it is no part of any total. */
  readonly start?: SubagentStart;
  /** The plugin or extension that brings it, as the agent's settings name it: "review@acme". */
  readonly plugin?: string;
  /** When asked for: its file, parted at each heading. Heaviest first, and they sum to `tokens`. */
  readonly sections?: readonly SectionWeight[];
  /** When asked for: what each tool adds to an MCP server's entry. Heaviest first. */
  readonly tools?: readonly ToolWeight[];
}

/** From a heading to the next one of any level. Level 0 is the text above the first heading, or the agent's own. */
export interface SectionWeight {
  readonly heading: string;
  readonly level: number;
  readonly line: number;
  readonly tokens: number;
}

export interface ToolWeight {
  readonly name: string;
  readonly tokens: number;
}

/** Where `personalTotal` comes from, and what it costs. */
export interface PersonalView {
  /** Heaviest first. They sum to `personalTotal`. */
  readonly sources: readonly Source[];
  /** Of one request. Null when the model has no price. */
  readonly costUsd: { readonly uncached: number; readonly cached: number } | null;
}

export interface Source {
  /** `local` is the user's own files in the project, and `machine` all else outside the project and the home folder. */
  readonly kind: "plugin" | "mcp" | "project" | "local" | "home" | "machine";
  /** Of a plugin or an MCP server. */
  readonly name?: string;
  readonly marketplace?: string;
  readonly tokens: number;
  /** False when it also sends something that is not measured. */
  readonly complete: boolean;
  /** The ids of its entries, heaviest first. */
  readonly entries: readonly string[];
  /** For the heaviest plugins and servers: the id that `fix --only` takes, and how far `personalTotal` would fall. */
  readonly switch?: { readonly id: string; readonly saving: number };
}

/** What working on some files adds. It is no part of either total. */
export interface Conditional {
  readonly paths: readonly string[];
  /** Of the shared entries. */
  readonly tokens: number;
  /** With those that only this machine has, when `personalTotal` was asked for. */
  readonly personalTokens?: number;
  /** The ids of the entries that they bring in, heaviest first. */
  readonly entries: readonly string[];
}

/** What a subagent's first request holds, without the client's own prompt and tools. */
export interface SubagentStart {
  /** The sum of the next three. */
  readonly tokens: number;
  /** Its own prompt, with the skills that it preloads. */
  readonly prompt: number;
  /** The always-loaded context that the agent passes on to it. */
  readonly inherited: number;
  /** An allowance for what the parent tells it. */
  readonly handoff: number;
  readonly budget: number;
  readonly status: LimitStatus;
}

/** The agent's own prompt and tools. It fills the window, and is no part of either total. */
export interface FixedPromptRow {
  /** Always an estimate: it was measured once, with this client version and model. */
  readonly tokens: number;
  readonly version: string;
  readonly model: string;
}

/** What one agent loads from one start folder. It is plain data, and every surface only draws it. */
export interface Report {
  readonly agent: AgentId;
  readonly name: string;
  readonly evidence: Evidence;
  /** Of the client that the rules were verified against. */
  readonly version?: string;
  /** The start folder, relative to the root. */
  readonly cwd: string;
  readonly model: string;
  readonly counter: CounterDescription;
  /** What the team shares. It is the same on every machine, and the budget judges it. */
  readonly total: number;
  /** All that this machine sends, the project's part included. Null unless it was asked for. */
  readonly personalTotal: number | null;
  /** The model that this machine's settings choose, where that is not `model`. `personalTotal` and `window` are for it. */
  readonly personalModel?: string;
  readonly personalCounter?: CounterDescription;
  readonly budget: number;
  readonly status: "ok" | "near" | "over";
  /** Text that the agent's caps cut off. */
  readonly lostTokens: number;
  /** False when something that loads is unreadable or not measured. */
  readonly complete: boolean;
  /** Heaviest first. */
  readonly entries: readonly ReportEntry[];
  readonly fixedPrompt: FixedPromptRow | null;
  /** What the agent also sends that is not on disk. */
  readonly unmeasured: readonly string[];
  /** The window that the client gives the model. `compactsAt` is where the client compacts, where that is known. */
  readonly window: WindowBudget & { readonly compactsAt?: number };
  readonly findings: readonly Finding[];
  /** For the files that were asked about. Else, where `conditionalBudget` is set, for the file that adds most. */
  readonly conditional?: Conditional;
  /** With `personalTotal`, in a result of the CLI or the library. */
  readonly personal?: PersonalView;
  /** When a plugin is measured: its name. `total` is then what installing it would add. */
  readonly plugin?: string;
}

export interface AuditResult {
  readonly schemaVersion: 1;
  readonly reports: readonly Report[];
  /** Present when the search of subfolders for conditional files stopped early. No total depends on that search. */
  readonly partialSearch?: true;
}
