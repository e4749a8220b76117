// Makes any set of changes at once, each given against the files as they are now, so that every link still leads where it did.
import { addTo } from "../../base/lists";
import { wholeOf, type Span } from "../../base/text/document";
import { applyReplacements, removal, withLineEndsOf, type Replacement } from "../../base/text/edits";
import { contains } from "../../base/text/ranges";
import { parentOf } from "../../files/paths";
import { anchorNamed, anchorsOf, fragmentsOf } from "../markdown/anchors";
import { headingAt } from "../markdown/headings";
import {
  addressOf,
  definitionsOf,
  isRelative,
  linksOf,
  rebased,
  referencesOf,
  type Labelled,
  type Link,
} from "../markdown/links";
import { isEditable, isProtected } from "../markdown/protected";
import { countBefore, startingIn } from "../markdown/spans";
import { sourceOf } from "../markdown/tree";
import { anchorPlaces, type AnchorPlace } from "./anchor-places";
import type { Context, Source } from "./context";
import type { Change, Cut, Extract, Home } from "./draft";
import type { FileChange } from "../../files/change";
import { linksTo, placeOf } from "./incoming-links";
import { refuse } from "./plan-error";
import { documentWith } from "./steps/words";
import { labelsOf, linesId } from "./texts";

/** All the changes, by file and in the order of its text. */
interface Work {
  readonly context: Context;
  readonly cuts: ReadonlyMap<Source, readonly Cut[]>;
  readonly edits: ReadonlyMap<Source, readonly Replacement[]>;
  /** For the links whose anchor has moved. */
  readonly newTargets: ReadonlyMap<Link, AnchorPlace>;
}

/** The files that differ afterwards. It refuses changes that would break a link. */
export function combine(context: Context, changes: readonly Change[]): FileChange[] {
  const [cuts, edits] = [new Map<Source, Cut[]>(), new Map<Source, Replacement[]>()];
  const [arrivals, homes] = [new Map<string, Extract[]>(), new Map<string, Home>()];
  for (const change of changes) {
    for (const cut of change.cuts ?? []) addTo(cuts, cut.source, cut);
    for (const edit of change.edits ?? []) addTo(edits, edit.source, edit);
    for (const home of change.move?.homes ?? []) {
      homes.set(home.path, home);
      for (const extract of change.move?.extracts ?? []) addTo(arrivals, home.path, extract);
    }
  }
  for (const spans of [...cuts.values(), ...edits.values()]) spans.sort((a, b) => a.start - b.start || b.end - a.end);

  const pages = [...homes.keys()].flatMap((path) => context.sourceAt(path) ?? []);
  const { newTargets, linkers } = followAnchors(context, cuts, arrivals);
  const work = { context, cuts, edits, newTargets };
  const texts = new Map<string, string>();
  for (const source of new Set([...cuts.keys(), ...edits.keys(), ...linkers, ...pages]))
    texts.set(source.path, textLeftIn(work, source));
  for (const [path, home] of homes)
    texts.set(path, withExtracts(work, home, texts.get(path), arrivals.get(path) ?? []));
  for (const { path, edit } of changes.flatMap(({ settings = [] }) => settings))
    texts.set(path, edit(texts.get(path) ?? context.sourceAt(path)?.document.text ?? ""));

  return [...texts].flatMap(([path, after]) => {
    const { text: before = null, hasBom = false } = context.sourceAt(path)?.document ?? {};
    return before === after ? [] : { path, before, after, hasBom };
  });
}

function followAnchors(context: Context, cuts: Work["cuts"], arrivals: ReadonlyMap<string, readonly Extract[]>) {
  const places = anchorPlaces(context, cuts, arrivals);
  const [newTargets, linkers] = [new Map<Link, AnchorPlace>(), new Set<Source>()];
  for (const source of cuts.keys()) {
    const { path, document } = source;
    const hasMoved = (anchor: ReturnType<typeof anchorsOf>[number]): boolean =>
      places.get(anchor)?.path !== path || places.get(anchor)?.fragment !== fragmentsOf(document).get(anchor);
    for (const { from, link, fragment } of anchorsOf(document).some(hasMoved) ? linksTo(context, source) : []) {
      const anchor = anchorNamed(document, fragment);
      const isGone = cutAround(cuts.get(from) ?? [], link)?.isLossy;
      if (!anchor || !hasMoved(anchor) || isGone) continue;
      const what = `${linesId(from, link)} links to ${source.name}#${fragment}`;
      const place = places.get(anchor) ?? refuse(`${what}, which would be gone. Keep that heading.`);
      if (!isEditable(from.document) || isProtected(from.document, link))
        refuse(
          `${what}, in generated or kept text, and that link would break. Leave the section, or edit the link first.`,
        );
      newTargets.set(link, place.fragment === fragment.toLowerCase() ? { ...place, fragment } : place);
      linkers.add(from);
    }
  }
  return { newTargets, linkers };
}

