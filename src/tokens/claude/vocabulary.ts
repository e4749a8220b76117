// The stored form of a Claude vocabulary, in little-endian 32-bit words:
//   magic, format version, checksum of all that follows, folds quotes (0 or 1), caps from (0 for never),
//   the number of byte prefixes, those prefixes, the trie.
import { runAdvice } from "../../base/advice";
import { TokenBudgetError } from "../../base/errors";

export const CLAUDE_GENERATIONS = ["claude_v3", "claude_v4_7"] as const;
export type ClaudeGeneration = (typeof CLAUDE_GENERATIONS)[number];

export function isClaudeGeneration(name: string): name is ClaudeGeneration {
  return CLAUDE_GENERATIONS.some((generation) => generation === name);
}

/** Raise it when the layout, the trie's hash or the pinned vocabulary changes. It is part of the stored file's name. */
export const FORMAT_VERSION = 1;

/** "TBCV" */
const MAGIC = 0x56434254;
const CHECKED_FROM = 3;
const HEADER_WORDS = 6;

export interface ClaudeVocabulary {
  readonly foldsQuotes: boolean;
  /** The fewest capitals that make a word take the caps marker; Infinity when none does. */
  readonly capsFrom: number;
  /** The leading UTF-8 bytes that count as one token in a character with no piece, each read as a big-endian number. */
  readonly bytePrefixes: ReadonlySet<number>;
  readonly trie: Int32Array;
}

export function packVocabulary({ foldsQuotes, capsFrom, bytePrefixes, trie }: ClaudeVocabulary): Uint8Array {
  const head = [MAGIC, FORMAT_VERSION, 0, Number(foldsQuotes), Number.isFinite(capsFrom) ? capsFrom : 0];
  const words = new Int32Array(HEADER_WORDS + bytePrefixes.size + trie.length);
  words.set([...head, bytePrefixes.size, ...bytePrefixes]);
  words.set(trie, HEADER_WORDS + bytePrefixes.size);
  words[CHECKED_FROM - 1] = checksumOf(words);
  return new Uint8Array(words.buffer);
}

/** Undefined when the bytes are cut short, altered or of another format. The trie is a view of them, not a copy. */
export function unpackVocabulary(bytes: Uint8Array): ClaudeVocabulary | undefined {
  if (bytes.length % 4 !== 0) return undefined;
  const aligned = bytes.byteOffset % 4 === 0 ? bytes : new Uint8Array(bytes);
  const words = new Int32Array(aligned.buffer, aligned.byteOffset, aligned.length / 4);
  const [magic, version, checksum, foldsQuotes, capsFrom, prefixes = 0] = words;
  if (magic !== MAGIC || version !== FORMAT_VERSION || checksum !== checksumOf(words)) return undefined;
  return {
    foldsQuotes: foldsQuotes === 1,
    capsFrom: capsFrom || Infinity,
    bytePrefixes: new Set(words.subarray(HEADER_WORDS, HEADER_WORDS + prefixes)),
    trie: words.subarray(HEADER_WORDS + prefixes),
  };
}

/** FNV-1a by words, with a rotation so that high bits reach the low ones. It guards against damage, not forgery. */
function checksumOf(words: Int32Array): number {
  let hash = 0x811c9dc5 | 0;
  for (let at = CHECKED_FROM; at < words.length; at++) {
    hash = Math.imul(((hash << 5) | (hash >>> 27)) ^ (words[at] ?? 0), 0x01000193);
  }
  return hash;
}

/** The vocabulary counter was asked for, but installing is needed first. An editor can offer to do that. */
export class ClaudeVocabularyError extends TokenBudgetError {
  override name = "ClaudeVocabularyError";

  constructor(readonly reason: "missing" | "damaged") {
    const install = runAdvice("vocab install claude", "Install Claude Vocabulary");
    super(
      reason === "missing"
        ? `claudeCounter is "vocabulary", but the Claude vocabulary is not installed: ${install}, or set claudeCounter to "estimate".`
        : `The installed Claude vocabulary is damaged. To replace it, ${install}.`,
    );
  }
}
