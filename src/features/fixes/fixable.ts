// Where a lens may promise a fix. It is asked after every keystroke, so it estimates and forks nothing.
import { excerptsOf, type Loaded } from "../../audit/loaded";
import { sum } from "../../base/lists";
import { lineAt } from "../../base/text/document";
import type { Counter } from "../../tokens/counter";
import { isImportEditable } from "../duplicates/removal";
import { hasKeptSection, protectedSpansOf } from "../markdown/protected";
import { POINTER_TOKENS } from "./planner/moves";
import { LEAST_GAIN_OF_A_MOVE, movableHeadings } from "./quick-fixes";

/** No text of this many characters is outweighed by its pointer, so it need not be counted. */
const SURELY_LONG_ENOUGH = 1500;

/** The lines of the headings in a file that can move with a gain, and of the imports that can become links. */
export function fixableLines(file: Loaded, imported: readonly Loaded[], counter: Counter): number[] {
  const { row, document } = file;
  const gains = (tokens: number): boolean => tokens >= POINTER_TOKENS + LEAST_GAIN_OF_A_MOVE;
  const meant = [...excerptsOf(row), ...(row.entry.lost ?? [])];
  const headings = movableHeadings(file).filter((heading) => {
    const stop = Math.min(
      heading.section.end,
      ...protectedSpansOf(document).flatMap(({ start }) => (start > heading.start ? start : [])),
    );
    const sent = meant.map(({ start, end }) => document.text.slice(Math.max(start, heading.end), Math.min(end, stop)));
    return sum(sent.map(({ length }) => length)) >= SURELY_LONG_ENOUGH || gains(counter.count(sent.join("")));
  });
  const imports = imported.filter(
    (other) =>
      other.row.entry.tier === "always" &&
      isImportEditable(other) &&
      !hasKeptSection(other.document) &&
      gains(other.row.tokens ?? 0),
  );
  return [...headings, ...imports.flatMap((other) => other.row.entry.importedAt ?? [])].map(({ start }) =>
    lineAt(document, start),
  );
}
