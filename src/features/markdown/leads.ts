// The blocks that say what others apply to, as a heading does. Text that is parted from them may mean the opposite.
import { derivedOnce, type Document, type Span } from "../../base/text/document";
import { piecesOf, type Piece } from "./pieces";
import { isHeading, nodesOf, sourceOf } from "./tree";
import { ENDS_IN_COLON, isLabel } from "./units";

/** The span is that of the text which it leads. */
export interface Lead extends Span {
  /** A paragraph, or the two blocks that open and close an HTML element. */
  readonly pieces: readonly Piece[];
}

const PAIRED_TAG = /^<(\/?)([a-z][\w-]*)[^]*(?<!\/)>$/i;

/** A line such as "Never do these:", a bold label, or `<details>`. An inner one comes before those around it. */
export const leadsOf = derivedOnce((document: Document): readonly Lead[] =>
  [...paragraphsOver(document), ...elementsOf(document)].sort((a, b) => b.start - a.start),
);

/** HTML elements that open in one block and close in another. */
export const elementsOf = derivedOnce((document: Document): readonly Lead[] => {
  const open: { name: string; piece: Piece }[] = [];
  const elements: Lead[] = [];
  for (const piece of document.text.includes("</") ? piecesOf(document) : []) {
    const { node } = piece;
    const hasTags =
      node.kind === "HTMLBlock" || document.text[node.start] === "<" || document.text[node.end - 1] === ">";
    for (const tag of hasTags ? nodesOf(document, /</, [node]).filter(({ kind }) => kind === "HTMLTag") : []) {
      const [, slash, name] = PAIRED_TAG.exec(sourceOf(document, tag).toLowerCase()) ?? [];
      if (name !== undefined && !slash) open.push({ name, piece });
      const at = slash ? open.findLastIndex((other) => other.name === name) : -1;
      const opener = at === -1 ? undefined : open.splice(at)[0]?.piece;
      if (opener && opener !== piece) elements.push({ start: opener.end, end: piece.start, pieces: [opener, piece] });
    }
  }
  return elements;
});

/** A label leads all up to the next label or heading, and a paragraph that ends in a colon leads the next block. */
function paragraphsOver(document: Document): Lead[] {
  const leads: Lead[] = [];
  let labelEnd: number | undefined;
  let blockEnd: number | undefined;
  for (const piece of piecesOf(document).toReversed()) {
    const { node, list } = piece;
    const key = node.kind === "Paragraph" ? sourceOf(document, node) : "";
    // A bold sentence is a rule of its own.
    const isOver = isLabel({ key }) && !/[.!。！][*_]+$/.test(key);
    const end = isOver ? labelEnd : ENDS_IN_COLON.test(key.slice(-8)) ? blockEnd : undefined;
    if (end !== undefined) leads.push({ start: piece.end, end, pieces: [piece] });
    const isBreak = isOver || isHeading(node) || node.kind === "HorizontalRule";
    labelEnd = isBreak ? undefined : (labelEnd ?? piece.end);
    blockEnd = isBreak ? undefined : (end ?? (list ?? piece).end);
  }
  return leads;
}
