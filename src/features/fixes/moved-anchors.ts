import type { Document, Span } from "../../base/text/document";
import { contains } from "../../base/text/ranges";
import { anchorsOf, fragmentsFor, fragmentsOf, type Anchor } from "../markdown/anchors";
import type { Change, Move } from "./change";

export type Changed = NonNullable<Change["changed"]>;

export interface AnchorPlace {
  readonly path: string;
  readonly fragment: string;
}

/** Where each anchor of the edited files ends up, if that is not where it was. Taking out a heading renumbers its namesakes. */
export function movedAnchors(changesByPath: ReadonlyMap<string, readonly Changed[]>): Map<Anchor, AnchorPlace> {
  const places = new Map<Anchor, AnchorPlace>();
  const removed = new Map<Anchor, Changed["twin"]>();
  const documents: [string, Document][] = [];
  for (const [path, changes] of changesByPath) {
    const document = changes[0]?.document;
    if (!document || !changes.some(({ move, twin }) => move ?? twin)) continue;
    documents.push([path, document]);
    for (const { replacements, twin } of changes) {
      for (const anchor of anchorsOf(document)) {
        if (replacements.some((span) => holds(span, anchor))) removed.set(anchor, twin);
      }
    }
    const anchors = anchorsOf(document).filter((anchor) => !removed.has(anchor));
    const moves = changes.flatMap(({ move }) => move ?? []);
    const isIn = (move: Move, anchor: Anchor): boolean => holds(move, anchor) || holds(move.title, anchor);
    const place = (to: string, found: readonly Anchor[]): void => {
      for (const [anchor, fragment] of fragmentsFor(found)) places.set(anchor, { path: to, fragment });
    };
    for (const move of moves)
      place(
        move.to,
        anchors.filter((anchor) => isIn(move, anchor)),
      );
    // Last, so that links to a heading that is in both files stay as they are.
    place(
      path,
      anchors.filter((anchor) => !moves.some((move) => holds(move, anchor))),
    );
  }

  for (const [anchor, twin] of removed) {
    for (const [other, fragment] of twin ? fragmentsOf(twin.document) : []) {
      if (!twin || other.name !== anchor.name || removed.has(other) || places.has(anchor)) continue;
      places.set(anchor, places.get(other) ?? { path: twin.path, fragment });
    }
  }
  for (const [path, document] of documents) {
    for (const [anchor, fragment] of fragmentsOf(document)) {
      if (places.get(anchor)?.path === path && places.get(anchor)?.fragment === fragment) places.delete(anchor);
    }
  }
  return places;
}

function holds(span: Span | undefined, { start }: Anchor): boolean {
  return span !== undefined && contains(span, { start, end: start + 1 });
}
