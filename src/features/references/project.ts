// What the project has. Each answer errs toward "it is there", since a finding has to be sure.
import { ONLY, workspaceOf, type AuditMemo } from "../../audit/inputs";
import type { Removal } from "../../audit/workspace";
import { attempted } from "../../base/errors";
import { isSameData, step } from "../../base/memo";
import { asFields, asList } from "../../base/text/fields";
import { checkoutFiles } from "../../files/checkout";
import { gitFoldersOf } from "../../files/git-index";
import { examplesOf, splitGlob } from "../../files/glob";
import { matcherFor, type Scoped } from "../../files/matching";
import { absolutePath, below, childOf, isWithin, nameOf } from "../../files/paths";
import { tracked } from "../../files/tracked";
import { checkoutView } from "../../files/views";
import { isIgnoredByGit } from "../checkout/checkout";

/** A search looks at so many names, and at the larger number only if it has to. */
const SEARCH_SIZES = [300, 20_000];
const NEVER_ENTERED = new Set([".git", "node_modules"]);

/** For a real path. What a sparse checkout or a missing submodule hides is there. */
export const isThere = step((memo: AuditMemo, path: string): boolean => {
  const { resolve } = checkoutView(memo, workspaceOf(memo, ONLY).root);
  return attempted(() => resolve(path) !== undefined) ?? true;
});

/** A build, an install or each user may make it. */
export function mayBeMade(memo: AuditMemo, path: string): boolean {
  return /\.local\.|\/node_modules\//.test(path) || isIgnoredByGit(memo, path) || isIgnoredByGit(memo, `${path}/x`);
}

/** Shallow ones first, and relative to the root. */
const pathsUnder = step((memo: AuditMemo, _: string, top: string, most: number) => {
  const { root } = workspaceOf(memo, ONLY);
  const files = checkoutFiles(memo, root);
  const [paths, folders]: [[path: string, isFile: boolean][], string[]] = [[], [top]];
  let isComplete = true;
  for (const folder of folders) {
    if (paths.length > most) return { paths, isComplete: false };
    const children = attempted(() => files.list(folder));
    isComplete &&= children !== undefined;
    for (const { name, kind } of children ?? []) {
      paths.push([below(root, childOf(folder, name)), kind !== "folder"]);
      if (kind === "folder" && !NEVER_ENTERED.has(name)) folders.push(childOf(folder, name));
    }
  }
  return { paths, isComplete };
});

/** Undefined when the folder is too large to tell. */
function has(
  memo: AuditMemo,
  folder: string,
  isWanted: (path: string, isFile: boolean) => boolean,
): boolean | undefined {
  for (const most of SEARCH_SIZES) {
    const { paths, isComplete } = pathsUnder(memo, `${most} ${folder}`, folder, most);
    if (paths.some(([path, isFile]) => isWanted(path, isFile))) return true;
    if (isComplete) return false;
  }
  return undefined;
}

