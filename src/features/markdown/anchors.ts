import GithubSlugger, { slug } from "github-slugger";
import { attempted } from "../../base/errors";
import { derivedOnce, type Document } from "../../base/text/document";
import { isHeading, nodesOf, shownText, sourceOf } from "./tree";

/** A place that a link can name after its `#`. */
export interface Anchor {
  readonly start: number;
  /** In small letters. A heading's does not have the number that tells it from an earlier one of that name. */
  readonly name: string;
  readonly isHeading: boolean;
}

const ID_IN_TAG = /\s(?:id|name)=["']?([^\s"'<>]+)/i;
/** Many site builders take it after a heading. */
const ID_IN_HEADING = /\{#([^\s{}]+)\}/;

/** In the order of the text. */
export const anchorsOf = derivedOnce((document: Document): readonly Anchor[] =>
  nodesOf(document, /\s(?:id|name)=/i).flatMap((node) => {
    if (!isHeading(node) && node.kind !== "HTMLTag") return [];
    const { start } = node;
    const [, id] = (isHeading(node) ? ID_IN_HEADING : ID_IN_TAG).exec(sourceOf(document, node)) ?? [];
    return [
      isHeading(node) ? { start, name: slug(shownText(document, node).trim()), isHeading: true } : [],
      id === undefined ? [] : { start, name: id.toLowerCase(), isHeading: false },
    ].flat();
  }),
);

/** What links have to call each of one file's anchors. As on GitHub, a repeated heading gets "-1", "-2" and so on. */
export function fragmentsFor(anchors: readonly Anchor[]): Map<Anchor, string> {
  const slugger = new GithubSlugger();
  return new Map(anchors.map((anchor) => [anchor, anchor.isHeading ? slugger.slug(anchor.name) : anchor.name]));
}

export const fragmentsOf = derivedOnce((document: Document) => fragmentsFor(anchorsOf(document)));

const anchorsByFragment = derivedOnce(
  (document: Document) => new Map([...fragmentsOf(document)].reverse().map(([anchor, fragment]) => [fragment, anchor])),
);

/** The anchor that a link's text after `#` leads to. */
export function anchorNamed(document: Document, fragment: string): Anchor | undefined {
  return anchorsByFragment(document).get((attempted(() => decodeURIComponent(fragment)) ?? fragment).toLowerCase());
}
