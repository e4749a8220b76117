import type { Scan } from "../scan";
import { folderFromRoot, inFolder, whenClientMatches, withoutExtensions, type Trigger } from "../shared/triggers";

/**
 * Any one glob is enough, so one that starts with `!` brings the rule in for every other file. They start from `top`,
 * also in a rule that is only for a folder below it. One without a slash matches a file's name.
 */
export function whenRead(scan: Scan, top: string, folder: string, written: readonly string[]): Trigger {
  const within = folderFromRoot(scan, folder);
  const fromRoot = (glob: string): string =>
    inFolder(scan, top, withoutExtensions(glob.includes("/") ? glob.replace(/^\.\//, "") : `**/${glob}`));
  return whenClientMatches(written, (globs) => {
    const patterns = globs.filter((glob) => !glob.startsWith("!")).map(fromRoot);
    const otherThan = globs.filter((glob) => glob.startsWith("!")).map((glob) => fromRoot(glob.slice(1)));
    const matching = { ...(within !== undefined && { within }), ...(otherThan.length > 0 && { otherThan }) };
    return { patterns, ...(Object.keys(matching).length > 0 && { matching }) };
  });
}
