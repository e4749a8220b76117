import type { AgentId } from "../config/agent-ids";
import type { Overrides } from "../config/choices";
import type { SearchResult } from "../files/crawl";
import type { ModelSpec } from "../models/model";
import type { Workspace } from "./workspace";

/** What the CLI's flags and the library's `audit` can ask for. */
export interface AuditOptions {
  /** The folder that the agent starts in. */
  readonly cwd: string;
  /** Files, folders and globs. With any, only they are measured, as the agent "custom". */
  readonly paths?: readonly string[];
  readonly agent?: string;
  readonly model?: string | ModelSpec;
  /** Tokens, or a share of the window such as "10%". */
  readonly budget?: number | string;
  /** Also measure what this machine adds: home, managed policy and the folders above the root. */
  readonly user?: boolean;
  /** The config file to use in place of the nearest one. */
  readonly config?: string;
  /** Search every subfolder for conditional files, however large the repository. */
  readonly searchAll?: boolean;
  /** Make an `unreadable` error of a path that matches nothing, settings that do not parse and a server with no snapshot. */
  readonly strict?: boolean;
  /** Files, which need not exist. Each report's `conditional` says what working on them adds. */
  readonly for?: readonly string[];
  /** Give each entry its `sections`, or for an MCP server its `tools`. */
  readonly sections?: boolean;
  /** The folder of a plugin or a marketplace. Each report is then what installing one plugin would add. */
  readonly plugin?: string;
}

/** Those, and what only the editor and the features ask for. */
export interface MeasureOptions extends AuditOptions, Overrides {
  /** With `user`, report on no agent whose only files are in the home folder. */
  readonly needsProjectFiles?: boolean;
  /** `sections` for the heaviest entries of each report that is over budget. */
  readonly sectionsWhenOver?: boolean;
  /** The duplicates that a digest only sums up are not told how to fix, which would take a parse of their files. */
  readonly isDigest?: boolean;
  /** Agents to report on although they are not active. */
  readonly extraAgents?: readonly AgentId[];
  /** Stands for the quick search of subfolders, which the editor runs in the background. */
  readonly searched?: SearchResult;
  /** Stands for what `committedNested` gives, for files that have no index of their own. */
  readonly committedNested?: readonly string[];
  /** The root and the config to use whatever the files say, so that only the other files can make a difference. */
  readonly workspace?: Workspace;
}
