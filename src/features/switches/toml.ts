// A change to a TOML file that keeps its comments and layout. The parser gives no offsets, so each place where the
// change could go is tried, and the parser says which was right.
import { parse } from "smol-toml";
import { attempted } from "../../base/errors";
import { isSameData } from "../../base/memo";
import { applyReplacements } from "../../base/text/edits";
import { fieldAt } from "../../base/text/fields";
import { emptiedBy, without, type Place, type Write } from "./settings-data";

/** A string, a flat inline table, or a switch inside one. */
const ITEM = String.raw`(?:"[^"\n]*"|'[^'\n]*'|\{[^{}]*\}|\w+ *= *(?:true|false))`;

/** Undefined when the text is not valid, or has a value of another type there. */
export function changedToml(text: string, change: Write): string | undefined {
  const valueIn = (toml: string): unknown => attempted(() => fieldAt(parse(toml), ...change.keys));
  const old = valueIn(text);
  const wanted = "set" in change ? change.set : [...(Array.isArray(old) ? (old as unknown[]) : []), change.append];
  const eol = text.includes("\r\n") ? "\r\n" : "\n";
  for (const tried of variantsOf(text, change, wanted, eol)) if (isSameData(valueIn(tried), wanted)) return tried;
  return undefined;
}

/** A table or list that is left empty goes too, where it can. */
export function tomlWithout(text: string, place: Place): string | undefined {
  const data = parse(text);
  const comments = (lines: string): string => lines.match(/\r?\n[ \t]*#.*/g)?.join("") ?? "";
  const replacing = replacer(text);
  function* variants(): Generator<string> {
    // A table with its lines, a pair or an item with a line of its own, then one among others.
    yield* replacing(/(?:\r?\n)*^[ \t]*\[.*(?:\s*\n[ \t]*[^\s[].*)*/gm, comments);
    yield* replacing(/^[ \t]*[^\s#].*(?:\r?\n)?/gm, (line) => /#[^"']*$/.exec(line)?.[0] ?? "");
    yield* replacing(new RegExp(`${ITEM} *, *`, "g"), () => "");
    yield* replacing(new RegExp(`, *${ITEM}`, "g"), () => "");
    yield* replacing(new RegExp(ITEM, "g"), () => "");
  }
  for (let length = emptiedBy(data, place).length; length <= place.length; length++) {
    const wanted = without(data, place.slice(0, length));
    for (const tried of variants())
      if (
        isSameData(
          attempted(() => parse(tried)),
          wanted,
        )
      )
        return tried;
  }
  return undefined;
}

/** Gives the text with one match replaced, for each match. */
function replacer(text: string) {
  return function* (pattern: RegExp, by: (match: string) => string): Generator<string> {
    for (const { 0: match, index } of text.matchAll(pattern)) {
      yield applyReplacements(text, [{ start: index, end: index + match.length, text: by(match) }]);
    }
  };
}

function* variantsOf(text: string, change: Write, wanted: unknown, eol: string): Generator<string> {
  const keys = change.keys.map(keyOf);
  const pair = `${keys.at(-1)} = ${valueOf(wanted)}`;
  const atEnd = (...lines: string[]): string =>
    text + (text.trim() === "" ? "" : text.endsWith("\n") ? eol : eol + eol) + lines.join(eol) + eol;
  const replacing = replacer(text);

  if ("set" in change) yield* replacing(/\b(?:true|false)\b/g, () => valueOf(wanted));
  else {
    if (typeof change.append === "object") yield atEnd(`[[${keys.join(".")}]]`, ...pairsOf(change.append));
    const item = valueOf(change.append);
    yield* replacing(/\]/g, () => `${item}]`);
    yield* replacing(/(?<=\S)\s*\]/g, (end) => `, ${item}${end}`);
    yield* replacing(/\]/g, () => `, ${item}]`);
  }
  yield* replacing(/^[ \t]*\[.*/gm, (header) => header + eol + pair);
  yield* replacing(/(?<=\S) *\}/g, (end) => `, ${pair}${end}`);
  yield atEnd(`[${keys.slice(0, -1).join(".")}]`, pair);
  // Its table is written as dotted keys.
  yield* replacing(/^[ \t]*\[.*/gm, (header) => `${header}${eol}${keys.at(-2)}.${pair}`);
  yield `${keys.slice(0, -1).join(".")}.${pair}${eol}${text}`;
}

function keyOf(key: string): string {
  return /^[\w-]+$/.test(key) ? key : JSON.stringify(key);
}

function valueOf(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(valueOf).join(", ")}]`;
  return typeof value === "object" && value ? `{ ${pairsOf(value).join(", ")} }` : JSON.stringify(value);
}

function pairsOf(table: object): string[] {
  return Object.entries(table).map(([key, value]) => `${keyOf(key)} = ${valueOf(value)}`);
}
