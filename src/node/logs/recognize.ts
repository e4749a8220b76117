import { existsSync } from "node:fs";
import { LOG_FORMATS } from "../../agents/log-formats";
import type { LogFormat } from "../../agents/logs/format";
import { DOCUMENT_LIMIT } from "../../agents/logs/log";
import { agentById } from "../../agents/registry";
import { bytesAt, fileStats, withFile } from "./log-file";
import { RowReader } from "./rows";
import { SQLITE_MAGIC } from "./sqlite";

export const COMPRESSED = /\.(?:zst|gz)$/;

/** Whose log a file is, by its content. Undefined for one that has no whole row yet. */
export function formatOf(path: string): LogFormat | undefined {
  if (!fileStats(path)) throw new Error(existsSync(path) ? "it is not a file" : "there is no such file");
  if (COMPRESSED.test(path)) throw new Error("it is compressed. Unpack a copy, and give that");
  return withFile(path, formatIn);
}

function formatIn(file: number): LogFormat | undefined {
  const head = bytesAt(file, 0, SQLITE_MAGIC.length).toString("latin1");
  if (head === SQLITE_MAGIC) return LOG_FORMATS.find((format) => "databaseReader" in format);
  if (/^(?:\xff\xfe|\xfe\xff)/.test(head)) throw new Error("it is saved as UTF-16. Agents write their logs as UTF-8");

  const skipped = { broken: 0, tooLong: 0, unknown: 0, unfinished: 0 };
  const found: LogFormat[] = [];
  const rows = new RowReader(skipped, undefined, DOCUMENT_LIMIT);
  rows.read(
    file,
    (row) => found.push(...LOG_FORMATS.filter((format) => "recognizes" in format && format.recognizes(row))) === 0,
  );
  if (found[0] ?? (rows.offset === 0 && /^(?:\{|$)/.test(head))) return found[0];
  if (skipped.tooLong > 0) throw new Error(`it has a row past the limit of ${DOCUMENT_LIMIT / 2 ** 20} MiB`);
  const names = LOG_FORMATS.map(({ agent }) => agentById(agent).name);
  throw new Error(`it is no session log of ${names.slice(0, -1).join(", ")} or ${names.at(-1) ?? ""}`);
}
