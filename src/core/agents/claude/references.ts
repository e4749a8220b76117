import type { MarkedToken, Token } from "marked";
import { parsedOnce, type Document } from "../../text/document";
import { blocksOf, inlineTokens, type Block } from "../../text/markdown";
import type { Reference } from "../shared/imports";
import { opensWithComment, outsideComments } from "./body";
import { claudeFrontmatterOf } from "./frontmatter";

/** An `@` that could start an import once markup is taken away. An e-mail address has none. */
const CANDIDATE = /(?<![A-Za-z0-9])@[\w./~-]/;
const MENTION = /(?<!\S)@((?:[^\s\\]|\\ )+)/g;
const PATH_START = /^(?:[\w.-]|~\/|\/.)/;
const TRAILING_PUNCTUATION = ".,:;!?)]}";

const cached = parsedOnce((): { references?: readonly Reference[] } => ({}));

/** The `@path` imports of a memory file, in order. */
export function referencesIn(document: Document): readonly Reference[] {
  return (cached(document).references ??= CANDIDATE.test(document.text)
    ? blocksOf(document, claudeFrontmatterOf(document).end).flatMap((block) => referencesInBlock(document, block))
    : []);
}

function referencesInBlock({ text }: Document, block: Block): Reference[] {
  const source = text.slice(block.start, block.end);
  if (!CANDIDATE.test(source)) return [];
  const mentions = searchedTexts(block.token).flatMap((searched) => [...searched.matchAll(MENTION)]);
  const references: Reference[] = [];
  let cursor = 0;
  for (const written of new Set(mentions.map(({ 1: mention = "" }) => withoutTail(mention)))) {
    if (!PATH_START.test(written)) continue;
    const next = source.indexOf(`@${written}`, cursor);
    cursor = next === -1 ? Math.max(0, source.indexOf(`@${written}`)) : next;
    const start = block.start + cursor;
    references.push({ start, end: start + written.length + 1, target: written.replaceAll("\\ ", " ") });
  }
  return references;
}

function withoutTail(mention: string): string {
  let end = mention.includes("#") ? mention.indexOf("#") : mention.length;
  while (end > 0 && TRAILING_PUNCTUATION.includes(mention.charAt(end - 1))) end--;
  return mention.slice(0, end);
}

/** The runs of text that Claude Code looks for imports in. Code and HTML are not among them. */
function searchedTexts(token: MarkedToken, isInListItem = false): string[] {
  if (!CANDIDATE.test(token.raw)) return [];
  const inside = (tokens: readonly Token[], isListItem = false): string[] =>
    (tokens as MarkedToken[]).flatMap((child) => searchedTexts(child, isListItem));
  switch (token.type) {
    case "list":
      return token.items.flatMap((item) => inside(item.tokens, true));
    case "blockquote":
      return inside(token.tokens);
    case "heading":
      return plainTexts(inlineTokens(token.text));
    case "paragraph":
    case "text":
      // A list item's text is also searched as it is written, code spans and comments included.
      return [...(isInListItem ? [token.text] : []), ...plainTexts(inlineTokens(token.text))];
    case "html":
      return opensWithComment(token.raw) ? [outsideComments(token.raw)] : [];
    default:
      return [];
  }
}

function plainTexts(tokens: readonly Token[]): string[] {
  return (tokens as MarkedToken[]).flatMap((token) => {
    if (token.type === "text") return [token.text];
    return "tokens" in token ? plainTexts(token.tokens) : [];
  });
}
