// Makes any set of changes at once, each given against the files as they are now, so that every link still leads where it did.
import { attempted } from "../../base/errors";
import { derivedOnce, type Document, type Span } from "../../base/text/document";
import { applyReplacements, removal, withLineEndsOf, type Replacement } from "../../base/text/edits";
import { blocksOf } from "../../base/text/markdown";
import { contains } from "../../base/text/ranges";
import { besideFile, nameOf, parentOf } from "../../files/paths";
import { anchorNamed, anchorsOf } from "../markdown/anchors";
import { addressOf, isRelative, linksOf, rebased, type Link } from "../markdown/links";
import { isEditable, isProtected } from "../markdown/protected";
import { squeezed } from "../markdown/headings";
import type { Change, Move } from "./change";
import type { FileChange } from "./fix";
import type { IncomingLinks } from "./incoming-links";
import { movedAnchors, type AnchorPlace, type Changed } from "./moved-anchors";
import type { Context } from "./proposal";

interface Source {
  readonly context: Context;
  readonly path: string;
  readonly document: Document;
  readonly replacements: readonly Replacement[];
  /** For the links whose anchor has moved. */
  readonly newTargets: ReadonlyMap<Link, AnchorPlace>;
}

/** The files that differ afterwards. Undefined when a link would break, because it is in text that may not be edited. */
export function combine(
  context: Context,
  changes: readonly Change[],
  linksTo: IncomingLinks,
): FileChange[] | undefined {
  const byPath = new Map<string, Changed[]>();
  const add = (changed: Changed): unknown => byPath.set(changed.path, [...(byPath.get(changed.path) ?? []), changed]);
  for (const { changed } of changes) if (changed) add(changed);

  const places = movedAnchors(byPath);
  const newTargets = new Map<Link, AnchorPlace>();
  for (const [target, [first]] of [...byPath]) {
    if (!first || places.size === 0 || !anchorsOf(first.document).some((anchor) => places.has(anchor))) continue;
    for (const { path, document, link, fragment } of linksTo(target)) {
      const anchor = anchorNamed(first.document, fragment);
      const place = anchor && places.get(anchor);
      if (!place) continue;
      if (!isEditable(document) || isProtected(document, link)) return undefined;
      newTargets.set(link, place.fragment === fragment.toLowerCase() ? { ...place, fragment } : place);
      if (!byPath.has(path)) add({ path, document, replacements: [] });
    }
  }

  const edited = [...byPath].flatMap(([path, all]) => {
    const document = all[0]?.document;
    const replacements = all.flatMap((changed) => changed.replacements);
    const moves = all.flatMap(({ move }) => move ?? []);
    return document ? filesFrom({ context, path, document, replacements, newTargets }, moves) : [];
  });
  const created = changes.flatMap(({ created }) => (created ? newFile(created.path, created.text) : []));
  return [...edited, ...created].filter(({ before, after }) => before !== after);
}

/** The edited file, and the files that its moves create. */
function filesFrom(source: Source, moves: readonly Move[]): FileChange[] {
  const { path, document, replacements, newTargets } = source;
  const { text, hasBom } = document;
  const needed = definitionsUsed(document, () =>
    applyReplacements(
      text,
      moves.map(({ start, end }) => ({ start, end, text: "" })),
    ),
  );
  const left = moves.map((move): Replacement => {
    const definitions = needed.filter((span) => contains(move, span)).map((span) => textIn(source, path, span));
    const paragraphs = [move.pointer ?? [], definitions].flat();
    if (paragraphs.length === 0) return removal(document, move);
    // A list, a quote or a code block needs no blank line beside it, and a paragraph does.
    const [above, below] = [text.slice(Math.max(0, move.start - 3), move.start), text.slice(move.end, move.end + 2)];
    const parted = `${/^$|\n\r?\n$/.test(above) ? "" : "\n"}${paragraphs.join("\n\n")}\n${/^\r?(?:\n|$)/.test(below) ? "" : "\n"}`;
    return { start: move.start, end: move.end, text: withLineEndsOf(document, parted) };
  });
  const links = newTargets.size > 0 ? relinked(source, path, linksOf(document)) : [];
  const after = applyReplacements(text, [...left, ...replacements, ...links]);
  return [{ path, before: text, after, hasBom }, ...moves.map((move) => newFile(move.to, movedText(source, move)))];
}

