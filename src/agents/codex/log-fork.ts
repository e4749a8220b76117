// Older versions start a fork with a copy of its source's rows, under new dates. Where the source is not read, because it is
// gone or was not named, the copy has to be told from what follows by its own marks.
import type { Fields } from "../../base/text/frontmatter";
import type { Thread } from "../logs/thread";
import { asName, asTime } from "../logs/values";

/** Such ids sort by the time that they were made. */
const UUID_V7 = /^[\da-f]{8}-[\da-f]{4}-7/;
/** The copy is written in one go. A model takes longer than this to answer. */
const PAUSE_MS = 1000;

export class ForkedHistory {
  private isCopy = true;
  private hasTurnIds = false;
  private hasSourceMeta = false;
  private last = 0;

  constructor(
    private readonly thread: Thread,
    source: string,
  ) {
    thread.fork = { source, copied: 0 };
  }

  /** Takes each row. A turn that is older than the fork is a copy. Without ids that tell, the first pause ends the copy. */
  pass(row: Fields, payload: Fields): void {
    if (!this.isCopy) return;
    this.hasSourceMeta ||= row.type === "session_meta" && payload.id === this.thread.fork?.source;
    const turn = asName(payload.turn_id) ?? "";
    const time = asTime(row.timestamp) ?? this.last;
    if (UUID_V7.test(turn) && UUID_V7.test(this.thread.id))
      [this.hasTurnIds, this.isCopy] = [true, turn < this.thread.id];
    else if (!this.hasTurnIds) this.isCopy = this.last === 0 || time - this.last < PAUSE_MS;
    this.last = Math.max(this.last, time);
  }

  /** Follows each request. */
  count(): void {
    this.isCopy &&= this.hasTurnIds || this.hasSourceMeta;
    if (this.isCopy && this.thread.fork) this.thread.fork.copied = this.thread.requests.length;
  }
}
