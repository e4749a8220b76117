// The few forms that nearly all frontmatter has. The library takes a tenth of a cold audit over them, and must give the
// same value: on anything of which this is not sure, it gives up, and the library reads the whole text.

const LONGEST = 16_384;
const DEEPEST = 6;
/** Controls, and white space other than plain spaces and line ends. */
const UNUSUAL = /[^\n -~\xa1-\u167f\u1681-\u1fff\u200b-\u2027\u2030-\u205e\u2060-\u2fff\u3001-\ufefe\uff00-\ufffd]/;
const FIELD = /([A-Za-z][\w-]{0,99}):(?: +([^ \n].*)?)?\n((?:(?:[ -].*)?\n)*)/y;
const RESERVED = /^(?:null|true|false)$/i;
const QUOTED = /^"[^"\\]*"$|^'[^']*'$/;
const ESCAPED = /^"(?:[^"\\]|\\["\\nt])*"$/;
const PLAIN = /^[A-Za-z/(\\\xc0-\udbff]/;
const MEANS_MORE = /: | #|:$/;

/** Undefined where it gives up. It throws for the commonest fault, a colon and a space in a field's unquoted text. */
export function parsePlainYaml(text: string): unknown {
  if (text === "" || text.length > LONGEST) return undefined;
  const lines = text.includes("\n") ? text.replaceAll("\r\n", "\n") : `${text}\n`;
  return lines.endsWith("\n") && !UNUSUAL.test(lines) ? mapping(lines, 1) : undefined;
}

function mapping(lines: string, depth: number): unknown {
  const fields = new Map<string, unknown>();
  for (let at = 0; at < lines.length;) {
    FIELD.lastIndex = at;
    const [field = "", key, beside, below = ""] = FIELD.exec(lines) ?? [];
    if (key === undefined || fields.has(key) || RESERVED.test(key)) return undefined;
    if (depth === 1 && beside && PLAIN.test(beside) && /^[^#]*: /.test(beside))
      throw new SyntaxError("It is not valid YAML.");
    const value =
      below.trim() === "" ? onOneLine(beside) : onLinesBelow(beside, below.replace(/(?<!\n)\n+$/, ""), depth);
    if (value === undefined) return undefined;
    fields.set(key, value);
    at += field.length;
  }
  return Object.fromEntries(fields);
}

function onOneLine(written: string | undefined): unknown {
  if (written === undefined) return null;
  const items = /^\[([^[\]{}]+)\]$/.exec(written)?.[1];
  return items === undefined ? scalar(written) : scalars(items.split(/, ?/));
}

function onLinesBelow(beside: string | undefined, below: string, depth: number): unknown {
  const indent = " ".repeat(below.search(/[^ ]/));
  const lines = below.split("\n");
  const isBlank = (line = ""): boolean => line.trim() === "";
  if (isBlank(lines[0]) || isBlank(lines.at(-1)) || lines.some((line) => !isBlank(line) && !line.startsWith(indent)))
    return undefined;
  const inner = lines.map((line) => line.slice(indent.length));
  const text = inner.join("\n");
  if (beside === undefined) return collection(text, depth + 1);
  if (indent === "") return undefined;

  const end = beside.length === 1 ? "\n" : "";
  if (beside === "|" || beside === "|-") return text + end;
  const isFolded = (beside === ">" || beside === ">-") && !text.includes("\n ");
  return isFolded ? text.replace(/\n(\n*)/g, (_, blanks: string) => blanks || " ") + end : undefined;
}

function collection(text: string, depth: number): unknown {
  if (depth > DEEPEST) return undefined;
  if (!text.startsWith("- ")) return mapping(`${text}\n`, depth);
  const values = text.split(/\n+(?=- )/).map((item) => {
    if (/\n(?! {2}|\n)/.test(item)) return undefined;
    const inner = item.slice(2).replaceAll("\n  ", "\n");
    return (inner.includes("\n") ? undefined : scalar(inner)) ?? collection(inner, depth + 1);
  });
  return values.includes(undefined) ? undefined : values;
}

function scalars(written: readonly string[]): unknown {
  const values = written.map(scalar);
  return values.includes(undefined) ? undefined : values;
}

function scalar(written: string): unknown {
  if (QUOTED.test(written)) return written.slice(1, -1);
  if (ESCAPED.test(written)) return JSON.parse(written);
  if (written === "true" || written === "false") return written === "true";
  const isPlain = PLAIN.test(written) && !MEANS_MORE.test(written) && !written.endsWith(" ");
  return isPlain && !RESERVED.test(written) ? written : undefined;
}
