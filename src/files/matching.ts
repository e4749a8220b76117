import { step, type Memo } from "../base/memo";
import { compileIgnores } from "./gitignore";
import { matchesAny } from "./glob";
import { below, isWithin } from "./paths";

/** Exactly which files bring in a conditional entry, where its `patterns` cannot say that. Paths start from the root. */
export interface Matching {
  /** Only the files in this folder. */
  readonly within?: string;
  /** Lines of a .gitignore in that folder, in the place of the patterns. A file that they would ignore matches. */
  readonly gitignore?: readonly string[];
  /** A file that one of these matches is left out. */
  readonly except?: readonly string[];
  /** A file matches too unless all of these match it. */
  readonly otherThan?: readonly string[];
  readonly ignoreCase?: boolean;
}

export interface Scoped {
  readonly patterns?: readonly string[];
  readonly matching?: Matching;
}

/** The same text for entries that the same files bring in. */
export function scopeKey({ patterns, matching }: Scoped): string {
  return JSON.stringify({ patterns, matching });
}

/** For a `scopeKey`. The editor asks after every pause, and compiling is the slow part. */
export const matcherFor = step((_: Memo<unknown>, key: string) => matcherOf(JSON.parse(key) as Scoped));

export function matcherOf({ patterns = [], matching = {} }: Scoped): (path: string) => boolean {
  const { within, gitignore, except = [], otherThan = [], ignoreCase } = matching;
  const isInside = (path: string): boolean => within === undefined || isWithin(within, path);
  if (gitignore) {
    const ignores = compileIgnores(gitignore.join("\n"), { ignoreCase });
    return (path) => isInside(path) && ignores(within === undefined ? path : below(within, path)) === true;
  }
  const [isMatched, isExcepted] = [matchesAny(patterns, { ignoreCase }), matchesAny(except, { ignoreCase })];
  const others = otherThan.map((glob) => matchesAny([glob]));
  return (path) => isInside(path) && (isMatched(path) || others.some((test) => !test(path))) && !isExcepted(path);
}
