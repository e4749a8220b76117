// What can be taken out of a repeated passage without losing a word.
import type { Span } from "../../base/text/document";
import { removal, withLineEndsOf, type Replacement } from "../../base/text/edits";
import { contains, overlaps } from "../../base/text/ranges";
import { isSameFile, type Loaded } from "../../audit/loaded";
import { isInRoot, parentOf } from "../../files/paths";
import { isRelative, linksOf } from "../markdown/links";
import { isEditable, isProtected, protectedSpansOf, whyNotEditable } from "../markdown/protected";
import { headingAt, headingsOf, isMarkdown, isTitle } from "../markdown/headings";
import { unitsOf, type Unit } from "../markdown/units";
import { isSameText, type Passage, type Stretch } from "./passages";

/** Why no fix takes out either place of a passage. Undefined when one does. */
export function whyNotRemovable(passage: Passage): string | undefined {
  const { original, copy } = passage;
  if (isSameText(passage)) {
    return [original, copy].some(({ file }) => isImportEditable(file)) ? undefined : "there is no import to take out";
  }
  const shortens = (going: Stretch, staying: Stretch): boolean =>
    removalsOf(going, staying).some(({ start, end, text }) => end - start > 2 * text.length);
  if (shortens(copy, original) || shortens(original, copy)) return undefined;
  const obstacle = obstacleTo(copy, original) ?? obstacleTo(original, copy);
  if (obstacle) return obstacle;
  return [original, copy].some((place) => isProtected(place.file.document, place))
    ? "it lies in a generated block or a kept section"
    : "no whole sentence, list item, table row or code block is the same in both places";
}

/** Whether the file is imported by a reference that a fix may rewrite. */
export function isImportEditable({ row: { entry } }: Loaded): boolean {
  if (!entry.importedAt) return false;
  const { document, start, end } = entry.importedAt;
  // Some agents follow plain links, and there is nothing plainer to turn those into.
  const isLink = document.text.slice(Math.max(0, start - 2), end).includes("](");
  return !isLink && isMarkdown(document) && isEditable(document) && !isProtected(document, entry.importedAt);
}

/** Takes out each run of units that the other place has word for word. What differs stays, with what it needs. */
export function removalsOf(going: Stretch, staying: Stretch): Replacement[] {
  const { document } = going.file;
  if (obstacleTo(going, staying)) return [];
  const units = unitsOf(document);
  const twins = twinsOf(units, going, staying);
  const pointers = pointersFor(twins, going, staying);
  const gone = withoutNeeded(units, twins, pointers, going);

  const runs: { start: number; end: number; pointer?: string }[] = [];
  for (const unit of units.filter((unit) => gone.has(unit))) {
    const last = runs.at(-1);
    if (last && document.text.slice(last.end, unit.start).trim() === "") last.end = unit.end;
    else runs.push({ start: unit.start, end: unit.end, pointer: pointers.get(unit) });
  }
  return runs.map(({ pointer, ...span }) => {
    const taken = removal(document, span);
    if (pointer === undefined) return taken;
    return {
      ...taken,
      text: withLineEndsOf(document, `\n${pointer}\n${taken.end < document.text.length ? "\n" : ""}`),
    };
  });
}

/** Each unit that could go, with the one that says the same in the other place. */
function twinsOf(units: readonly Unit[], going: Stretch, staying: Stretch): Map<Unit, Unit> {
  const isOneFile = isSameFile(going.file, staying.file);
  const isIn = (unit: Unit, stretch: Stretch, other: Stretch): boolean =>
    overlaps(unit, stretch) && !(isOneFile && overlaps(unit, other));
  const keyOf = ({ key, lead }: Unit): string => `${lead?.key ?? ""}\0${key}`;
  const theirs = unitsOf(staying.file.document).filter((unit) => isIn(unit, staying, going));
  const byKey = new Map(theirs.toReversed().map((unit) => [keyOf(unit), unit]));
  const pinned = [...pinnedSpans(going, staying), ...protectedSpansOf(going.file.document)];

  const twins = new Map<Unit, Unit>();
  for (const unit of units.filter((unit) => isIn(unit, going, staying))) {
    const twin = byKey.get(keyOf(unit));
    if (twin && !pinned.some((span) => overlaps(span, unit))) twins.set(unit, twin);
  }
  return twins;
}

/** What reads the same in both places and is not: an import, and a relative link from another folder. */
function pinnedSpans(going: Stretch, staying: Stretch): Span[] {
  const isOneFolder = parentOf(realPathOf(going)) === parentOf(realPathOf(staying));
  return linksOf(going.file.document).filter(({ isMention, target }) =>
    isMention ? /\.\w/.test(target) : !isOneFolder && isRelative(target),
  );
}

/** Under another heading the same words say something more: that they apply there too. A line then says so. */
function pointersFor(twins: ReadonlyMap<Unit, Unit>, going: Stretch, staying: Stretch): Map<Unit, string> {
  const [here, there] = [going.file.document, staying.file.document];
  const file = isSameFile(going.file, staying.file) ? "" : ` in ${staying.file.row.path}`;
  const pointers = new Map<Unit, string>();
  let doneUntil = 0;
  for (const [unit, twin] of twins) {
    if (unit.start < doneUntil || unit.isHeading) continue;
    const [ours, theirs] = [headingAt(here, unit.start), headingAt(there, twin.start)];
    doneUntil = ours?.own.end ?? headingsOf(here)[0]?.start ?? Infinity;
    if (!ours || isTitle(here, ours) || ours.title === theirs?.title) continue;
    pointers.set(unit, `See also ${theirs ? `"${theirs.title}"` : "the opening"}${file}.`);
  }
  return pointers;
}

/** The units that go: a lead stays with what it leads, and a heading with anything that is left under it. */
function withoutNeeded(
  units: readonly Unit[],
  twins: ReadonlyMap<Unit, Unit>,
  pointers: ReadonlyMap<Unit, string>,
  { file: { document } }: Stretch,
): Set<Unit> {
  const gone = new Set(twins.keys());
  const sections = new Map(headingsOf(document).map(({ start, section }) => [start, section]));
  let nextLeft: Unit | undefined;
  for (const unit of units.toReversed()) {
    const section = sections.get(unit.start);
    if (section && nextLeft && contains(section, nextLeft)) gone.delete(unit);
    if (gone.has(unit) && !pointers.has(unit)) continue;
    nextLeft = unit;
    if (unit.lead && !gone.has(unit)) gone.delete(unit.lead);
  }
  return gone;
}

function obstacleTo(going: Stretch, staying: Stretch): string | undefined {
  const { row, document, scope } = going.file;
  const why = isMarkdown(document) ? whyNotEditable(document) : "is not Markdown";
  if (why) return `${row.path} ${why}`;
  if (isSameFile(going.file, staying.file)) return undefined;
  if (!isInRoot(realPathOf(going))) return `other projects need ${row.path} whole`;
  return scope === "project" && staying.file.scope === "user"
    ? `the team does not have ${staying.file.row.path}`
    : undefined;
}

/** As a report gives it. */
function realPathOf({ file: { row } }: Stretch): string {
  return row.target ?? row.path;
}
