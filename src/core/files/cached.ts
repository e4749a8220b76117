import type { Child, Files, Stat } from "./files";
import { isWithin, parentOf } from "./paths";

/** Asks for each thing once. What was asked for, found or not, is what has to be watched. */
export class CachedFiles implements Files {
  private readonly stats = new Map<string, Promise<Stat | undefined>>();
  private readonly listings = new Map<string, Promise<readonly Child[]>>();
  private readonly contents = new Map<string, Promise<Uint8Array>>();

  constructor(private readonly source: Files) {}

  stat(path: string): Promise<Stat | undefined> {
    return remembered(this.stats, path, () => this.source.stat(path));
  }

  list(folder: string): Promise<readonly Child[]> {
    return remembered(this.listings, folder, () => this.source.list(folder));
  }

  read(file: string): Promise<Uint8Array> {
    return remembered(this.contents, file, () => this.source.read(file));
  }

  /** The folders in which a change could alter an answer that was given. */
  foldersAskedAbout(): Set<string> {
    return new Set([...[...this.stats.keys()].map(parentOf), ...this.listings.keys()]);
  }

  /** Forgets what is known at and under these paths, and says whether anything was. */
  forget(paths: Iterable<string>): boolean {
    const before = this.size();
    for (const path of paths) {
      // A path is asked about before anything under it, so the others need no search.
      if (this.stats.has(path)) this.forgetUnder(path);
      this.listings.delete(parentOf(path));
    }
    return this.size() < before;
  }

  private forgetUnder(path: string): void {
    const wasFile = this.contents.delete(path);
    if (wasFile) return void this.stats.delete(path);
    for (const cache of [this.stats, this.listings, this.contents]) {
      for (const key of cache.keys()) if (isWithin(path, key)) cache.delete(key);
    }
  }

  private size(): number {
    return this.stats.size + this.listings.size + this.contents.size;
  }
}

function remembered<Value>(cache: Map<string, Value>, key: string, make: () => Value): Value {
  const value = cache.get(key) ?? make();
  cache.set(key, value);
  return value;
}
