import { sum } from "../../base/lists";
import type { Counter } from "../../tokens/counter";
import { excerptsOf, type Loaded } from "../../audit/loaded";
import { headingsOf } from "../markdown/headings";

/** A row's tokens, parted at each heading. The three sum to the row's count. */
export interface Weights {
  /** Of the text above the first heading. */
  readonly opening: number;
  /** For each of `headingsOf`, of the text from it to the next heading of any depth. */
  readonly headings: readonly number[];
  /** Of what the agent writes itself: a wrapper or an index line. */
  readonly wrapper: number;
}

export function weightsOf({ row, document }: Loaded, counter: Counter): Weights {
  const ends = [...headingsOf(document).map(({ start }) => start), document.text.length];
  const texts = ends.map(() => "");
  let part = 0;
  for (const { start, end, text } of excerptsOf(row)) {
    for (let from = start; from < end && part < ends.length;) {
      const to = Math.min(end, ends[part] ?? end);
      // An agent may have rewritten an excerpt, and then only the file says where its headings are.
      if (from < to)
        texts[part] = `${texts[part]}${from === start && to === end ? text : document.text.slice(from, to)}`;
      from = Math.max(from, to);
      if (from < end) part++;
    }
  }
  const total = row.tokens ?? 0;
  const counts = texts.map((text) => (text === "" ? 0 : counter.count(text)));
  const hasWrapper = row.entry.parts?.some((piece) => typeof piece === "string" && piece !== "");
  const textTokens = hasWrapper || sum(counts) === 0 ? Math.min(total, sum(counts)) : total;
  const [opening = 0, ...headings] = scaledTo(textTokens, counts);
  return { opening, headings, wrapper: total - textTokens };
}

/** Pieces count a little differently from their whole. Rounding the running sum keeps the total exact. */
function scaledTo(total: number, counts: readonly number[]): number[] {
  const scale = total / (sum(counts) || 1);
  let running = 0;
  return counts.map((count) => Math.round((running += count) * scale) - Math.round((running - count) * scale));
}
