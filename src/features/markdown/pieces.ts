// A document as the least that a plan can name by lines: its top-level blocks, with each list parted into its items.
import { derivedOnce, type Document, type Span } from "../../base/text/document";
import { wholeLines } from "../../base/text/edits";
import { blocksOf, type Node } from "./tree";

/** From the start of its first line to its last character. */
export interface Piece extends Span {
  readonly node: Node;
  /** Of an item. */
  readonly list?: Node;
}

export const piecesOf = derivedOnce((document: Document): readonly Piece[] =>
  blocksOf(document).flatMap((block) => {
    const list = block.kind.endsWith("List") ? block : undefined;
    return (list?.children ?? [block]).map((node) => {
      return {
        start: wholeLines(document.text, { start: node.start, end: node.start }).start,
        end: node.end,
        node,
        list,
      };
    });
  }),
);
