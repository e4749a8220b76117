// What can be taken out of a repeated passage without losing a word.
import { isSameFile, type Loaded } from "../../audit/loaded";
import { addTo } from "../../base/lists";
import type { Span } from "../../base/text/document";
import { contains, overlaps } from "../../base/text/ranges";
import { isInRoot, parentOf } from "../../files/paths";
import { anchorNamed } from "../markdown/anchors";
import { headingAt, isMarkdown } from "../markdown/headings";
import { isRelative, linksOf, referencesOf, type Link } from "../markdown/links";
import { isEditable, isProtected, whyNotEditable } from "../markdown/protected";
import { countBefore, startingIn } from "../markdown/spans";
import { isLabel, unitsOf, type Unit } from "../markdown/units";
import { conditionsOf } from "./conditions";
import { isSameText, type Passage, type Stretch } from "./passages";

const MOST_NAMESAKES = 20;

/** Why no fix takes out either place of a passage. Undefined when one does. */
export function whyNotRemovable(passage: Passage): string | undefined {
  const { original, copy } = passage;
  if (isSameText(passage)) {
    return [original, copy].some(({ file }) => isImportEditable(file)) ? undefined : "there is no import to take out";
  }
  if (removalsOf(copy, original).length > 0 || removalsOf(original, copy).length > 0) return undefined;
  const obstacle = obstacleTo(copy, original) ?? obstacleTo(original, copy);
  if (obstacle) return obstacle;
  if (isAboutOtherThings(passage)) return "each place may apply to something else";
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

/** The units that the other place has word for word, and about the same thing. What differs stays, with what it needs. */
export function removalsOf(going: Stretch, staying: Stretch): Span[] {
  if (obstacleTo(going, staying)) return [];
  const twins = [...twinsOf(going, staying)].filter(([unit, twin]) => holdsWherever(staying, twin, going, unit));
  return withoutNeeded(going, new Set(twins.map(([unit]) => unit)));
}

/** Whether the two places repeat words only where they speak of different things, such as "Staging" and "Production". */
export function isAboutOtherThings({ original, copy }: Passage): boolean {
  const twins = [...twinsOf(copy, original)].filter(([unit]) => !unit.isHeading);
  return (
    twins.length > 0 &&
    !twins.some(
      ([unit, twin]) => holdsWherever(original, twin, copy, unit) || holdsWherever(copy, unit, original, twin),
    )
  );
}

/** Each unit of one place, with the one that says the same in the other. */
function twinsOf(going: Stretch, staying: Stretch): Map<Unit, Unit> {
  const isOneFile = isSameFile(going.file, staying.file);
  const unitsIn = (stretch: Stretch, other: Stretch): Unit[] => {
    const units = unitsOf(stretch.file.document);
    const near = units.slice(Math.max(0, countBefore(units, stretch.start + 1) - 1), countBefore(units, stretch.end));
    return near.filter((unit) => overlaps(unit, stretch) && !(isOneFile && overlaps(unit, other)));
  };
  const keyOf = ({ key, lead }: Unit): string => `${lead?.key ?? ""}\0${key}`;
  const byKey = new Map<string, Unit[]>();
  for (const unit of unitsIn(staying, going)) addTo(byKey, keyOf(unit), unit);

  const twins = new Map<Unit, Unit>();
  for (const unit of unitsIn(going, staying)) {
    const namesakes = byKey.get(keyOf(unit)) ?? [];
    const twin =
      namesakes.slice(0, MOST_NAMESAKES).find((other) => holdsWherever(staying, other, going, unit)) ?? namesakes[0];
    if (twin && !isPinned(unit, going, staying)) twins.set(unit, twin);
  }
  return twins;
}

/** What reads the same in both places and is not: an import, and a link that leads elsewhere from there. */
function isPinned(unit: Unit, going: Stretch, staying: Stretch): boolean {
  const { document } = going.file;
  if (isProtected(document, unit)) return true;
  const isOneFolder = parentOf(realPathOf(going)) === parentOf(realPathOf(staying));
  const isElsewhere = ({ isMention, target }: Link): boolean => {
    if (isMention) return /\.\w/.test(target);
    return target.startsWith("#")
      ? !anchorNamed(staying.file.document, target.slice(1))
      : !isOneFolder && isRelative(target);
  };
  const usesDefinition = !isSameFile(going.file, staying.file) && startingIn(referencesOf(document), unit).length > 0;
  return usesDefinition || startingIn(linksOf(document), unit).some(isElsewhere);
}

/** Whether the unit that stays holds wherever the one that goes did: nothing narrows it that does not narrow the other. */
function holdsWherever(staying: Stretch, twin: Unit, going: Stretch, unit: Unit): boolean {
  const [wide, narrow] = [conditionsOf(staying.file, twin), conditionsOf(going.file, unit)];
  return (
    wide.subjects.every((subject) => narrow.subjects.includes(subject)) &&
    (wide.lead === 0 || wide.lead === narrow.lead)
  );
}

/** Of the units that could go: a lead stays with what it leads, and a heading or a label with anything left under it. */
function withoutNeeded({ file: { document } }: Stretch, gone: Set<Unit>): Unit[] {
  const units = unitsOf(document);
  const twins = [...gone];
  const [first, last] = [countBefore(units, twins[0]?.start ?? 0), countBefore(units, twins.at(-1)?.end ?? 0)];
  let nextLeft = units[last];
  if (nextLeft?.lead) gone.delete(nextLeft.lead);
  for (const unit of units.slice(first, last).reverse()) {
    const heading = headingAt(document, unit.end - 1);
    const isOver =
      nextLeft &&
      (unit.isHeading
        ? heading && contains(heading.section, nextLeft)
        : isLabel(unit) && !nextLeft.isHeading && !isLabel(nextLeft));
    if (isOver) gone.delete(unit);
    if (gone.has(unit)) continue;
    nextLeft = unit;
    if (unit.lead) gone.delete(unit.lead);
  }
  return twins.filter((unit) => gone.has(unit));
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
