import type { DiskChange, Files } from "../../files/files";
import { childOf, isWithin, nameOf, parentOf } from "../../files/paths";
import { realPathBy, resolvePath, type Resolver } from "../../files/resolve";

/** Watchers report paths under the folder as it was opened, and a file that is saved through a link changes its target. */
export function withRealPaths(
  files: Files,
  changes: readonly DiskChange[],
  opened: string,
  real: string,
): DiskChange[] {
  // An install reports thousands of files in a few folders.
  const found = new Map<string, ReturnType<Resolver>>();
  const resolve: Resolver = (path) => {
    if (!found.has(path)) found.set(path, resolvePath(files, path, resolve));
    return found.get(path);
  };
  return changes.flatMap(({ path, isNewOrGone }) => {
    const spelled = isWithin(opened, path) ? real + path.slice(opened.length) : path;
    const folder = realPathBy(resolve, parentOf(spelled));
    const itself = folder === undefined ? spelled : childOf(folder, nameOf(spelled));
    const target = (isNewOrGone ? undefined : realPathBy(resolve, spelled)) ?? itself;
    return [...new Set([spelled, itself, target])].map((one) => ({ path: one, isNewOrGone }));
  });
}
