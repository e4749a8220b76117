// Which files git has seen deleted or renamed. It is synchronous, as the core is, so it looks only at recent commits.
import type { Removal } from "../audit/workspace";
import { isWithin } from "../files/paths";
import { gitOutput } from "./git-process";

const RECENT_COMMITS = 1000;
/** Windows allows a command line 32,767. */
const MOST_PATH_CHARACTERS = 24_000;

/** Of the files at or under `paths`, newest first, from the work tree back. Without git there are none. */
export function removals(root: string, paths: readonly string[], env: NodeJS.ProcessEnv): Removal[] {
  const git = (args: readonly string[], input?: string): string => gitOutput(root, env, args, input);
  // Most paths that are missing were never there, which one call shows: no recent commit has touched one, or has it.
  const revisions = ["HEAD", `^HEAD~${RECENT_COMMITS}`, ...paths.map((path) => `HEAD:${path}`), "--", ...paths, ""];
  const known = ["rev-list", "--first-parent", "--max-count=1", "--objects", "--ignore-missing", "--stdin"];
  if (git(known, revisions.join("\n")) === "") return [];
  const history = git(["rev-list", "--first-parent", "--parents", `--max-count=${RECENT_COMMITS}`, "HEAD", "--"]);
  let characters = 0;
  const asked = paths.filter((path) => (characters += path.length + 3) < MOST_PATH_CHARACTERS);

  // Renames are found only in a whole diff, which is slow, so the commits that removed one of the paths are found first.
  const steps = history.split("\n").map((line) => line.split(" ").slice(0, 2));
  const diffTree = (wanted: readonly string[][], ...flags: string[]): string =>
    git(["diff-tree", "--stdin", "-r", "-z", ...flags], wanted.map((pair) => `${pair.join(" ")}\n`).join(""));
  const removing = new Set(diffTree(steps, "--diff-filter=D", "--name-only", "--", ...asked).split("\0"));
  const commits = steps.filter(([commit = ""]) => removing.has(commit));
  const moves = ["--name-status", "--find-renames", "--diff-filter=DR"];
  const staged = git(["diff-index", "--cached", "-z", ...moves, "HEAD", "--"]);
  const committed = commits.length > 0 ? diffTree(commits, "--no-commit-id", ...moves) : "";
  // The paths are not on disk, so a file that the index still has was deleted by hand.
  const unstaged = git(["ls-files", "-z", "--", ...asked])
    .split("\0")
    .filter(Boolean);

  const recorded = [...(staged + committed).matchAll(/D\0([^\0]+)\0|R\d*\0([^\0]+)\0([^\0]+)\0/g)];
  return [
    ...unstaged.map((path) => ({ path })),
    ...recorded.map(([, deleted, from = "", renamedTo]) => ({ path: deleted ?? from, renamedTo })),
  ].filter(({ path }) => asked.some((folder) => isWithin(folder, path)));
}
