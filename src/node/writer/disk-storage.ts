/* eslint-disable @typescript-eslint/require-await -- `async` turns what a synchronous call throws into a rejection. */
import { isUtf8 } from "node:buffer";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { hashOf } from "../../agents/mcp/fingerprint";
import { attempted, messageOf, TokenBudgetError } from "../../base/errors";
import type { Storage } from "./writer";

/** The wait outlasts the 5 s after which the lock of a run that was killed is taken over. */
const LOCKING = { realpath: false, stale: 5000, retries: { retries: 200, factor: 1, minTimeout: 50 } };

/** This machine's disk. Its calls are synchronous, so that Ctrl+C cannot come in the middle of a file. */
export function diskStorage(root: string, nameOf: Storage["nameOf"]): Storage {
  return {
    nameOf,
    identityOf: async (path) => identityOnDisk(path),
    read: async (path) => read(path),
    async requireWritable(path) {
      if ((fs.statSync(path).mode & 0o222) === 0) throw new Error("it is read-only");
      fs.accessSync(path, fs.constants.W_OK);
    },
    create: async (path, text, sources) => create(path, text, sources),
    replace: async (path, text) => replace(path, text),
    remove: async (path) => fs.unlinkSync(path),
    removeIfEmpty: async (folder) => attempted(() => fs.rmdirSync(folder)),
    async exclusively(work) {
      const { lock } = await import("proper-lockfile");
      // It lies outside the project, where a kill would leave it. Should it be lost, each write still checks its file.
      const options = { ...LOCKING, onCompromised: () => undefined };
      const release = await lock(join(tmpdir(), `token-budget-${hashOf(root)}`), options).catch((error: unknown) => {
        throw new TokenBudgetError(
          `Could not lock the project in ${tmpdir()}: ${messageOf(error)}. No file was changed.`,
        );
      });
      return work().finally(() => release().catch(() => undefined));
    },
  };
}

export function identityOnDisk(path: string): string | undefined {
  return attempted(() => {
    const stats = fs.statSync(path, { bigint: true });
    // Some network drives give all files the same number, so it is used only where it has to be.
    return stats.isFile() && stats.nlink > 1 ? `${stats.dev}:${stats.ino}` : fs.realpathSync.native(path);
  });
}

function read(path: string): string | null {
  const stats = fs.lstatSync(path, { throwIfNoEntry: false });
  if (!stats) return null;
  if (!stats.isFile()) throw new Error("it is not a plain file");
  const bytes = fs.readFileSync(path);
  if (!isUtf8(bytes)) throw new Error("it is not UTF-8");
  return bytes.toString();
}

function create(path: string, text: string, sources: readonly string[]): void {
  const mode = sources.reduce((common, source) => common & (fs.statSync(source).mode | 0o600), 0o666);
  fs.mkdirSync(dirname(path), { recursive: true });
  const handle = fs.openSync(path, "wx", mode);
  try {
    writeAt(handle, Buffer.from(text), 0);
  } catch (error) {
    fs.unlinkSync(path);
    throw error;
  } finally {
    fs.closeSync(handle);
  }
  // After a power cut, the file is found only if its folder was written too. Windows cannot open a folder.
  attempted(() => withOpen(dirname(path), "r", fs.fsyncSync));
}

/**
 * In place, so that the file keeps its hard links, owner and mode, and no copy of its secrets can be left behind. It is
 * never empty: between any two calls it holds its old or its new text, followed at most by blank lines.
 */
function replace(path: string, text: string): void {
  withOpen(path, "r+", (handle) => {
    const [before, after] = [fs.readFileSync(handle), Buffer.from(text)];
    const blank = (length: number): Buffer => Buffer.alloc(Math.max(length, 0), "\n");
    try {
      // A full disk shows here, before a byte of the old text is touched.
      writeAt(handle, blank(after.length - before.length), before.length);
      writeAt(handle, Buffer.concat([after, blank(before.length - after.length)]), 0);
      fs.ftruncateSync(handle, after.length);
    } catch (error) {
      attempted(() => writeAt(handle, before, 0));
      attempted(() => fs.ftruncateSync(handle, before.length));
      throw error;
    }
  });
}

function writeAt(handle: number, bytes: Buffer, position: number): void {
  for (let at = 0; at < bytes.length;) at += fs.writeSync(handle, bytes, at, bytes.length - at, position + at);
  fs.fsyncSync(handle);
}

function withOpen(path: string, flags: string, use: (handle: number) => void): void {
  const handle = fs.openSync(path, flags);
  try {
    use(handle);
  } finally {
    fs.closeSync(handle);
  }
}
