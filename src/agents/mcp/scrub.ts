import { PROJECT_ROOT } from "../../files/views";
import { isFields, type Fields } from "../../base/text/frontmatter";
import { isHarmless } from "./arguments";
import { spellingsOf, withoutEncoded } from "./encodings";
import type { Launch } from "./launch";
import { HIDDEN } from "./secrets";
import type { Offer } from "./support";

/** Shorter ones are all over any schema by chance. */
const SHORTEST = 3;
/** From this length a variable's value is taken out even if it looks harmless: a path or an address can be private. */
const SHORTEST_PRIVATE = 6;

/** Below this length a value is taken out only where it is a whole word. */
const DISTINCTIVE_LENGTH = 8;

export type Scrub = (text: string) => string;

/**
 * Takes out of a server's words what it was given, and this machine's own paths. A setting that is a word of a tool's
 * name stays, as with `--toolsets issues`: agents turn tools on and off by name.
 */
export function scrubberFor(
  { secrets, values }: Launch,
  root: string,
  home: string,
  tools: Offer["tools"] = [],
): Scrub {
  const nameWords = new Set(tools.flatMap(({ name }) => [name, ...(name.match(/[a-z]+/gi) ?? [])]));
  const isPrivate = (value: string): boolean =>
    !nameWords.has(value) && !(value.length < SHORTEST_PRIVATE && isHarmless(value));
  const hidden = [...secrets, ...values.filter(isPrivate)].filter(({ length }) => length >= SHORTEST);
  const paths = new Map<string, string>();
  for (const [folder, spelled] of [[home, "~"] as const, [root, PROJECT_ROOT] as const]) {
    if (/\/./.test(folder)) paths.set(folder, spelled).set(folder.replaceAll("/", "\\"), spelled);
  }
  const spellings = hidden.flatMap(spellingsOf);
  const [anySecret, anything] = [anyOf(spellings), anyOf([...spellings, ...paths.keys()])];
  const hasSecret = (decoded: string): boolean => decoded.search(anySecret) !== -1;
  return (text) =>
    (hidden.length > 0 ? withoutEncoded(text, hasSecret) : text).replace(
      anything,
      (found) => paths.get(found) ?? HIDDEN,
    );
}

export function scrubOffer({ instructions, hasResources, tools }: Offer, scrub: Scrub): Offer {
  const inFields = (fields: Fields): Fields =>
    Object.fromEntries(Object.entries(fields).map(([key, value]) => [scrub(key), inValue(value)]));
  const inValue = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(inValue);
    if (isFields(value)) return inFields(value);
    if (typeof value === "number" && scrub(String(value)) === HIDDEN) return HIDDEN;
    return typeof value === "string" ? scrub(value) : value;
  };
  return {
    hasResources,
    instructions: scrub(instructions),
    tools: tools.map((tool) => ({
      ...tool,
      name: scrub(tool.name),
      description: scrub(tool.description),
      inputSchema: inFields(tool.inputSchema),
    })),
  };
}

/** The longest goes first, so that no part of it is left behind. */
function anyOf(texts: readonly string[]): RegExp {
  const longestFirst = [...new Set(texts)].sort((a, b) => b.length - a.length);
  return new RegExp(longestFirst.map(patternFor).join("|") || "(?!)", "g");
}

function patternFor(text: string): string {
  const literal = text.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");
  return text.length < DISTINCTIVE_LENGTH ? `(?<![A-Za-z\\d])${literal}(?![A-Za-z\\d])` : literal;
}
