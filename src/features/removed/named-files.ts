// The files that a text sends its reader to.
import { attempted } from "../../base/errors";
import { derivedOnce, type Document, type Span } from "../../base/text/document";
import { LIMITS } from "../../files/files";
import { absolutePath, isWithin, parentOf } from "../../files/paths";
import { linksOf } from "../markdown/links";

export interface Named extends Span {
  readonly name: string;
  /** A link is surely meant as a pointer. Any other word that looks like a path may be. */
  readonly isLink: boolean;
}

const WORD = /[\p{L}\p{N}_./@+-]+/gu;

/** By its name, a file that holds prose. */
export function isPage(path: string): boolean {
  return /\.(?:md|mdx|mdc|markdown|txt|rst|adoc)$/i.test(path);
}

/** The pages and the folders that it names. */
export const namedIn = derivedOnce((document: Document): readonly Named[] => {
  const links = linksOf(document).flatMap(({ start, end, target, isMention }): Named[] => {
    const address = target.replace(/^mdc:|[#?].*$/g, "");
    const name = attempted(() => decodeURIComponent(address)) ?? address;
    return isMention || name === "" || name.includes(":") ? [] : [{ start, end, name, isLink: true }];
  });
  const words = [...document.text.matchAll(WORD)].flatMap(({ 0: word, index: start }): Named[] => {
    const name = word.length > LIMITS.pathLength ? "" : word.replace(/^@|\.+$/g, "");
    const isPath = !name.startsWith("//") && (isPage(name) || /\w\/$/.test(name));
    return isPath ? [{ start, end: start + word.length, name, isLink: false }] : [];
  });
  return [...links, ...words];
});

/** The real paths in the project that a name in `file` may mean: from the file's folder, or from one of `folders`. */
export function meaningsOf({ name }: Named, file: string, root: string, folders: readonly string[] = []): string[] {
  const paths = [parentOf(file), ...folders, root].map((base) => absolutePath(`./${name}`, base, base));
  return [...new Set(paths)].filter((path) => isWithin(root, path));
}
