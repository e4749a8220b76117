import { join, relative } from "pathe";
import { derivedOnce, type Document, type Span } from "../../base/text/document";
import { overlaps } from "../../base/text/ranges";
import { labelOf } from "./parser";
import { hasInlineText, isCodeBlock, nodesOf, sourceOf, type Node } from "./tree";

/** Where a document names another place. The span is the path or address alone. */
export interface Link extends Span {
  readonly target: string;
  /** Written as `@path` or `#file:path`, which some agents import. */
  readonly isMention: boolean;
  /** What stands between the square brackets of `[label](target)`. */
  readonly label?: Span;
}

/** A link's definition or a footnote, or a place that uses one. */
export interface Labelled extends Span {
  readonly label: string;
}

/** The span is the code alone, without its backticks or fences. */
export interface Code extends Span {
  readonly isBlock: boolean;
}

const ATTRIBUTE = /(?<=\s(?:src|href|poster)\s?=\s?["']?)(?:(?<=")[^"\n]+|(?<=')[^'\n]+|(?<==)[^\s"'>]+)/gi;
/** A comma with no space after it is part of an address. */
const IN_SOURCE_SET = /(?<=\ssrcset\s?=\s?["'](?:[^"']*,\s+)?)[^\s"']*[^\s"',]/gi;
const MENTION = /(?<=(?<!\S)(?:@|#file:))(?:\\ |\S)+/g;

/** Links, images, link definitions, addresses in HTML and mentions, in the order of the text. None is in code. */
export const linksOf = derivedOnce((document: Document): readonly Link[] => {
  const matches = (node: Node, pattern: RegExp): Link[] =>
    [...sourceOf(document, node).matchAll(pattern)].map(({ 0: target, index }) => {
      const start = node.start + index;
      return { start, end: start + target.length, target, isMention: pattern === MENTION };
    });
  const linksAt = (node: Node): Link[] => {
    if (node.kind === "HTMLTag") return [...matches(node, ATTRIBUTE), ...matches(node, IN_SOURCE_SET)];
    if (hasInlineText(node)) {
      const mentions = matches(node, MENTION);
      const literal = mentions.length > 0 ? nodesOf(document, /@|#file:/, [node]).filter(isLiteral) : [];
      return mentions.filter(({ start }) => !literal.some((span) => overlaps(span, { start: start - 1, end: start })));
    }
    const url = /^(?:Link|Image|LinkReference)$/.test(node.kind) && node.children.find(({ kind }) => kind === "URL");
    if (!url) return [];
    const margin = Number(document.text[url.start] === "<");
    const span = { start: url.start + margin, end: url.end - margin };
    return [{ ...span, target: sourceOf(document, span), isMention: false, label: bracketsOf(node) }];
  };
  return nodesOf(document, /[[<]/)
    .flatMap(linksAt)
    .sort((a, b) => a.start - b.start);
});

/** Text anywhere in the file may need them. */
export const definitionsOf = derivedOnce((document: Document): readonly Labelled[] =>
  document.text.includes("]:")
    ? nodesOf(document, /^$/).flatMap(({ kind, start, end, children: [label] }) =>
        (kind === "LinkReference" || kind === "Footnote") && label
          ? { start, end, label: labelOf(sourceOf(document, label).slice(1, -1)) }
          : [],
      )
    : [],
);

/** The places that use a definition. */
export const referencesOf = derivedOnce((document: Document): readonly Labelled[] =>
  (definitionsOf(document).length > 0 ? nodesOf(document, /\[/) : []).flatMap((node) => {
    const brackets = bracketsOf(node);
    if (!brackets || document.text[node.end - 1] !== "]") return [];
    const second = document.text.slice(brackets.end + 2, node.end - 1);
    return { start: node.start, end: node.end, label: labelOf(second || sourceOf(document, brackets)) };
  }),
);

/** Code spans and code blocks, in the order of the text. */
export const codeOf = derivedOnce((document: Document): readonly Code[] =>
  nodesOf(document, /`/).flatMap((node) => {
    const isBlock = isCodeBlock(node);
    if (!isBlock && node.kind !== "InlineCode") return [];
    const parts = node.children.filter(({ kind }) => kind === (isBlock ? "CodeText" : "CodeMark"));
    const [first, last] = [parts[0], parts.at(-1)];
    if (!first || !last) return [];
    return isBlock ? { start: first.start, end: last.end, isBlock } : { start: first.end, end: last.start, isBlock };
  }),
);

function bracketsOf({ kind, children }: Node): Span | undefined {
  const [opening, closing] =
    kind === "Link" || kind === "Image" ? children.filter((one) => one.kind === "LinkMark") : [];
  return opening && closing && { start: opening.end, end: closing.start };
}

function isLiteral({ kind }: Node): boolean {
  return /^(?:InlineCode|Comment|HTMLTag|URL|LinkTitle)$/.test(kind);
}

/** Whether a target depends on the folder of the file that it is written in. */
export function isRelative(target: string): boolean {
  return !/^(?:[a-z][a-z\d+.-]*:|[/\\~#?${])/i.test(target);
}

/** A relative target that was written in the folder `from`, as it must be written in `to`. */
export function rebased({ target, isMention }: Link, from: string, to: string): string {
  const route = relative(to, from);
  if (route === "") return target;
  const cut = target.search(/[#?]|$/);
  const [path, rest] = [target.slice(0, cut), target.slice(cut)];
  if (isMention) return `${route.replaceAll(" ", "\\ ")}/${path.replace(/^\.\//, "")}${rest}`;
  // A link such as GitHub's "../../issues" may climb past the disk's root, so folders are imagined above that.
  const above = "/#".repeat(path.split("..").length);
  const shortest = relative(join(above, asAddress(to)), join(above, asAddress(from), path)) || ".";
  return `${isRelative(shortest) ? "" : "./"}${shortest}${path.endsWith("/") ? "/" : ""}${rest}`;
}

/** The address of `file` for a link in `folder`. */
export function addressOf(file: string, folder: string): string {
  return asAddress(relative(folder, file));
}

export function markdownLink(label: string, address: string): string {
  return `[${label.replace(/[[\]\\]/g, "\\$&")}](${address})`;
}

export function asAddress(path: string): string {
  return path.replace(/[ ()<>#?%]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);
}
