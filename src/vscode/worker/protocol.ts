// What the extension host and the worker say to each other. All of it is plain data.
import type { MessagePort } from "node:worker_threads";
import type { ConfigProblem } from "../../config/parse";
import type { Child, DiskChange, Stat } from "../../files/files";
import type { MeasureOptions } from "../../audit/options";
import type { Report } from "../../audit/report";

/** One end of the channel for blocking calls. `signal` is shared memory, and is 1 once the answer has been posted. */
export interface Channel {
  readonly port: MessagePort;
  readonly signal: Int32Array;
}

export interface WorkerData {
  readonly channel: Channel;
  /** The editor's `User` folder. */
  readonly userFolder: string;
}

/** An editor with unsaved changes. Its text is asked for only if an agent loads the file. */
export interface Unsaved {
  readonly path: string;
  readonly version: number;
}

export interface MeasureRequest extends Pick<MeasureOptions, "pickedModels" | "startFolder" | "extraAgents"> {
  readonly path: string;
  /** Its files are not on this machine's disk, so the host reads them. */
  readonly isVirtual: boolean;
  /** In Restricted Mode: the workspace's folders, outside of which nothing is read. */
  readonly confinedTo?: readonly string[];
  /** The `tokenBudget.*` settings that are set, not yet checked. */
  readonly settings: unknown;
}

/** It goes with every call, so that no answer is about older text. */
export interface EditorState {
  readonly request: MeasureRequest;
  readonly unsaved: readonly Unsaved[];
  /** On disk, since the last call. */
  readonly changes: readonly DiskChange[];
  /** Read everything again. */
  readonly isReset: boolean;
}

/** A report as the editor shows it. */
export interface LiveReport extends Report {
  /** The config keys whose values came from a pick or a setting, so that CI would use others. */
  readonly localKeys: readonly string[];
  readonly isBudgetDefault: boolean;
  /** Claude's tokens are estimated, and a vocabulary could count them. */
  readonly couldUseVocabulary: boolean;
}

/** Its paths are real paths. */
export interface FolderNumbers {
  readonly root: string;
  readonly home: string;
  /** What a picked start folder is relative to. It is `root`, unless that folder is a project of its own. */
  readonly openedRoot: string;
  /** The opened folder. */
  readonly cwd: string;
  readonly configFile?: string;
  readonly reports: readonly LiveReport[];
}

export interface Failure {
  /** With the file and line, where the config is at fault. */
  readonly message: string;
  /** The config that applies, where that is known. */
  readonly configFile?: string;
  readonly problems: readonly ConfigProblem[];
}

export interface Outcome {
  /** One of the two is present. */
  readonly numbers?: FolderNumbers;
  readonly failure?: Failure;
}

/** `folder` is a workspace folder's URI. */
export interface WorkerApi {
  /** Undefined when nothing that the last outcome depends on has changed. */
  measure(folder: string, state: EditorState): Outcome | undefined;
  /** Runs one of `queries`. Undefined when the folder has no numbers. */
  ask(folder: string, state: EditorState, name: string, args: readonly unknown[]): unknown;
  close(folder: string): void;
}

export interface HostApi {
  /** The search of subfolders began or ended. When it ends, it may have found something new to measure. */
  searching(folder: string, isRunning: boolean): void;
  /** Something that was read has changed on disk. It comes back with the next `EditorState`. */
  changed(folder: string, change: DiskChange): void;
  cannotWatch(message: string): void;
}

/** What only the editor can read. */
export interface EditorFiles {
  unsavedText(folder: string, path: string): string | undefined;
  stat(folder: string, path: string): Promise<Stat | undefined>;
  list(folder: string, path: string): Promise<readonly Child[]>;
  read(folder: string, path: string): Promise<Uint8Array>;
}
