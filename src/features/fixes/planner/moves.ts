// Turns chosen text into a few "move" steps, named and described in the text's own words.
import { addTo, sum } from "../../../base/lists";
import type { Span } from "../../../base/text/document";
import { childOf, nameOf } from "../../../files/paths";
import { headingsOf, isMainFile, isTitle, squeezed, topicsOver, type Heading } from "../../markdown/headings";
import { piecesOf, type Piece } from "../../markdown/pieces";
import { countBefore } from "../../markdown/spans";
import { nodesOf, shownText } from "../../markdown/tree";
import { sendersOf, type Context, type Source } from "../context";
import { freeName, ownerOf, referenceFolderOf, slugOf } from "../new-file";
import type { StepOf } from "../plan";
import { importSiteOf, isAlone } from "../steps/unload";
import { idsOf, type Texts } from "../texts";

/** A move that saves fewer tokens is not worth a file, nor an agent's having to go and read it. */
export const LEAST_SAVING = 200;
/** About what the line that stands in for moved text costs. */
export const POINTER_TOKENS = 50;
const [USUAL_FILES, MOST_FILES, TOKENS_PER_FILE] = [5, 12, 8000];
const LONGEST_WHEN = 240;
const MOST_PARTS = 4;
const OPENING_CHARACTERS = 80;

export interface Part {
  readonly source: Source;
  readonly piece: Piece;
  readonly tokens: number;
  /** The piece of another file that it repeats, and goes with. */
  readonly copyOf?: Piece;
}

/** A file for each outermost section. Where that makes too many, or too small ones, neighbours for one folder share one. */
export function movesOf(context: Context, all: readonly Part[]): StepOf<"move">[] {
  const parts = all.filter(({ copyOf }) => !copyOf);
  const order = new Map([...context.loads.keys()].map((source, at) => [source, at]));
  const sections = new Map<Heading | Source, Part[]>();
  for (const part of parts.toSorted(
    (a, b) => (order.get(a.source) ?? 0) - (order.get(b.source) ?? 0) || a.piece.start - b.piece.start,
  ))
    addTo(sections, topicsOver(part.source.document, part.piece.node.start).at(-1) ?? part.source, part);

  const tokensOf = (some: readonly Part[]): number => sum(some.map(({ tokens }) => tokens));
  const total = tokensOf(parts);
  const most = Math.min(MOST_FILES, Math.max(USUAL_FILES, Math.ceil(total / TOKENS_PER_FILE)));
  const groups = [...sections.values()].map((own) => ({
    parts: own,
    tokens: tokensOf(own),
    owner: own[0] && ownerOf(context, own[0].source),
  }));
  while (groups.length > 1) {
    const isTooMany = groups.length > most;
    const sizeAt = (at: number): number => (groups[at]?.tokens ?? Infinity) + (groups[at + 1]?.tokens ?? Infinity);
    const isSmall = (at: number): boolean => (groups[at]?.tokens ?? 0) < LEAST_SAVING + POINTER_TOKENS;
    const isOneFolder = (at: number): boolean => groups[at]?.owner === groups[at + 1]?.owner;
    let best = -1;
    for (let at = 0; at < groups.length - 1; at++)
      if ((isTooMany || isSmall(at) || isSmall(at + 1)) && isOneFolder(at) && sizeAt(at) < sizeAt(best)) best = at;
    if (best === -1) break;
    groups.splice(best, 2, {
      parts: groups.slice(best, best + 2).flatMap((group) => group.parts),
      tokens: sizeAt(best),
      owner: groups[best]?.owner,
    });
  }

  const taken: string[] = [];
  return groups.map((group) => {
    const texts = new Map<Source, Piece[]>();
    const own = new Set(group.parts.map(({ piece }) => piece));
    const copies = all.filter(({ copyOf }) => copyOf && own.has(copyOf));
    for (const { source, piece } of [...group.parts, ...copies]) addTo(texts, source, piece);
    for (const pieces of texts.values()) pieces.sort((a, b) => a.start - b.start);
    return moveOf(context, texts, taken);
  });
}

/** Its file gets a name that is not in `taken`, and is added to it. */
export function moveOf(context: Context, texts: Texts, taken: string[] = []): StepOf<"move"> {
  const [source] = texts.keys();
  const folder = source ? referenceFolderOf(context, source) : context.root;
  const path = childOf(folder, `${freeName(context, folder, nameFor(texts), ".md", taken)}.md`);
  taken.push(path);
  const text = [...texts].flatMap(([own, pieces]) => idsOf(own, pieces));
  return { do: "move", text, to: context.nameOf(path), when: topicsIn(texts) };
}

