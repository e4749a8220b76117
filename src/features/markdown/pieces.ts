// A document as the least that a plan can name by lines: its top-level blocks, with each list parted into its items.
import { derivedOnce, type Document, type Span } from "../../base/text/document";
import { wholeLines } from "../../base/text/edits";
import { blocksOf, nodesOf, sourceOf, type Node } from "./tree";

/** From the start of its first line to its last character. */
export interface Piece extends Span {
  readonly node: Node;
  /** Of an item. */
  readonly list?: Node;
}

const PAIRED_TAG = /^<(\/?)(?!(?:br|hr|img|input|source)\b)([a-z][\w-]*)[^]*(?<!\/)>$/i;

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

/** Those that open or close an HTML element whose other tag is not among them. */
export function withUnpairedTags(document: Document, pieces: readonly Piece[]): Set<Piece> {
  const open: { name: string; piece: Piece }[] = [];
  const unpaired = new Set<Piece>();
  for (const piece of pieces.filter(({ node }) => node.kind === "HTMLBlock" || document.text[node.end - 1] === ">")) {
    for (const tag of nodesOf(document, /</, [piece.node]).filter(({ kind }) => kind === "HTMLTag")) {
      const [, slash, name] = PAIRED_TAG.exec(sourceOf(document, tag)) ?? [];
      const opener = slash ? open.findLastIndex((other) => other.name === name) : -1;
      if (opener !== -1) open.length = opener;
      else if (slash) unpaired.add(piece);
      // In a sentence, "<name>" is a placeholder.
      else if (name !== undefined && tag.start === piece.node.start) open.push({ name, piece });
    }
  }
  return new Set([...unpaired, ...open.map(({ piece }) => piece)]);
}
