import type { CounterRecipe } from "../counters";
import { reconstructedCount } from "./reconstructed";
import { ClaudeVocabularyError, unpackVocabulary, type ClaudeGeneration } from "./vocabulary";

export function reconstructed(generation: ClaudeGeneration): CounterRecipe {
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
