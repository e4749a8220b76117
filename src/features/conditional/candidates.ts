// The files among which the worst one is looked for.
import { ONLY, type AuditMemo } from "../../audit/inputs";
import { Passes } from "../../audit/passes";
import { firstOfEach } from "../../base/lists";
import { isSameData, step } from "../../base/memo";
import { crawl, EVERY_FILE } from "../../files/crawl";
import { examplesOf } from "../../files/glob";
import { matcherFor, scopeKey, type Scoped } from "../../files/matching";
import { childOf, nameOf } from "../../files/paths";
import { tracked } from "../../files/tracked";

/** Each is tried in every folder that is made up, so their number has to be small. */
const MOST_MADE_UP_NAMES = 16;

interface Candidate {
  /** Relative to the root. */
  readonly path: string;
  /** The indexes of the entries that it brings in. */
  readonly triggers: readonly number[];
}

/** Notes and hidden files come last, so that of several files that add as much, a source file is named. */
const projectFilesOf = step((memo: AuditMemo, _: typeof ONLY): string[] => {
  const { workspace, isExcluded } = new Passes(memo);
  const { paths } = crawl(tracked(memo), workspace.root, EVERY_FILE);
  const isAside = (path: string): number => Number(/(?:^|\/)\.|\.mdc?$/.test(path));
  return paths.filter((path) => !isExcluded(childOf(workspace.root, path))).sort((a, b) => isAside(a) - isAside(b));
}, isSameData);

/** One file for each combination of triggers that occurs. For globs that match no file yet, files are made up. */
export function candidatesOf(memo: AuditMemo, entries: readonly Scoped[]): Candidate[] {
  return candidatesFor(memo, entries.map(scopeKey).join("\n"));
}

/** The key has only the entries' scopes, so that an edit of a rule's text matches nothing again. */
const candidatesFor = step((memo: AuditMemo, key: string): Candidate[] => {
  const keys = key.split("\n").filter(Boolean);
  const globLists = keys.map((one) => (JSON.parse(one) as Scoped).patterns ?? []);
  const tests = keys.map((one) => matcherFor(memo, one));
  const matched = (paths: readonly string[]): Candidate[] => {
    const all = paths.map((path) => ({ path, triggers: [...tests.keys()].filter((at) => tests[at]?.(path)) }));
    return firstOfEach(all, ({ triggers }) => triggers.join());
  };

  const real = matched(projectFilesOf(memo, ONLY));
  const triggered = new Set(real.flatMap(({ triggers }) => triggers));
  const examples = globLists.flatMap((globs, at) => (triggered.has(at) ? [] : globs.flatMap(examplesOf)));
  const names = [...new Set(examples.map(nameOf))].slice(0, MOST_MADE_UP_NAMES);
  const crossed = examples.flatMap((path) => names.map((name) => path.slice(0, -nameOf(path).length) + name));
  return [...real, ...matched([...new Set([...examples, ...crossed])])];
});
