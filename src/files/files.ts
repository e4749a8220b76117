/** Paths in the core are absolute and use forward slashes, on Windows too ("C:/repo/CLAUDE.md"). */
export type Stat =
  /** `isBinary` spares the read of a large file that is not text. A layer that cannot tell cheaply leaves it out. */
  | { readonly kind: "file"; readonly size: number; readonly isBinary?: boolean }
  | { readonly kind: "folder" }
  | { readonly kind: "link"; readonly target: string }
  | { readonly kind: "other" };

export interface Child {
  readonly name: string;
  readonly kind: Stat["kind"];
}

/**
 * All that the core reads goes through this. No method follows a link: `resolvePath` does that, one step at a time, so
 * that links work alike on disk, in a git revision and in a test, and every step can be watched. The calls are
 * synchronous, so that no change can arrive in the middle of an answer.
 */
export interface Files {
  /** Undefined when nothing is there. */
  stat(path: string): Stat | undefined;
  /** In any order. */
  list(folder: string): readonly Child[];
  read(file: string): Uint8Array;
}

/** What a watcher reports. */
export interface DiskChange {
  readonly path: string;
  /** False when only the content changed. */
  readonly isNewOrGone: boolean;
}

export const LIMITS = {
  fileBytes: 16 * 1024 * 1024,
  filesPerReport: 20_000,
  /** Imports that repeat can multiply a few small files into any amount of text. */
  bytesPerReport: 128 * 1024 * 1024,
  folderDepth: 64,
  /** Of a path or a glob. Linux opens no longer path. */
  pathLength: 4096,
} as const;
