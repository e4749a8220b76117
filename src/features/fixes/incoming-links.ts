// Which links lead to a heading or an id in a file.
import { attempted } from "../../base/errors";
import { decodeAsUtf8 } from "../../base/text/decode";
import { documentOf, parsedOnce, type Document } from "../../base/text/document";
import { crawl } from "../../files/crawl";
import { LIMITS } from "../../files/files";
import { besideFile, childOf } from "../../files/paths";
import { linksOf, isRelative, type Link } from "../markdown/links";
import { isMarkdown } from "../markdown/headings";
import type { Context } from "./proposal";

export interface IncomingLink {
  /** The real path of the file that has the link. */
  readonly path: string;
  readonly document: Document;
  readonly link: Link;
  /** What follows its `#`. */
  readonly fragment: string;
}

/** Gives the links to a place in the file at a real path. */
export type IncomingLinks = (path: string) => readonly IncomingLink[];

const MARKDOWN = { has: (name: string): boolean => /\.(?:md|mdc|mdx|markdown)$/i.test(name) };

/** Spares the lexing of nearly every file. */
const mayLinkToAnchor = parsedOnce((text) => /(?:[\w(<"']|\]:\s*)#[^\s#]/.test(text));

/** From the files that agents load. No other file can change a total, so this is enough to measure a fix. */
export function linksFromLoaded(context: Context): IncomingLinks {
  return indexed(context, () => loadedDocuments(context));
}

/** From every Markdown file that git does not ignore. They are read past the memo, so that none is kept or watched. */
export function linksFromProject(context: Context): IncomingLinks {
  return indexed(context, () => {
    const { files } = context.auditor.memo.context;
    const { root } = context.audit.workspace;
    const documents = loadedDocuments(context);
    for (const path of crawl(files, root, MARKDOWN).paths.map((found) => childOf(root, found))) {
      const stat = documents.has(path) ? undefined : attempted(() => files.stat(path));
      if (stat?.kind !== "file" || stat.size > LIMITS.fileBytes) continue;
      const content = attempted(() => decodeAsUtf8(files.read(path)));
      if (content && /(?:\.(?:md[cx]?|markdown)|rules)#/i.test(content.text))
        documents.set(path, documentOf(content, path, path));
    }
    return documents;
  });
}

function loadedDocuments({ loadsByPath }: Context): Map<string, Document> {
  return new Map([...loadsByPath].flatMap(([path, [load]]) => (load ? [[path, load.document] as const] : [])));
}

/** Nothing is read until a fix moves an anchor. */
function indexed(context: Context, documents: () => ReadonlyMap<string, Document>): IncomingLinks {
  let index: Map<string | undefined, IncomingLink[]> | undefined;
  return (wanted) => {
    if (index) return index.get(wanted) ?? [];
    index = new Map();
    for (const [path, document] of documents()) {
      for (const link of mayLinkToAnchor(document) && isMarkdown(document) ? linksOf(document) : []) {
        const [address = "", fragment] = link.target.split("#");
        if (!fragment || link.isMention) continue;
        const target = fileAt(context, path, address);
        index.set(target, [...(index.get(target) ?? []), { path, document, link, fragment }]);
      }
    }
    return index.get(wanted) ?? [];
  };
}

function fileAt({ audit, resolve }: Context, from: string, address: string): string | undefined {
  if (address === "") return from;
  const isFromRoot = /^\/[^/]/.test(address);
  if (!isFromRoot && !isRelative(address)) return undefined;
  return attempted(() => {
    const written = decodeURIComponent(address.replace(/\?.*/, ""));
    return resolve(isFromRoot ? childOf(audit.workspace.root, written.slice(1)) : besideFile(from, written))?.realPath;
  });
}
