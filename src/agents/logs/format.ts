// What an agent's folder has to say about its session logs. No format is a public interface: any field may be missing.
import type { Fields } from "../../base/text/frontmatter";
import type { AgentId } from "../../config/agent-ids";
import { absolutePath } from "../../files/paths";
import type { Log } from "./log";

/** Where logs are looked for. Nothing here throws: what is missing or unreadable is empty. */
export interface LogSearch {
  readonly home: string;
  readonly env: Readonly<Record<string, string | undefined>>;
  /** The project's root and its other git worktrees. */
  readonly checkouts: readonly string[];
  isInProject(cwd: string): boolean;
  /** The names in a folder. */
  list(folder: string): string[];
  /** The start of a file: by default, a few kilobytes. */
  head(file: string, bytes?: number): string;
}

interface CommonFormat {
  readonly agent: AgentId;
  /** The agent's name where room is short. */
  readonly label: string;
  /** The folder that holds the logs of all projects. */
  folder(search: LogSearch): string;
  /** The logs in it that may be this project's. */
  find(folder: string, search: LogSearch): string[];
  /** The files that hold the subagents of the session in `log`. */
  subagentLogs?(log: string, search: LogSearch): string[];
  /** The folder that the session started in, for an agent whose path or first bytes tell that without a parse. */
  cwdOf?(log: string, search: LogSearch): string | undefined;
  /** The plugin that the name of a skill, a subagent or a server shows it to be from. */
  pluginOf?(name: string): string | undefined;
}

/** One JSON object a line, only ever added to. */
export interface LineFormat extends CommonFormat {
  /** Whether only this agent writes such a row. */
  recognizes(row: Fields): boolean;
  /** Matches the start of a row that says nothing of use and is large or frequent, so that it is not parsed. */
  readonly ignored?: RegExp;
  /** Gives the function that takes each row in turn. That returns false for a kind of row that it does not know. */
  rowReader(log: Log): (row: Fields) => boolean;
}

export interface Database {
  has(table: string): boolean;
  all(table: string): Fields[];
  where(table: string, column: string, value: string): Fields[];
  /** How many rows `where` would give, without reading them. */
  count(table: string, column: string, value: string): number;
}

/** A SQLite file that holds many sessions. */
export interface DatabaseFormat extends CommonFormat {
  /** Gives the function that is called each time the file has changed, and adds only what is new. */
  databaseReader(log: Log, isWanted: (cwd: string, updated: number) => boolean): (database: Database) => void;
}

export type LogFormat = LineFormat | DatabaseFormat;

/** The folder in a variable such as CODEX_HOME, else the usual one. */
export function folderFrom({ env, home, checkouts }: LogSearch, variable: string, usual: string): string {
  return absolutePath(env[variable]?.trim() || usual, checkouts[0] ?? home, home);
}
