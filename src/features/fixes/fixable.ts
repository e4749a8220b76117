// Where a lens may promise a fix. It is asked after every key, so it estimates and forks nothing.
import { excerptsOf, type Loaded } from "../../audit/loaded";
import { sum } from "../../base/lists";
import { lineAt } from "../../base/text/document";
import type { Counter } from "../../tokens/counter";
import { isImportEditable } from "../duplicates/removal";
import { hasKeptSection } from "../markdown/protected";
import { LEAST_GAIN_OF_A_MOVE } from "./effects";
import { POINTER_TOKENS, whenToRead } from "./pointer";
import { isMovable, movableSections } from "./proposals/moves";

/** No text of this many characters is outweighed by its pointer, so it need not be counted. */
const SURELY_LONG_ENOUGH = 1500;

/** The lines of the headings in a file that can move with a gain, and of the imports that can become links. */
export function fixableLines(file: Loaded, imported: readonly Loaded[], counter: Counter): number[] {
  const { row, document } = file;
  const gains = (tokens: number, pointer: string): boolean =>
    tokens >= counter.count(pointer) + POINTER_TOKENS + LEAST_GAIN_OF_A_MOVE;
  const meant = [...excerptsOf(row), ...(row.entry.lost ?? [])];
  const sections = [...(isMovable(file) ? movableSections(file) : [])].filter(([, piece]) => {
    const sent = meant.map(({ start, end }) =>
      document.text.slice(Math.max(start, piece.start), Math.min(end, piece.end)),
    );
    if (sum(sent.map(({ length }) => length)) >= SURELY_LONG_ENOUGH) return true;
    return gains(counter.count(sent.join("")), whenToRead(document, piece));
  });
  const imports = imported.filter(
    (other) =>
      other.row.entry.tier === "always" &&
      isImportEditable(other) &&
      !hasKeptSection(other.document) &&
      gains(other.row.tokens ?? 0, whenToRead(other.document)),
  );
  return [...sections.map(([heading]) => heading), ...imports.flatMap((other) => other.row.entry.importedAt ?? [])].map(
    ({ start }) => lineAt(document, start),
  );
}
