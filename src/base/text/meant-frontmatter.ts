// Frontmatter as its author meant it, where agents find none or cannot parse it.
import { parsedOnce, type Document, type Span } from "./document";
import { applyReplacements, type Replacement } from "./edits";
import { frontmatterOf, parseFrontmatter, parseYamlFields, type Frontmatter } from "./frontmatter";
import { repairOf, type Repair } from "./repair";

export interface MeantFrontmatter extends Frontmatter {
  /** Of its opening line. */
  readonly start: number;
  readonly isClosed: boolean;
}

const SEARCHED_CHARACTERS = 8192;
/** Blank lines, a title or a comment, and then the opening line and a key. */
const OPENING = /^((?:\s|<!--(?:(?!-->)[^])*-->|# [^\n]*\n)*)---[ \t]*\r?\n(?=[\w-]+[ \t]*:)/;

const strayFrontmatterOf = parsedOnce((whole): MeantFrontmatter | undefined => {
  const text = whole.slice(0, SEARCHED_CHARACTERS);
  const [opening, above = ""] = (text.includes("---") && OPENING.exec(text)) || [];
  if (opening === undefined) return undefined;
  const rest = text.slice(opening.length);
  const closing = /^---[ \t]*(?:\r?\n|$)/m.exec(rest);
  const end = opening.length + (closing?.index ?? rest.search(/^[ \t]*\r?\n|(?![^])/m));
  const frontmatter = parseFrontmatter(text, { start: opening.length, end }, end + (closing?.[0].length ?? 0));
  return { ...frontmatter, start: above.length, isClosed: closing !== null };
});

export function meantFrontmatterOf(document: Document): MeantFrontmatter | undefined {
  const frontmatter = frontmatterOf(document);
  return frontmatter.end > 0 ? { ...frontmatter, start: 0, isClosed: true } : strayFrontmatterOf(document);
}

/** Why agents do not take it for frontmatter, as a phrase with the way to fix it. */
export function whyNoFrontmatter({ start, isClosed }: MeantFrontmatter): string | undefined {
  if (!isClosed) return "its frontmatter has no closing line. End it with ---";
  return start > 0 ? "its frontmatter does not start on line 1. Move it to the top" : undefined;
}

/** A field's first line and those that go on with it, without the last line end. */
export function fieldSpan({ text }: Document, { spans }: Frontmatter, key: string): Span {
  const { start = 0, end = 0 } = spans.get(key) ?? {};
  const lines = text.slice(start, end).replace(/(?:\r?\n(?:#.*|[ \t]*))*$/, "");
  return { start, end: start + lines.length };
}

/**
 * Puts the frontmatter on line 1, quotes each value that breaks its YAML, and gives some fields new lines. Undefined
 * unless that makes it valid.
 */
export function frontmatterRepair(
  title: string,
  document: Document,
  newLines: ReadonlyMap<string, string> = new Map(),
): Repair | undefined {
  const meant = meantFrontmatterOf(document);
  if (!meant?.isClosed || document.encoding !== "utf-8") return undefined;
  const { text } = document;
  const fields = [...meant.spans.keys()].map((key): Replacement => {
    const span = fieldSpan(document, meant, key);
    const lines = text.slice(span.start, span.end);
    return {
      ...span,
      text: newLines.get(key) ?? (meant.isValidYaml || parseYamlFields(lines) ? lines : quoted(lines)),
    };
  });
  const changed = fields.filter(({ start, end, text: lines }) => lines !== text.slice(start, end));
  const block = applyReplacements(text, changed, meant);
  if (!parseYamlFields(block.replace(/^---.*\r?\n|^---[ \t]*\s*(?![^])/gm, ""))) return undefined;
  if (meant.start === 0) return changed.length > 0 ? repairOf(title, document, changed) : undefined;
  const above = text.slice(0, meant.start).trim();
  return repairOf(title, document, [
    { start: 0, end: meant.end, text: `${block.trimEnd()}\n${above && `${above}\n`}` },
  ]);
}

/** A list, a map or a block of text is left as it is. */
function quoted(lines: string): string {
  const [, key = "", value = ""] = /^([\w-]+)[ \t]*:[ \t]*([^]*)/.exec(lines) ?? [];
  const isText = /^[^\s|>]/.test(value) && !/\n\s*(?:- |[\w-]+:)/.test(value);
  return isText ? `${key}: ${JSON.stringify(value.replace(/\s*\n\s*/g, " ").trim())}` : lines;
}
