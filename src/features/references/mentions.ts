// What a text points at: links, paths and package scripts. Nearly all of them are there, so they are first found as
// plain words, and Markdown is parsed only to confirm one that is missing.
import { derivedOnce, type Document, type Span } from "../../base/text/document";
import { frontmatterOf } from "../../base/text/frontmatter";
import { LIMITS } from "../../files/files";
import { isRelative } from "../markdown/links";
import { countBefore } from "../markdown/spans";
import { blocksOf, isCodeBlock, type Node } from "../markdown/tree";

/** The span is the path or the script's name alone. */
export interface Mention extends Span {
  /** `run` is a script or a program, as yarn and bun take either. */
  readonly kind: "link" | "path" | "script" | "run";
  /** Without escapes. */
  readonly name: string;
}

/** Letters of any script, less its punctuation. Unicode classes would take longer to compile than the search takes. */
const NAME = String.raw`[\w.@+\u00c0-\u1fff\u3040-\ud7ff-]`;
/** Routers name folders "[id]", "[[...slug]]" and "(shop)". */
const ROUTE = String.raw`\[\[?[\w.-]+\]\]?|\([\w.-]+\)`;
const PATH = new RegExp(
  String.raw`(?<!${NAME}|[/\\~$%}>])(?:(?:${NAME}+|${ROUTE})/){0,64}(?:(?<=/)(?:${ROUTE})${NAME}*|${NAME}+|(?<=/))`,
  "g",
);
const HAS_EXTENSION = /\.[a-z]\w*$/i;
const TARGET = /(?:\]\(\s?|\]: ?|\s(?:href|src)=["']?)(?:<([^>\n]{1,4096})>|((?:[^\s()"'<>]|'(?=\w)|\([^\s()]*\))+))/g;
const SCRIPT = /\b(p?npm|yarn|bun) run(?:-script)? (\w[\w:.-]*)(?<![:.-])(?=[\s`"');,&]|\.\s|$)(?!.*--if-present)/gm;
/** Of a site or a mailbox, with its scheme left out. */
const ADDRESS = /^(?:www\.|[\w.+-]+@[a-z][\w-]+\.|[\w.-]+\.(?:com|org|net|io|dev|ai)(?:\/|$))/;
const PLACEHOLDER = /[<>{}$*|…]|(?<!\[)\.{3}|path\/to\b|\b(?:your|my)[-_]|\b(?:foo|bar|xxx|example)\b/i;

/** Such a line knows that the thing is gone, or gives it as an example. */
const KNOWING =
  /\b(?:no longer|not exist|there is no|removed|deleted|renamed|moved|replace[sd]|former(?:ly)?|previously|used to|re-?(?:create|introduce)|deprecated|retired|instead of|e\.g\b|for example|such as)/i;
/** So do "sets no X", "has neither X nor Y" and "never add an X". */
const DENYING =
  /\b(?:no|neither|nor|without|(?:not|never|n't) (?:have|has|had|add|create|commit|ship|keep))(?:\s+[\w-]+){0,2}[\s,*]*(?:or\s+)?$|n't have(?: an?)?\s+$/i;

/** A line that is not indented as code, up to the address of a link. */
const PLAIN_LINK_START = /^(?! {4}|\t|.{0,8} {5}).*(?<![\\\]])\[[^[\]\\]+\]\((?:mdc:)?$/;
/** A fenced block or a comment in its plainest form, or else any mark that may open one. */
const NOT_PROSE =
  /(^( *)```\w*\n(?:\n|\2(?! *```).+\n){0,500}\2```$|<!--[^>]{0,500}-->)|```|~~~|<!--|<(?:pre|script|style|textarea)/gm;

const NEARBY_CHARACTERS = 200;
const LONGEST_PLAIN_PARAGRAPH = 8192;

/** Each link, path and script that the text may hold. `isMeant` says whether one is. */
export const mentionsOf = derivedOnce(({ text }): Mention[] => {
  const links = [...text.matchAll(TARGET)].flatMap(({ 0: whole, 1: enclosed, 2: bare = "", index }): Mention[] => {
    // Cursor writes `mdc:` before a path from the root.
    const address = (enclosed ?? bare).replace(/^mdc:/, "");
    const written = address.replace(/(?::\d[\d:-]*)?(?:[#?].*)?$/, "");
    const start = index + whole.length - address.length - (enclosed ? 1 : 0);
    return isRelative(address) ? [{ kind: "link", name: unescaped(written), start, end: start + written.length }] : [];
  });
  const linkStarts = new Set(links.map(({ start }) => start));
  const paths: Mention[] = [];
  for (const { 0: word, index } of text.matchAll(/(?<!\S)[^\s./]*[./]\S+/g)) {
    if (word.includes("://") || word.length > LIMITS.pathLength) continue;
    // Not `matchAll`, which would copy the expression for each word.
    for (let match = PATH.exec(word); match; match = PATH.exec(word)) {
      const found = match[0];
      if (found === "") PATH.lastIndex++;
      const name = found.endsWith(".") ? found.replace(/(?<=[^./])\.+$/, "") : found;
      const start = index + match.index;
      const end = start + name.length;
      if (!linkStarts.has(start) && !(name.endsWith("/") && /[*{<$[\\]/.test(text.charAt(end))))
        paths.push({ kind: "path", name, start, end });
    }
  }
  const scripts = [...text.matchAll(SCRIPT)].map(({ 0: whole, 1: runner = "", 2: name = "", index }): Mention => {
    const end = index + whole.length;
    return { kind: runner.endsWith("npm") ? "script" : "run", name, start: end - name.length, end };
  });
  const files = [...links, ...paths].filter(
    ({ name }) => (name.includes("/") || HAS_EXTENSION.test(name)) && !ADDRESS.test(name),
  );
  return [...files, ...scripts].filter(
    ({ name }) => name.split("/").length < LIMITS.folderDepth && !PLACEHOLDER.test(name),
  );
});

/** Whether it could be taken for nothing but a path: "and/or" and "Node.js" are words, unless they are set apart. */
export function looksLikePath({ text }: Document, { name, start, end }: Mention): boolean {
  if (name.includes("/") && (HAS_EXTENSION.test(name) || name.endsWith("/"))) return !name.startsWith("@");
  return text[start - 1] === "`" ? /[`:]/.test(text.charAt(end)) : /^\s*[-*+] +\**$/.test(lineBefore(text, start));
}

/** Whether Markdown makes it what it looks like, and its sentence takes it to be there. */
export function isMeant(document: Document, mention: Mention): boolean {
  const { kind, end } = mention;
  if (kind === "link")
    return (
      isPlainLink(document, mention) || nodesAt(document, end - 1).some((node) => /^(?:URL|HTMLTag)$/.test(node.kind))
    );
  if (isKnownToBeGone(document.text, mention)) return false;
  // A block of code may be run anywhere, and a link's address is judged in the place of its label.
  return kind !== "path" || !nodesAt(document, end - 1).some((node) => isCodeBlock(node) || /^Link/.test(node.kind));
}

/** One that nothing near it could make code or a comment. Loading the parser for it would cost an audit a tenth of its time. */
function isPlainLink(document: Document, { start, end }: Span): boolean {
  const { text } = document;
  const before = text.slice(Math.max(0, start - LONGEST_PLAIN_PARAGRAPH), start);
  const blank = before.lastIndexOf("\n\n");
  const paragraph = before.slice(blank + 1).replace(/(?<![`\\])`[^`\n]+`(?!`)/g, "code");
  const prose = proseOf(document);
  return (
    (blank !== -1 || before.length === start) &&
    !paragraph.includes("`") &&
    PLAIN_LINK_START.test(paragraph.slice(paragraph.lastIndexOf("\n") + 1)) &&
    /^(?:#[\w-]*)?\)/.test(text.slice(end, end + NEARBY_CHARACTERS)) &&
    start < (prose[countBefore(prose, start + 1) - 1]?.end ?? 0)
  );
}

/** The body outside its blocks of code and its comments, up to the first mark whose reach only the parser knows. */
const proseOf = derivedOnce((document): Span[] => {
  const { text } = document;
  const spans: Span[] = [];
  let start = frontmatterOf(document).end;
  for (const { 0: found, 1: plain, index } of text.matchAll(NOT_PROSE)) {
    spans.push({ start, end: index });
    if (plain === undefined || index < start) return spans;
    start = index + found.length;
  }
  return [...spans, { start, end: text.length }];
});

/** Outermost first. Only the inline text around the offset is parsed. */
function nodesAt(document: Document, offset: number, among = blocksOf(document)): Node[] {
  const node = among[countBefore(among, offset + 1) - 1];
  return node && offset < node.end ? [node, ...nodesAt(document, offset, node.children)] : [];
}

function unescaped(address: string): string {
  const plain = address.replace(/\\([^\w./])/g, "$1");
  try {
    return decodeURIComponent(plain);
  } catch {
    return plain;
  }
}

/** By the words around it, without code: `src/deleted.ts` is only a name. */
function isKnownToBeGone(text: string, { start, end }: Span): boolean {
  const withoutCode = (words: string): string => words.replace(/`[^`\n]*`|`[^`\n]*$|\S*\/\S*/g, "");
  const after = text.slice(end, end + NEARBY_CHARACTERS).replace(/\n.*/s, "");
  return (
    KNOWING.test(withoutCode(`${lineBefore(text, start)} ${after}`)) ||
    DENYING.test(withoutCode(text.slice(Math.max(0, start - NEARBY_CHARACTERS), start)))
  );
}

function lineBefore(text: string, offset: number): string {
  return text.slice(Math.max(0, offset - NEARBY_CHARACTERS), offset).replace(/^.*\n/s, "");
}
