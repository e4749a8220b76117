// Where a link leads, and which links lead to a heading or an id in a file.
import { attempted } from "../../base/errors";
import { addTo } from "../../base/lists";
import { oncePerObject } from "../../base/memo";
import { crawl } from "../../files/crawl";
import { besideFile, childOf } from "../../files/paths";
import { realPathBy } from "../../files/resolve";
import { isMarkdown } from "../markdown/headings";
import { isRelative, linksOf, type Link } from "../markdown/links";
import type { Context, Source } from "./context";

export interface IncomingLink {
  readonly from: Source;
  readonly link: Link;
  readonly fragment: string;
}

export const MARKDOWN_NAMES = { has: (name: string): boolean => /\.(?:md|mdc|mdx|markdown)$/i.test(name) };

/** Spares the parsing of nearly every file. */
const MAY_LINK_TO_ANCHOR = /(?:[\w(<"'=]|\]:\s*)#[^\s#]/;
const MAY_LINK_TO_OTHER_ANCHOR = /(?:\.(?:md[cx]?|markdown|txt)|rules)(?:\?\S*)?#/i;

/**
 * The file that a link in the file at `from` names, by its real path if it exists, and what follows its `#`. Undefined
 * for an address on the web, and for "@types/node" and "@someone".
 */
export function placeOf(
  { root, resolve }: Pick<Context, "root" | "resolve">,
  from: string,
  { target, isMention }: Pick<Link, "target" | "isMention">,
): { path: string; fragment: string } | undefined {
  const [address = "", fragment = ""] = target.split("#");
  if (address === "") return isMention ? undefined : { path: from, fragment };
  const isFromRoot = !isMention && /^\/[^/]/.test(address);
  if (!isFromRoot && !isRelative(address)) return undefined;
  const plain = (isMention ? address.replace(/[.,;:!?)]{1,9}$/, "") : address.replace(/\?.*/, "")).replace(
    /\\([^\w./])/g,
    "$1",
  );
  const written = (!isMention && attempted(() => decodeURIComponent(plain))) || plain;
  const path = besideFile(isFromRoot ? childOf(root, "file") : from, isFromRoot ? `.${written}` : written);
  if (isMention && attempted(() => resolve(path))?.stat.kind !== "file") return undefined;
  return { path: realPathBy(resolve, path) ?? path, fragment };
}

export function linksTo(context: Context, { path }: Source): readonly IncomingLink[] {
  return indexOf(context).get(path) ?? [];
}

/** Nothing is read until a step moves an anchor. */
const indexOf = oncePerObject((context: Context) => {
  const { root, auditor, loads, sourceAt, linksFrom } = context;
  const paths = linksFrom === "project" ? crawl(auditor.memo.context.files, root, MARKDOWN_NAMES).paths : [];
  const others = paths.flatMap((path) => sourceAt(childOf(root, path)) ?? []);
  const index = new Map<string, IncomingLink[]>();
  for (const from of new Set([...loads.keys(), ...others])) {
    const { document } = from;
    const hint = loads.has(from) ? MAY_LINK_TO_ANCHOR : MAY_LINK_TO_OTHER_ANCHOR;
    for (const link of isMarkdown(document) && hint.test(document.text) ? linksOf(document) : []) {
      const place = !link.isMention && link.target.includes("#") && placeOf(context, from.path, link);
      if (place && place.fragment) addTo(index, place.path, { from, link, fragment: place.fragment });
    }
  }
  return index;
});
