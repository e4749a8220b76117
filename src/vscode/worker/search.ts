import { setImmediate as nextTurn } from "node:timers/promises";
import { NESTED_NAMES } from "../../agents/registry";
import { attempted } from "../../base/errors";
import { crawling, type SearchResult } from "../../files/crawl";
import type { DiskChange, Files } from "../../files/files";
import { childOf, isWithin, nameOf, parentOf } from "../../files/paths";
import type { Unwatched } from "./folder-source";

/** The longest that a key waits for the search. */
const TURN_MS = 3;
/** Past this many changed places, one search of everything is quicker. */
const MOST_PLACES = 50;
/** Of each search, the shallowest. The system's watches are few, so deeper changes are left to the editor's watcher. */
const MOST_WATCHED_FOLDERS = 2000;
const NEVER_SEARCHED = /\/(?:\.git|node_modules)(?:\/|$)/;

/** Finds the conditional files in subfolders in the background, and then keeps up with changes without another crawl. */
export class BackgroundSearch {
  result: SearchResult = { paths: [], isComplete: false };
  private root?: string;
  private outdated: string[] = [];
  private running?: AbortController;
  private done?: Promise<void>;

  constructor(
    private readonly files: Files,
    private readonly unwatched: Unwatched,
    private readonly onRunning: (isRunning: boolean) => void,
  ) {}

  /** The first call for a root searches all of it. */
  cover(root: string): void {
    if (root !== this.root) this.outdated = [root];
    this.root = root;
    if (!this.running && this.outdated.length > 0) this.done = this.run();
  }

  /** Also searches for an agent that has no need of it. */
  async finished(root: string): Promise<SearchResult> {
    this.cover(root);
    await this.done;
    return this.result;
  }

  notice(changes: readonly DiskChange[]): void {
    const { root } = this;
    if (root === undefined) return;
    for (const { path, isNewOrGone } of changes) {
      if (!isWithin(root, path) || NEVER_SEARCHED.test(path.slice(root.length))) continue;
      if (this.outdated.length > MOST_PLACES) break;
      if (nameOf(path) === ".gitignore") this.outdated.push(parentOf(path));
      else if (isNewOrGone && this.couldMatter(root, path)) this.outdated.push(path);
    }
    this.cover(root);
  }

  stop(): void {
    this.outdated = [];
    this.running?.abort();
  }

  private couldMatter(root: string, path: string): boolean {
    if (NESTED_NAMES.has(nameOf(path)) || this.result.paths.some((found) => isWithin(path, childOf(root, found))))
      return true;
    return this.unwatched(() => attempted(() => this.files.stat(path)))?.kind === "folder";
  }

  private async run(): Promise<void> {
    const { signal } = (this.running = new AbortController());
    this.onRunning(true);
    while (this.root !== undefined && this.outdated.length > 0) {
      const { root } = this;
      const within = this.outdated.length > MOST_PLACES ? [root] : this.outdated;
      this.outdated = [];
      const found = await inTurns(crawling(this.files, root, NESTED_NAMES, { within }), signal, this.unwatched);
      if (!found) break;
      const kept = this.result.paths.filter((path) => !within.some((place) => isWithin(place, childOf(root, path))));
      const paths = [...new Set([...kept, ...found.paths])].sort();
      if (!this.result.isComplete || paths.join() !== this.result.paths.join())
        this.result = { paths, isComplete: true };
    }
    this.running = undefined;
    this.onRunning(false);
  }
}

/** It waits a turn first, so that the numbers go out before it starts. Undefined when it is stopped. */
async function inTurns(
  search: Generator<number, SearchResult>,
  signal: AbortSignal,
  unwatched: Unwatched,
): Promise<SearchResult | undefined> {
  for (let folders = 0; ;) {
    await nextTurn();
    if (signal.aborted) return undefined;
    for (const end = performance.now() + TURN_MS; performance.now() < end;) {
      const { done, value } = ++folders > MOST_WATCHED_FOLDERS ? unwatched(() => search.next()) : search.next();
      if (done) return value;
    }
  }
}
