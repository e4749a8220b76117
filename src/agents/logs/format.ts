// What an agent's folder has to say about its session logs. No format is a public interface: any field may be missing.
import type { Fields } from "../../base/text/frontmatter";
import type { AgentId } from "../../config/agent-ids";
import { absolutePath } from "../../files/paths";
import type { Entry } from "../entry";
import type { Scan } from "../scan";
import { DOCUMENT_LIMIT, LINE_LIMIT, type Log } from "./log";
import type { Billed, ItemKind } from "./thread";
import type { Untraced } from "./untraced";

/** The name of a log. One that is compressed is found too, so that it can be said to be unread. */
export const JSON_LINES = /\.jsonl(?:\.zst|\.gz)?$/;

/** For `head`, where a small file is parsed and so has to be whole. */
export const WHOLE_FILE = LINE_LIMIT;

/** Where logs are looked for. Nothing here throws: what is missing or unreadable is empty. */
export interface LogSearch {
  readonly home: string;
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly platform: string;
  /** The `User` folder of the editor that this runs in. */
  readonly editorUserFolder?: string;
  /** The project's root and its other git worktrees. Empty when every project's logs are wanted. */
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
  /** What a reader of its figures has to know. */
  readonly caveat?: string;
  /** The folders that hold the logs of all projects. */
  folders(search: LogSearch): string[];
  /** The logs in one of them that may be this project's. */
  find(folder: string, search: LogSearch): string[];
  /** The files that hold the subagents of the session in `log`. */
  subagentLogs?(log: string, search: LogSearch): string[];
  /** The folder that the session started in, for an agent whose path or first bytes tell that without a parse. */
  cwdOf?(log: string, search: LogSearch): string | undefined;
  /** The plugin that the name of a skill, a subagent or a server shows it to be from. */
  pluginOf?(name: string): string | undefined;
  /** What can act here and leave no trace in a log. */
  untraced?(scan: Scan): Untraced[];
  /** What goes to work when an entry is used, beside the skills that a subagent preloads. */
  startedBy?(entry: Entry): { readonly kind: ItemKind; readonly name: string }[];
  /** A model that a log names, as the settings ask for it. */
  askedModel?(scan: Scan, logged: string): string;
  /** The tier that the settings ask for, if it is not the standard one. It stands in where a log names none. */
  askedTier?(scan: Scan): Billed["tier"];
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

/** A file that is written anew, or whose later rows edit the earlier. It is read whole each time that it has changed. */
export interface DocumentFormat extends CommonFormat {
  recognizes(row: Fields): boolean;
  read(log: Log, rows: readonly Fields[]): void;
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

export type LogFormat = LineFormat | DocumentFormat | DatabaseFormat;

export function lineLimitOf(format: LogFormat): number {
  return "read" in format ? DOCUMENT_LIMIT : LINE_LIMIT;
}

/** The folder in a variable such as CODEX_HOME, else the usual one. */
export function folderFrom({ env, home, checkouts }: LogSearch, variable: string, usual: string): string {
  return absolutePath(env[variable]?.trim() || usual, checkouts[0] ?? home, home);
}
