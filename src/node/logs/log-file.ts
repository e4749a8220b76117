// One log on disk. It is only ever opened for reading, and no lock is taken.
import { closeSync, openSync, readSync, statSync, type Stats } from "node:fs";
import type { Database, DatabaseFormat, DocumentFormat, LineFormat, LogFormat } from "../../agents/logs/format";
import { DOCUMENT_LIMIT, LINE_LIMIT, Log } from "../../agents/logs/log";
import type { Weigher } from "../../agents/logs/thread";
import { attempted, messageOf } from "../../base/errors";
import type { Fields } from "../../base/text/frontmatter";
import { liveDatabase } from "./live-database";
import { RowReader } from "./rows";

/** How much of what was read last is compared, to tell a file that has grown from one that was rewritten. */
const COMPARED_BYTES = 256;

export interface LogScope {
  readonly weigherFor: (model?: string) => Weigher;
  readonly isWanted: (cwd: string, updated: number) => boolean;
}

export class LogFile {
  log: Log;
  /** Its session started in another project, so the rest of it is never read. */
  isForeign = false;
  /** If it grows all the same, it is read from its start. */
  isResting = true;
  private version = "";
  private lines?: { readonly rows: RowReader; readonly take: (row: Fields) => boolean; lastBytes?: Buffer };
  private takeDatabase?: (database: Database) => void;

  constructor(
    readonly path: string,
    readonly format: LogFormat,
    private readonly scope: LogScope,
    /** The folder that its session started in, where the rows do not say. */
    private readonly cwd?: string,
  ) {
    this.log = new Log(path, scope.weigherFor);
  }

  /** Reads what has been added since the last call. Unless it `mayGrow`, what it takes to read on is let go. */
  update(stats: Stats, mayGrow = true): void {
    const { format } = this;
    const version = [stats.ino, stats.size, stats.mtimeMs].join();
    if (this.isForeign || (!("databaseReader" in format) && version === this.version)) return;
    this.version = version;
    this.isResting = !mayGrow && !("databaseReader" in format);
    try {
      withFile(this.path, (file) => {
        if ("rowReader" in format) this.readLines(format, file, mayGrow);
        else if ("read" in format) this.readDocument(format, file);
        else this.readDatabase(format, file);
      });
      this.log.fault = undefined;
    } catch (error) {
      this.log.fault = messageOf(error);
      this.version = "";
    }
    this.log.modified = stats.mtimeMs;
    for (const thread of this.log.threads.values()) thread.cwd ??= this.cwd;
  }

  private readLines(format: LineFormat, file: number, mayGrow: boolean): void {
    if (!this.lines?.lastBytes?.equals(bytesBefore(file, this.lines.rows.offset))) {
      this.log = new Log(this.path, this.scope.weigherFor);
      const rows = new RowReader(this.log.skipped, format.ignored);
      this.lines = { rows, take: format.rowReader(this.log) };
    }
    const { lines, log } = this;
    let isPlaced = lines.rows.offset > 0 && [...log.threads.values()].some(({ cwd }) => cwd !== undefined);
    lines.rows.read(file, (row) => {
      if (!lines.take(row)) log.skipped.unknown++;
      if (isPlaced) return true;
      const [first] = log.threads.values();
      if (first?.cwd === undefined) return true;
      isPlaced = true;
      this.isForeign = first.parent === undefined && !this.scope.isWanted(first.cwd, Infinity);
      return !this.isForeign;
    });
    if (mayGrow) lines.lastBytes = bytesBefore(file, lines.rows.offset);
    else {
      this.lines = undefined;
      for (const thread of log.threads.values()) thread.end();
    }
  }

  private readDocument(format: DocumentFormat, file: number): void {
    const log = new Log(this.path, this.scope.weigherFor);
    const rows: Fields[] = [];
    new RowReader(log.skipped, undefined, DOCUMENT_LIMIT).read(file, (row) => rows.push(row) > 0);
    // One that is caught while it is written anew stays as it was.
    if (rows.length === 0 && log.skipped.tooLong === 0 && this.log.threads.size > 0) return;
    this.log = log;
    format.read(log, rows);
    for (const thread of log.threads.values()) thread.end();
  }

  private readDatabase(format: DatabaseFormat, file: number): void {
    const take = (this.takeDatabase ??= format.databaseReader(this.log, this.scope.isWanted));
    const wal = `${this.path}-wal`;
    if (fileStats(wal)) withFile(wal, (log) => take(liveDatabase(file, log, LINE_LIMIT)));
    else take(liveDatabase(file, undefined, LINE_LIMIT));
  }
}

/** Undefined for anything but a file: opening a pipe would wait for ever. */
export function fileStats(path: string): Stats | undefined {
  const stats = attempted(() => statSync(path, { throwIfNoEntry: false }));
  return stats?.isFile() ? stats : undefined;
}

export function withFile<Result>(path: string, use: (file: number) => Result): Result {
  const file = openSync(path, "r");
  try {
    return use(file);
  } finally {
    closeSync(file);
  }
}

export function bytesAt(file: number, position: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafeSlow(length);
  return bytes.subarray(0, readSync(file, bytes, 0, length, position));
}

function bytesBefore(file: number, offset: number): Buffer {
  const length = Math.min(offset, COMPARED_BYTES);
  return bytesAt(file, offset - length, length);
}
