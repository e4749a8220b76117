// The words that a plan's author brings, and the line that stands in for text that is no longer sent.
import { decodeAsUtf8 } from "../../../base/text/decode";
import { documentOf, type Document } from "../../../base/text/document";
import { applyReplacements } from "../../../base/text/edits";
import { parentOf } from "../../../files/paths";
import { addressOf, codeOf, markdownLink } from "../../markdown/links";
import type { Context, Source } from "../context";
import { refuse } from "../plan-error";

/** Agents differ in where they take `@path` for an import, so this is wider than any of them. */
const IMPORT = /(?<![\p{L}\p{N}])@[^\s`]*[^\s`.,;:)]|#\[\[file:\S*|#file:\S*/gu;
/** What `pointerTo` writes. No later plan of ours moves it, so text is always one link away. */
export const POINTER = /^\s*(?:[-*+] +|\d+[.)] +)?\[[^\n]+\.mdc?\]\(\S+\)(?::|\s*$)/;

export function documentWith(text: string, path = "/text.md"): Document {
  return documentOf(decodeAsUtf8(new TextEncoder().encode(text)), path, path);
}

/** Refuses words that would import a file, unless the text that they replace had that import too. */
export function checkWords(key: string, words: string, replaced = ""): void {
  const importsIn = (text: string): string[] => {
    const code = codeOf(documentWith(`\n${text}`)).map(({ start, end }) => ({ start, end, text: "" }));
    return applyReplacements(`\n${text}`, code).match(IMPORT) ?? [];
  };
  const had = importsIn(replaced);
  const added = importsIn(words).find((found) => !had.includes(found));
  if (added !== undefined)
    refuse(`"${key}" has ${added}, which an agent would import. Put it in backticks, or leave it out.`);
  if (/!`|```!/.test(words) && !/!`|```!/.test(replaced))
    refuse(`"${key}" has !\`, which an agent may run as a command.`);
}

/** The label is the path from the root, since an agent may take any path to start there. */
export function linkTo(context: Context, from: Source, path: string): string {
  return markdownLink(context.nameOf(path).replace(/(?<!\w)@/g, "\\@"), addressOf(path, parentOf(from.path)));
}

/** The link and the author's words. We add none, since the file may be in any language. */
export function pointerTo(context: Context, from: Source, path: string, when: string | undefined): string {
  return linkTo(context, from, path) + (when === undefined ? "" : `: ${checkedWhen(when)}`);
}

export function checkedWhen(when: string): string {
  checkWords("when", when);
  if (/<!--|\]\(/.test(when)) refuse('"when" must be plain words, with no link or comment.');
  return when;
}
