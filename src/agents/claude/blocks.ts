import { derivedOnce, type Span } from "../../base/text/document";
import { lexedEnd } from "../../base/text/line-limit";
import { blocksOf, type Block } from "../../base/text/markdown";
import { claudeFrontmatterOf } from "./frontmatter";

const IMPORT_OR_COMMENT = /(@[a-z\d./-]+|<!--[^>]+-->)(?:\n+|$)/giy;

/**
 * The blocks of a memory file's body. Many a CLAUDE.md has nothing but imports and comments on lines of their own, and
 * starting the lexer for those would take a seventh of an audit.
 */
export const memoryBlocksOf = derivedOnce((document): readonly Block[] => {
  const lines = document.text.length > 4096 ? [] : [...document.text.matchAll(IMPORT_OR_COMMENT)];
  if (lines.map(([whole]) => whole).join("") !== document.text)
    return blocksOf(document, claudeFrontmatterOf(document).end);
  return lines.map(({ 1: text = "", index: start }) => ({
    start,
    end: start + text.length,
    token: text.startsWith("@")
      ? { type: "paragraph", raw: text, text, tokens: [] }
      : { type: "html", raw: text, text, pre: false, block: true },
  }));
});

/** A fenced block or a comment in its plainest form, or else what may open one, or a link definition, or other HTML. */
const PLAIN_BLOCK =
  /^(?:(?:( {0,3})```[^`\n]*\n(?:\n|\1(?![ \t]*```).+\n){0,500}\1```|(<!--[^>\n]*-->))$(?!\n+[ \t]$)| {0,3}(?:```|~~~|<|\[(?![^\]\\\n]*\](?!:))))/gm;

/**
 * The blocks of code that are not indented and the comments of a memory file's body, where they are so plain that no lexer
 * is needed to find them. Most files need no more than these. They must be the very ones that the lexer finds.
 */
export const plainBlocksOf = derivedOnce((document): { code: Span[]; comments: Span[] } | undefined => {
  const { text } = document;
  if (/[\r\u2028\u2029]/.test(text) || lexedEnd(text) < text.length) return undefined;
  const from = claudeFrontmatterOf(document).end;
  const [code, comments]: [Span[], Span[]] = [[], []];
  for (const { 0: found, 1: indent, 2: comment, index } of text.slice(from).matchAll(PLAIN_BLOCK)) {
    if (indent === undefined && comment === undefined) return undefined;
    if (!indent) (comment ? comments : code).push({ start: from + index, end: from + index + found.length });
  }
  return { code, comments };
});
