import type { LogFormat } from "../../agents/logs/format";
import type { Log } from "../../agents/logs/log";

export interface Unread {
  readonly path: string;
  readonly why: string;
}

/** What was read from the machine. None of it goes through the memo, so none of it can reach a total. */
export interface Logs {
  readonly files: readonly { readonly format: LogFormat; readonly log: Log }[];
  /** Absent for logs that were named: all of their sessions count, of any age and any project. */
  readonly period?: { readonly days: number; readonly since: number };
  readonly lookedIn: readonly string[];
  /** Logs that were found, and not opened. */
  readonly unread: readonly Unread[];
  /** Reads one agent's logs of all other projects, which takes long. */
  readonly elsewhere: (format: LogFormat) => Logs;
  /** The folder of this checkout that stands for the one a session started in. Undefined for another project's. */
  readonly startFolder: (cwd: string) => string | undefined;
  readonly timesOf: (file: string) => { readonly created: number; readonly modified: number } | undefined;
}
