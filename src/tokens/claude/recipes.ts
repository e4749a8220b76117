import type { ClaudeCounter } from "../counter";
import type { CounterRecipe } from "../recipe";
import { estimatedCount } from "./estimate";
import { reconstructedCount } from "./reconstructed";
import { ClaudeVocabularyError, unpackVocabulary, type ClaudeGeneration } from "./vocabulary";

/** The two ways to count for a generation. */
export function claudeRecipes(generation: ClaudeGeneration): Record<ClaudeCounter, CounterRecipe> {
  return { estimate: estimate(generation), vocabulary: reconstructed(generation) };
}

function estimate(generation: ClaudeGeneration): CounterRecipe {
  return {
    id: `${generation}_estimate`,
    kind: "estimate",
    label: "a formula, as Claude's tokenizer is not published; it is about 1% off on agent files",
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
