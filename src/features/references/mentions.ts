// What a text points at: links, paths in backticks, and npm scripts.
import { derivedOnce, type Document, type Span } from "../../base/text/document";
import { LIMITS } from "../../files/files";
import { isRelative, linksOf } from "../markdown/links";

/** The span is the path or the script's name alone. */
export interface Mention extends Span {
  readonly kind: "link" | "path" | "script";
  /** Without escapes. */
  readonly name: string;
}

const PATH = /(?<=`)(?:\.{1,2}\/)*[\p{L}\p{N}_.@][\p{L}\p{N}_.@/-]*(?=(?::\d[\d:-]*)?`)/gu;
const SCRIPT = /(?<=\bp?npm run(?:-script)? )\w[\w:.-]*(?<![:.-])(?=[\s`"');,&]|\.\s|$)(?!.*--if-present)/gm;
/** Of a site or a mailbox, with its scheme left out. */
const ADDRESS = /^(?:www\.|[\w.+-]+@[a-z][\w-]+\.|[\w.-]+\.(?:com|org|net|io|dev|ai)(?:\/|$))/;
const PLACEHOLDER = /[<>{}$*|…]|\.{3}|path\/to\b|\b(?:your|my)[-_]|\b(?:foo|bar|xxx|example)\b/i;

/** Such a line knows that the thing is gone, or gives it as an example. */
const KNOWING =
  /\b(?:no longer|not exist|there is no|removed|deleted|renamed|moved|replace[sd]|former(?:ly)?|previously|used to|re-?(?:create|introduce)|deprecated|instead of|e\.g\b|for example|such as)/i;

const NEARBY_CHARACTERS = 200;

export const mentionsOf = derivedOnce((document): Mention[] => {
  const { text } = document;
  const found = (kind: Mention["kind"], pattern: RegExp): Mention[] =>
    [...text.matchAll(pattern)].map(({ 0: name, index }) => ({ kind, name, start: index, end: index + name.length }));
  // Most links are to the web, and finding the others takes the lexer.
  const links = /\](?:\(|: ?)(?! ?https?:|#)/.test(text) ? linksIn(document) : [];
  const paths = found("path", PATH).filter(
    ({ name, end }) => /\/|\.[a-z]\w*$/i.test(name) && !text.startsWith("`](", end),
  );
  const inWords = [...paths, ...found("script", SCRIPT)].filter((mention) => !KNOWING.test(wordsAround(text, mention)));
  return [...links, ...inWords].filter(
    ({ name }) =>
      name.length < LIMITS.pathLength && name.split("/").length < LIMITS.folderDepth && !PLACEHOLDER.test(name),
  );
});

/** `[text](url)` names no file. Cursor writes `mdc:` before a path from the root. */
function linksIn(document: Document): Mention[] {
  return linksOf(document).flatMap(({ target, end, isMention }): Mention[] => {
    const address = target.replace(/^mdc:/, "");
    const written = address.replace(/(?::\d[\d:-]*)?(?:[#?].*)?$/, "");
    const isFile = isRelative(address) && /\/|\.[a-z]\w*$/i.test(written) && !ADDRESS.test(written);
    const start = end - address.length;
    return isFile && !isMention ? [{ kind: "link", name: unescaped(written), start, end: start + written.length }] : [];
  });
}

function unescaped(address: string): string {
  const plain = address.replace(/\\([^\w./])/g, "$1");
  try {
    return decodeURIComponent(plain);
  } catch {
    return plain;
  }
}

/** The rest of its line, without code: `src/deleted.ts` is only a name. */
function wordsAround(text: string, { start, end }: Span): string {
  const before = text.slice(Math.max(0, start - NEARBY_CHARACTERS), start).replace(/^.*\n/s, "");
  const after = text.slice(end, end + NEARBY_CHARACTERS).replace(/\n.*/s, "");
  return (before + after).replace(/`[^`]*`/g, "");
}