/** After the two heaviest of the outermost sections that the texts lie in. */
export function nameFor(texts: Texts): string {
  const lengths = new Map<string, number>();
  const sections = [...texts].flatMap(([source, pieces]) =>
    pieces.map((piece) => ({ source, piece, topics: topicsOver(source.document, piece.node.start).reverse() })),
  );
  // Texts that all lie in one subsection are named for that.
  const shared = sections[0]?.topics.findLast((heading, at) => sections.every(({ topics }) => topics[at] === heading));
  const titles = new Map<Heading, string>();
  for (const { source, piece, topics } of sections) {
    const heading = shared ?? topics[0];
    if (heading && !titles.has(heading)) titles.set(heading, titleOf(source, heading));
    const title =
      (heading && titles.get(heading)) ?? (isMainFile(source.name) ? "" : nameOf(source.name).replace(/\..*/, ""));
    lengths.set(title, (lengths.get(title) ?? 0) + piece.end - piece.start);
  }
  const heaviest = [...lengths].sort((a, b) => b[1] - a[1]).map(([title]) => title.replace(/\s*[(（].*/, ""));
  return slugOf(heaviest.slice(0, 2).join(" ")) ?? "notes";
}

/** The headings in the texts, the outermost first if not all fit. Where there is one or none, its first words. */
function topicsIn(texts: Texts): string | undefined {
  const topics = [...texts].flatMap(([source, pieces]) => {
    const { document } = source;
    const headings = new Set(pieces.flatMap(({ node }) => topicsOver(document, node.start).slice(0, 1)));
    const levelOf = (heading: Heading): number =>
      heading.parent && headings.has(heading.parent) ? levelOf(heading.parent) + 1 : 0;
    const titled = [...headings].map((heading) => ({ title: titleOf(source, heading), level: levelOf(heading) }));
    // One heading stays over the pointer, so it would say nothing new.
    return titled.length > Number(texts.size === 1) ? titled : { title: openingOf(source, pieces), level: 0 };
  });
  let length = 0;
  const fitting = new Set(
    topics
      .toSorted((a, b) => a.level - b.level)
      .filter(({ title }, at) => (length += title.length + 2) <= LONGEST_WHEN || at === 0),
  );
  const titles = [...new Set(topics.filter((topic) => fitting.has(topic)).map(({ title }) => title))].filter(Boolean);
  return titles.length === 0
    ? undefined
    : titles.join(", ") + (topics.some((topic) => topic.level === 0 && !fitting.has(topic)) ? ", …" : "");
}

/** With the file's title and first sections, unless words beside its import say what it is about. */
export function unloadOf(context: Context, source: Source): StepOf<"unload"> {
  const [first, ...others] = headingsOf(source.document);
  const sites = sendersOf(context, source).flatMap((load) => importSiteOf(context, load) ?? []);
  const title = first && isTitle(source.document, first) && sites.every(isAlone) && titleOf(source, first);
  const parts = others.filter(({ parent }) => parent === first).map((heading) => titleOf(source, heading));
  const named = `${title || ""} (${parts.slice(0, MOST_PARTS).join(", ")}${parts.length > MOST_PARTS ? ", …" : ""})`;
  // A title often only repeats the file's name.
  const when = title && parts.length > 1 && named.length <= LONGEST_WHEN ? named : title;
  return { do: "unload", file: source.name, ...(when && { when }) };
}

function titleOf({ document }: Source, heading: Span): string {
  const pieces = piecesOf(document);
  const node = pieces[countBefore(pieces, heading.start + 1) - 1]?.node;
  return node
    ? plain(shownText(document, node))
        .replace(/^(?:\d+|[A-Z])[.)]\s+|[:：.]$/g, "")
        .slice(0, LONGEST_WHEN)
        .toWellFormed()
    : "";
}

/** Of the first paragraph that is more than a label. */
function openingOf({ document }: Source, pieces: readonly Piece[]): string {
  const first = pieces.slice(0, 5).map(({ node }) => node);
  const paragraphs = nodesOf(document, /^$/, first).filter(({ kind }) => kind === "Paragraph");
  const shown = paragraphs.slice(0, 5).map((node) => shownText(document, node).slice(0, 4 * OPENING_CHARACTERS));
  const letters = Array.from(plain(shown.find((words) => !/^.{0,30}[:：]$/.test(words))?.toWellFormed() ?? ""));
  return letters.length > OPENING_CHARACTERS
    ? `${letters
        .slice(0, OPENING_CHARACTERS)
        .join("")
        .replace(/\s\S*$/, "")}…`
    : letters.join("");
}

/** Without what an agent or a renderer would take for an import, a link or markup. */
function plain(words: string): string {
  return squeezed(
    words.replace(/\{#[^}]*\}|@(?=\S)|#(?=file:)|[[\]*`<>\\]|\p{C}/gu, (mark) => (/\s/.test(mark) ? " " : "")),
  );
}
