// Reads each published vocabulary from the npm package that carries it.
import { createRequire } from "node:module";
import type { EncodingName } from "../../src/core/tokens/bpe/encodings";
import type { VocabularyContent } from "../../src/core/tokens/bpe/vocabulary";

const require = createRequire(import.meta.url);

interface Source {
  readonly package: string;
  readonly read: () => VocabularyContent;
}

/** The two that the default models use carry their hash table. The size of the .vsix leaves no room for more. */
export const SOURCES: Record<EncodingName, Source> = {
  o200k_base: { package: "js-tiktoken", read: () => ({ tokens: tiktokenRanks("o200k_base"), indexed: true }) },
  cl100k_base: { package: "js-tiktoken", read: () => ({ tokens: tiktokenRanks("cl100k_base"), indexed: true }) },
};

/** js-tiktoken writes a marker, the first rank, then the tokens in base64. */
function tiktokenRanks(name: string): Uint8Array[] {
  const { bpe_ranks: ranks } = require(`js-tiktoken/ranks/${name}`) as { bpe_ranks: string };
  const [, , ...tokens] = ranks.trim().split(" ");
  return tokens.map((token) => Buffer.from(token, "base64"));
}
