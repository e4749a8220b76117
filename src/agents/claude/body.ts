import { derivedOnce, trimmed, type Document, type Span } from "../../base/text/document";
import type { Block } from "../../base/text/markdown";
import { excerpt, type Excerpt, type Unsent } from "../entry";
import { memoryBlocksOf, plainBlocksOf } from "./blocks";
import { claudeFrontmatterOf } from "./frontmatter";

/** What is left of a memory file without its frontmatter and top-level comments, trimmed. */
export interface Body {
  /** None when nothing is left. */
  readonly excerpts: readonly Excerpt[];
  readonly unsent: readonly Unsent[];
}

const FRONTMATTER = "Claude Code removes frontmatter before it sends the file.";
const COMMENT = "Claude Code removes a comment that stands by itself, so it costs nothing.";

export const bodyOf = derivedOnce((document): Body => {
  const { text } = document;
  const from = claudeFrontmatterOf(document).end;
  const blocks = text.includes("<!--", from)
    ? (plainBlocksOf(document)?.comments ?? memoryBlocksOf(document).filter(isCommentBlock))
    : [];
  const comments = blocks.flatMap((block) => commentsIn(text, block));
  const excerpts = trimmedSpans(
    document,
    between(
      { start: from, end: text.length },
      blocks.flatMap((block) => removedFrom(text, block)),
    ),
  ).map((span) => excerpt(document, span));
  return {
    // A file that had a comment is put together again from the lexer's tokens, which have LF line ends.
    excerpts:
      blocks.length > 0 ? excerpts.map((part) => ({ ...part, text: part.text.replace(/\r\n?/g, "\n") })) : excerpts,
    unsent: [
      ...(from > 0 ? [{ ...trimmed(document, { start: 0, end: from }), reason: FRONTMATTER }] : []),
      ...comments.map((span) => ({ ...span, reason: COMMENT })),
    ],
  };
});

function isCommentBlock({ token }: Block): boolean {
  return token.type === "html" && opensWithComment(token.raw);
}

export function opensWithComment(html: string): boolean {
  return html.trimStart().startsWith("<!--") && html.includes("-->");
}

/** The text of `span` that is not in a comment. */
export function outsideComments(text: string, span: Span = { start: 0, end: text.length }): string {
  return between(span, commentsIn(text, span))
    .map(({ start, end }) => text.slice(start, end))
    .join("");
}

function commentsIn(text: string, span: Span): Span[] {
  const html = text.slice(span.start, span.end);
  const comments: Span[] = [];
  for (let start = html.indexOf("<!--"); start !== -1;) {
    const closing = html.indexOf("-->", start + 4);
    if (closing === -1) break;
    comments.push({ start: span.start + start, end: span.start + closing + 3 });
    start = html.indexOf("<!--", closing + 3);
  }
  return comments;
}

/** A block of nothing but comments takes the blank lines after it along. */
function removedFrom(text: string, block: Span): Span[] {
  if (outsideComments(text, block).trim()) return commentsIn(text, block);
  let { end } = block;
  while (text[end] === "\n" || text[end] === "\r") end++;
  return [{ start: block.start, end }];
}

export function between(whole: Span, gaps: readonly Span[]): Span[] {
  const starts = [whole.start, ...gaps.map(({ end }) => end)];
  return starts
    .map((start, at) => ({ start, end: gaps[at]?.start ?? whole.end }))
    .filter(({ start, end }) => end > start);
}

/** Trims the spans as one text. */
function trimmedSpans(document: Document, spans: readonly Span[]): Span[] {
  const hasText = ({ start, end }: Span): boolean => /\S/.test(document.text.slice(start, end));
  const kept = spans.slice(Math.max(0, spans.findIndex(hasText)), spans.findLastIndex(hasText) + 1);
  return kept.map((span, at) => ({
    start: at === 0 ? trimmed(document, span).start : span.start,
    end: at === kept.length - 1 ? trimmed(document, span).end : span.end,
  }));
}