/** For a `scopeKey`. Unless the agent's matcher is known, "[id]" and "(shop)" may be a folder's name, so those pass. */
export const mayMatch = step((memo: AuditMemo, key: string, isKnown: boolean): boolean => {
  const { root } = workspaceOf(memo, ONLY);
  const { patterns = [] } = JSON.parse(key) as Scoped;
  if (!isKnown && patterns.some((pattern) => /[[(\\]|\.\.\//.test(pattern))) return true;
  const matches = matcherFor(memo, key);
  if (foldersFor(memo, key).some((folder) => has(memo, folder, (path, isFile) => isFile && matches(path)) !== false))
    return true;
  return patterns.flatMap(examplesOf).some((example) => mayBeMade(memo, childOf(root, example)));
});

/** The first file that the scope with one key matches, and for which that with the other gives `isMatchedToo`. */
export function fileMatching(
  memo: AuditMemo,
  key: string,
  otherKey?: string,
  isMatchedToo = false,
): string | undefined {
  const [matches, other] = [matcherFor(memo, key), otherKey === undefined ? undefined : matcherFor(memo, otherKey)];
  let found: string | undefined;
  const isWanted = (path: string, isFile: boolean): boolean => {
    if (isFile && matches(path) && (!other || other(path) === isMatchedToo)) found = path;
    return found !== undefined;
  };
  foldersFor(memo, key).some((folder) => has(memo, folder, isWanted));
  return found;
}

/** Where the files that a scope matches can be. */
function foldersFor(memo: AuditMemo, key: string): string[] {
  const { root, home } = workspaceOf(memo, ONLY);
  const { patterns = [], matching } = JSON.parse(key) as Scoped;
  const named = patterns.map((pattern) => absolutePath(`./${splitGlob(pattern).folder}`, root, home));
  const folders = named.filter((folder) => isWithin(root, folder) && isThere(memo, folder));
  const mayBeElsewhere = matching?.otherThan ?? (matching?.ignoreCase && folders.length < named.length);
  return [
    ...new Set(mayBeElsewhere || patterns.some((pattern) => pattern.includes("\\")) ? [...folders, root] : folders),
  ];
}

/** "utils/date.ts" may be short for a path in any package. In a project too large to search, only a bare name is taken so. */
export function mayEndSomePath(memo: AuditMemo, name: string): boolean {
  const ending = `/${name.replace(/\/$/, "")}`;
  return has(memo, workspaceOf(memo, ONLY).root, (path) => `/${path}`.endsWith(ending)) ?? !name.includes("/");
}

export const mayHaveScript = step(
  (memo: AuditMemo, name: string) => name === "env" || inSomeManifest(memo, ({ scripts }) => scripts.includes(name)),
);

/** Yarn and bun also run a file, and a dependency's program, which is usually named after its package. */
export const mayBeProgram = step((memo: AuditMemo, name: string): boolean => {
  const { root } = workspaceOf(memo, ONLY);
  const inRoot = [name, `${name}.ts`, `${name}.js`, `node_modules/.bin/${name}`];
  return (
    /\.|^(?:tsc|node|bash|sh)$/.test(name) ||
    inRoot.some((path) => attempted(() => tracked(memo).stat(childOf(root, path))?.kind ?? "folder") !== "folder") ||
    inSomeManifest(memo, ({ programs }) => programs.includes(name))
  );
});

interface Manifest {
  readonly scripts: readonly string[];
  readonly programs: readonly string[];
}

/** Any package.json will do, since the text may mean another folder's. With none at all, nothing is known. */
function inSomeManifest(memo: AuditMemo, test: (manifest: Manifest) => boolean): boolean {
  const { root } = workspaceOf(memo, ONLY);
  const seen = new Set<string>();
  const passes = (path: string): boolean => {
    if (nameOf(path) !== "package.json") return false;
    seen.add(path);
    const manifest = manifestAt(memo, childOf(root, path));
    return !manifest || test(manifest);
  };
  const isAtRoot = isThere(memo, childOf(root, "package.json")) && passes("package.json");
  return isAtRoot || has(memo, root, passes) !== false || seen.size === 0;
}

const manifestAt = step((memo: AuditMemo, path: string): Manifest | undefined => {
  const { content } = checkoutView(memo, workspaceOf(memo, ONLY).root);
  const fields = attempted(() => asFields(JSON.parse(content(path, "saved").text)));
  if (!fields) return undefined;
  const keysOf = (...keys: string[]): string[] => keys.flatMap((key) => Object.keys(asFields(fields[key])));
  // "@playwright/test" has playwright, "@changesets/cli" changeset, and "webpack-cli" webpack.
  const ofPackages = keysOf("dependencies", "devDependencies", "bin").flatMap((name) => {
    const own = name.replace(/\/test$/, "").split(/[@/]/);
    return [...own, ...own.map((part) => part.replace(/s$|-cli$/, ""))];
  });
  const commands = asList(Object.values(asFields(fields.scripts))).flatMap((script) => script.split(/[&|;]+/));
  const called = commands.map((command) => command.trim().replace(/\s.*/s, ""));
  return { scripts: keysOf("scripts"), programs: [...ofPackages, ...called] };
}, isSameData);

/** `key` is the paths from the root, a line each. Git is asked again after a commit, a checkout or `git mv`. */
export const removalsOf = step((memo: AuditMemo, key: string): readonly Removal[] => {
  const { root, hasGit } = workspaceOf(memo, ONLY);
  if (!hasGit || key === "") return [];
  const files = tracked(memo);
  for (const name of ["index", "logs/HEAD"]) attempted(() => files.stat(childOf(gitFoldersOf(files, root).own, name)));
  return memo.context.removals?.(root, key.split("\n")) ?? [];
}, isSameData);
