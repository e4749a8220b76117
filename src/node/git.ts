import { TokenBudgetError } from "../base/errors";
import type { Files } from "../files/files";
import { isInRoot } from "../files/paths";
import { disk } from "./disk";
import { revisionFiles, type ObjectSource, type OpenObjects } from "./git-files";
import { ObjectReader } from "./git-objects";
import { gitIn, outputOf, type StartGit } from "./git-process";

export interface Commit {
  readonly hash: string;
  /** When it was committed, in ISO 8601. */
  readonly date: string;
  readonly subject: string;
}

export interface Repository {
  /** The hash of the commit that a branch, a tag or any other revision names. */
  commitOf(ref: string): Promise<string>;
  /** Where HEAD left a commit's history: the commit itself, if it is an ancestor. Undefined when the clone has none. */
  mergeBaseWith(hash: string): Promise<string | undefined>;
  isShallow(): Promise<boolean>;
  /** Every file of a commit, relative to the root. */
  pathsAt(hash: string): Promise<string[]>;
  /**
   * Runs `work`, which reads from `filesAt`, as often as it takes: the objects that one round lacked are fetched for the
   * next, and only the last round counts.
   */
  reading<Result>(work: () => Result): Promise<Result>;
  /** The files as they are in a commit, for use within `reading`. Paths outside the root and `ignored` come from `outside`. */
  filesAt(hash: string, outside?: Files, ignored?: readonly string[]): Files;
  /** The untracked files and folders that git ignores, relative to the root. No commit will ever add them. */
  ignoredPaths(): Promise<string[]>;
  /** The newest commits on HEAD's first-parent line that change any of these paths, as reports give them. */
  recentCommits(paths: readonly string[], most: number): Promise<Commit[]>;
  /** The files that the newest `most` commits on that line deleted or renamed, relative to the root. */
  deletedPaths(most: number): Promise<string[]>;
}

/**
 * Reads a repository's history, and leaves the work tree and the index alone. `root` is a workspace's root. What `use`
 * is handed lasts until it ends. A file that is the same in several commits is read, and so parsed, once.
 */
export async function withRepository<Result>(
  root: string,
  env: NodeJS.ProcessEnv,
  use: (repository: Repository) => Promise<Result>,
): Promise<Result> {
  const start = gitIn(root, env);
  const readers: ObjectReader[] = [];
  const sources = new Map<string, ObjectSource>();
  const isLacking = (): boolean => readers.some((reader) => reader.isLacking);

  const objectsIn: OpenObjects = (folder, whyMissing) => {
    const key = `${folder} ${whyMissing ?? ""}`;
    const known = sources.get(key);
    if (known) return known;
    const contents = new ObjectReader(gitIn(folder, env), "--batch", whyMissing);
    const sizes = new ObjectReader(gitIn(folder, env), "--batch-check", whyMissing);
    const source: ObjectSource = { read: (name) => contents.get(name), sizeOf: (id) => sizes.get(id).size };
    readers.push(contents, sizes);
    sources.set(key, source);
    return source;
  };

  // A failed fetch rejects, since a revision with a hole in it must not be compared.
  async function reading<Value>(work: () => Value): Promise<Value> {
    for (;;) {
      try {
        const value = work();
        if (!isLacking()) return value;
      } catch (error) {
        if (!isLacking()) throw error;
      }
      await Promise.all(readers.map((reader) => reader.fetch()));
    }
  }

  try {
    return await use({
      commitOf: (ref) => commitOf(start, ref),
      mergeBaseWith: (hash) => mergeBaseWith(start, hash),
      isShallow: () => isShallow(start),
      pathsAt: async (hash) => (await outputOf(start(["ls-tree", "-r", "-z", "--name-only", hash]))).stdout.split("\0"),
      reading,
      filesAt: (hash, outside = disk, ignored) => revisionFiles(objectsIn, root, hash, outside, ignored),
      ignoredPaths: () => ignoredPaths(start),
      recentCommits: (paths, most) => recentCommits(start, paths, most),
      deletedPaths: (most) => deletedPaths(start, most),
    });
  } finally {
    await Promise.all(readers.map((reader) => reader.close()));
  }
}

