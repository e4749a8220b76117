import type { MarkedToken, Token } from "marked";
import { parentOf } from "../../files/paths";
import { derivedOnce, wholeOf, type Document } from "../../base/text/document";
import { inlineTokens, type Block } from "../../base/text/markdown";
import type { Scan } from "../scan";
import { withoutPunctuation, type Reference } from "../shared/imports";
import { memoryBlocksOf, plainBlocksOf } from "./blocks";
import { between, opensWithComment, outsideComments } from "./body";

/** An `@` that could start an import once markup is taken away: not one in an address, nor one that opens a code span. */
const CANDIDATE = /(?<=^|[\s*_>)[\]]|[^\s(]`|\\.)@(?=[\w./~-])/;
const CANDIDATE_WORDS = new RegExp(`${CANDIDATE.source}((?:[^\\s@\\\\]|\\\\ )+)`, "g");
const LIKE_A_PATH = /^[./~]|\.[a-z]\w*(?![\w/-])/i;
const MENTION = /(?<!\S)@((?:[^\s\\]|\\ )+)/g;
const INLINE_MARKUP = /[`*_[<\\]/;
const PATH_START = /^(?:[\w.-]|~\/|\/.)/;

/** A token outlives an edit elsewhere in its file. */
const pathsByToken = new WeakMap<Token, readonly string[]>();

const candidateWordsOf = derivedOnce((document) => {
  const { text } = document;
  if (!text.includes("@")) return [];
  const prose = between(wholeOf(document), plainBlocksOf(document)?.code ?? []).map(({ start, end }) =>
    text.slice(start, end),
  );
  return [...new Set(Array.from(prose.join("").matchAll(CANDIDATE_WORDS), ([, word = ""]) => word))];
});

const lexedReferences = derivedOnce((document): readonly Reference[] =>
  memoryBlocksOf(document).flatMap((block) => referencesInBlock(document.text, block)),
);

/** The `@path` imports of a memory file, in order. */
export function referencesIn(scan: Scan, document: Document): readonly Reference[] {
  return mayImport(scan, document) ? lexedReferences(document) : [];
}

/** Most files mention only packages and people. Lexing them would cost a cold start a fifth of its time. */
function mayImport(scan: Scan, document: Document): boolean {
  const words = candidateWordsOf(document);
  if (words.length === 0) return false;
  if (words.some((word) => LIKE_A_PATH.test(word))) return true;
  // Letter case is ignored, as some file systems do, and so is all after the first character that may be markup.
  const stemOf = (name: string): string => /^[_a-z\d][a-z\d]*|/.exec(name.toLowerCase())?.[0] ?? "";
  const neighbours = new Set(scan.names(parentOf(document.realPath)).map(stemOf));
  return words.some((word) => neighbours.has(stemOf(word)));
}

function referencesInBlock(text: string, block: Block): Reference[] {
  const source = text.slice(block.start, block.end);
  let cursor = 0;
  return [...new Set(pathsIn(block.token))].map((written) => {
    const next = source.indexOf(`@${written}`, cursor);
    cursor = next === -1 ? Math.max(0, source.indexOf(`@${written}`)) : next;
    const start = block.start + cursor;
    return { start, end: start + written.length + 1, target: written.replaceAll("\\ ", " ") };
  });
}

/** As they are written. Code and HTML have none. */
function pathsIn(token: Token, isInListItem = false): readonly string[] {
  const paths =
    pathsByToken.get(token) ?? (CANDIDATE.test(token.raw) ? search(token as MarkedToken, isInListItem) : []);
  pathsByToken.set(token, paths);
  return paths;
}

function search(token: MarkedToken, isInListItem: boolean): string[] {
  switch (token.type) {
    case "list":
      return token.items.flatMap((item) => pathsIn(item));
    case "list_item":
    case "blockquote":
      return token.tokens.flatMap((child) => pathsIn(child, token.type === "list_item"));
    case "heading":
      return plainTextsIn(token.text).flatMap(mentionsIn);
    case "paragraph":
    case "text":
      // A list item's text is also searched as it is written, code spans and comments included.
      return [...(isInListItem ? [token.text] : []), ...plainTextsIn(token.text)].flatMap(mentionsIn);
    case "html":
      return opensWithComment(token.raw) ? mentionsIn(outsideComments(token.raw)) : [];
    default:
      return [];
  }
}

function mentionsIn(text: string): string[] {
  const mentions = [...text.matchAll(MENTION)].map(({ 1: mention = "" }) => withoutTail(mention));
  return mentions.filter((written) => PATH_START.test(written));
}

/** Closing punctuation is taken off a Markdown file's name, and off no other. */
function withoutTail(mention: string): string {
  const written = mention.split("#", 1)[0] ?? "";
  const bare = withoutPunctuation(written);
  return /\.md$/i.test(bare) ? bare : written;
}

function plainTextsIn(text: string): string[] {
  return INLINE_MARKUP.test(text) ? plainTexts(inlineTokens(text)) : [text];
}

function plainTexts(tokens: readonly Token[]): string[] {
  return (tokens as MarkedToken[]).flatMap((token) => {
    if (token.type === "text") return [token.text];
    return "tokens" in token && token.type !== "image" ? plainTexts(token.tokens) : [];
  });
}
