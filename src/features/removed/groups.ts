// How the CLI, the comment and the editor all arrange the text that is no longer always loaded.
import { sum } from "../../base/lists";
import type { Removed } from "./removed";

export const REMOVED_TITLE = "No longer always loaded";

/** What the agent can no longer reach comes first. */
const FATES: Record<Removed["fate"], string> = {
  gone: "Deleted or reworded",
  unlinked: "In a file that nothing names",
  linked: "Behind a link",
  scoped: "In a scoped file or a skill",
};

export interface RemovedGroup {
  readonly fate: Removed["fate"];
  readonly title: string;
  readonly tokens: number;
  /** Heaviest first: one for each file that took text, or for each section that is gone. */
  readonly items: readonly RemovedItem[];
}

export interface RemovedItem extends Pick<Removed, "to" | "tokens"> {
  /** Heaviest first. */
  readonly passages: readonly Removed[];
  readonly missingCode: readonly string[];
}

export function groupsOf(removed: readonly Removed[]): RemovedGroup[] {
  const tokensOf = (parts: readonly { tokens: number }[]): number => sum(parts.map(({ tokens }) => tokens));
  const heaviestFirst = removed.toSorted((a, b) => b.tokens - a.tokens);
  return Object.entries(FATES).flatMap(([fate, title]) => {
    const all = heaviestFirst.filter((one) => one.fate === fate);
    const items = [...new Set(all.map((one) => one.to ?? one))].map((key): RemovedItem => {
      const passages = typeof key === "string" ? all.filter(({ to }) => to === key) : [key];
      const missingCode = passages.flatMap((one) => one.missingCode ?? []);
      return { to: typeof key === "string" ? key : null, tokens: tokensOf(passages), passages, missingCode };
    });
    items.sort((a, b) => b.tokens - a.tokens);
    return all[0] ? { fate: all[0].fate, title, tokens: tokensOf(all), items } : [];
  });
}

/** The file that took the text and where it came from, or the place of text that is gone. */
export function nameOf({ to, passages }: RemovedItem): string {
  const [first] = passages;
  if (!first || to === null) return first ? placeOf(first) : "";
  // The file itself is no longer loaded. What else it holds is a copy.
  if (passages.some(({ path }) => path === to)) return to;
  return `${to}, from ${placeOf(first)}${passages.length > 1 ? ` and ${passages.length - 1} more` : ""}`;
}

function placeOf({ path, line, heading }: Removed): string {
  return `${path}:${line}${heading && ` ${heading}`}`;
}
