// The text that a step names: "AGENTS.md#testing", "AGENTS.md:120-160" or "AGENTS.md".
import type { Loaded } from "../../audit/loaded";
import { addTo } from "../../base/lists";
import { nearest } from "../../base/nearest";
import { derivedOnce, lineAt, type Document, type Span } from "../../base/text/document";
import { linesOf, overlaps } from "../../base/text/ranges";
import { absolutePath, isInRoot } from "../../files/paths";
import { realPathBy } from "../../files/resolve";
import { anchorNamed, anchorsOf, fragmentsOf, type Anchor } from "../markdown/anchors";
import { headingAt, isMarkdown, type Heading } from "../markdown/headings";
import { piecesOf, type Piece } from "../markdown/pieces";
import { isEditable, isProtected, protectedSpansOf, whyNotEditable } from "../markdown/protected";
import { countBefore, startingIn } from "../markdown/spans";
import { isHeading, sourceOf } from "../markdown/tree";
import { sendersOf, type Context, type Source } from "./context";
import { refuse } from "./plan-error";

/** The pieces that a step takes from each file, in the order of its text. */
export type Texts = ReadonlyMap<Source, readonly Piece[]>;

/** What follows a file's name, which may be "c#.md". */
const PART = /(?<=.)(?:#([^#/]*)(?<!\.mdc?|\.mdc?:[\d-]+)|:(\d+)(?:-(\d+))?)$/;
const LABEL =
  /^\s*(?:<(a|span|div) (?:id|name)=[^<>]*>(?:<\/\1>|(?<=\/>))|<!--.*(?:budget: ignore |next-line).*-->)\s*$/;

/** A new file is shared, so personal text must not end up in one. */
export function isMovable({ row, scope, document }: Loaded): boolean {
  const isShared = scope === "project" && isInRoot(row.target ?? row.path);
  return row.entry.tier === "always" && isShared && isMarkdown(document) && isEditable(document);
}

/** A file of the project that some agent loads. */
export function sharedSource(context: Context, name: string): Source {
  const { root, resolve, sourceAt, loads, audit } = context;
  const isShared = (source: Source): boolean =>
    isInRoot(source.name) && (loads.get(source) ?? []).some(({ scope }) => scope === "project");
  const path = absolutePath(name, root, audit.workspace.home);
  const source = isInRoot(context.nameOf(path)) ? sourceAt(realPathBy(resolve, path) ?? path) : undefined;
  if (source && isShared(source)) return source;
  const names = [...loads.keys()].filter(isShared).map((other) => other.name);
  return refuse(`${name} is not a file of the project that an agent loads.${didYouMean(name, names)}`);
}

export function requireEditable({ name, document }: Source): void {
  const why = isMarkdown(document) ? whyNotEditable(document) : "is not Markdown";
  if (why) refuse(`${name} ${why}, so no step edits it.`);
}

export function textsNamed(context: Context, ids: readonly string[]): Texts {
  const texts = new Map<Source, Piece[]>();
  const seen = new Set<Piece>();
  for (const id of new Set(ids)) {
    const name = fileIn(id);
    const [, fragment, from, to = from] = PART.exec(id) ?? [];
    const source = sharedSource(context, name);
    requireEditable(source);
    if (!sendersOf(context, source).some(isMovable))
      refuse(`${name} is not loaded on every request, so leave it as it is.`);
    const all = piecesOf(source.document);
    const lines = from === undefined ? undefined : onLines(source, Number(from), Number(to));
    const pieces = withoutStrayLabels(
      source.document,
      fragment === undefined ? (lines ?? all) : sectionNamed(source, fragment),
    );
    const span = spanOf(pieces) ?? refuse(`${id} holds no text.`);
    const guarded = protectedSpansOf(source.document).find((other) => overlaps(other, span));
    if (guarded) {
      const what = guarded.why === "kept" ? 'is marked "token-budget: keep"' : "is a generated block";
      refuse(`${linesId(source, guarded)} ${what}, and stays. In place of ${id}, name the text around it.`);
    }
    for (const piece of pieces) if (!seen.has(piece)) addTo(texts, source, piece);
    for (const piece of pieces) seen.add(piece);
  }
  for (const pieces of texts.values()) pieces.sort((a, b) => a.start - b.start);
  return texts;
}

/** The fewest ids that name these pieces of a file. */
export function idsOf(source: Source, pieces: readonly Piece[]): string[] {
  return runsOf(source, pieces).map((run) => {
    const span = spanOf(run) ?? { start: 0, end: 0 };
    const heading = headingAt(source.document, run[0]?.node.start ?? 0);
    const isSection =
      heading && heading.start === run[0]?.node.start && sectionPieces(source, heading).length === run.length;
    return isSection ? sectionId(source, heading) : linesId(source, span);
  });
}

/** Parted wherever other text lies between two. */
export function runsOf({ document }: Source, pieces: readonly Piece[]): Piece[][] {
  const runs: Piece[][] = [];
  let last = -2;
  for (const piece of pieces) {
    const at = countBefore(piecesOf(document), piece.start);
    if (at !== last + 1) runs.push([]);
    runs.at(-1)?.push(piece);
    last = at;
  }
  return runs;
}

/** With the heading itself. */
export function sectionPieces({ document }: Source, { start, section }: Heading): readonly Piece[] {
  const pieces = piecesOf(document);
  const indexAt = (offset: number): number => countBefore(pieces, offset + 1) - 1;
  return pieces.slice(indexAt(start), section.end < document.text.length ? indexAt(section.end) : undefined);
}

/** By its heading, each anchor or comment for the next line that stands right above one. */
export const labelsOf = derivedOnce((document: Document): ReadonlyMap<Piece, Piece> => {
  const pieces = piecesOf(document);
  const labels = new Map<Piece, Piece>();
  for (const [at, piece] of pieces.entries()) {
    const above = isHeading(piece.node) && pieces[at - 1];
    if (above && LABEL.test(sourceOf(document, above)) && !isProtected(document, above)) labels.set(piece, above);
  }
  return labels;
});

/** The label of the next heading is no part of a section. */
export function withoutStrayLabels(document: Document, section: readonly Piece[]): readonly Piece[] {
  const [pieces, last] = [piecesOf(document), section.at(-1)];
  const next = last && pieces[countBefore(pieces, last.end)];
  return next && section.length > 1 && labelsOf(document).has(next) ? section.slice(0, -1) : section;
}

export function sectionId({ name, document }: Source, { start }: Heading): string {
  const [anchor] = startingIn(anchorsOf(document), { start, end: start + 1 });
  return `${name}#${(anchor && fragmentsOf(document).get(anchor)) ?? ""}`;
}

export function linesId({ name, document }: Source, span: Span): string {
  const { line, endLine } = linesOf(document, span);
  return `${name}:${line}${endLine > line ? `-${endLine}` : ""}`;
}

/** A step's ids as one, with each file named once: "AGENTS.md#a+#b+:30-40". */
export function joinedId(ids: readonly string[]): string {
  return ids
    .map((id, at) => (fileIn(id) !== id && fileIn(id) === fileIn(ids[at - 1] ?? "") ? id.slice(fileIn(id).length) : id))
    .join("+");
}

export function partedId(joined: string): string[] {
  let file = "";
  return joined.split(/(?<=[#:][^+]*)\+/).map((id) => (/^[#:]/.test(id) ? file + id : ((file = fileIn(id)), id)));
}

export function fileIn(id: string): string {
  return id.replace(PART, "");
}

function spanOf(pieces: readonly Piece[]): Span | undefined {
  const [first, last] = [pieces[0], pieces.at(-1)];
  return first && last && { start: first.start, end: last.end };
}

function sectionNamed(source: Source, fragment: string): readonly Piece[] {
  const { name, document } = source;
  const anchor = anchorNamed(document, fragment);
  const headings = (): [Anchor, string][] => [...fragmentsOf(document)].filter(([one]) => one.isHeading);
  // An id in HTML above a heading often has that heading's name.
  const [own] = (anchor?.isHeading === false && headings().find(([, other]) => other === anchor.name)) || [anchor];
  const heading = own && headingAt(document, own.start);
  if (heading && heading.start === own.start) return sectionPieces(source, heading);
  const known = headings().map(([, other]) => `#${other}`);
  return refuse(`${name} has no section #${fragment}.${didYouMean(`#${fragment}`, known)}`);
}

function onLines(source: Source, from: number, to: number): Piece[] {
  const { name, document } = source;
  const last = lineAt(document, document.text.length);
  if (from < 1 || from > to || to > last) refuse(`${name} has lines 1-${last}, so ${from}-${to} names none of them.`);
  return piecesOf(document).filter((piece) => {
    const { line, endLine } = linesOf(document, piece);
    if (endLine < from || line > to) return false;
    if (line >= from && endLine <= to) return true;
    return refuse(
      `Lines ${from}-${to} take only a part of the block at ${linesId(source, piece)}. Take all of it, or none.`,
    );
  });
}

function didYouMean(typed: string, known: readonly string[]): string {
  const [meant] = nearest(typed, known, 1);
  return meant === undefined ? "" : ` Did you mean ${meant}?`;
}
