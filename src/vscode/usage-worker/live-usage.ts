import { Analysis } from "../../analysis";
import type { Machine } from "../../audit/workspace";
import { messageOf } from "../../base/errors";
import { configErrorIn, parseSettings } from "../../config/parse";
import { LogReader } from "../../node/logs/reader";
import { LogWatcher } from "../../node/logs/watcher";
import type { Followed, UsageMessage } from "./protocol";

/** A reply is several rows, written one after another. A slow join is followed by a rest, to leave the core to others. */
const [WAIT_MS, LONGEST_REST_MS, REST_PER_MS_OF_WORK] = [30, 250, 3];

/** One workspace folder's usage, kept in step with its logs. It sees files as they are saved, as an agent does. */
export class LiveUsage {
  private logs?: { readonly reader: LogReader; readonly watcher: LogWatcher };
  private join?: ReturnType<Analysis["usage"]>;
  private timer?: NodeJS.Timeout;
  private restsUntil = 0;
  private told = "";

  constructor(
    private readonly machine: Machine,
    private folder: Followed,
    private readonly tell: (message: UsageMessage) => void,
  ) {}

  /** The context files or the settings may have changed. */
  refresh(folder: Followed): void {
    this.folder = folder;
    this.join = undefined;
    this.soon();
  }

  close(): void {
    clearTimeout(this.timer);
    this.logs?.watcher.close();
  }

  private soon(): void {
    this.timer ??= setTimeout(() => this.update(), Math.max(WAIT_MS, this.restsUntil - performance.now()));
  }

  private update(): void {
    this.timer = undefined;
    const began = performance.now();
    const message = this.read();
    const text = JSON.stringify(message);
    if (text !== this.told) this.tell(message);
    this.told = text;
    const ended = performance.now();
    this.restsUntil = ended + Math.min(LONGEST_REST_MS, (ended - began) * REST_PER_MS_OF_WORK);
  }

  private read(): UsageMessage {
    const { id, path, settings, picked } = this.folder;
    const analysis = (): Analysis => new Analysis(this.machine, { cwd: path, settings: parseSettings(settings) });
    try {
      if (!this.logs) {
        const reader = new LogReader(analysis(), {}, "live");
        this.logs = { reader, watcher: new LogWatcher(reader, () => this.soon()) };
      }
      this.logs.watcher.read();
      const usage = (this.join ??= analysis().usage())(this.logs.reader.logs, { isBrief: true, picked });
      return { id, usage: { ...usage, sessions: usage.sessions.filter(({ detail }) => detail) } };
    } catch (error) {
      // It goes to the log, and a config's problem may quote the file.
      return { id, fault: configErrorIn(error) ? "the config is broken." : messageOf(error) };
    }
  }
}
