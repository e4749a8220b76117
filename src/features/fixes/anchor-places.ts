// Where each heading and id is after some changes. Taking one out, or adding one, renumbers its namesakes.
import { contains } from "../../base/text/ranges";
import { anchorsOf, fragmentsFor, fragmentsOf, type Anchor } from "../markdown/anchors";
import { countBefore, startingIn } from "../markdown/spans";
import type { Context, Source } from "./context";
import type { Cut, Extract } from "./draft";
import { documentWith } from "./steps/words";

export interface AnchorPlace {
  readonly path: string;
  readonly fragment: string;
}

/** `cuts` are in the order of each file's text. An anchor that is gone has no place. */
export function anchorPlaces(
  context: Context,
  cuts: ReadonlyMap<Source, readonly Cut[]>,
  arrivals: ReadonlyMap<string, readonly Extract[]>,
): Map<Anchor, AnchorPlace> {
  const cutsAt = (source: Source, { start }: Anchor): Cut[] => {
    const all = cuts.get(source) ?? [];
    const next = countBefore(all, start + 1);
    // A duplicate may lie in a piece that moves.
    return all.slice(Math.max(0, next - 2), next).filter((cut) => contains(cut, { start, end: start + 1 }));
  };
  const [staying, arriving] = [new Map<Anchor, AnchorPlace>(), new Map<Anchor, AnchorPlace>()];
  for (const path of new Set([...[...cuts.keys()].map((source) => source.path), ...arrivals.keys()])) {
    const source = context.sourceAt(path);
    const all = source ? anchorsOf(source.document) : [];
    const isCut = (anchor: Anchor): boolean => source !== undefined && cutsAt(source, anchor).length > 0;
    // A heading in new words stands for the one of that name that they replace.
    const written = ((source && cuts.get(source)) ?? []).flatMap(({ start, text, isLossy }) =>
      (isLossy && text ? anchorsOf(documentWith(`\n${text}`)) : []).map((anchor) => {
        const heir = all.find((old) => old.start >= start && old.name === anchor.name && isCut(old));
        return { ...anchor, start, of: heir, places: staying };
      }),
    );
    const own = all.filter((anchor) => !isCut(anchor)).map((anchor) => ({ ...anchor, of: anchor, places: staying }));
    const added = (arrivals.get(path) ?? []).flatMap(({ source: from, spans }) =>
      spans
        .flatMap((span) => startingIn(anchorsOf(from.document), span))
        .filter((anchor) => !cutsAt(from, anchor).some(({ twin }) => twin))
        .map((anchor) => ({ ...anchor, of: anchor, places: arriving })),
    );
    const anchors = [...[...own, ...written].sort((a, b) => a.start - b.start), ...added];
    const fragments = fragmentsFor(anchors);
    for (const anchor of anchors) {
      const { of, places } = anchor;
      if (of && !places.has(of)) places.set(of, { path, fragment: fragments.get(anchor) ?? "" });
    }
  }

  for (const { source: from, copies = [] } of [...arrivals.values()].flat()) {
    for (const { source, span, of } of copies) {
      const originals = startingIn(anchorsOf(from.document), of);
      for (const [at, anchor] of startingIn(anchorsOf(source.document), span).entries()) {
        const place = originals[at] && arriving.get(originals[at]);
        if (place) arriving.set(anchor, place);
      }
    }
  }

  // A link to a heading that is in both files stays as it is.
  const places = new Map([...arriving, ...staying]);
  for (const source of cuts.keys()) {
    for (const anchor of anchorsOf(source.document).filter((one) => !places.has(one))) {
      const twin = cutsAt(source, anchor).find((cut) => cut.twin)?.twin;
      if (!twin) continue;
      const { path, document } = twin.source;
      const namesakes = anchorsOf(document).filter((other) => other !== anchor && other.name === anchor.name);
      const other = namesakes.find(({ start }) => start >= twin.start - 10) ?? namesakes.at(-1);
      if (other) places.set(anchor, places.get(other) ?? { path, fragment: fragmentsOf(document).get(other) ?? "" });
    }
  }
  return places;
}
