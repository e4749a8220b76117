import { parsedOnce } from "../text/document";

/** A text as a row of words, so that wrapping, bullets, punctuation and ASCII letter case make no difference. */
export interface Words {
  readonly hashes: Int32Array;
  readonly starts: Int32Array;
  readonly ends: Int32Array;
}

const FNV_PRIME = 0x01000193;
const FNV_OFFSET = 0x811c9dc5 | 0;
/** From here up to the Hangul syllables, scripts have no spaces, and each character is taken as a word. */
const [FIRST_UNSPACED, LAST_UNSPACED] = [0x3040, 0x9fff];

/** One pass that makes no string, since the CLI runs it cold on every file that is sent. */
export const wordsOf = parsedOnce((text): Words => {
  const { length } = text;
  const [hashes, starts, ends] = [new Int32Array(length), new Int32Array(length), new Int32Array(length)];
  let count = 0;
  let isInWord = false;
  let hash = 0;
  for (let at = 0; at < length; at++) {
    const code = text.charCodeAt(at);
    const lower = code | 32;
    // U+2000 to U+303F are punctuation, arrows and box drawing.
    const isLetter =
      code < 128
        ? (lower >= 97 && lower <= 122) || (code >= 48 && code <= 57)
        : code >= 0xc0 && (code < 0x2000 || code >= FIRST_UNSPACED);
    if (!isLetter) {
      isInWord = false;
      continue;
    }
    if (!isInWord) {
      starts[count++] = at;
      hash = FNV_OFFSET;
    }
    hash = Math.imul(hash ^ (code < 128 ? lower : code), FNV_PRIME);
    hashes[count - 1] = hash;
    ends[count - 1] = at + 1;
    isInWord = code < FIRST_UNSPACED || code > LAST_UNSPACED;
  }
  return { hashes: hashes.slice(0, count), starts: starts.slice(0, count), ends: ends.slice(0, count) };
});

/** How many words start before `offset`. */
export function wordsBefore({ starts }: Words, offset: number): number {
  let [low, high] = [0, starts.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((starts[middle] ?? 0) < offset) low = middle + 1;
    else high = middle;
  }
  return low;
}
