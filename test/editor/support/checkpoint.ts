import { chmodSync, lstatSync, mkdirSync, readdirSync, readFileSync, readlinkSync, rmSync } from "node:fs";
import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";

/** Remembers these files and folders. The function that it gives puts them back, and says whether any had changed. */
export function checkpoint(...places) {
  const saved = new Map(places.flatMap(entriesAt));
  return () => {
    const now = new Map(places.flatMap(entriesAt));
    const differing = (these, those) =>
      [...these].filter(([path, entry]) => !isDeepStrictEqual(entry, those.get(path)));
    const [extra, missing] = [differing(now, saved), differing(saved, now)];
    for (const [path, { bytes }] of extra)
      if (!(bytes && saved.get(path)?.bytes)) rmSync(path, { recursive: true, force: true });
    for (const [path, { target, bytes, mode }] of missing) {
      if (target) symlinkSync(target, path);
      else if (bytes) writeFileSync(path, bytes);
      else mkdirSync(path, { recursive: true });
      if (mode) chmodSync(path, mode);
    }
    return extra.length + missing.length > 0;
  };
}

/** Each folder comes before what it holds. The editor's own files in the home folder are left out. */
function entriesAt(path) {
  const stat = lstatSync(path, { throwIfNoEntry: false });
  if (!stat || path.endsWith("/code-server")) return [];
  if (stat.isSymbolicLink()) return [[path, { target: readlinkSync(path) }]];
  if (stat.isFile()) return [[path, { bytes: readFileSync(path), mode: stat.mode }]];
  return stat.isDirectory() ? [[path, {}], ...readdirSync(path).flatMap((name) => entriesAt(join(path, name)))] : [];
}
