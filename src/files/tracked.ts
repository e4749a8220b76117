// The files as steps of the memo. Each thing is asked for once, and what was asked for, found or not, is what is watched.
import { attempted } from "../base/errors";
import { isSameData, step, type Memo } from "../base/memo";
import type { Files } from "./files";
import { foldCase, foldersDownTo, isWithin, nameOf, parentOf, topOf } from "./paths";

export type FileMemo = Memo<{ readonly files: Files }>;

const statOf = step((memo: FileMemo, path: string) => memo.context.files.stat(path), isSameData);
const childrenOf = step((memo: FileMemo, folder: string) => memo.context.files.list(folder), isSameData);
const bytesOf = step(
  (memo: FileMemo, file: string) => memo.context.files.read(file),
  (before, now) => before.length === now.length && before.every((byte, at) => byte === now[at]),
);

const READS = [statOf, childrenOf, bytesOf];

export function tracked(memo: FileMemo): Files {
  return {
    stat: (path) => statOf(memo, path),
    list: (folder) => childrenOf(memo, folder),
    read: (file) => bytesOf(memo, file),
  };
}

/** Takes in that something at or under these real paths was edited, made, removed or replaced. */
export function outdatePaths(memo: FileMemo, paths: readonly string[]): void {
  for (const path of withOtherSpellings(memo, paths)) outdatePath(memo, path);
}

/**
 * A disk that ignores case reports a change to `claude.md` when `CLAUDE.md` was asked for, found or not. On any other
 * disk the added spellings cost one more look, which finds no change.
 */
function withOtherSpellings(memo: FileMemo, paths: readonly string[]): Set<string> {
  const steps = new Set(paths.flatMap((path) => foldersDownTo(path)));
  // This runs on each keystroke, and the length rules out most keys without a new string.
  const lengths = new Set([...steps].flatMap((at) => [at.length, at.normalize().length, at.normalize("NFD").length]));
  const spellings = new Map<string, Set<string>>([...steps].map((at) => [foldCase(at), new Set()]));
  for (const read of [statOf, childrenOf]) {
    for (const key of memo.keysOf(read)) if (lengths.has(key.length)) spellings.get(foldCase(key))?.add(key);
  }
  const respelled = (path: string, at: string): string[] =>
    [...(spellings.get(foldCase(at)) ?? [])].map((key) => key + path.slice(at.length));
  return new Set(paths.flatMap((path) => [path, ...foldersDownTo(path).flatMap((at) => respelled(path, at))]));
}

function outdatePath(memo: FileMemo, path: string): void {
  const was = memo.peek(statOf, path);
  if (was?.value?.kind === "file") {
    memo.outdate(statOf, path);
    memo.outdate(bytesOf, path);
    // A file that was renamed to another spelling is still there under the old one.
    const isListed = memo.peek(childrenOf, parentOf(path))?.value?.some(({ name }) => name === nameOf(path)) ?? true;
    if (isListed && attempted(() => statOf(memo, path))?.kind === "file") return;
  }
  if (was || memo.peek(childrenOf, path) || memo.peek(bytesOf, path)) outdateWhere(memo, (key) => isWithin(path, key));
  // The folders on the way to it may be new too.
  for (let at = path; at !== topOf(at); at = parentOf(at)) {
    memo.outdate(childrenOf, parentOf(at));
    if (memo.peek(statOf, parentOf(at))?.value?.kind === "folder") return;
    memo.outdate(statOf, parentOf(at));
  }
}

export function outdateWhere(memo: FileMemo, isOutdated: (path: string) => boolean): void {
  for (const read of READS) for (const path of memo.keysOf(read)) if (isOutdated(path)) memo.outdate(read, path);
}
