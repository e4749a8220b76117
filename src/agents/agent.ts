import type { AgentId } from "../config/agent-ids";
import type { McpSupport } from "./mcp/support";
import type { Model } from "../models/model";
import type { Entry } from "./entry";
import type { Installation } from "./installation";
import type { Scan } from "./scan";
import type { Switches } from "./switches";

/** How an agent's rules are known: from its real requests, its source, its docs, or others' notes on it. */
export type Evidence = "verified" | "source" | "docs" | "second-hand";

/** The size of an agent's own prompt and tools, measured from a real request in an empty workspace. */
export interface FixedPrompt {
  /** The model that the request was made for. */
  readonly model: string;
  readonly o200kTokens: number;
  /** Of the client, where the rules in use are those of another release than the agent's `version`. */
  readonly version?: string;
}

/** The window that a client gives a model, which may be less than the model's own. */
export interface ClientWindow {
  readonly contextWindow: number;
  /** The size at which it compacts the conversation. The whole window when it does not do so ahead of time. */
  readonly compactsAt: number;
  /** The model's id, where it is the spelling that selects this window. */
  readonly id?: string;
}

/** What a quick fix has to know to write this agent's files. Paths are relative to the start folder. */
export interface Authoring {
  /** Where `<name>/SKILL.md` is found. */
  readonly skillsFolder?: string;
  /** How a rule is limited to some files. */
  readonly scopedRule?: {
    readonly folder: string;
    readonly extension: string;
    /** The frontmatter to set, as lines of `key: value`. */
    readonly frontmatter: (globs: readonly string[]) => readonly string[];
  };
}

export interface Agent {
  readonly id: AgentId;
  readonly name: string;
  readonly evidence: Evidence;
  /** Of the client that the rules were verified against. */
  readonly version?: string;
  readonly defaultModel: string;
  /** Files and folders that make the agent active when the start folder, or one above it in the project, has one. */
  readonly ownFiles: readonly string[];
  /** Names of the files and folders that it finds below the start folder, for `scan.search`. */
  readonly nestedNames?: readonly string[];
  /** What it also sends that is not on disk: "user and team rules". */
  readonly unmeasured?: readonly string[];
  readonly authoring?: Authoring;
  /** Its MCP servers, which are counted after what `load` gives. */
  readonly mcp?: McpSupport;
  /** What shows that this user has set it up. Default: its `ownFiles` in the home folder. */
  userFiles?(scan: Scan): readonly string[];
  /** Each plugin in a folder that it could install. The scan is a new user's. */
  install?(scan: Scan, folder: string): Installation[];
  /** How its plugins, skills, subagents, servers and tools are turned off. */
  switches?(scan: Scan): Switches;
  /** `entries` are all that it loads, with its MCP servers. */
  fixedPrompt?(scan: Scan, entries: readonly Entry[]): FixedPrompt;
  /** `spelled` is the model's id as it was given, with any provider or suffix. */
  window?(scan: Scan, model: Model, spelled: string): ClientWindow;
  /** The id that a short name such as "opus" stands for. With a scan, the settings may change that. */
  modelAlias?(name: string, scan?: Scan): string | undefined;
  /** The model that the agent's own settings name, and `scan.display` of the file that does. */
  chosenModel?(scan: Scan): { readonly id: string; readonly path: string } | undefined;
  /** What it loads, in the order that it is sent. */
  load(scan: Scan): Entry[];
}
