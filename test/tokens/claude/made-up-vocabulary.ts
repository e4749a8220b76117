export interface MadeUp {
  readonly pieces?: readonly string[];
  readonly contractions?: readonly string[];
  /** In hexadecimal. */
  readonly bytePrefixes?: readonly string[];
  readonly foldsQuotes?: boolean;
  readonly capsFrom?: number | null;
}

/** A vocabulary file in ctok's format. */
export function ctokFile(madeUp: MadeUp): string {
  const { pieces = [], contractions = [], bytePrefixes = [], foldsQuotes = false, capsFrom = null } = madeUp;
  const group = (keys: readonly string[]): object => Object.fromEntries(keys.map((key) => [key, {}]));
  return JSON.stringify({
    meta: { fold_quotes: foldsQuotes, allcaps_min: capsFrom },
    tokens: { word_pieces: group(pieces), contractions: group(contractions), bytes_fallback: group(bytePrefixes) },
  });
}