async function commitOf(start: StartGit, ref: string): Promise<string> {
  const quoted = JSON.stringify(ref);
  if (/^$|^[-^]|\0/.test(ref))
    throw new TokenBudgetError(`${quoted} is not a revision. Name one, such as main or HEAD~1.`);
  const hash = await verified(start, `${ref}^{commit}`);
  if (hash) return hash;

  if (ref.includes("..")) {
    throw new TokenBudgetError(`${quoted} is a range. Name one revision: it is compared with the work tree.`);
  }
  if (!(await verified(start, "HEAD"))) {
    throw new TokenBudgetError(`This repository has no commits yet, so there is no ${quoted} to compare with.`);
  }
  throw new TokenBudgetError(
    (await isShallow(start))
      ? `${quoted} is not in this shallow clone. Fetch it with "git fetch --unshallow", or set "fetch-depth: 0" for actions/checkout.`
      : `No commit is named ${quoted}. Check the spelling, or fetch it: a remote's branch is named like origin/main.`,
  );
}

async function isShallow(start: StartGit): Promise<boolean> {
  return (await outputOf(start(["rev-parse", "--is-shallow-repository"]))).stdout.trim() === "true";
}

async function mergeBaseWith(start: StartGit, hash: string): Promise<string | undefined> {
  const { status, stdout } = await outputOf(start(["merge-base", hash, "HEAD"]));
  if (status === 0) return stdout.trim();
  return (await parentsOfHead(start)).includes(hash) ? hash : undefined;
}

/** In a shallow clone only the commit's own text names them. */
export async function parentsOfHead(start: StartGit): Promise<string[]> {
  const { stdout } = await outputOf(start(["cat-file", "commit", "HEAD"]));
  return stdout.slice(0, stdout.indexOf("\n\n")).match(/(?<=^parent )\w+$/gm) ?? [];
}

/** Undefined when the name leads to nothing. Git's other faults, such as a repository that it distrusts, are thrown. */
async function verified(start: StartGit, name: string): Promise<string | undefined> {
  const { status, stdout, stderr } = await outputOf(start(["rev-parse", "--verify", "--quiet", name]));
  if (status !== 0 && status !== 1) throw new TokenBudgetError(`Git could not look up the revision. ${stderr}`);
  return status === 0 ? stdout.trim() : undefined;
}

async function ignoredPaths(start: StartGit): Promise<string[]> {
  const git = start(["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"]);
  const { status, stdout, stderr } = await outputOf(git);
  if (status !== 0) throw new TokenBudgetError(`Git could not list the files that it ignores. ${stderr}`);
  return stdout.split("\0").filter(Boolean);
}

async function deletedPaths(start: StartGit, most: number): Promise<string[]> {
  // With a filter, "git log" would count only the commits that pass it, and could search the whole history.
  const commits = await outputOf(
    start(["rev-list", "--first-parent", "--parents", `--max-count=${most}`, "HEAD", "--"]),
  );
  const withFirstParents = commits.stdout.replace(/^(\S+ \S+) .*$/gm, "$1");
  const flags = ["--stdin", "-r", "-z", "--no-commit-id", "--no-renames", "--name-only", "--diff-filter=D"];
  const { stdout } = await outputOf(start(["diff-tree", ...flags]), withFirstParents);
  return [...new Set(stdout.split("\0").filter(Boolean))];
}

async function recentCommits(start: StartGit, paths: readonly string[], most: number): Promise<Commit[]> {
  const inRepository = paths.filter((path) => isInRoot(path) && /^[^\n]+$/.test(path));
  if (inRepository.length === 0 || !(await verified(start, "HEAD"))) return [];
  // The paths go by stdin, since a command line has a limit.
  const git = start(["rev-list", "--first-parent", `--max-count=${most}`, "--format=%H%x00%cI%x00%s", "--stdin"]);
  const { status, stdout, stderr } = await outputOf(git, ["HEAD", "--", ...inRepository, ""].join("\n"));
  if (status !== 0) throw new TokenBudgetError(`Git could not list the recent commits. ${stderr}`);
  return stdout.split("\n").flatMap((line) => {
    const [hash = "", date, subject = ""] = line.split("\0");
    return date === undefined ? [] : { hash, date, subject };
  });
}
