// Readers for the values in a log's rows.
import { attempted } from "../../base/errors";
import { isFields, type Fields } from "../../base/text/frontmatter";

const LONGEST_NAME = 1024;
const DEEPEST = 40;
const NOT_TEXT = /^(?:image|input_image|document|tool_reference)$/;
const NOT_TEXT_CHARACTERS = 4000;

/** An id, a name or a path. Anything longer is a log's text in the wrong place, which is never kept. */
export function asName(value: unknown): string | undefined {
  return typeof value === "string" && value !== "" && value.length <= LONGEST_NAME ? value : undefined;
}

/** 0 when it is left out. NaN when it is no count, which makes `Thread.request` skip the request. */
export function asTokens(value: unknown): number {
  if (value === undefined || value === null) return 0;
  return typeof value === "number" && Number.isSafeInteger(value) && value >= 0 ? value : NaN;
}

/** In milliseconds, from those or from an ISO date. */
export function asTime(value: unknown): number | undefined {
  const time = typeof value === "string" ? Date.parse(value) : value;
  return typeof time === "number" && time > 0 && time <= 8.64e15 ? time : undefined;
}

export function asItems(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : [];
}

export function asRecords(value: unknown): Fields[] {
  return asItems(value).filter(isFields);
}

/** The text of a string, of a block with `text` or `content`, or of a list of those. */
export function textIn(value: unknown): string {
  const textOf = (part: unknown): string => {
    const text = isFields(part) ? (part.text ?? part.content) : part;
    return typeof text === "string" ? text : "";
  };
  return Array.isArray(value) ? value.map(textOf).join("\n") : textOf(value);
}

/** About how long a value is as a model gets it. A picture, or a tool whose schema is loaded, stands for a usual size. */
export function charactersIn(value: unknown, depth = 0): number {
  if (typeof value === "string") return value.length;
  if (typeof value !== "object" || value === null || depth > DEEPEST) return 0;
  let characters = 0;
  if (Array.isArray(value)) {
    for (const item of value) characters += charactersIn(item, depth + 1);
    return characters;
  }
  const fields = value as Fields;
  if (typeof fields.type === "string" && NOT_TEXT.test(fields.type)) return NOT_TEXT_CHARACTERS;
  for (const key in fields) if (key !== "type") characters += charactersIn(fields[key], depth + 1);
  return characters;
}

export function asJson(text: unknown): Fields {
  const value = typeof text === "string" ? attempted((): unknown => JSON.parse(text)) : text;
  return isFields(value) ? value : {};
}

/** The first "cwd" in the start of a log whose first row holds no text before it. */
export function cwdInHead(head: string): string | undefined {
  const quoted = /"cwd": ?("(?:[^"\\]|\\.)*")/.exec(head)?.[1];
  return quoted && asName(attempted((): unknown => JSON.parse(quoted)));
}
