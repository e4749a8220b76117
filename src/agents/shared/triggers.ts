import { braceExpand } from "minimatch";
import { globFault } from "../../files/glob";
import type { Scoped } from "../../files/matching";
import { below, isWithin } from "../../files/paths";
import type { Entry } from "../entry";
import type { Scan } from "../scan";

/** When a file is sent, and why. */
export type Trigger = Pick<Entry, "tier" | "reason" | "patterns" | "matching" | "written">;

export function always(reason: string): Trigger {
  return { tier: "always", reason };
}

export function manual(reason: string): Trigger {
  return { tier: "manual", reason };
}

/**
 * For an agent whose matcher is not known, `globs` are read as their author means them. They are written for `folder`,
 * one without a slash matches a file of that name at any depth, and one that starts with `!` makes an exception.
 */
export function whenMatching(scan: Scan, folder: string, globs: readonly string[]): Trigger {
  const fromRoot = (glob: string): string => {
    const anchored = glob.includes("/") || glob === "**" ? glob.replace(/^\.?\//, "") : `**/${glob}`;
    return inFolder(scan, folder, anchored.replace(/\/$/, "/**"));
  };
  const wanted = globs.filter((glob) => !glob.startsWith("!"));
  const except = globs.flatMap((glob) => (glob.startsWith("!") && !globFault(glob) ? fromRoot(glob.slice(1)) : []));
  const patterns = (wanted.length > 0 ? wanted : ["**"]).map(fromRoot);
  return {
    tier: "conditional",
    reason: reasonFor(globs),
    patterns,
    ...(except.length > 0 && { matching: { except } }),
  };
}

/** For an agent whose matcher is known. `read` does as it does, so a glob that it misreads can be pointed out. */
export function whenClientMatches(globs: readonly string[], read: (globs: readonly string[]) => Scoped): Trigger {
  const usable = globs.filter((glob) => !globFault(glob));
  const { patterns = [], matching } = read(usable);
  return {
    tier: "conditional",
    reason: reasonFor(globs),
    // Those past the limit are noted and dropped later, with every other agent's.
    patterns: [...patterns, ...globs.filter((glob) => !usable.includes(glob))],
    matching,
    written: { globs: usable, read },
  };
}

export function whenInside(scan: Scan, folder: string): Trigger {
  const reason = folder === scan.root ? "for any file in the project" : `for files in ${scan.display(folder)}/`;
  return { tier: "conditional", reason, patterns: [inFolder(scan, folder, "**")] };
}

/** A folder as `Matching` gives it. Undefined for the root, and for one outside it. */
export function folderFromRoot({ root }: Scan, folder: string): string | undefined {
  return folder !== root && isWithin(root, folder) ? below(root, folder) : undefined;
}

/** A glob that is written for `folder`, as one from the root. */
export function inFolder(scan: Scan, folder: string, glob: string): string {
  const prefix = folderFromRoot(scan, folder)?.replace(/[\\*?[\]{}()]/g, "\\$&");
  return prefix === undefined ? glob : `${prefix}/${glob}`;
}

/** For an agent that lets a relative glob start in any folder. */
export function atAnyDepth(glob: string): string {
  return /^(?:[/!]|\*\*(?:\/|$))/.test(glob) ? glob : `**/${glob.replace(/^\.\//, "")}`;
}

/** For a matcher to which "{a}" is "a", "{a..c}" is no range and "@(a|b)" is plain text. Ours would read all three. */
export function withoutExtensions(glob: string): string {
  return glob.replace(/(?<!\\)\{([^{},]*)\}/g, "$1").replace(/(?<=[@+?*!])\(/g, "[(]");
}

export function alternativesOf(glob: string): string[] {
  return glob.includes("{") ? braceExpand(glob) : [glob];
}

function reasonFor(globs: readonly string[]): string {
  return `for files that match ${globs.join(", ")}`;
}
