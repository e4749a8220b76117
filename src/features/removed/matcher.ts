// Finds sentences in other texts by their words, so that wrapping, bullets and punctuation make no difference.
import type { Sentence } from "./sentences";

/** Fewer words in a row than this are found almost anywhere. */
export const RUN = 4;
/** Of a sentence's words, for it to count as the same one with an edit. */
const LEAST_SHARE = 0.7;

export interface Matches {
  readonly exact: ReadonlySet<Sentence>;
  readonly edited: ReadonlySet<Sentence>;
}

/** Gives a function that says which of the sentences a text holds. It takes time in proportion to the text. */
export function matcherFor(sentences: readonly Sentence[]): (text: Int32Array) => Matches {
  // A sentence's first words give the lengths to try. Its hash then stands for all its words.
  const lengthsByOpening = new Map<number, Set<number>>();
  const [byWhole, byRun] = [new Map<number, Sentence[]>(), new Map<number, [Sentence, number][]>()];
  const firstWords = new Set(sentences.map(({ words }) => words[0]));
  for (const sentence of sentences) {
    const { words } = sentence;
    const opening = hashOf(words, 0, Math.min(RUN, words.length));
    lengthsByOpening.set(opening, (lengthsByOpening.get(opening) ?? new Set<number>()).add(words.length));
    add(byWhole, hashOf(words, 0, words.length), sentence);
    for (let at = 0; at + RUN <= words.length; at++) add(byRun, hashOf(words, at, RUN), [sentence, at]);
  }

  return (text) => {
    const found = new Set<Sentence[]>();
    const isTaken = new Uint8Array(text.length);
    for (let at = 0; at < text.length; at++) {
      for (let opening = firstWords.has(text[at]) ? RUN : 0; opening > 0; opening--) {
        for (const length of lengthsByOpening.get(hashOf(text, at, opening)) ?? []) {
          const same = byWhole.get(hashOf(text, at, length));
          if (same) found.add(same);
          if (same && length > RUN) isTaken.fill(1, at, at + length);
        }
      }
    }

    // Lists and tables repeat a form with a word changed. So what is one sentence exactly is no edit of another.
    const covered = new Map<Sentence, Uint8Array>();
    const seen = new Set<number>();
    for (let at = 0; at + RUN <= text.length; at++) {
      const run = hashOf(text, at, RUN);
      const holders = isTaken[at] || isTaken[at + RUN - 1] || seen.has(run) ? undefined : byRun.get(run);
      if (!holders) continue;
      seen.add(run);
      for (const [sentence, from] of holders) {
        if (!covered.has(sentence)) covered.set(sentence, new Uint8Array(sentence.words.length));
        covered.get(sentence)?.fill(1, from, from + RUN);
      }
    }
    const edited = [...covered].filter(([, marks]) => marks.filter(Boolean).length >= LEAST_SHARE * marks.length);
    return { exact: new Set([...found].flat()), edited: new Set(edited.map(([sentence]) => sentence)) };
  };
}

function hashOf(words: Int32Array, from: number, length: number): number {
  let hash = length;
  for (let at = from; at < from + length; at++) hash = (Math.imul(hash, 0x9e3779b1) + (words[at] ?? 0)) | 0;
  return hash;
}

function add<Value>(lists: Map<number, Value[]>, key: number, value: Value): void {
  if (!lists.get(key)?.push(value)) lists.set(key, [value]);
}
