import { stripVTControlCharacters } from "node:util";

/** A line for each row. `alignment` has an "l" or an "r" for each column. Cells may be coloured. */
export function table(rows: readonly (readonly string[])[], alignment: string): string[] {
  const widthOf = (cell = ""): number => stripVTControlCharacters(cell).length;
  const widths = Array.from(alignment, (_, at) => rows.reduce((most, row) => Math.max(most, widthOf(row[at])), 0));
  const padded = (cell: string, at: number): string => {
    const padding = " ".repeat((widths[at] ?? 0) - widthOf(cell));
    return alignment[at] === "r" ? padding + cell : cell + padding;
  };
  return rows.map((row) => row.map(padded).join("  ").trimEnd());
}
