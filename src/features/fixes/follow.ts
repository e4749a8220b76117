// A step names text as it was when the plan was made. This finds that text in the files as they are now.
import { diffArrays } from "diff";
import { addTo, onceForEach } from "../../base/lists";
import { lineAt, type Document } from "../../base/text/document";
import { headingAt } from "../markdown/headings";
import { piecesOf, type Piece } from "../markdown/pieces";
import { isHeading, sourceOf } from "../markdown/tree";
import type { Context, Source } from "./context";
import type { PlanStep } from "./plan";
import { refuse } from "./plan-error";
import { fileIn, linesId, runsOf, sectionId, sharedSource, textsNamed } from "./texts";

/** Past these, a file counts as written anew, and only blocks that are word for word the same are found. */
const [MOST_EDITS, MOST_COMPARISONS] = [1000, 10_000];

export interface Followed {
  readonly step: PlanStep;
  /** Its text has other words than the plan's author saw. */
  readonly isChanged: boolean;
}

/** It throws a `Refusal` for a step whose text is gone. */
export function follower(then: Context, now: Context): (step: PlanStep) => Followed {
  const heirsIn = onceForEach((old: Source) => heirsOf(old.document, sharedSource(now, old.name).document));

  const idsNow = (id: string): string[] =>
    [...textsNamed(then, [id])].flatMap(([old, pieces]) => {
      const source = sharedSource(now, old.name);
      if (source.document.text === old.document.text || fileIn(id) === id) return id;
      const heirs = heirsIn(old);
      if (!/:[\d-]+$/.test(id)) {
        const heir = pieces[0] && heirs.get(pieces[0])?.find(({ node }) => isHeading(node));
        const heading = heir && headingAt(source.document, heir.node.start);
        if (heading) return sectionId(source, heading);
      }
      return runsOf(source, withInserted(source.document, heirs, pieces)).map((run) =>
        linesId(source, { start: run[0]?.start ?? 0, end: run.at(-1)?.end ?? 0 }),
      );
    });

  /** Some end in a file's name and a line. */
  const repairNow = (id: string): string => {
    const [, kind, name = "", from, to] = /^(repair:[^:]+|remove-import):(.+):(\d+)(?:-(\d+))?$/.exec(id) ?? [];
    if (kind === undefined) return id;
    const old = sharedSource(then, name);
    const piece = piecesOf(old.document).findLast(({ start }) => lineAt(old.document, start) <= Number(from));
    const [heir] = (piece && heirsIn(old).get(piece)) ?? [];
    const shift =
      piece && heir ? lineAt(sharedSource(now, name).document, heir.start) - lineAt(old.document, piece.start) : 0;
    return [kind, name, [from, to].flatMap((line) => (line ? Number(line) + shift : [])).join("-")].join(":");
  };

  return (step) => {
    if (step.do === "repair") return { step: { ...step, id: repairNow(step.id) }, isChanged: false };
    if (!("text" in step)) return { step, isChanged: false };
    const text = step.text.flatMap(idsNow);
    if (text.length === 0) refuse("Its text is no longer in the file.");
    return { step: { ...step, text }, isChanged: wordsOf(then, step.text) !== wordsOf(now, text) };
  };
}

function wordsOf(context: Context, ids: readonly string[]): string {
  return [...textsNamed(context, ids)].flatMap(([{ document }, pieces]) => pieces.map(textIn(document))).join("\n");
}

function textIn(document: Document): (piece: Piece) => string {
  return (piece) => sourceOf(document, piece).replaceAll("\r", "");
}

/** What each block has become: itself, in its place or in another, or the blocks that it was edited into. */
function heirsOf(before: Document, after: Document): Map<Piece, Piece[]> {
  const [olds, news, oldText, newText] = [piecesOf(before), piecesOf(after), textIn(before), textIn(after)];
  const parts = diffArrays(olds.map(oldText), news.map(newText), { maxEditLength: MOST_EDITS }) ?? [
    { count: olds.length, removed: true, added: false },
    { count: news.length, removed: false, added: true },
  ];
  const heirs = new Map<Piece, Piece[]>();
  let hunk = { gone: new Array<Piece>(), come: new Array<Piece>() };
  const hunks = [hunk];
  let [from, to] = [0, 0];
  for (const { count, added, removed } of parts) {
    const gone = added ? [] : olds.slice(from, (from += count));
    const come = removed ? [] : news.slice(to, (to += count));
    if (added) hunk.come = come;
    else if (removed) hunk.gone = gone;
    else {
      for (const [at, piece] of gone.entries()) heirs.set(piece, come.slice(at, at + 1));
      hunks.push((hunk = { gone: [], come: [] }));
    }
  }

  const arrived = new Map<string, Piece[]>();
  for (const piece of hunks.flatMap(({ come }) => come)) addTo(arrived, newText(piece), piece);
  for (const piece of hunks.flatMap(({ gone }) => gone)) {
    const heir = arrived.get(oldText(piece))?.shift();
    if (heir) heirs.set(piece, [heir]);
  }

  const found = new Set([...heirs.values()].flat());
  for (const all of hunks) {
    const [gone, come] = [all.gone.filter((one) => !heirs.has(one)), all.come.filter((one) => !found.has(one))];
    if (gone.length * come.length > MOST_COMPARISONS) continue;
    const oldGrams = gone.map((old) => gramsIn(oldText(old)));
    for (const [at, piece] of come.entries()) {
      const grams = gramsIn(newText(piece));
      const shares = oldGrams.map(
        (other) => [...grams].filter((gram) => other.has(gram)).length / Math.min(grams.size, other.size),
      );
      const best = Math.max(0.5, ...shares);
      const inPlace = gone.length === come.length && gone[at]?.node.kind === piece.node.kind ? gone[at] : undefined;
      const old = gone[shares.indexOf(best)] ?? inPlace;
      if (old) addTo(heirs, old, piece);
    }
  }
  return heirs;
}

/** Runs of four characters, which serve in a script without spaces too. */
function gramsIn(text: string): Set<string> {
  return new Set(Array.from({ length: Math.max(1, text.length - 3) }, (_, at) => text.slice(at, at + 4)));
}

/** The heirs of these blocks, with any new block that stands between two of them. */
function withInserted(document: Document, heirs: ReadonlyMap<Piece, Piece[]>, pieces: readonly Piece[]): Piece[] {
  const taken = new Set(pieces.flatMap((piece) => heirs.get(piece) ?? []));
  const known = new Set([...heirs.values()].flat());
  const result: Piece[] = [];
  let between: Piece[] | undefined;
  for (const piece of piecesOf(document)) {
    if (taken.has(piece)) result.push(...(between ?? []), piece);
    if (known.has(piece)) between = taken.has(piece) ? [] : undefined;
    else between?.push(piece);
  }
  return result;
}
