import { derivedOnce } from "../../base/text/document";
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
