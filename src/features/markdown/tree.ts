// A document as CommonMark and GFM read it, with offsets. Blocks are parsed at once, and each one's inline text when asked.
import type { Tree } from "@lezer/common";
import { decodeHTMLStrict } from "entities/lib/decode.js";
import { derivedOnce, type Document, type Span } from "../../base/text/document";
import { frontmatterOf } from "../../base/text/frontmatter";
import { lexedEnd } from "../../base/text/line-limit";
import { labelOf, parseBlocks, parseInline } from "./parser";

export interface Node extends Span {
  /** As `@lezer/markdown` names it: "Paragraph", "BulletList", "FencedCode", "Table", "Link", "InlineCode" and so on. */
  readonly kind: string;
  /** Plain text is not a node. It is what lies between them. */
  readonly children: readonly Node[];
}

const HAS_INLINE_TEXT = /^(?:Paragraph|TableCell|HTMLBlock|(?:ATX|Setext)Heading\d)$/;
/** An agent follows a Markdown link between any other tags, though a browser would not. */
const LITERAL_HTML = /^\s*<(?:pre|script|style|textarea)\b/i;
const MARKUP = /[*_`<[\]\\&~]/g;
/** Pairing marks takes quadratic time, so a block with more is parsed in parts. */
const MOST_MARKS = 1000;

/** The top-level blocks, after any frontmatter. What is past the limit of lines stands as one block of code. */
export const blocksOf = derivedOnce((document: Document): readonly Node[] => {
  const from = frontmatterOf(document).end;
  const limit = Math.max(from, lexedEnd(document.text));
  // The parser knows only LF. This keeps every offset.
  const text = document.text.replace(/\r(\n?)/g, (_, lf) => (lf ? " \n" : "\n"));
  const labels = new Set<string>();
  const blocks = nodesFrom(parseBlocks(text.slice(from, limit)), from, (kind, start, untrimmed, children) => {
    let end = untrimmed;
    while (end > start && text.charCodeAt(end - 1) <= 32) end--;
    if (kind === "LinkLabel") labels.add(labelOf(text.slice(start + 1, end - 1)));
    const node = { kind, start, end, children };
    return HAS_INLINE_TEXT.test(kind) ? new TextBlock(node, text, labels) : node;
  });
  return limit < text.length
    ? [...blocks, { kind: "CodeBlock", start: limit, end: text.length, children: [] }]
    : blocks;
});

/** Every node at any depth, in the order of the text. Inline text is parsed only in the blocks that match `hint`. */
export function nodesOf(document: Document, hint: RegExp, within: readonly Node[] = blocksOf(document)): Node[] {
  const found: Node[] = [];
  const visit = (node: Node): void => {
    found.push(node);
    if (!(node instanceof TextBlock) || hint.test(sourceOf(document, node))) node.children.forEach(visit);
  };
  within.forEach(visit);
  return found;
}

export function sourceOf({ text }: Document, { start, end }: Span): string {
  return text.slice(start, end);
}

export function isCodeBlock({ kind }: Node): boolean {
  return kind === "FencedCode" || kind === "CodeBlock";
}

export function isHeading({ kind }: Node): boolean {
  return kind.includes("Heading");
}

export function hasInlineText(node: Node): boolean {
  return node instanceof TextBlock;
}

/** What a reader sees of a heading, a paragraph or a table's cell. */
export function shownText(document: Document, node: Node): string {
  const source = sourceOf(document, node);
  if (node.kind === "Escape") return source.slice(1);
  if (node.kind === "Entity") return decodeHTMLStrict(source);
  if (node.kind === "Autolink") return source.slice(1, -1);
  if (/Mark$|^(?:URL|LinkTitle|LinkLabel|Image|HTMLTag|Comment)$/.test(node.kind)) return "";
  // After its label, a link has only its address.
  const end = node.kind === "Link" ? node.children.filter(({ kind }) => kind === "LinkMark")[1]?.start : undefined;
  let [shown, at] = ["", node.start];
  for (const child of node.children.filter(({ start }) => start < (end ?? node.end))) {
    shown += document.text.slice(at, child.start) + shownText(document, child);
    at = child.end;
  }
  return shown + document.text.slice(at, end ?? node.end);
}

class TextBlock implements Node {
  readonly kind: string;
  readonly start: number;
  readonly end: number;
  private parsed?: readonly Node[];

  constructor(
    private readonly block: Node,
    private readonly text: string,
    private readonly labels: ReadonlySet<string>,
  ) {
    ({ kind: this.kind, start: this.start, end: this.end } = block);
  }

  get children(): readonly Node[] {
    return (this.parsed ??= [...this.block.children, ...this.inline()].sort((a, b) => a.start - b.start));
  }

  private inline(): Node[] {
    // The marks of a heading, and of a quote around it, are no part of its text.
    let [source, at] = ["", this.start];
    for (const { start, end } of this.block.children) {
      source += this.text.slice(at, start) + " ".repeat(end - start);
      at = end;
    }
    source += this.text.slice(at, this.end);
    if (this.kind === "HTMLBlock" && LITERAL_HTML.test(source)) return [];
    return partsOf(source).flatMap(({ start, end }) =>
      nodesFrom(parseInline(source.slice(start, end), this.labels), this.start + start).flatMap((one) => one.children),
    );
  }
}

/** None for a text without markup. A part ends with a line where it can. */
function partsOf(source: string): Span[] {
  const parts: Span[] = [];
  let [start, marks] = [0, 0];
  for (const { index } of source.matchAll(MARKUP)) {
    if (++marks <= MOST_MARKS) continue;
    const end = start + (source.slice(start, index).lastIndexOf("\n") + 1 || index - start);
    parts.push({ start, end });
    [start, marks] = [end, 1];
  }
  return marks === 0 ? parts : [...parts, { start, end: source.length }];
}

type MakeNode = (kind: string, start: number, end: number, children: readonly Node[]) => Node;

function nodesFrom(
  tree: Tree,
  offset: number,
  make: MakeNode = (kind, start, end, children) => ({ kind, start, end, children }),
): Node[] {
  const cursor = tree.cursor();
  const childrenHere = (): Node[] => {
    const children: Node[] = [];
    if (!cursor.firstChild()) return children;
    do children.push(make(cursor.name, offset + cursor.from, offset + cursor.to, childrenHere()));
    while (cursor.nextSibling());
    cursor.parent();
    return children;
  };
  return childrenHere();
}
