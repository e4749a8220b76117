// Finds a project's logs and keeps what it has read of them, in memory only.
import { existsSync, readdirSync, statSync } from "node:fs";
import { LOG_FORMATS } from "../../agents/log-formats";
import type { LogFormat, LogSearch } from "../../agents/logs/format";
import { agentById } from "../../agents/registry";
import type { Analysis } from "../../analysis";
import { attempted, TokenBudgetError } from "../../base/errors";
import type { Logs, Unread } from "../../features/usage/logs";
import { DEFAULT_DAYS, type UsageOptions } from "../../features/usage/result";
import { NO_WEIGHER, weigherOf } from "../../features/usage/weigher";
import { absolutePath } from "../../files/paths";
import { bytesAt, fileStats, LogFile, withFile, type LogScope } from "./log-file";
import { logsAt } from "./named";
import { Project } from "./project";
import { COMPRESSED } from "./recognize";

const DAY = 86_400_000;
const HEAD_BYTES = 4096;
/** Other projects' logs are not watched, and are read again at most this often. */
const ELSEWHERE_MS = 10 * 60_000;

/** `live` keeps the logs of the last day ready to be read on. `elsewhere` reads those of every project but this one. */
type Mode = "once" | "live" | "elsewhere";

export class LogReader {
  /** For each format, the folders that its last search listed and the files that it missed, and its logs with their dates. */
  readonly searched = new Map<LogFormat, { paths: Set<string>; logs: Map<string, number> }>();
  private files = new Map<string, LogFile>();
  /** By a format, or by a path that was named. */
  private readonly looks = new Map<unknown, { folders: readonly string[]; unread: Unread[] }>();
  private readonly foreign = new Set<string>();
  private readonly others = new Map<LogFormat, { logs: Logs; at: number }>();
  private readonly formats: readonly LogFormat[];
  private readonly named: readonly string[];
  private readonly scope: LogScope;
  private project: Project;
  private since = 0;

  constructor(
    private readonly analysis: Pick<Analysis, "workspace" | "machine" | "choices">,
    private readonly options: Omit<UsageOptions, "cwd">,
    private readonly mode: Mode = "once",
  ) {
    const { workspace } = analysis;
    this.formats = formatsFor(options.agent);
    this.named = [options.log ?? []].flat().map((typed) => absolutePath(typed, workspace.cwd, workspace.home));
    this.project = new Project(workspace);
    this.scope = {
      weigherFor: mode === "elsewhere" ? () => NO_WEIGHER : weigherOf(analysis),
      isWanted: (cwd, updated) =>
        this.named.length > 0 || (updated >= this.since && this.startFolder(cwd) !== undefined),
    };
  }

  /** Looks for logs, of some formats or of all, and reads what is new in them. */
  search(formats = this.formats): this {
    if (this.named.length > 0) return this.readNamed();
    this.since = Date.now() - (this.options.days ?? DEFAULT_DAYS) * DAY;
    this.project = new Project(this.analysis.workspace);
    const before = this.files;
    this.files = new Map([...before].filter(([, { format }]) => !formats.includes(format)));
    for (const format of formats) {
      const paths = new Set<string>();
      this.searched.set(format, { paths, logs: new Map() });
      const [search, unwatched] = [this.searchInto(paths), this.searchInto()];
      const read = (path: string): boolean => this.read(path, format, search, before.get(path));
      const folders = format.folders(search);
      this.looks.set(format, { folders, unread: [] });
      for (const path of folders.flatMap((folder) => format.find(folder, search))) {
        if (read(path)) format.subagentLogs?.(path, this.files.get(path)?.isResting ? unwatched : search).forEach(read);
      }
      this.readSources(format, search, before);
    }
    return this;
  }

  /** A fork's source tells which of its requests are copies, so it is read however old it is. Its id ends its name. */
  private readSources(format: LogFormat, search: LogSearch, before: ReadonlyMap<string, LogFile>): void {
    const sources = new Set<string>();
    for (const { format: own, log } of this.files.values()) {
      if (own === format) for (const { fork } of log.threads.values()) if (fork) sources.add(fork.source);
    }
    for (const path of sources.size > 0 ? (this.searched.get(format)?.logs.keys() ?? []) : []) {
      const isSource = !this.files.has(path) && [...sources].some((id) => path.endsWith(`-${id}.jsonl`));
      if (isSource) this.read(path, format, search, before.get(path), 0);
    }
  }

  /** Reads on in one log. False when it takes a search: it is new, gone, or resumed after a rest. */
  readOn(path: string): boolean {
    const [file, stats] = [this.files.get(path), fileStats(path)];
    if (!file || !stats || file.isResting) return false;
    file.update(stats);
    if (file.isForeign) this.foreign.add(path);
    return true;
  }

