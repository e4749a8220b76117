// The text that the built-in planner may move, and the order in which it goes.
import { isMainFile, headingsOf, isTitle, squeezed, type Heading } from "../../markdown/headings";
import { addTo } from "../../../base/lists";
import { parentOf } from "../../../files/paths";
import { overlaps } from "../../../base/text/ranges";
import { piecesOf, type Piece } from "../../markdown/pieces";
import { hasKeptSection, isProtected } from "../../markdown/protected";
import { startingIn } from "../../markdown/spans";
import { isHeading, sourceOf } from "../../markdown/tree";
import { oncePerObject } from "../../../base/memo";
import { isNamedInSettings, sendersOf, type Context, type Source } from "../context";
import { isListing } from "../steps/listing";
import { importSiteOf } from "../steps/unload";
import { POINTER } from "../steps/words";
import { isMovable, runsOf, sectionPieces } from "../texts";

/** Text that moves together: a section with its subsections, or a listing. */
export interface Section {
  readonly source: Source;
  readonly pieces: readonly Piece[];
  /** Whether parts of it are sections too. */
  readonly isParent?: boolean;
  /** The same text in the main files of other agents. */
  readonly copies?: readonly Section[];
}

/** Directory trees and other lists of files. */
export function listingsIn(context: Context): Section[] {
  const sections = agentFiles(context).flatMap((source) => {
    const { document } = source;
    const pieces = movable(context, source, piecesOf(document));
    const listings = pieces.filter(({ node }) => !isHeading(node) && isListing(document, node));
    return runsOf(source, listings).map((run) => ({ source, pieces: run }));
  });
  return withCopies(sections);
}

/** What opens a main file says what the project is, so it comes last, and its first block stays. */
export function sectionsInOrder(context: Context): Section[] {
  const ranked = agentFiles(context).flatMap((source) => {
    const { document } = source;
    const all = piecesOf(document);
    const isTopic = (heading: Heading): boolean => !(isMainFile(document.path) && isTitle(document, heading));
    const headings = headingsOf(document).filter(isTopic);
    const opening = startingIn(all, {
      start: 0,
      end: headings[0] ? (sectionPieces(source, headings[0])[0]?.start ?? 0) : Infinity,
    });
    const rest = isMainFile(document.path) ? opening.filter(({ node }) => !isHeading(node)).slice(1) : opening;
    return [
      ...headings.map((heading) => ({
        pieces: sectionPieces(source, heading),
        isParent: heading.subheadings > 0,
        isLast: false,
      })),
      { pieces: rest, isLast: isMainFile(document.path) },
    ].map(({ pieces, isLast, ...section }) => {
      const own = movable(context, source, pieces);
      return { ...section, source, pieces: own, rank: isLast ? -Infinity : rankOf(source, own) };
    });
  });
  return withCopies(
    ranked.filter(({ pieces }) => pieces.some(({ node }) => !isHeading(node))).sort((a, b) => b.rank - a.rank || 0),
  );
}

function withCopies(sections: readonly Section[]): Section[] {
  const byText = new Map<string, Section[]>();
  const keys = sections.map((section) => {
    const { source, pieces } = section;
    if (!isMainFile(source.name)) return "";
    const key = [parentOf(source.path), ...pieces.map((piece) => squeezed(sourceOf(source.document, piece)))].join(
      "\n",
    );
    if (!byText.get(key)?.some((other) => other.source === source)) addTo(byText, key, section);
    return key;
  });
  return sections.map((section, at) => {
    const same = byText.get(keys[at] ?? "") ?? [];
    return { ...section, copies: same.includes(section) ? same.filter((other) => other !== section) : [] };
  });
}

/** Those of a file's pieces that are not generated, kept, a pointer, or the import of a file that has to load. */
export function movable(context: Context, source: Source, pieces: readonly Piece[]): Piece[] {
  const { document } = source;
  const imports = neededImports(context).filter((site) => site.source === source);
  return pieces.filter(
    (piece) =>
      !isProtected(document, piece) &&
      !POINTER.test(sourceOf(document, piece)) &&
      !imports.some((site) => overlaps(site, piece)),
  );
}

const neededImports = oncePerObject((context: Context) =>
  [...context.loads.values()]
    .flat()
    .filter(({ row, document }) => row.entry.importedAt && (isMainFile(row.path) || hasKeptSection(document)))
    .flatMap((load) => importSiteOf(context, load) ?? []),
);

/** Any other page was written for people, and is only ever unloaded whole. */
export function isForAgents(context: Context, source: Source): boolean {
  const isOwn = sendersOf(context, source).some(
    (load) => !load.row.entry.importedAt && !isNamedInSettings(load.row) && load.row.entry.kind !== "file",
  );
  return isOwn || isMainFile(source.name) || /(?:^|\/)\./.test(source.name);
}

function agentFiles(context: Context): Source[] {
  return [...context.loads]
    .filter(([source, loads]) => loads.some(isMovable) && isForAgents(context, source))
    .map(([source]) => source);
}

/** Maintainers put what every task needs first, and say it briefly. So long text under few headings goes first, and late text. */
function rankOf({ document }: Source, pieces: readonly Piece[]): number {
  const [start, end] = [pieces[0]?.start ?? 0, pieces.at(-1)?.end ?? 0];
  const headings = pieces.filter(({ node }) => isHeading(node)).length;
  return Math.log10((end - start + 1) / Math.max(1, headings)) + start / document.text.length;
}
