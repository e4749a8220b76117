// Look-ups among spans that are in the order of the text.
import type { Span } from "../../base/text/document";

type Placed = Pick<Span, "start">;

/** How many of them start before `offset`. */
export function countBefore(spans: readonly Placed[], offset: number): number {
  let [low, high] = [0, spans.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((spans[middle]?.start ?? 0) < offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Those that start in `span`. */
export function startingIn<Item extends Placed>(spans: readonly Item[], { start, end }: Span): Item[] {
  return spans.slice(countBefore(spans, start), countBefore(spans, end));
}
