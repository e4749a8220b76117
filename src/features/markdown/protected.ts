// The text that no fix may touch.
import { derivedOnce, type Document, type Span } from "../../base/text/document";
import { frontmatterOf } from "../../base/text/frontmatter";
import { overlaps } from "../../base/text/ranges";
import { headingAt, headingsOf } from "./headings";
import { nodesOf, sourceOf } from "./tree";

export interface Protected extends Span {
  readonly why: "generated" | "kept";
}

interface Comment extends Span {
  readonly text: string;
}

const KEEP = /^token-budget:\s*keep\b/i;
/** "x:start", "x-end", "BEGIN x", "END_X" and the like. */
const MARKER = /(?<![a-z])(?:(?<opens>start|begin)|end|stop)(?![a-z])/i;
const HEADER_LINES = 6;
const GENERATED_IN_COMMENT = /(?<![a-z])(?:auto)?generated\b|do not (?:edit|modify)|自[动動]生成/i;
/** Prose has to speak of this file, since many a rule says not to edit other generated files. */
const GENERATED_IN_PROSE =
  /@generated\b|\bthis (?:file|document) (?:is|was|has been) (?:auto\w*[- ]?)?generated|^\W*(?:(?:auto\w*[- ]?|code )?generated (?:by|from|with)\b|auto-?generated(?: file)?\s*(?:[^\w\s]|$)|do not edit(?: this file| by hand| manually| directly|\W*$))|本文[件档].{0,30}自动生成/im;

/** Why no fix edits this file, as the end of a sentence. Undefined when one may. */
export const whyNotEditable = derivedOnce((document: Document): string | undefined => {
  // An editor would save other bytes than were measured for another encoding, and counts a lone CR as a line end.
  if (document.encoding !== "utf-8") return "is not saved as UTF-8";
  if (/\r(?!\n)/.test(document.text)) return "has a lone CR as a line end";
  return saysItIsGenerated(document) ? "says that it is generated" : undefined;
});

export function isEditable(document: Document): boolean {
  return whyNotEditable(document) === undefined;
}

/** Generated blocks, with their markers, and the sections that hold `<!-- token-budget: keep -->`. */
export const protectedSpansOf = derivedOnce((document: Document): readonly Protected[] => {
  const comments = commentsOf(document);
  const kept = comments.filter(({ text }) => KEEP.test(text)).map((comment) => keptBy(document, comment));
  return [
    ...generatedBlocks(comments).map((span): Protected => ({ ...span, why: "generated" })),
    ...kept.map(({ start, end }): Protected => ({ start, end, why: "kept" })),
  ];
});

export function isProtected(document: Document, span: Span): boolean {
  return protectedSpansOf(document).some((other) => overlaps(other, span));
}

export function hasKeptSection(document: Document): boolean {
  return protectedSpansOf(document).some(({ why }) => why === "kept");
}

/** A comment that is shown as code is none. */
const commentsOf = derivedOnce((document: Document): Comment[] => {
  if (!document.text.includes("<!--")) return [];
  return nodesOf(document, /<!--/)
    .filter(({ kind }) => kind === "Comment" || kind === "CommentBlock")
    .flatMap((node) =>
      // A block runs to the end of its last line, which may hold more comments.
      [...sourceOf(document, node).matchAll(/<!--([^]*?)(?:-->|$)/g)].map(({ 0: whole, 1: text = "", index }) => {
        return { start: node.start + index, end: node.start + index + whole.length, text: text.trim() };
      }),
    );
});

/** Markers pair up by the first word that they have besides "start" or "end", so blocks may nest. */
function generatedBlocks(comments: readonly Comment[]): Span[] {
  const open = new Map<string, number>();
  return comments.flatMap(({ start, end, text }) => {
    const marker = MARKER.exec(text);
    if (!marker) return [];
    const name = /[\p{L}\d]+(?:[-_][\p{L}\d]+)*|$/u.exec(text.replace(MARKER, " ").toLowerCase())?.[0] ?? "";
    if (marker.groups?.opens) open.set(name, open.get(name) ?? start);
    if (marker.groups?.opens) return [];
    const [opener, from] = open.has(name) ? [name, open.get(name)] : ([...open].at(-1) ?? [name]);
    open.delete(opener);
    return from === undefined ? [] : { start: from, end };
  });
}

/** A marker on the line right above a heading may be meant for either section, so it keeps both. */
function keptBy(document: Document, comment: Comment): Span {
  const headings = headingsOf(document);
  const next = headings.find(({ start }) => start >= comment.end);
  const isAbove = next && /^[ \t]*\r?\n$/.test(document.text.slice(comment.end, next.start));
  const own = headingAt(document, comment.start)?.section ?? { start: 0, end: next?.start ?? document.text.length };
  return isAbove ? { start: own.start, end: Math.max(own.end, next.section.end) } : own;
}

function saysItIsGenerated(document: Document): boolean {
  const { text } = document;
  const body = frontmatterOf(document).end;
  const headerEnd =
    body +
    text
      .slice(body, body + 1000)
      .split("\n", HEADER_LINES)
      .join("\n").length;
  if (!/generated|do not|生成/i.test(text.slice(0, headerEnd))) return false;
  const blocks = generatedBlocks(commentsOf(document));
  // What a generated block says of itself is not said of the file.
  const end = Math.min(headerEnd, ...blocks.map(({ start }) => start));
  return (
    GENERATED_IN_PROSE.test(text.slice(0, end)) ||
    commentsOf(document).some((one) => one.start < end && GENERATED_IN_COMMENT.test(one.text))
  );
}
