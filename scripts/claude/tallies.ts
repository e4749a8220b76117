import type { Encoding } from "../../src/core/tokens/bpe/encoding";
import { FEATURE_NAMES } from "../../src/core/tokens/claude/features";
import { sumOverSegments } from "../../src/core/tokens/claude/segments";
import { Tally } from "../../src/core/tokens/claude/tally";

/** Makes a function that tells how much of each feature a normalised text holds. It takes the text whole, with no cache. */
export function tallier(cl100k: Encoding): (text: string) => Int32Array {
  let tallies: Int32Array;
  const tally = new Tally(cl100k, (feature, amount) => (tallies[feature]! += amount));
  return (text) => {
    tallies = new Int32Array(FEATURE_NAMES.length);
    sumOverSegments(text, (edged, start, end) => {
      tally.addSegment(edged.slice(start, end));
      return 0;
    });
    return tallies;
  };
}
