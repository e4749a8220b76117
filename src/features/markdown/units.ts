import { derivedOnce, type Document, type Span } from "../../base/text/document";
import { wholeLines } from "../../base/text/edits";
import { squeezed } from "./headings";
import { blocksOf, isCodeBlock, isHeading, sourceOf, type Node } from "./tree";

/**
 * The least that can be taken out of a text without breaking what is around it: a heading, a code block, a numbered
 * list, a bullet with what is under it, a table's row, or lines of prose up to one that ends a sentence.
 */
export interface Unit extends Span {
  /** Equal for units that differ only in white space. In code, indentation counts. */
  readonly key: string;
  readonly isHeading: boolean;
  /** What it makes no sense without: a table's header, or a line that ends in a colon. */
  readonly lead?: Unit;
}

const ENDS_SENTENCE = /[.!?:。！？：][*_`"')\]]*\s*$/;
export const ENDS_IN_COLON = /[:：][*_]*$/;

/** A line that is all bold, which people write in place of a heading. */
export function isLabel({ key }: Pick<Unit, "key">): boolean {
  return /^(\*\*|__)[^*_]+\1[:：]?$/.test(key);
}

/** Link definitions and footnotes are left out, since text anywhere in the file may need them. */
export const unitsOf = derivedOnce((document: Document): readonly Unit[] => {
  const units: Unit[] = [];
  for (const block of blocksOf(document).filter(({ kind }) => kind !== "LinkReference" && kind !== "Footnote")) {
    const last = units.at(-1);
    let lead = last && !isHeading(block) && !last.isHeading && ENDS_IN_COLON.test(last.key) ? last : undefined;
    for (const [at, { start, end }] of partsOf(document, block).entries()) {
      const text = document.text.slice(start, end);
      const key = isCodeBlock(block) ? text.replaceAll("\r", "").trim() : squeezed(text);
      const unit = { start, end, key, isHeading: isHeading(block), lead };
      units.push(unit);
      if (block.kind === "Table" ? at === 0 : block.kind === "Paragraph" && ENDS_IN_COLON.test(key)) lead = unit;
    }
  }
  return units;
});

/** The spans of one block's units. */
export function partsOf(document: Document, block: Node): readonly Span[] {
  if (block.kind === "BulletList") return block.children;
  if (block.kind === "Table") {
    const [, rule = block, ...rows] = block.children;
    return [{ start: block.start, end: rule.end }, ...rows];
  }
  if (block.kind !== "Paragraph") return [{ start: wholeLines(document.text, block).start, end: block.end }];

  const spans: { start: number; end: number }[] = [];
  let [offset, hasEnded] = [block.start, true];
  for (const line of sourceOf(document, block).split(/(?<=\n)/)) {
    if (hasEnded) spans.push({ start: offset, end: offset });
    const last = spans.at(-1);
    if (last) last.end = offset + line.trimEnd().length;
    hasEnded = ENDS_SENTENCE.test(line.slice(-20));
    offset += line.length;
  }
  return spans;
}
