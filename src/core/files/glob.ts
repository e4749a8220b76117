import { Minimatch } from "minimatch";

export interface Glob {
  matches(path: string): boolean;
  /** Whether something under this folder could match. */
  couldMatchUnder(folder: string): boolean;
}

export interface GlobOptions {
  readonly ignoreCase?: boolean;
}

/** Every glob is compiled here. Dotfiles match like any other file. */
export function compileGlob(pattern: string, { ignoreCase = false }: GlobOptions = {}): Glob {
  const compiled = new Minimatch(pattern, {
    dot: true,
    nocase: ignoreCase,
    nocomment: true,
    nonegate: true,
    platform: "linux",
  });
  return { matches: (path) => compiled.match(path), couldMatchUnder: (folder) => compiled.match(folder, true) };
}

export function matchesAny(patterns: readonly string[], options?: GlobOptions): (path: string) => boolean {
  const globs = patterns.map((pattern) => compileGlob(pattern, options));
  return (path) => globs.some((glob) => glob.matches(path));
}

export function isGlob(pattern: string): boolean {
  return /[*?[{]|[!+@]\(/.test(pattern);
}

/** Parts a glob at its first wildcard: "docs/a/*.md" gives the folder "docs/a/" and the rest "*.md". */
export function splitGlob(pattern: string): { folder: string; rest: string } {
  const names = pattern.split("/");
  const first = names.findIndex(isGlob);
  const fixed = names.slice(0, first === -1 ? -1 : first);
  return { folder: fixed.map((name) => `${name}/`).join(""), rest: names.slice(fixed.length).join("/") };
}
