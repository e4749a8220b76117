// Nearly all frontmatter is a few lines of `key: value` and short lists. Reading those here saves a cold start a tenth of
// its time, and a folder of a thousand rules far more. It must give up on anything that it is not sure of: a property test
// holds it equal to the library.

const UNSURE = Symbol("unsure");
const FIELD = /^([A-Za-z][\w-]{0,99}):(?: +(.*))?$/;
const ITEM = /^( *)- +(.*)$/;
/** Control characters, and white space that YAML and `trimEnd` do not agree on. */
const UNUSUAL = /[^\n -~\xa1-\ufefe]|[^\S \n]/;
const KEYWORD = /^(?:true|false|null)$/i;

/** Undefined when the text needs the real parser. */
export function parseFlatYaml(text: string): Record<string, unknown> | undefined {
  const source = text.replaceAll("\r\n", "\n");
  if (UNUSUAL.test(source)) return undefined;
  const fields = new Map<string, unknown>();
  let list: { readonly key: string; readonly items: unknown[]; indent?: string } | undefined;

  for (const line of source.split("\n").map((untrimmed) => untrimmed.trimEnd())) {
    if (line === "") continue;
    const [, indent, item] = ITEM.exec(line) ?? [];
    const [, key, typed] = FIELD.exec(line) ?? [];
    const value = scalarOf(item ?? typed);
    if (value === UNSURE) return undefined;
    if (list && item !== undefined && (list.indent ??= indent) === indent) {
      list.items.push(value);
      fields.set(list.key, list.items);
    } else if (key !== undefined && !fields.has(key) && !KEYWORD.test(key)) {
      fields.set(key, value);
      list = typed === undefined ? { key, items: [] } : undefined;
    } else {
      return undefined;
    }
  }
  return fields.size > 0 ? Object.fromEntries(fields) : undefined;
}

function scalarOf(typed: string | undefined): unknown {
  if (typed === undefined) return null;
  if (typed === "true" || typed === "false") return typed === "true";
  if (/^"[^"\\]*"$|^'[^']*'$/.test(typed)) return typed.slice(1, -1);
  const isPlainText = /^[A-Za-z\xa1-\ufefe]/.test(typed) && !KEYWORD.test(typed) && !/: | #|:$/.test(typed);
  return isPlainText ? typed : UNSURE;
}