  isForeign(path: string): boolean {
    return this.foreign.has(path);
  }

  get logs(): Logs {
    const looks = [...this.looks.values()];
    return {
      files: [...this.files.values()].filter(({ isForeign }) => !isForeign),
      period: this.named.length > 0 ? undefined : { days: this.options.days ?? DEFAULT_DAYS, since: this.since },
      lookedIn: looks.flatMap(({ folders }) => folders),
      unread: looks.flatMap(({ unread }) => unread),
      startFolder: (cwd) => this.startFolder(cwd),
      elsewhere: (format) => this.elsewhere(format),
      timesOf(path) {
        const stats = attempted(() => statSync(path));
        return stats && { modified: stats.mtimeMs, created: Math.min(stats.birthtimeMs || Infinity, stats.mtimeMs) };
      },
    };
  }

  /** Whether it is a log of this project and period. */
  private read(path: string, format: LogFormat, search: LogSearch, known?: LogFile, since = this.since): boolean {
    if (this.foreign.has(path)) return false;
    const stats = fileStats(path);
    this.searched.get(format)?.logs.set(path, stats?.mtimeMs ?? Infinity);
    // A database's own date stands still while its write-ahead log grows.
    if (!stats || (!("databaseReader" in format) && stats.mtimeMs < since)) return false;
    if (COMPRESSED.test(path)) {
      const isUnpacked = existsSync(path.replace(COMPRESSED, ""));
      if (!isUnpacked)
        this.looks.get(format)?.unread.push({ path, why: "it is compressed, and may be this project's" });
      return false;
    }
    // The file that names a log's folder may be written after the log.
    const isPlaced = [...(known?.log.threads.values() ?? [])].some((thread) => thread.cwd !== undefined);
    const cwd = isPlaced ? undefined : format.cwdOf?.(path, search);
    const file = known && cwd === undefined ? known : new LogFile(path, format, this.scope, cwd);
    if (cwd !== undefined && !this.scope.isWanted(cwd, Infinity)) file.isForeign = true;
    file.update(stats, this.mode === "live" && stats.mtimeMs > Date.now() - DAY);
    if (file.isForeign) this.foreign.add(path);
    else this.files.set(path, file);
    return !file.isForeign;
  }

  private readNamed(): this {
    const search = this.searchInto();
    for (const named of this.named) {
      const { logs, unread } = logsAt(named, this.formats);
      this.looks.set(named, { folders: [named], unread });
      for (const { path, format } of logs) {
        for (const log of [path, ...(format.subagentLogs?.(path, search) ?? [])])
          this.read(log, format, search, this.files.get(log));
      }
    }
    return this;
  }

  private elsewhere(format: LogFormat): Logs {
    const known = this.others.get(format);
    if (known && known.at > Date.now() - ELSEWHERE_MS) return known.logs;
    const { logs } = new LogReader(
      this.analysis,
      { agent: format.agent, days: this.options.days },
      "elsewhere",
    ).search();
    this.others.set(format, { logs, at: Date.now() });
    return logs;
  }

  private startFolder(cwd: string): string | undefined {
    const here = this.project.startFolder(cwd);
    if (this.mode !== "elsewhere") return here;
    return here === undefined ? cwd : undefined;
  }

  /** `paths` gets those to watch. */
  private searchInto(paths?: Set<string>): LogSearch {
    const { env, platform, editorUserFolder } = this.analysis.machine;
    return {
      home: this.analysis.workspace.home,
      env,
      platform,
      editorUserFolder,
      checkouts: this.mode === "elsewhere" ? [] : this.project.checkouts,
      isInProject: (cwd) => this.startFolder(cwd) !== undefined,
      list(folder) {
        paths?.add(folder);
        // Most sessions have no folder of subagents, and an exception costs more than the look.
        return (existsSync(folder) && attempted(() => readdirSync(folder).sort())) || [];
      },
      head(path, bytes = HEAD_BYTES) {
        const length = Math.min(bytes, fileStats(path)?.size ?? 0);
        const text = length > 0 ? attempted(() => withFile(path, (file) => bytesAt(file, 0, length).toString())) : "";
        if (!text) paths?.add(path);
        return text ?? "";
      },
    };
  }
}

function formatsFor(id: string | undefined): readonly LogFormat[] {
  if (id === undefined) return LOG_FORMATS;
  const agent = agentById(id);
  const formats = LOG_FORMATS.filter((format) => format.agent === agent.id);
  if (formats.length > 0) return formats;
  const known = LOG_FORMATS.map((format) => format.agent).join(", ");
  throw new TokenBudgetError(`The logs of ${agent.name} are not read. The agents whose logs are: ${known}.`);
}
