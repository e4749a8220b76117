import { nameOf } from "../../files/paths";
import { Thread, type Weigher } from "./thread";

/** In bytes. A longer line is skipped. */
export const LINE_LIMIT = 16 * 2 ** 20;
/** The same for a log in which one line may hold the whole session. */
export const DOCUMENT_LIMIT = 128 * 2 ** 20;

/** What was passed over in a log: how many lines of each kind. */
export interface Skipped {
  broken: number;
  tooLong: number;
  unknown: number;
  /** The last line is still being written. */
  unfinished: number;
}

/** What has been read of one file. */
export class Log {
  readonly threads = new Map<string, Thread>();
  readonly skipped: Skipped = { broken: 0, tooLong: 0, unknown: 0, unfinished: 0 };
  /** Why the file, or the rest of it, could not be read. */
  fault?: string;
  /** When the file was last written. */
  modified = 0;
  /** Each row has its own copy of the id, which is quicker to compare than to hash. */
  private latest?: Thread;

  constructor(
    readonly path: string,
    private readonly weigherFor: (model?: string) => Weigher,
  ) {}

  thread(id: string, parent?: string): Thread {
    if (this.latest?.id === id) return this.latest;
    this.latest = this.threads.get(id) ?? new Thread(id, parent, this.weigherFor);
    this.threads.set(id, this.latest);
    return this.latest;
  }

  /** A thread goes on under another id. An empty one keeps the old id, for the subagents that name it as their parent. */
  rename(from: string, to: string): void {
    const [thread, taken] = [this.threads.get(from), this.threads.get(to)];
    if (!thread || (taken && taken.parent === undefined)) return;
    thread.id = to;
    this.threads.delete(from);
    this.threads.set(to, thread);
    this.thread(from, to);
  }

  /** The id of a session whose rows give none. */
  get name(): string {
    return nameOf(this.path).replace(/\.jsonl?$/, "");
  }
}
