import { parsedOnce, type Span } from "./document";
import { parseYaml } from "./yaml";

export type Fields = Readonly<Record<string, unknown>>;

export interface Frontmatter {
  /** Where the body starts. 0 when the file has no frontmatter. */
  readonly end: number;
  /** False when a YAML parser rejects it. The fields are then read line by line, as lenient agents do. */
  readonly isValidYaml: boolean;
  /** YAML takes all of it for one text, as when no space follows its only colon. Some agents then see no fields. */
  readonly isOneText?: boolean;
  readonly fields: Fields;
  /** The lines of each top-level field. */
  readonly spans: ReadonlyMap<string, Span>;
}

/** These bound the reading of faulty frontmatter, which parses each field by itself. */
const MOST_FIELDS = 200;
const LONGEST_FIELD = 8192;

export const NO_FRONTMATTER: Frontmatter = { end: 0, isValidYaml: true, fields: {}, spans: new Map() };

/** Frontmatter as most agents find it: between two lines of `---`, the first of them on line 1. */
export const frontmatterOf = parsedOnce((text): Frontmatter => {
  const start = /^---[ \t]*\r?\n/.exec(text)?.[0].length;
  if (start === undefined) return NO_FRONTMATTER;
  const closing = /^---[ \t]*(?:\r?\n|$)/gm;
  closing.lastIndex = start;
  const found = closing.exec(text);
  return found ? parseFrontmatter(text, { start, end: found.index }, closing.lastIndex) : NO_FRONTMATTER;
});

const NO_BREAK_SPACE = /^(?:[\w-]+:| *-?)\xa0/m;

/** What looks right in an editor and keeps agents from reading the frontmatter, as a phrase with the way to fix it. */
export const invisibleFaultOf = parsedOnce((text): { offset: number; why: string } | undefined => {
  if (!text.startsWith("---")) return undefined;
  if (/^---\r(?!\n)/.test(text)) return { offset: 0, why: "its lines end in CR alone. Save it with LF or CRLF" };
  const offset = text.slice(0, Math.max(0, text.indexOf("\n---"))).search(NO_BREAK_SPACE);
  return offset === -1 ? undefined : { offset, why: "YAML takes a no-break space for a letter. Type a plain space" };
});

/** For an agent that finds the end of frontmatter in its own way. */
export function parseFrontmatter(text: string, yaml: Span, end: number): Frontmatter {
  const spans = fieldSpans(text, yaml);
  const value = yamlValue(text.slice(yaml.start, yaml.end));
  if (isFields(value)) return { end, isValidYaml: true, fields: value, spans };
  const lenient = [...spans].map(([key, span]) => [key, lenientValue(key, text.slice(span.start, span.end))] as const);
  return { end, isValidYaml: false, isOneText: typeof value === "string", fields: Object.fromEntries(lenient), spans };
}

/** Undefined for text that is not a YAML mapping. */
export function parseYamlFields(yaml: string, { uniqueKeys = true } = {}): Fields | undefined {
  const value = yamlValue(yaml, uniqueKeys);
  return isFields(value) ? value : undefined;
}

function yamlValue(yaml: string, uniqueKeys = true): unknown {
  try {
    return parseYaml(yaml, uniqueKeys) ?? {};
  } catch {
    return undefined;
  }
}

export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function fieldSpans(text: string, yaml: Span): Map<string, Span> {
  const keys: RegExpExecArray[] = [];
  for (const key of text.slice(yaml.start, yaml.end).matchAll(/^(["']?)([\w-]+)\1[ \t]*:/gm)) {
    if (keys.push(key) === MOST_FIELDS) break;
  }
  return new Map(
    keys.map(({ 2: key = "", index }, at) => {
      const next = keys[at + 1];
      return [key, { start: yaml.start + index, end: next ? yaml.start + next.index : yaml.end }];
    }),
  );
}

/** One field by itself is often valid although its neighbour is not. Else its text is taken as it stands. */
function lenientValue(key: string, lines: string): unknown {
  const alone = lines.length <= LONGEST_FIELD ? parseYamlFields(lines) : undefined;
  if (alone) return alone[key];
  const value = lines.slice(lines.indexOf(":") + 1).trim();
  if (!value.startsWith("- ")) return value.split("\n").map(unquoted).join(" ");
  return value.split("\n").map((item) => unquoted(item.replace(/^\s*- /, "")));
}

function unquoted(text: string): string {
  return text.trim().replace(/^(["'])([^"']*)\1$/, "$2");
}
