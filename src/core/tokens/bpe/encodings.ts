import { TokenBudgetError } from "../../errors";
import type { VocabularySource } from "../counter";
import { Encoding, type EncodingRules } from "./encoding";
import { splitCl100k, splitO200k } from "./splitters";
import { Vocabulary } from "./vocabulary";

const RULES = {
  o200k_base: { split: splitO200k, unit: "byte" },
  cl100k_base: { split: splitCl100k, unit: "byte" },
} satisfies Record<string, EncodingRules>;

/** The vocabularies that are packed at build time. */
export type EncodingName = keyof typeof RULES;

export function loadEncoding(name: EncodingName, source: VocabularySource): Encoding {
  const packed = source(name);
  if (!packed) {
    throw new TokenBudgetError(
      `The ${name} vocabulary is missing. Reinstall Token Budget, or run "npm run build" in a clone.`,
    );
  }
  return new Encoding(new Vocabulary(packed), RULES[name]);
}
