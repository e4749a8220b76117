import { attempted } from "../base/errors";
import { LIMITS, type Child, type Files } from "./files";
import { compileIgnores, type IgnoreTest } from "./gitignore";
import { below, childOf, foldersDownTo, isWithin, parentOf } from "./paths";

const NEVER_ENTERED = new Set([".git", "node_modules"]);

export interface SearchResult {
  /** Relative to the root. */
  readonly paths: readonly string[];
  /** False when the search stopped before it had seen every folder. */
  readonly isComplete: boolean;
}

/** A set of names is one. */
interface Wanted {
  has(name: string, kind: Child["kind"]): boolean;
}

export const EVERY_FILE: Wanted = { has: (name, kind) => kind !== "folder" && name !== ".git" };

export interface CrawlOptions {
  /** Stops once this many names have been listed. */
  readonly mostNames?: number;
  /** Looks only at these paths and under them. Default: everywhere. */
  readonly within?: readonly string[];
}

interface Visit {
  readonly folder: string;
  readonly depth: number;
  readonly ignores: readonly { readonly folder: string; readonly test: IgnoreTest }[];
}

/** Finds files and folders by name, shallow ones first. It follows no link and skips what .gitignore files name. */
export function crawl(files: Files, root: string, names: Wanted, options?: CrawlOptions): SearchResult {
  const folders = crawling(files, root, names, options);
  for (;;) {
    const { done, value } = folders.next();
    if (done) return value;
  }
}

/** `crawl`, a folder at a time. It yields how many are done. */
export function* crawling(
  files: Files,
  root: string,
  names: Wanted,
  { mostNames = Infinity, within = [root] }: CrawlOptions = {},
): Generator<number, SearchResult> {
  const paths: string[] = [];
  const queue: Visit[] = [{ folder: root, depth: 0, ignores: [] }];
  let listed = 0;
  for (const [done, visit] of queue.entries()) {
    if (listed >= mostNames) return { paths: paths.sort(), isComplete: false };
    yield done;
    const children = attempted(() => files.list(visit.folder)) ?? [];
    const ignores = withGitignore(files, visit, children);
    listed += children.length;
    for (const { name, kind } of children) {
      const isEntered = kind === "folder" && !NEVER_ENTERED.has(name) && visit.depth < LIMITS.folderDepth;
      if (!isEntered && !names.has(name, kind)) continue;
      const path = childOf(visit.folder, name);
      if (!within.some((part) => isWithin(part, path) || isWithin(path, part))) continue;
      if (isIgnoredBy(ignores, isEntered ? `${path}/` : path)) continue;
      if (names.has(name, kind)) paths.push(below(root, path));
      if (isEntered) queue.push({ folder: path, depth: visit.depth + 1, ignores });
    }
  }
  return { paths: paths.sort(), isComplete: true };
}

/** Whether .gitignore files, or else the rules in `excludes`, name a file under the root. It need not exist yet. */
export function isIgnored(files: Files, root: string, file: string, excludes = ""): boolean {
  if (below(root, file).split("/").length > LIMITS.folderDepth) return false;
  const ignores = foldersDownTo(parentOf(file), root).map((folder) => {
    const own = gitignoreIn(files, folder, attempted(() => files.list(folder)) ?? []);
    return { folder, test: compileIgnores(folder === root ? `${excludes}\n${own}` : own) };
  });
  return isIgnoredBy(ignores, file);
}

/** The deepest file that has a rule for the path decides. */
function isIgnoredBy(ignores: Visit["ignores"], path: string): boolean {
  return ignores.reduce((verdict, { folder, test }) => test(below(folder, path)) ?? verdict, false);
}

function withGitignore(files: Files, { folder, ignores }: Visit, children: readonly Child[]): Visit["ignores"] {
  const rules = gitignoreIn(files, folder, children);
  return rules === "" ? ignores : [...ignores, { folder, test: compileIgnores(rules) }];
}

function gitignoreIn(files: Files, folder: string, children: readonly Child[]): string {
  if (!children.some(({ name, kind }) => name === ".gitignore" && kind === "file")) return "";
  return new TextDecoder().decode(attempted(() => files.read(childOf(folder, ".gitignore"))));
}
