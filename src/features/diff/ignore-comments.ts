import { commentsIn } from "../../audit/ignore";
import { loadedBy } from "../../audit/loaded";
import type { Measurement } from "../../audit/measurement";
import { firstOfEach, newIn } from "../../base/lists";
import { lineAt } from "../../base/text/document";
import { isInRoot } from "../../files/paths";
import type { Comparison } from "./compare";
import type { ConfigChange } from "./config-changes";

/** A comment that hides a finding loosens the gate, as an entry of `ignore` does. */
export function newIgnoreComments(comparisons: readonly Comparison[]): ConfigChange[] {
  const now = commentsOf(comparisons.map(({ measurement }) => measurement));
  const then = commentsOf(comparisons.map(({ older }) => older));
  return newIn(now, then, ({ path, code }) => `${code} ${path}`).map(({ code, path, line }) => {
    return { key: "ignore", before: [], after: [{ code }], loosens: true, path, line };
  });
}

function commentsOf(measurements: readonly Measurement[]): { code: string; path: string; line: number }[] {
  const files = measurements.flatMap(loadedBy).map(({ row, document }) => ({ path: row.target ?? row.path, document }));
  return firstOfEach(files, ({ path }) => path)
    .filter(({ path }) => isInRoot(path))
    .flatMap(({ path, document }) =>
      commentsIn(document).flatMap(({ codes, start }) =>
        codes.map((code) => ({ code, path, line: lineAt(document, start) })),
      ),
    );
}
