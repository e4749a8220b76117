// Stops a file from being loaded, and leaves a link to it.
import { onDisk, withImports, loadedBy } from "../../../audit/loaded";
import { addTo, firstOfEach } from "../../../base/lists";
import { oncePerObject } from "../../../base/memo";
import type { Span } from "../../../base/text/document";
import { wholeLines, withLineEndsOf } from "../../../base/text/edits";
import { isInRoot, nameOf } from "../../../files/paths";
import { isImportEditable } from "../../duplicates/removal";
import { isMainFile } from "../../markdown/headings";
import { linksOf } from "../../markdown/links";
import { hasKeptSection, isEditable, isProtected } from "../../markdown/protected";
import { isNamedInSettings, sendersOf, type Context, type Load, type Source } from "../context";
import type { Change, Draft } from "../draft";
import { placeOf } from "../incoming-links";
import type { StepOf } from "../plan";
import { refuse } from "../plan-error";
import { isMovable, sharedSource } from "../texts";
import { unlistedText } from "./unlist";
import { checkedWhen, linkTo, pointerTo } from "./words";

/** `@path` in a file, with its `@`. */
export interface ImportSite extends Span {
  readonly source: Source;
}

const FOR_PEOPLE =
  /^(?:readme|changelog|changes|history|news|release[-_ ]?notes|licen[cs]e)(?:[._-][\w-]+)?(?:\.\w+)?$/i;

export function draftUnload(context: Context, { file, when }: StepOf<"unload">): Draft {
  return unloaded(context, sharedSource(context, file), when);
}

/** Also for a personal file, which only a quick fix may name. */
export function unloaded(context: Context, target: Source, when: string | undefined): Draft {
  const { name, document } = target;
  if (hasKeptSection(document)) refuse(`${name} is marked "token-budget: keep".`);
  const senders = sendersOf(context, target);
  const fixed = senders.find((load) => load.row.entry.importedAt && !isImportEditable(load));
  if (fixed) refuse(`${name} is ${fixed.row.entry.reason}, in text that no step edits.`);

  const isShared = senders.some(({ scope }) => scope === "project");
  const sites = firstOfEach(
    [...senders.flatMap((load) => importSiteOf(context, load) ?? []), ...(mentionsIn(context).get(target.path) ?? [])],
    ({ source, start }) => `${source.path} ${start}`,
  ).filter(({ source }) => !isShared || sendersOf(context, source).some(isMovable));
  const listed = senders.filter(({ row, scope }) => row.entry.listedIn && scope === "project");
  const edits = [
    ...sites.map((site, at) => ({ ...site, text: inPlaceOf(context, site, target, at === 0 ? when : undefined) })),
    ...firstOfEach(
      listed.map((load) => pointerFor(context, load, when)),
      ({ source }) => source.path,
    ),
  ];
  const [at] = edits;
  if (!at) {
    const named = senders.find(({ row }) => isNamedInSettings(row));
    if (named)
      refuse(`${name} is ${named.row.entry.reason}, by an entry that no step edits. Narrow that entry by hand.`);
    const why = senders[0] ? `loads by itself (${senders[0].row.entry.reason})` : "is not loaded on every request";
    refuse(`${name} ${why}, so there is no import to take out. Move or scope its text instead.`);
  }
  const family = senders.flatMap((load) => familiesOf(load.measurement)(load));
  return {
    id: `link-import:${name}`,
    kind: "link-import",
    title: `Link to ${name} instead of loading it`,
    safety: family.every(({ row }) => FOR_PEOPLE.test(nameOf(row.path))) ? "safe" : "unsafe",
    at,
    change: { edits, settings: listed.flatMap((load) => unlisted(context, load)) },
  };
}

/** Gives a load with all that it imports. */
export const familiesOf = oncePerObject((measurement: Load["measurement"]) => withImports(loadedBy(measurement)));

export function importSiteOf({ audit, sourceAt }: Context, { row }: Pick<Load, "row">): ImportSite | undefined {
  if (!row.entry.importedAt) return undefined;
  const { document, start, end } = row.entry.importedAt;
  const source = sourceAt(onDisk(audit.workspace, row, document));
  // The whole file is imported, whatever fragment follows its name.
  const [fragment = ""] = /^#[^\s)]*\w/.exec(document.text.slice(end, end + 200)) ?? [];
  return source && { source, start: start - Number(document.text[start - 1] === "@"), end: end + fragment.length };
}

export function isAlone({ source, start, end }: ImportSite): boolean {
  const { text } = source.document;
  const line = wholeLines(text, { start, end });
  return /^\s*(?:[-*+]\s+)?$/.test(text.slice(line.start, start)) && text.slice(end, line.end).trim() === "";
}

/** An agent imports a file only once, so a second mention would take the first one's place. */
const mentionsIn = oncePerObject((context: Context) => {
  const sites = new Map<string, ImportSite[]>();
  for (const [source, loads] of context.loads) {
    const { document } = source;
    for (const link of document.text.includes("@") && loads.some(isMovable) ? linksOf(document) : []) {
      const isImport = link.isMention && document.text[link.start - 1] === "@";
      const place = isImport && !isProtected(document, link) && placeOf(context, source.path, link);
      const end = link.start + link.target.replace(/[.,;:!?)]+$/, "").length;
      if (place) addTo(sites, place.path, { source, start: link.start - 1, end });
    }
  }
  return sites;
});

/** In a sentence the link stands where the import did, so that the sentence still reads. */
function inPlaceOf(context: Context, site: ImportSite, { path }: Source, when: string | undefined): string {
  if (isAlone(site)) return pointerTo(context, site.source, path, when);
  return (
    linkTo(context, site.source, path) + (when === undefined ? "" : ` (${checkedWhen(when).replaceAll("|", "\\|")})`)
  );
}

/** Settings hold no link, so it goes at the end of a file that the agent is still sent. */
function pointerFor(context: Context, load: Load, when: string | undefined): NonNullable<Change["edits"]>[number] {
  const others = [...context.loads.values()]
    .flat()
    .filter((other) => other.measurement === load.measurement && other.source !== load.source && isMovable(other));
  const { source } =
    others.find(({ row }) => isMainFile(row.path)) ??
    others[0] ??
    refuse(`${load.measurement.report.name} is sent no other file that could link to ${load.source.name}.`);
  const { text } = source.document;
  const pointer = `${text.endsWith("\n") ? "" : "\n"}\n${pointerTo(context, source, load.source.path, when)}\n`;
  return { source, start: text.length, end: text.length, text: withLineEndsOf(source.document, pointer) };
}

function unlisted({ audit, sourceAt }: Context, { row, source }: Load): NonNullable<Change["settings"]> {
  if (!row.entry.listedIn) return [];
  const { document, key, value } = row.entry.listedIn;
  const settings = sourceAt(onDisk(audit.workspace, row, document));
  if (!settings || !isInRoot(settings.name) || !isEditable(document))
    refuse(`${source.name} is ${row.entry.reason}, which no step edits.`);
  return [{ path: settings.path, edit: (text) => unlistedText(text, /\.jsonc?$/.test(settings.path), key, value) }];
}
