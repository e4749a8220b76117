import {
  closeSync,
  constants,
  lstatSync,
  opendirSync,
  openSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  readSync,
  type Dirent,
  type Stats,
} from "node:fs";
import { isBinaryFileSync } from "isbinaryfile";
import type { Files, Stat } from "../files/files";
import { detectCharset } from "../base/text/charsets";
import { corePath } from "./core-path";

const NOTHING_THERE = new Set(["ENOENT", "ENOTDIR", "ENAMETOOLONG", "EINVAL", "ERR_INVALID_ARG_VALUE"]);

/** A smaller file costs about as much to read as to look into. */
const LARGE_FILE = 64 * 1024;

const SNIFFED_BYTES = 8_000;

const ADVICE: Readonly<Record<string, string>> = {
  EACCES: "permission is denied. Make it readable",
  EPERM: "permission is denied. Make it readable",
  ENOENT: "it was deleted while it was being read. Measure again",
};

export const disk: Files = {
  stat: (path) => explained(() => statOf(path)),
  list: (folder) => explained(() => childrenOf(folder).map((child) => ({ name: child.name, kind: kindOf(child) }))),
  read: (file) => explained(() => withOpen(file, (handle) => readFileSync(handle))),
};

function withOpen<Result>(file: string, use: (handle: number) => Result): Result {
  // Without O_NONBLOCK, a file that was just replaced by a named pipe would hang the open.
  const handle = openSync(file, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    return use(handle);
  } finally {
    closeSync(handle);
  }
}

/** False for a file that cannot be opened: that is told when it is read. */
function isBinary(file: string): boolean {
  const buffer = Buffer.alloc(SNIFFED_BYTES);
  try {
    const length = withOpen(file, (handle) => readSync(handle, buffer));
    const head = buffer.subarray(0, length);
    // By itself, isbinaryfile would also take UTF-16 without a BOM for binary, and some Windows-1252.
    return isBinaryFileSync(head) && detectCharset(head) === undefined;
  } catch {
    return false;
  }
}

/**
 * `readdir` sorts. Of names that differ only by letter case, Copilot CLI takes the one that the file system gives
 * first, so a folder that has such names is listed again in that order.
 */
function childrenOf(folder: string): Dirent[] {
  const sorted = readdirSync(folder, { withFileTypes: true });
  if (new Set(sorted.map(({ name }) => name.toLowerCase())).size === sorted.length) return sorted;
  const handle = opendirSync(folder);
  try {
    const children: Dirent[] = [];
    for (let child = handle.readSync(); child; child = handle.readSync()) children.push(child);
    return children;
  } finally {
    handle.closeSync();
  }
}

function statOf(path: string): Stat | undefined {
  try {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    const kind = stats && kindOf(stats);
    if (kind === "link") return { kind, target: corePath(readlinkSync(path)) };
    const size = stats?.size ?? 0;
    if (kind !== "file") return kind && { kind };
    return size > LARGE_FILE ? largeFile(path, size) : { kind, size, isBinary: false };
  } catch (error) {
    if (NOTHING_THERE.has(codeOf(error))) return undefined;
    throw error;
  }
}

/** It is looked into only when that is asked. Every change in a watched folder is resolved, a session's log too. */
function largeFile(path: string, size: number): Stat {
  let known: boolean | undefined;
  return {
    kind: "file",
    size,
    get isBinary() {
      return (known ??= isBinary(path));
    },
  };
}

function kindOf(item: Dirent | Stats): Stat["kind"] {
  return item.isFile() ? "file" : item.isDirectory() ? "folder" : item.isSymbolicLink() ? "link" : "other";
}

/** The system's own message would put this machine's path in a report. */
function explained<Result>(action: () => Result): Result {
  try {
    return action();
  } catch (cause) {
    throw new Error(ADVICE[codeOf(cause)] ?? `the system reports ${codeOf(cause)}`, { cause });
  }
}

function codeOf(error: unknown): string {
  return error instanceof Error && "code" in error ? String(error.code) : "an error";
}
