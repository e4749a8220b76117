// How a step names its text to the person who reviews it.
import { headingAt } from "../../markdown/headings";
import { piecesOf } from "../../markdown/pieces";
import { isHeading } from "../../markdown/tree";
import type { Draft } from "../draft";
import { refuse } from "../plan-error";
import { linesId, runsOf, sectionPieces, type Texts } from "../texts";

const MOST_NAMED = 3;
const LONGEST_HEADING = 40;

/** `"Testing", a part of "Style" and 2 more`. */
export function labelOf(texts: Texts): string {
  const names = [...texts].flatMap(([source, pieces]) => {
    const { document } = source;
    if (pieces.length === piecesOf(document).length) return `all of ${source.name}`;
    const named = new Set(pieces);
    return runsOf(source, pieces).flatMap((run) => {
      let end = -1;
      return run.flatMap(({ node }) => {
        if (node.start < end) return [];
        const heading = headingAt(document, node.start);
        end = isHeading(node)
          ? (heading?.section.end ?? 0)
          : (heading?.own.end ?? run.find((piece) => isHeading(piece.node))?.node.start ?? Infinity);
        if (!heading)
          return linesId(source, {
            start: node.start,
            end: run.findLast((piece) => piece.start < end)?.end ?? node.end,
          });
        const isWhole =
          isHeading(node) ||
          sectionPieces(source, heading)
            .slice(1)
            .every((piece) => named.has(piece));
        return `${isWhole ? "" : "a part of "}${quoted(heading.title)}`;
      });
    });
  });
  return listed([...new Set(names)]);
}

export function startOf(texts: Texts): Draft["at"] {
  const [source, [first] = []] = [...texts][0] ?? [];
  return source && first ? { source, start: first.start } : refuse('"text" names nothing.');
}

export function listed(names: readonly string[]): string {
  if (names.length > MOST_NAMED)
    return `${names.slice(0, MOST_NAMED - 1).join(", ")} and ${names.length - MOST_NAMED + 1} more`;
  return [names.slice(0, -1).join(", "), names.at(-1)].filter(Boolean).join(" and ");
}

function quoted(title: string): string {
  const characters = Array.from(title);
  return `"${
    characters.length > LONGEST_HEADING
      ? `${characters
          .slice(0, LONGEST_HEADING - 1)
          .join("")
          .trimEnd()}…`
      : title
  }"`;
}
