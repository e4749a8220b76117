// Where the text went that a change takes out of the context, as plain text.
import { sum } from "../../base/lists";
import { grouped, labelled } from "../../base/text/numbers";
import type { Change } from "../../features/diff/compare";
import { groupsOf, nameOf } from "../../features/removed/groups";
import type { Removed } from "../../features/removed/removed";
import type { Line } from "./audit";

/** What is shown of each item, unless all rows were asked for. */
const MOST_CODE = 3;
const LONGEST_CODE = 50;

/**
 * A line for each fate, and under it half of `top` of what the agent can no longer reach, and fewer of the rest. Agents
 * that load the same files lose the same text, so what was listed for an earlier one of `changes` is only counted.
 */
export function removedLines(change: Change, changes: readonly Change[], top: number): Line[] {
  const line = (tokens: number, note: string, depth: number): Line => {
    return { numbers: [labelled(tokens, change.counter.kind)], note, depth, isTotal: depth === 0 };
  };
  const earlier = changes.slice(0, changes.indexOf(change)).flatMap(({ removed }) => removed);
  const told = new Set(top === Infinity ? [] : earlier.map(identityOf));
  return groupsOf(change.removed).flatMap(({ fate, title, tokens, items }) => {
    const untold = items.filter(({ passages }) => !passages.every((one) => told.has(identityOf(one))));
    if (untold.length === 0) return line(tokens, `${title}, as above`, 0);
    const most = Math.ceil(top / (fate === "gone" || fate === "unlinked" ? 2 : 4));
    const shown = untold.length === most + 1 ? untold : untold.slice(0, most);
    const rest = items.filter((item) => !shown.includes(item));
    const restCode = untold.slice(shown.length).flatMap(({ missingCode }) => missingCode);
    const more = `${grouped(rest.length)} more${shown.length === untold.length ? ", as above" : " (--top all)"}`;
    return [
      line(tokens, title, 0),
      ...shown.flatMap((item) => [line(item.tokens, nameOf(item), 1), ...codeLines(item.missingCode, top)]),
      ...(rest.length > 0 ? [line(sum(rest.map((item) => item.tokens)), more, 1), ...codeLines(restCode, top)] : []),
    ];
  });
}

/** The first change with this very account. */
export function firstLike(change: Change, changes: readonly Change[]): Change {
  const accountOf = ({ removed }: Change): string => removed.map(identityOf).join("\n");
  return changes.find((other) => accountOf(other) === accountOf(change)) ?? change;
}

function identityOf({ path, line, fate, to }: Removed): string {
  return `${path}:${line} ${fate} ${to}`;
}

function codeLines(code: readonly string[], top: number): Line[] {
  const [most, longest] = top === Infinity ? [top, top] : [MOST_CODE, LONGEST_CODE];
  const shown = code.slice(0, most).map((text) => `\`${text.length > longest ? `${text.slice(0, longest)}…` : text}\``);
  const more = code.length > most ? ` and ${grouped(code.length - most)} more` : "";
  return code.length > 0 ? [{ numbers: [""], note: `now nowhere: ${shown.join(", ")}${more}`, depth: 2 }] : [];
}
