import type { ClaudeCounter } from "../counter";
import type { CounterRecipe } from "../counters";
import { estimatedCount } from "./estimate";
import { reconstructedCount } from "./reconstructed";
import { ClaudeVocabularyError, unpackVocabulary, type ClaudeGeneration } from "./vocabulary";

/** The two ways to count for a generation. `error` is that of the estimate, as docs/accuracy.md measures it. */
export function claudeRecipes(generation: ClaudeGeneration, error: string): Record<ClaudeCounter, CounterRecipe> {
  return { estimate: estimate(generation, error), vocabulary: reconstructed(generation) };
}

function estimate(generation: ClaudeGeneration, error: string): CounterRecipe {
  return {
    id: `${generation}_estimate`,
    kind: "estimate",
    label: `fitted to Claude's counts, ${error}`,
    load: ({ encoding }) => estimatedCount(generation, encoding("cl100k_base")),
  };
}

function reconstructed(generation: ClaudeGeneration): CounterRecipe {
  return {
    id: `${generation}_vocabulary`,
    kind: "reconstructed",
    label: "ctok's vocabulary, measured through Anthropic's API",
    load({ source }) {
      const bytes = source(generation);
      if (!bytes) throw new ClaudeVocabularyError("missing");
      const vocabulary = unpackVocabulary(bytes);
      if (!vocabulary) throw new ClaudeVocabularyError("damaged");
      return reconstructedCount(vocabulary);
    },
  };
}
