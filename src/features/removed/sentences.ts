// The text that an agent always loads, in the pieces that are looked for elsewhere.
import { excerptsOf, type Loaded } from "../../audit/loaded";
import { derivedOnce, type Document, type Span } from "../../base/text/document";
import { overlaps } from "../../base/text/ranges";
import { wordsBefore, wordsOf } from "../duplicates/words";
import { isMarkdown, squeezed } from "../markdown/headings";
import { codeOf } from "../markdown/links";
import { startingIn } from "../markdown/spans";
import { blocksOf, isHeading, sourceOf, type Node } from "../markdown/tree";

/** A sentence of prose, a table's row, or a line of code. */
export interface Sentence extends Span {
  readonly file: Loaded;
  /** As `wordsOf` gives them. There is at least one. */
  readonly words: Int32Array;
}

const SENTENCE_END = /[.!?][*_"')]*\s|[。！？]/g;
const LINE_END = /\n/g;

const SHELLS = /^(?:|sh|bash|zsh|fish|shell|console|powershell|ps1|pwsh|cmd|bat)$/i;
const COMMENT = /(?:^|\s)(?:#|\/\/|←).*/;
const COMMAND = /^(?:[A-Z_]+=\S*|[a-z.~/][\w./~-]*(?<!\/))(?: |$)/;
const PATH = /^(?!\/\/)[^/]*\/.*\w\.\w+$/;

/** Headings are left out: they change with every move, and say nothing alone. */
export function sentencesOf(file: Loaded): Sentence[] {
  const { row, document } = file;
  const [excerpts, all] = [excerptsOf(row), wordsOf(document)];
  return spansOf(document).flatMap(({ start, end }) => {
    const words = all.hashes.subarray(wordsBefore(all, start), wordsBefore(all, end));
    const isSent = words.length > 0 && excerpts.some((excerpt) => overlaps(excerpt, { start, end }));
    return isSent ? { start, end, file, words } : [];
  });
}

/** Its code spans. Of a line in a block of code: the command, or else the paths in it. An example's other code is noise. */
export function codeIn({ file: { document }, ...span }: Sentence): string[] {
  const code = isMarkdown(document) ? codeOf(document).filter((one) => overlaps(one, span)) : [];
  return code.flatMap((one) => {
    if (!one.isBlock) return squeezed(sourceOf(document, one));
    const fence = document.text.slice(document.text.lastIndexOf("\n", one.start - 2) + 1, one.start);
    const language = /(?:```|~~~)\s*(\w*)/.exec(fence)?.[1] ?? "";
    const line = squeezed(sourceOf(document, span).replace(COMMENT, "")).replace(/^\$ | ?\\$/g, "");
    const isCommand = SHELLS.test(language) && COMMAND.test(line) && (language !== "" || !/, |[.:]$/.test(line));
    return isCommand ? line : line.split(/[^\w./@~*-]+/).filter((word) => PATH.test(word));
  });
}

const spansOf = derivedOnce((document: Document): Span[] => {
  if (!isMarkdown(document)) return split(document, { start: 0, end: document.text.length }, LINE_END);
  const spansIn = (node: Node): Span[] => {
    if (isHeading(node) || /Mark$|^Comment|^CodeInfo$/.test(node.kind)) return [];
    if (node.kind === "Paragraph") return split(document, node, SENTENCE_END, startingIn(codeOf(document), node));
    const isWhole = /^(?:Table.+|HTMLBlock|LinkReference)$/.test(node.kind) || node.children.length === 0;
    return isWhole ? split(document, node, LINE_END) : node.children.flatMap(spansIn);
  };
  return blocksOf(document).flatMap(spansIn);
});

function split(document: Document, span: Span, ending: RegExp, unbroken: readonly Span[] = []): Span[] {
  const ends = [...sourceOf(document, span).matchAll(ending)]
    .map(({ 0: mark, index }) => span.start + index + mark.length)
    .filter((at) => !unbroken.some(({ start, end }) => start < at && at < end));
  return [...ends, span.end].map((end, at) => ({ start: ends[at - 1] ?? span.start, end }));
}
