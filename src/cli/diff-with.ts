import type { Analysis } from "../analysis";
import { attempted, TokenBudgetError } from "../base/errors";
import type { Base, DiffResult } from "../features/diff/diff";
import { childOf, isWithin } from "../files/paths";
import { withRepository, type Repository } from "../node/git";
import type { Cli } from "./cli";

export interface DiffOptions {
  readonly maxIncrease?: number;
  /** The caller knows that the change starts from this very commit. */
  readonly isExact?: boolean;
}

/** Compares the work tree with the commit at which it left a git revision's history. */
export async function diffWith(cli: Cli, analysis: Analysis, ref: string, options: DiffOptions): Promise<DiffResult> {
  const { root, hasGit } = analysis.measure().workspace;
  if (!hasGit) throw new TokenBudgetError(`${root} is not in a git repository, so there is nothing to compare with.`);
  return withRepository(root, cli.process.env, async (repository) => {
    const named = { ref, commit: await repository.commitOf(ref) };
    const base = options.isExact ? named : await mergeBaseOf(repository, named, analysis.options.strict);
    const older = repository.filesAt(base.commit, analysis.machine.files, await repository.ignoredPaths());

    const config = analysis.workspace.configDocument?.path;
    const isNew =
      config && isWithin(root, config) && !(await repository.reading(() => attempted(() => older.stat(config))));
    const isDeletedJson = (path: string): boolean =>
      /\.json[c5]?$/.test(path) && !attempted(() => cli.machine.files.stat(childOf(root, path)));
    const deletedJson = isNew ? (await repository.pathsAt(base.commit)).filter(isDeletedJson) : [];
    return repository.reading(() =>
      analysis.diff(older, { base, maxIncrease: options.maxIncrease ?? null, deletedJson }),
    );
  });
}

/** What the revision gained since the branch left it would offset the branch's own growth. */
async function mergeBaseOf(repository: Repository, named: Base, isStrict = false): Promise<Base> {
  const commit = await repository.mergeBaseWith(named.commit);
  if (commit === named.commit) return named;
  if (commit !== undefined) return { ...named, commit, isMergeBase: true };
  if (!isStrict || !(await repository.isShallow())) return { ...named, isMergeBase: false };
  throw new TokenBudgetError(
    `This shallow clone does not reach the merge base of ${named.ref} and HEAD, so the change cannot be told from what ${named.ref} gained since. Run "git fetch --unshallow", or set "fetch-depth: 0" for actions/checkout.`,
  );
}