function movedText(source: Source, move: Move): string {
  const { document } = source;
  const { title, frontmatter, to } = move;
  const used = definitionsUsed(document, () => document.text.slice(title?.start ?? move.start, move.end));
  const spans = [title ?? [], move, used.filter((span) => !contains(move, span))].flat();
  const opening = frontmatter.length > 0 ? `---\n${frontmatter.join("\n")}\n---\n\n` : "";
  return withLineEndsOf(document, `${opening}${spans.map((span) => textIn(source, to, span)).join("\n\n")}\n`);
}

/** A span as it must read in the file at the real path `home`. */
function textIn(source: Source, home: string, span: Span): string {
  const links = linksOf(source.document).filter((link) => contains(span, link));
  const replacements = [...source.replacements, ...relinked(source, home, links)];
  return applyReplacements(source.document.text, replacements, span)
    .replace(/^(?:\r?\n)+/, "")
    .trimEnd();
}

function relinked({ context, path, newTargets }: Source, home: string, links: readonly Link[]): Replacement[] {
  const targetOf = (link: Link): string => {
    const place = newTargets.get(link);
    if (place) return `${place.path === home ? "" : addressOf(place.path, parentOf(home))}#${place.fragment}`;
    if (home === path || (link.isMention && !namesFile(context, path, link))) return link.target;
    if (link.target.startsWith("#")) return addressOf(path, parentOf(home)) + link.target;
    return isRelative(link.target) ? rebased(link, parentOf(path), parentOf(home)) : link.target;
  };
  return links.map((link) => ({ ...link, text: targetOf(link) })).filter(({ target, text }) => text !== target);
}

/** Link definitions and footnotes, which text anywhere in the file may need. */
const definitionsOf = derivedOnce((document: Document) =>
  blocksOf(document).flatMap(({ start, end, token }, at, blocks) => {
    const footnotes = token.type === "paragraph" ? token.raw.match(/^\[\^[^\]\n]+\](?=:)/gm) : undefined;
    const labels = token.type === "def" ? [`[${token.tag}]`] : footnotes;
    // A footnote's further paragraphs are indented, which the lexer takes for code.
    const next = blocks[at + 1];
    const goesOn = labels?.[0]?.startsWith("[^") && next?.token.type === "code" && next.token.codeBlockStyle;
    return labels ? { start, end: goesOn ? next.end : end, labels } : [];
  }),
);

/** With those that a footnote among them needs in turn. */
function definitionsUsed(document: Document, user: () => string): Span[] {
  const definitions = definitionsOf(document);
  const usedIn = (source: string): Span[] => {
    const text = squeezed(source).toLowerCase();
    return definitions.filter(({ labels }) => labels.some((label) => text.includes(label.toLowerCase())));
  };
  if (definitions.length === 0) return [];
  return usedIn(
    usedIn(user())
      .map(({ start, end }) => document.text.slice(start, end))
      .join("\n"),
  );
}

/** "@types/node" and "@someone" are not paths. */
function namesFile({ resolve }: Context, from: string, { target }: Link): boolean {
  const path = target.replaceAll("\\ ", " ").replace(/#.*|[.,;:!?)]{1,9}$/, "");
  const found = nameOf(path) === "" ? undefined : attempted(() => resolve(besideFile(from, path)));
  return found?.stat.kind === "file";
}

function newFile(path: string, after: string): FileChange {
  return { path, before: null, after, hasBom: false };
}