function cutAround(cuts: readonly Cut[], span: Span): Cut | undefined {
  const next = countBefore(cuts, span.start + 1);
  return cuts.slice(Math.max(0, next - 2), next).find((cut) => contains(cut, span));
}

/** What stays of a file. A link's definition stays for as long as any text there uses it. */
function textLeftIn(work: Work, source: Source): string {
  const { path, document } = source;
  const all = work.cuts.get(source) ?? [];
  const written = all.flatMap(({ text }) => text?.toLowerCase() ?? []).join("\n");
  const needed = definitionsFor(source, [
    ...referencesOf(document).filter((reference) => !cutAround(all, reference)),
    ...definitionsOf(document).filter(
      ({ label }) => written.includes(`[${label}]`) && !written.includes(`[${label}]:`),
    ),
  ]);
  const cuts = all.flatMap((cut) => {
    const spans = startingIn(needed, cut);
    if (cut.text === undefined && spans[0] && isAllOf(source, cut, spans[0])) return [];
    const kept = spans.map((span) => textOf(work, source, path, span));
    return kept.length === 0 ? cut : { ...cut, text: [cut.text ?? [], kept].flat().join("\n\n"), isInList: false };
  });
  return textOf(work, source, path, wholeOf(document), cuts);
}

function isAllOf({ document }: Source, piece: Span, definition: Span): boolean {
  return sourceOf(document, piece).trim() === sourceOf(document, definition).trim();
}

/** A page with moved text at its end. */
function withExtracts(
  work: Work,
  { path, frontmatter }: Home,
  page: string | undefined,
  extracts: readonly Extract[],
): string {
  const parts = [page?.trimEnd() ?? "", frontmatter ? `---\n${frontmatter.join("\n")}\n---` : ""].filter(Boolean);
  const definitions = new Set<string>();
  let hasText = Boolean(page?.trim());
  for (const { source, spans: all } of extracts) {
    const { document } = source;
    const used = definitionsFor(
      source,
      all.flatMap((span) => startingIn(referencesOf(document), span)),
    );
    // A file's definitions often stand in its last section, and are for the text of others.
    const others = definitionsFor(
      source,
      referencesOf(document).filter((reference) => !cutAround(work.cuts.get(source) ?? [], reference)),
    ).filter((definition) => !used.includes(definition));
    const spans = all.filter((span) => !startingIn(others, span).some((other) => isAllOf(source, span, other)));
    const duplicates = (work.cuts.get(source) ?? [])
      .filter(({ twin }) => twin)
      .map((cut) => ({ ...cut, text: undefined }));
    const runs = merged(source, spans).map(({ start, end }) => ({ start, end }));
    const first = spans.find((span) => ![...labelsOf(document).values()].some((label) => label === span));
    const heading = first && headingAt(document, first.end - 1);
    // It must not seem to belong to the section above it.
    if (hasText && first && (!heading || heading.start < first.start || heading.depth > 2))
      parts.push(`## ${source.name}`);
    for (const run of runs)
      parts.push(
        textOf(work, source, path, run, startingIn(duplicates, run))
          .replace(/^\s*\n/, "")
          .trimEnd(),
      );
    for (const span of used)
      if (!runs.some((run) => contains(run, span))) definitions.add(textOf(work, source, path, span));
    hasText = true;
  }
  const text = `${[...parts, ...definitions].filter(Boolean).join("\n\n")}\n`;
  const [old, added] = [page?.trimEnd() ?? "", text.slice(page?.trimEnd().length)];
  const model = (old === "" ? undefined : work.context.sourceAt(path)) ?? extracts[0]?.source;
  return old + (model ? withLineEndsOf(model.document, added) : added);
}

