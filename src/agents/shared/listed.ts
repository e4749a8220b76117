import { nameOf, parentOf } from "../../files/paths";
import { trimmed, type Document, type Span } from "../../base/text/document";
import { asText } from "../../base/text/fields";
import { frontmatterOf, type Frontmatter } from "../../base/text/frontmatter";
import { grouped } from "../../base/text/numbers";
import { excerpt, type Entry, type EntryKind, type Loss } from "../entry";
import type { Scan } from "../scan";
import { characterStart } from "./caps";
import { isNotPackages, walk } from "./walk";

/** A skill, command, subagent or rule: a file that describes itself in its frontmatter. */
export interface Described {
  readonly document: Document;
  readonly frontmatter: Frontmatter;
  /** A skill's folder, else the file's name up to its first dot. */
  readonly slug: string;
  readonly name?: string;
  readonly description?: string;
}

export function described(document: Document, frontmatter: Frontmatter = frontmatterOf(document)): Described {
  const file = nameOf(document.path);
  const slug = file.toUpperCase() === "SKILL.MD" ? nameOf(parentOf(document.path)) : file.replace(/(?<=.)\..*/, "");
  const { name, description } = frontmatter.fields;
  return { document, frontmatter, slug, name: asText(name), description: asText(description) };
}

/** What follows the frontmatter, trimmed. */
export function bodySpan({ document, frontmatter }: Pick<Described, "document" | "frontmatter">): Span {
  return trimmed(document, { start: frontmatter.end, end: document.text.length });
}

/** The files under a folder whose names pass. `depth` 1 is the folder's own files. */
export function readDescribed(scan: Scan, folder: string, name: RegExp, depth?: number): Described[] {
  const files = walk(scan, folder, { depth, enters: isNotPackages });
  const found: Described[] = [];
  for (const file of files) {
    const document = name.test(file.name) ? scan.read(file.path) : undefined;
    if (document) found.push(described(document));
  }
  return found;
}

/** An entry of which only `line` is always loaded. */
export function listedEntry(kind: EntryKind, item: Described, line: string, reason: string): Entry {
  const { document, frontmatter } = item;
  const body = { start: frontmatter.end, end: document.text.length };
  const unsent = [
    { ...body, reason: `Only the name and description are always loaded. This is read when the ${kind} is used.` },
  ];
  return { ...entryOf(kind, item, reason), tier: "listed", parts: [line], unsent };
}

/** An entry that costs nothing until the user names it. */
export function manualEntry(kind: EntryKind, item: Described, reason: string): Entry {
  return { ...entryOf(kind, item, reason), tier: "manual", parts: [excerpt(item.document)] };
}

/** The loss of a description, or of its end, to a cap. */
export function descriptionLoss(item: Described, text: string, code: Loss["code"], reason: string): Loss {
  return { ...descriptionSpan(item), text, code, reason };
}

/** A description up to an agent's cap, and the loss of the rest. */
export function cappedDescription(
  item: Described,
  agentName: string,
  characters: number,
): { kept: string; lost: Loss[] } {
  const { description = "" } = item;
  const kept = description.slice(0, characterStart(description, characters));
  const reason = `${agentName} allows a description ${grouped(characters)} characters.`;
  const rest = description.slice(kept.length);
  return { kept, lost: rest ? [descriptionLoss(item, rest, "truncated", reason)] : [] };
}

function descriptionSpan({ frontmatter }: Described): Span {
  return frontmatter.spans.get("description") ?? { start: 0, end: frontmatter.end };
}

function entryOf(kind: EntryKind, { document, name, slug }: Described, reason: string): Omit<Entry, "tier" | "parts"> {
  return { kind, path: document.path, document, name: name ?? slug, reason };
}
