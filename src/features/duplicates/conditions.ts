// All that may say what a passage applies to. It is judged by form, since the words may be in any language.
import { hashOf } from "../../agents/mcp/fingerprint";
import type { Loaded } from "../../audit/loaded";
import { derivedOnce, type Document } from "../../base/text/document";
import { nameOf } from "../../files/paths";
import { headingAt, isMainFile, isTitle, type Heading, topicsOver } from "../markdown/headings";
import { blocksOf } from "../markdown/tree";
import { countBefore } from "../markdown/spans";
import { isLabel, unitsOf, type Unit } from "../markdown/units";

export interface Conditions {
  /** The file's folder or name, and the headings and the bold label over the unit. */
  readonly subjects: readonly string[];
  /** Stands for the prose that comes before it under those headings, such as "These are for staging." 0 for none. */
  readonly lead: number;
}

export function conditionsOf({ row, document }: Loaded, unit: Unit): Conditions {
  const path = row.target ?? row.path;
  // A main file is about all of its folder, and any other about what its name says.
  const file =
    isMainFile(row.path) || isMainFile(path)
      ? row.path.replace(/(?:^|\/)(?:\..*|[^/]*)$/, "")
      : nameOf(path).replace(/\..*/, "");
  const { lead = 0, label } = leadsOf(document).get(unit) ?? {};
  const subjects = [file, ...topicsOver(document, unit.end - 1).map(({ title }) => title), label ?? ""];
  // Any other mark may be all that tells two apart, as in "Node < 18" and "Node > 18".
  return { subjects: subjects.map((one) => one.toLowerCase().replace(/[\s*_`:：-]/g, "")).filter(Boolean), lead };
}

const leadsOf = derivedOnce((document: Document) => {
  const blocks = blocksOf(document);
  const leads = new Map<Unit, { lead: number; label?: string }>();
  const atEnd = new Map<Heading | undefined, number>();
  let [lead, label] = [0, undefined as string | undefined];
  for (const unit of unitsOf(document)) {
    const heading = headingAt(document, unit.end - 1);
    if (unit.isHeading) {
      // What opens a main file introduces the project, and narrows no section.
      const parent = heading?.parent;
      const isOpening = isMainFile(document.path) && (!parent || isTitle(document, parent));
      [lead, label] = [isOpening ? 0 : (atEnd.get(parent) ?? 0), undefined];
    }
    if (isLabel(unit)) label = unit.key;
    leads.set(unit, { lead, label });
    const isProse = /^(?:Paragraph|Blockquote|HTMLBlock)$/.test(blocks[countBefore(blocks, unit.end) - 1]?.kind ?? "");
    if (isProse && !unit.key.startsWith("@")) lead = parseInt(hashOf(`${lead} ${unit.key}`), 16);
    atEnd.set(heading, lead);
  }
  return leads;
});
