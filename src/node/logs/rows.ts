// Reads JSON Lines of any length in constant memory, from any byte on. A file of indented JSON is one long line.
import { isAscii } from "node:buffer";
import { readSync } from "node:fs";
import { LINE_LIMIT, type Skipped } from "../../agents/logs/log";
import { isFields, type Fields } from "../../base/text/frontmatter";

const [CHUNK_BYTES, KEPT_BYTES, NEWLINE] = [64 * 1024, 4 * 2 ** 20, 10];
const DOCUMENT = /^(?:\xef\xbb\xbf)?\{\r?\n[ \t]/;

/** Shared, since reading is synchronous. It grows to hold the longest line. */
let buffer = Buffer.alloc(0);

export class RowReader {
  /** Where the first line that has not been taken starts. */
  offset = 0;
  /** The line at `offset` is the rest of one that was too long. */
  private isInLongLine = false;
  private isDocument = false;

  constructor(
    private readonly skipped: Skipped,
    private readonly ignored?: RegExp,
    private readonly limit = LINE_LIMIT,
  ) {}

  /** Gives `take` each row up to the end of the file, or until it returns false. */
  read(file: number, take: (row: Fields) => boolean): void {
    this.skipped.unfinished = 0;
    this.readRows(file, take);
    if (buffer.length > KEPT_BYTES) buffer = Buffer.alloc(0);
  }

  private readRows(file: number, take: (row: Fields) => boolean): void {
    for (let held = 0; ;) {
      if (held === buffer.length) buffer = Buffer.concat([buffer], Math.min(held * 4 || CHUNK_BYTES, this.limit + 1));
      const count = readSync(file, buffer, held, Math.min(CHUNK_BYTES, buffer.length - held), this.offset + held);
      const bytes = buffer.subarray(0, held + count);
      if (count === 0) {
        this.readLast(bytes, take);
        return;
      }

      if (this.offset === 0) this.isDocument = DOCUMENT.test(bytes.toString("latin1", 0, 8));
      let start = 0;
      let end = this.isDocument ? -1 : bytes.indexOf(NEWLINE, held);
      // Decoding ASCII as Latin-1 is one plain copy, in which each byte keeps its place.
      const ascii = end !== -1 && isAscii(bytes) ? bytes.toString("latin1") : undefined;
      for (; end !== -1; end = ascii?.indexOf("\n", start) ?? bytes.indexOf(NEWLINE, start)) {
        const row = this.isInLongLine
          ? null
          : this.parsed(ascii?.slice(start, end) ?? bytes.toString("utf8", start, end));
        if (row === undefined) this.skipped.broken++;
        this.isInLongLine = false;
        this.offset += end + 1 - start;
        start = end + 1;
        if (row && !take(row)) return;
      }
      held = bytes.length - start;
      if (held > this.limit || this.isInLongLine) {
        if (!this.isInLongLine) this.skipped.tooLong++;
        [this.isInLongLine, this.offset, held] = [true, this.offset + held, 0];
      } else if (start > 0) buffer.copyWithin(0, start, bytes.length);
    }
  }

  /** A last line without its line end is whole if it parses. If not, it is read again next time. */
  private readLast(line: Buffer, take: (row: Fields) => boolean): void {
    const row = this.parsed(line.toString());
    if (row === undefined) this.skipped.unfinished = 1;
    if (!row) return;
    this.offset += line.length;
    take(row);
  }

  /** Null for a line that is blank or ignored, and undefined for one that is no JSON object. */
  private parsed(line: string): Fields | null | undefined {
    // It also drops a byte order mark.
    const text = line.trim();
    if (text === "" || this.ignored?.test(text)) return null;
    try {
      const row: unknown = JSON.parse(text);
      return isFields(row) ? row : undefined;
    } catch {
      // The error quotes the line, so it is never passed on.
      return undefined;
    }
  }
}
