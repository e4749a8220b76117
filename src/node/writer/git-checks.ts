// What git knows of the files that a plan writes.
import { existsSync } from "node:fs";
import { TokenBudgetError } from "../../base/errors";
import { withBom } from "../../files/change";
import type { FileChange } from "../../files/change";
import { below, foldersDownTo, nameOf, parentOf } from "../../files/paths";
import { gitIn, outputOf } from "../git-process";
import { movesAmong } from "./moves";
import { isSameText, type Planned } from "./turns";

/** The files whose present text git does not have, committed or staged. Line ends are git's own to convert. */
export async function notRestorable(files: readonly FileChange[], env: NodeJS.ProcessEnv): Promise<FileChange[]> {
  const unsaved: FileChange[] = [];
  for (const file of files) {
    if (file.before === null) continue;
    // "git status" would run the filters that a repository's config names.
    const git = gitIn(parentOf(file.path), env)(["cat-file", "blob", `:./${nameOf(file.path)}`]);
    const { status, stdout } = await outputOf(git);
    if (status !== 0 || !isSameText(stdout, withBom(file, file.before))) unsaved.push(file);
  }
  return unsaved;
}

/** Throws where text would leave a file that a clone gets for one that git ignores. The planner only imitates git. */
export async function requireCloneKeepsText(
  { files, edit }: Planned,
  env: NodeJS.ProcessEnv,
  shown: (path: string) => string,
): Promise<void> {
  const moves = movesAmong([
    ...files.map(({ path, before, after }) => ({ path, from: before, to: after })),
    ...(edit.reliesOn ?? []).map(({ path, text }) => ({ path, from: null, to: text })),
  ]);
  const answers = new Map<string, Ignored | false | undefined>();
  for (const { path } of moves.flatMap(({ source, destination }) => [source, destination]))
    if (!answers.has(path)) answers.set(path, await ignoreRuleFor(path, env));
  const isShared = (path: string): boolean => answers.get(path) === false;
  for (const { source, destination } of moves) {
    const ignored = answers.get(destination.path);
    if (!ignored || !isShared(source.path)) continue;
    throw new TokenBudgetError(
      `Git ignores ${shown(destination.path)}, so a fresh clone would lack the text that leaves ${shown(source.path)}. ` +
        `Remove or narrow the rule "${ignored.pattern}" in ${ignored.place}, and try again. No file was changed.`,
    );
  }
}

interface Ignored {
  readonly pattern: string;
  readonly place: string;
}

/** False for a file that git tracks or would add. Undefined outside a repository, and where there is no git. */
async function ignoreRuleFor(path: string, env: NodeJS.ProcessEnv): Promise<Ignored | false | undefined> {
  // The nearest folder decides which repository answers. check-ignore refuses literal paths, and "./" disarms a colon.
  const folder = foldersDownTo(parentOf(path)).findLast((above) => existsSync(above)) ?? path;
  const git = gitIn(folder, env)(["--no-literal-pathspecs", "check-ignore", "--verbose", "-z", "--stdin"]);
  const answer = await outputOf(git, `./${below(folder, path)}\0`).catch(() => undefined);
  if (answer?.status !== 0) return answer?.status === 1 ? false : undefined;
  const [file, line, pattern = ""] = answer.stdout.split("\0");
  return !pattern.startsWith("!") && { pattern, place: `${file}:${line}` };
}
