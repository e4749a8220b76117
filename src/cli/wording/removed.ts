// Where the text went that a change takes out of the context, as plain text.
import { sum } from "../../base/lists";
import { grouped, labelled, plural, type CounterKind } from "../../base/text/numbers";
import type { Change } from "../../features/diff/compare";
import { groupsOf, placeOf, type RemovedItem } from "../../features/removed/groups";
import type { Removed } from "../../features/removed/removed";
import type { Line } from "./audit";

/** What is shown of each item, unless all rows were asked for. */
const MOST_CODE = 4;
const LONGEST_CODE = 60;

/** A line for each fate, and under it `top` of what the agent can no longer reach, and half as many of the rest. */
export function removedLines(removed: readonly Removed[], kind: CounterKind, top: number): Line[] {
  const line = (tokens: number, note: string, depth: number): Line => {
    return { numbers: [labelled(tokens, kind)], note, depth, isTotal: depth === 0 };
  };
  return groupsOf(removed).flatMap(({ fate, title, tokens, items }) => {
    const most = fate === "gone" || fate === "unlinked" ? top : Math.ceil(top / 2);
    const rest = items.slice(most);
    const restCode = rest.flatMap(({ missingCode }) => missingCode);
    const more = `${grouped(rest.length)} more (--top all)`;
    return [
      line(tokens, title, 0),
      ...items
        .slice(0, most)
        .flatMap((item) => [line(item.tokens, nameOf(item), 1), ...codeLines(item.missingCode, top)]),
      ...(rest.length > 0 ? [line(sum(rest.map((item) => item.tokens)), more, 1), ...codeLines(restCode, top)] : []),
    ];
  });
}

/** Agents that load the same files lose the same text. This is the first change with this very account. */
export function firstLike(change: Change, changes: readonly Change[]): Change {
  const accountOf = ({ removed }: Change): string => JSON.stringify(removed.map((one) => ({ ...one, tokens: 0 })));
  return changes.find((other) => accountOf(other) === accountOf(change)) ?? change;
}

function nameOf({ to, passages: [first, ...others] }: RemovedItem): string {
  if (!first || to === null) return first ? placeOf(first) : "";
  const more = others.length > 0 ? ` and ${plural(others.length, "more section")}` : "";
  return `${to}, from ${placeOf(first)}${more}`;
}

function codeLines(code: readonly string[], top: number): Line[] {
  const [most, longest] = top === Infinity ? [top, top] : [MOST_CODE, LONGEST_CODE];
  const shown = code.slice(0, most).map((text) => `\`${text.length > longest ? `${text.slice(0, longest)}…` : text}\``);
  const more = code.length > most ? ` and ${grouped(code.length - most)} more` : "";
  return code.length > 0 ? [{ numbers: [""], note: `now nowhere: ${shown.join(", ")}${more}`, depth: 2 }] : [];
}