/** A span as it must read in the file at the real path `home`. */
function textOf(work: Work, source: Source, home: string, span: Span, cuts: readonly Cut[] = []): string {
  const { document } = source;
  const isWhole = span.start === 0 && span.end === document.text.length && home === source.path;
  const all = work.edits.get(source) ?? [];
  const edits = isWhole ? all : startingIn(all, span).filter(({ start, end }) => start < end);
  const links = home !== source.path || work.newTargets.size > 0 ? startingIn(linksOf(document), span) : [];
  const relinked = links
    .filter((link) => !edits.some((edit) => edit.start < link.end && link.start < edit.end))
    .flatMap((link) => {
      const text = targetOf(work, source, home, link);
      return text === link.target ? [] : { ...link, text };
    });
  const placed =
    home === source.path ? edits : edits.map((edit) => ({ ...edit, text: rehomed(work, source, home, edit.text) }));
  const gaps = merged(source, cuts).map((run) => gapOf(source, run, run.items));
  const insertions = placed.filter(({ start, end }) => start === end && start === span.end);
  const text = applyReplacements(
    document.text,
    [...gaps, ...placed.filter((edit) => !insertions.includes(edit)), ...relinked],
    span,
  );
  return text + insertions.map((edit) => edit.text).join("");
}

/** Joins spans that only white space parts. */
function merged<Item extends Span>({ document }: Source, spans: readonly Item[]): (Span & { items: Item[] })[] {
  const runs: { start: number; end: number; items: Item[] }[] = [];
  for (const span of spans) {
    const last = runs.at(-1);
    if (!last || /\S/.test(document.text.slice(last.end, span.start)))
      runs.push({ start: span.start, end: span.end, items: [span] });
    else {
      last.end = Math.max(last.end, span.end);
      last.items.push(span);
    }
  }
  return runs;
}

/** What stands in the place of cuts that meet, parted from its neighbours as Markdown needs. */
function gapOf({ document }: Source, run: Span, cuts: readonly Cut[]): Replacement {
  const gap = removal(document, run);
  const written = cuts.filter(({ text }) => text !== undefined);
  if (written.length === 0) return gap;
  const lineEnd = gap.text === "" && written.every(({ isInList }) => isInList) ? "" : "\n";
  const paragraphs = written.map(({ text }) => text).join(`\n${lineEnd}`);
  // `removal` says nothing of blank lines at either end of the file.
  const above =
    gap.start === 0
      ? ""
      : written[0]?.isInList && !/\n\s*\n/.test(document.text.slice(gap.start - 1, run.start))
        ? ""
        : "\n";
  const below =
    gap.end === document.text.length
      ? ""
      : written.at(-1)?.isInList && !/\n\s*\n/.test(document.text.slice(run.end, gap.end))
        ? ""
        : "\n";
  return { ...gap, text: withLineEndsOf(document, `${above}${paragraphs}\n${below}`) };
}

function targetOf({ context, newTargets }: Work, { path }: Source, home: string, link: Link): string {
  const place = newTargets.get(link);
  if (place) return `${place.path === home ? "" : addressOf(place.path, parentOf(home))}#${place.fragment}`;
  if (home === path || (link.isMention && !placeOf(context, path, link))) return link.target;
  if (link.target.startsWith("#")) return addressOf(path, parentOf(home)) + link.target;
  return isRelative(link.target) ? rebased(link, parentOf(path), parentOf(home)) : link.target;
}

/** Words that a step wrote for one file, as they must read in another. */
function rehomed(work: Work, source: Source, home: string, words: string): string {
  return applyReplacements(
    words,
    linksOf(documentWith(words)).map((link) => ({ ...link, text: targetOf(work, source, home, link) })),
  );
}

/** The definitions that these references use, with those that a footnote among them uses in turn. */
function definitionsFor({ document }: Source, references: readonly Labelled[]): Labelled[] {
  const labels = new Set(references.map(({ label }) => label));
  const byLabel = new Map(
    definitionsOf(document)
      .toReversed()
      .map((definition) => [definition.label, definition]),
  );
  for (const label of labels) {
    const definition = byLabel.get(label);
    for (const inner of definition ? startingIn(referencesOf(document), definition) : []) labels.add(inner.label);
  }
  return definitionsOf(document).filter(
    (definition) => labels.has(definition.label) && byLabel.get(definition.label) === definition,
  );
}
