import type { Document } from "../../../base/text/document";
import { isCodeBlock, isHeading, sourceOf, type Node } from "../../markdown/tree";

/** A branch of a drawn tree, a folder, or a file's name or path. What follows it is its note. */
const ENTRY =
  /^(?:[\s│|]*(?:[├└][─-]+|[|`+\\]--+) *\S+|[\s│|]*[\w.@[(*-][^\s=,;"']*(?:\/|\.[a-z]\w{0,5})(?=\s\s|\s[#—←-]|\s\/\/|$))(.*)/u;
const BARE_ITEM = /^\s*[-*+] +(?:`[^`\s]*[./][^`\s]*`|[\w.@-]*[./][\w./@*-]*)$/;
/** A longer note, or one that ends as a sentence does, may be an instruction. */
const LONGEST_NOTE = 60;
const SENTENCE = /[.!。！](?:\s|$)|[。！]/;

/** Whether a block only lists files, as a directory tree does, or is a heading or a rule beside one. */
export function isListing(document: Document, node: Node): boolean {
  if (isHeading(node) || node.kind === "HorizontalRule") return true;
  const lines = sourceOf(document, node).split(/\s*?\n/);
  if (node.kind === "ListItem") return lines.every((line) => BARE_ITEM.test(line));
  if (!isCodeBlock(node)) return false;
  const entries = (node.kind === "FencedCode" ? lines.slice(1, -1) : lines).filter((line) =>
    /[\p{L}\p{N}]/u.test(line),
  );
  return entries.every((line, at) => {
    // A tree's first line is its root, which may have any name.
    const note = (ENTRY.exec(line)?.[1] ?? (at === 0 && !/\S\s+\S/.test(line) ? "" : undefined))?.trim();
    return note !== undefined && note.length <= LONGEST_NOTE && !SENTENCE.test(note.replaceAll("...", ""));
  });
}
