import weightsByGeneration from "../../../../data/claude-weights.json";
import type { Encoding } from "../bpe/encoding";
import { cachedByChunk } from "../chunk-cache";
import { FEATURE_NAMES } from "./features";
import { normalize, withoutFinalNewlines } from "./normalize";
import { Tally } from "./tally";
import type { ClaudeGeneration } from "./vocabulary";

/** Weights are whole numbers of this fraction of a token, so that a sum is the same wherever the text is cut. */
export const WEIGHT_SCALE = 10_000;

/** Only the older generation takes curly quotes as straight ones. */
export function normalizeFor(generation: ClaudeGeneration, text: string): string {
  return normalize(text, generation === "claude_v3");
}

/** A weighted sum of what a text holds, fitted by scripts/claude/fit.ts. */
export function estimatedCount(generation: ClaudeGeneration, cl100k: Encoding): (text: string) => number {
  const weightOf: Record<string, number> = weightsByGeneration[generation];
  const weights = FEATURE_NAMES.map((name) => weightOf[name] ?? NaN);
  const tally = new Tally(cl100k);
  const weigh = cachedByChunk((chunk) => {
    const tallies = tally.of(chunk);
    return weights.reduce((sum, weight, feature) => sum + weight * (tallies[feature] ?? 0), 0);
  });
  return (text) => Math.round(weigh(withoutFinalNewlines(normalizeFor(generation, text))) / WEIGHT_SCALE);
}
