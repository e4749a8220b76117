import type { Measurement } from "../../audit/measurement";
import { changeBetween, type ReportChange } from "../../features/diff/change";
import { measurementAt } from "../../features/diff/compare";
import { searchPages } from "../../features/removed/pages";
import { removedText, type Removed } from "../../features/removed/removed";
import { withRepository } from "../../node/git";
import { lastAnswer } from "./last-answer";
import { isStillCurrent, type Latest } from "./latest";

/** A search for pages is reused for this many times as long as it took, so that a large project's is seldom repeated. */
const REUSE = 20;

const atHead = lastAnswer<Measurement[]>();
const searches = new WeakMap<object, { readonly pages: readonly string[]; readonly until: number }>();

/**
 * What each report gained since HEAD, and where the text went that it lost. Git is asked again only when `headVersion` or
 * the way of counting changes. Undefined when a keystroke has come between.
 */
export async function sinceHead(
  latest: Latest,
  headVersion: number,
): Promise<(ReportChange & { removed: Removed[] })[] | undefined> {
  const { analysis, audit, isLocal } = latest;
  if (!isLocal || !audit.workspace.hasGit) return [];
  const committed = await atHead(latest, audit.measurements, headVersion, () =>
    withRepository(audit.workspace.root, analysis.machine.env, async (git) => {
      const files = git.filesAt(await git.commitOf("HEAD"), analysis.machine.files, await git.ignoredPaths());
      const found: Measurement[] = [];
      for (const measured of audit.measurements)
        found.push(await git.reading(() => measurementAt(analysis, files, measured)));
      return found;
      // Without a git program or a commit, the tree shows no changes.
    }).catch(() => []),
  );
  const changes = [];
  for (const [at, older] of committed.entries()) {
    const measured = audit.measurements[at];
    if (!measured || !(await isStillCurrent(latest))) return undefined;
    const removed = removedText(analysis, older, measured, () => pagesOf(latest));
    changes.push({ ...changeBetween(older.report, measured.report), removed });
  }
  return changes;
}

/** The folders that it lists are not watched, since that would be all of them. */
function pagesOf({ analysis, audit, unwatched }: Latest): readonly string[] {
  const known = searches.get(analysis);
  const start = performance.now();
  if (known && start < known.until) return known.pages;
  const pages = unwatched(() => searchPages(analysis.memo.context.files, audit.workspace.root));
  searches.set(analysis, { pages, until: start + REUSE * (performance.now() - start) });
  return pages;
}
