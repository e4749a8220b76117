import { watch, type FSWatcher } from "node:fs";
import type { DiskChange, Files } from "../files/files";
import { childOf, foldCase, isWithin, nameOf, parentOf, topOf } from "../files/paths";
import { disk } from "./disk";

/** Elsewhere one watch covers a whole tree, and on Windows a watch on each folder would stop renames above it. */
const WATCHES_EACH_FOLDER = process.platform === "linux";
const OUT_OF_WATCHES = /^(?:ENOSPC|EMFILE|ENFILE)\b/;

interface Watched {
  /** What was asked for in the folder, found or not, with its case folded. */
  readonly names: Set<string>;
  isListed: boolean;
  watcher?: FSWatcher;
}

export interface DiskEvents {
  changed(change: DiskChange): void;
  /** The system allows no more watches. It is told once. */
  exhausted(message: string): void;
}

/**
 * The disk, with a watch on whatever is asked of it. A folder's watch begins before the folder is read, so no change falls
 * between the two. A change to anything else in it is passed over, so a busy home folder or /tmp causes no work.
 */
export class DiskWatcher implements Files {
  private readonly folders = new Map<string, Watched>();
  private isExhausted = false;
  private isPaused = false;

  constructor(
    private readonly opened: string,
    private readonly events: DiskEvents,
  ) {}

  readonly stat: Files["stat"] = (path) => disk.stat(this.watchName(path));

  readonly read: Files["read"] = (file) => disk.read(this.watchName(file));

  readonly list: Files["list"] = (folder) => {
    if (!this.isPaused) this.watchFolder(folder).isListed = true;
    return disk.list(folder);
  };

  /** For a look whose result is not kept: what it reads begins no watch. */
  unwatched<Result>(look: () => Result): Result {
    this.isPaused = true;
    try {
      return look();
    } finally {
      this.isPaused = false;
    }
  }

  /** Call it before a changed path is read again: a watch stays with its folder when that is moved or removed. */
  renew(changed: string): void {
    if (!this.folders.has(changed)) return;
    for (const [folder, watched] of this.folders) {
      if (!isWithin(changed, folder)) continue;
      // The new one begins first, so that a folder which is still the same is never without a watch.
      const old = watched.watcher;
      watched.watcher = this.begin(folder);
      old?.close();
    }
  }

  close(): void {
    for (const { watcher } of this.folders.values()) watcher?.close();
    this.folders.clear();
  }

  private watchName(path: string): string {
    if (!this.isPaused && path !== topOf(path)) this.watchFolder(parentOf(path)).names.add(foldCase(nameOf(path)));
    return path;
  }

  /** The folders above it are watched too, since it may be made, moved or removed with any of them. */
  private watchFolder(folder: string): Watched {
    let watched = this.folders.get(folder);
    if (!watched) {
      watched = { names: new Set(), isListed: false, watcher: this.begin(this.watchName(folder)) };
      this.folders.set(folder, watched);
    }
    return watched;
  }

  private begin(folder: string): FSWatcher | undefined {
    const recursive = !WATCHES_EACH_FOLDER && isWithin(this.opened, folder);
    if (recursive && folder !== this.opened) return undefined;
    try {
      return watch(folder, { recursive }, (type, name) => {
        const below = WATCHES_EACH_FOLDER ? name : name?.replaceAll("\\", "/");
        if (below) this.notice(childOf(folder, below), type === "rename");
        else this.events.changed({ path: folder, isNewOrGone: true });
      }).on("error", () => undefined);
    } catch (error) {
      // Any other failure, now or later, means that it is gone or unreadable. The folder above tells when that changes.
      if (!this.isExhausted && error instanceof Error && OUT_OF_WATCHES.test(error.message)) {
        this.isExhausted = true;
        this.events.exhausted(error.message);
      }
      return undefined;
    }
  }

  private notice(path: string, isNewOrGone: boolean): void {
    const { names, isListed } = this.folders.get(parentOf(path)) ?? {};
    const wasAsked = names?.has(foldCase(nameOf(path)));
    // Windows also reports a folder as changed when anything in it is.
    if (isNewOrGone ? wasAsked || isListed : wasAsked && !this.folders.has(path))
      this.events.changed({ path, isNewOrGone });
  }
}
