import weightsByGeneration from "../../../../data/claude-weights.json";
import type { Encoding } from "../bpe/encoding";
import { cachedByChunk } from "../chunk-cache";
import { FEATURE_NAMES } from "./features";
import { normalize, trimMessage } from "./normalize";
import { forEachSegment } from "./segments";
import { Tally } from "./tally";
import type { ClaudeGeneration } from "./vocabulary";

/** Weights are whole numbers of this fraction of a token, so that a sum is the same wherever the text is cut. */
export const WEIGHT_SCALE = 10_000;

/** Only the older generation takes curly quotes as straight ones. */
export function normalizeFor(generation: ClaudeGeneration, text: string): string {
  return normalize(text, generation === "claude_v3");
}

/** V8 copies a slice up to this long, so remembering one does not keep its document alive. */
const LONGEST_REMEMBERED = 12;
const MOST_REMEMBERED = 2 ** 15;

/** A weighted sum of what a text holds, fitted by scripts/claude/fit.ts. */
export function estimatedCount(generation: ClaudeGeneration, cl100k: Encoding): (text: string) => number {
  const weigh = cachedByChunk(weigher(generation, cl100k));
  return (text) => Math.round(weigh(trimMessage(text)) / WEIGHT_SCALE);
}

function weigher(generation: ClaudeGeneration, cl100k: Encoding): (chunk: string) => number {
  const weightByName: Record<string, number> = weightsByGeneration[generation];
  const weights = FEATURE_NAMES.map((name) => weightByName[name] ?? NaN);
  const remembered = new Map<string, number>();
  let sum = 0;
  const tally = new Tally(cl100k, (feature, amount) => (sum += amount * (weights[feature] ?? NaN)));

  function addSegment(segment: string): void {
    const known = remembered.get(segment);
    if (known !== undefined) {
      sum += known;
      return;
    }
    const before = sum;
    tally.addSegment(segment);
    if (remembered.size === MOST_REMEMBERED) remembered.clear();
    if (segment.length <= LONGEST_REMEMBERED) remembered.set(segment, sum - before);
  }

  return (chunk) => {
    sum = 0;
    forEachSegment(normalizeFor(generation, chunk), addSegment);
    return sum;
  };
}
