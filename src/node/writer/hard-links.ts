import { TokenBudgetError } from "../../base/errors";
import { identityOnDisk } from "./disk-storage";
import type { Planned } from "./turns";

/** A file changes under all of its hard links, so a plan that was checked for only one could take text from an agent. */
export function requireEveryName({ files }: Planned, loaded: readonly string[], shown: (path: string) => string): void {
  const written = new Map(files.map(({ path }) => [identityOnDisk(path) ?? path, path]));
  for (const path of loaded) {
    const other = written.get(identityOnDisk(path) ?? path);
    if (other === undefined || files.some((file) => file.path === path)) continue;
    throw new TokenBudgetError(
      `${shown(other)} and ${shown(path)} are hard links to one file, and the plan edits only the first. Name the text in both, or make one a symbolic link to the other. No file was changed.`,
    );
  }
}
