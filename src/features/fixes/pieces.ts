// The stretches of a file that can move to another file without breaking what stays.
import { derivedOnce, type Document, type Span } from "../../base/text/document";
import { wholeLines } from "../../base/text/edits";
import { blocksOf, type Block } from "../../base/text/markdown";
import { isProtected } from "../markdown/protected";
import type { Heading } from "../markdown/headings";
import { POINTER } from "./pointer";

/** A shorter text costs about as much as the line that would stand in for it. */
export const FEWEST_CHARACTERS = 200;

/** Whole lines under a heading, which is not among them. */
export interface Piece extends Span {
  /** Absent for the text above the first heading. */
  readonly heading: Heading | undefined;
  readonly blocks: readonly Block[];
  /** What the piece is, where it is only a part of what is under the heading: "the table". */
  readonly part?: string;
}

const LONE_TAG = /^ {0,3}<(\/?)(?!br|hr|img|input|source)([a-z][\w-]*)(?:\s[^<>]*)?(?<!\/)>/gim;

/** A table, list or quote that is too long to lex at once is one block again. */
const wholeBlocksOf = derivedOnce((document: Document): readonly Block[] => {
  const blocks: Block[] = [];
  for (const block of blocksOf(document)) {
    const last = blocks.at(-1);
    const goesOn =
      last?.token.type === block.token.type &&
      /^(?:paragraph|list|blockquote)$/.test(block.token.type) &&
      /^\r?\n$/.test(document.text.slice(last.end, block.start));
    blocks.push(goesOn ? { ...last, end: block.end } : block);
    if (goesOn) blocks.splice(-2, 1);
  }
  return blocks;
});

export function blocksWithin(document: Document, { start, end }: Span): Block[] {
  return wholeBlocksOf(document).filter((block) => block.start >= start && block.start < end);
}

/** What is under a heading, with its subsections, as far as it may move. */
export function sectionPiece(document: Document, heading: Heading): Piece | undefined {
  const blocks = blocksWithin(document, heading.section).slice(1);
  const [first] = movableRuns(document, blocks);
  if (!first || first[0] !== blocks[0]) return undefined;
  // A heading stays with the text under it that has to stay.
  while (first.length < blocks.length && first.at(-1)?.token.type === "heading") first.pop();
  return pieceOf(document, heading, first);
}

/** The runs of blocks between those that have to stay: protected text, pointers, and tags that close elsewhere. */
export function movableRuns(document: Document, blocks: readonly Block[]): Block[][] {
  const unpaired = unpairedTags(document, blocks);
  const isPointer = ({ token, start, end }: Block): boolean =>
    token.type !== "code" && POINTER.test(document.text.slice(start, end));
  return runsBetween(blocks, (block) => isPointer(block) || unpaired.has(block) || isProtected(document, block));
}

export function runsBetween(blocks: readonly Block[], stays: (block: Block, at: number) => boolean): Block[][] {
  const runs: Block[][] = [[]];
  for (const [at, block] of blocks.entries()) {
    if (stays(block, at)) runs.push([]);
    else runs.at(-1)?.push(block);
  }
  return runs.filter((run) => run.length > 0);
}

/** Whether some blocks of a run can go without the others: they part no pair of tags, and no numbered steps. */
export function isSelfContained(document: Document, run: readonly Block[], some: readonly Block[]): boolean {
  const steps = run.filter(({ token }) => token.type === "list" && token.ordered);
  const isParted = steps.some((block, at) => {
    const previous = block.token.type === "list" && block.token.start !== 1 ? steps[at - 1] : undefined;
    return previous !== undefined && some.includes(previous) !== some.includes(block);
  });
  return !isParted && unpairedTags(document, some).size === 0;
}

/** Undefined when it is too short to move. A horizontal rule at its end belongs to what follows. */
export function pieceOf(
  document: Document,
  heading: Heading | undefined,
  run: readonly Block[],
  part?: string,
): Piece | undefined {
  const blocks = run.slice(0, run.findLastIndex(({ token }) => token.type !== "hr") + 1);
  const [first, last] = [blocks[0], blocks.at(-1)];
  if (!first || !last || last.end - first.start < FEWEST_CHARACTERS) return undefined;
  return { ...wholeLines(document.text, { start: first.start, end: last.end }), heading, blocks, part };
}

function unpairedTags({ text }: Document, blocks: readonly Block[]): Set<Block> {
  const open: { name: string; block: Block }[] = [];
  const unpaired = new Set<Block>();
  for (const block of blocks.filter(({ token }) => token.type !== "code")) {
    const source = text.slice(block.start, block.end);
    for (const { 1: slash, 2: name = "", index } of source.matchAll(LONE_TAG)) {
      const isClosedInLine = source.slice(index).split("\n", 1)[0]?.includes(`</${name}>`);
      if (!slash && !isClosedInLine) open.push({ name, block });
      if (slash && open.at(-1)?.name === name) open.pop();
      else if (slash) unpaired.add(block);
    }
  }
  return new Set([...unpaired, ...open.map(({ block }) => block)]);
}
