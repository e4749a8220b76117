import type { Machine } from "../../audit/workspace";
import { confined } from "../../files/confined";
import type { Files } from "../../files/files";
import { createResolver, realPathBy } from "../../files/resolve";
import { disk } from "../../node/disk";
import { DiskWatcher, type DiskEvents } from "../../node/disk-watcher";
import { thisMachine } from "../../node/machine";
import type { CallEditor } from "./blocking-calls";
import type { MeasureRequest } from "./protocol";

const RESTRICTED = "in Restricted Mode nothing outside the workspace is read. Trust the workspace to count it";
const NO_HOME = "/.no-home";

export type Unwatched = DiskWatcher["unwatched"];

/** Where a workspace folder's files come from. */
export interface FolderSource {
  readonly machine: Machine;
  /** It watches whatever is asked of the machine's files. A virtual workspace has none. */
  readonly watcher?: DiskWatcher;
  /** The real path of the opened folder. */
  readonly cwd: string;
  /** False where nothing but the workspace's own files may be used: no home folder and no git. */
  readonly isLocal: boolean;
  readonly unsavedText: (path: string) => string | undefined;
}

/** The disk, or the editor's file system for a virtual workspace. */
export function sourceOf(
  call: CallEditor,
  folder: string,
  request: MeasureRequest,
  editorUserFolder: string,
  events: DiskEvents,
): FolderSource {
  const { path, isVirtual, confinedTo } = request;
  const all: Files = isVirtual
    ? {
        stat: (at) => call("stat", folder, at),
        list: (at) => call("list", folder, at),
        read: (at) => call("read", folder, at),
      }
    : disk;
  const real = (opened: string): string => realPathBy(createResolver(all), opened) ?? opened;
  const cwd = real(path);
  const watcher = isVirtual ? undefined : new DiskWatcher(cwd, events);
  const files = confinedTo ? confined(watcher ?? all, confinedTo.map(real), RESTRICTED) : (watcher ?? all);
  const isLocal = !isVirtual && !confinedTo;
  return {
    machine: {
      ...thisMachine(),
      ...(isVirtual ? { home: NO_HOME, env: {} } : { editorUserFolder }),
      ...(!isLocal && { excludes: undefined, removals: undefined }),
      files,
    },
    watcher,
    cwd,
    isLocal,
    unsavedText: (at) => call("unsavedText", folder, at),
  };
}
