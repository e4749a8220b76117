// A SQLite file keeps each CREATE statement as it was typed, with its comments and quotes.

/** A comment, a quoted text or name, a word, or one mark. */
const TOKEN = /--.*|\/\*[^]*?\*\/|'[^']*'|"[^"]*"|`[^`]*`|\[[^\]]*\]|[\w$]+|\S/g;

export interface Definition {
  /** The words of each item between the outer brackets, without quotes. A column's first word is its name. */
  readonly items: readonly (readonly string[])[];
  /** The words after those brackets, such as an index's WHERE. */
  readonly after: readonly string[];
}

export function definitionOf(sql: unknown): Definition {
  const tokens = (String(sql).match(TOKEN) ?? []).filter((token) => !/^(?:--|\/\*)/.test(token));
  const items: string[][] = [];
  let depth = 0;
  for (const [at, token] of tokens.entries()) {
    if (token === ")" && --depth === 0) return { items, after: tokens.slice(at + 1) };
    if ((token === "(" && depth++ === 0) || (token === "," && depth === 1)) items.push([]);
    else items.at(-1)?.push(token.replace(/^['"`[]([^]*).$/, "$1"));
  }
  return { items, after: [] };
}
