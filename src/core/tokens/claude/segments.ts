// The estimate takes text as words and the gaps between them. The same ones come up again and again, so each is
// weighed once, and the walk over the rest is left to the regular expression engine: it is fast before the JIT warms up.

/** The alphabets that are written with spaces, as plain ranges: a Unicode class is slow to compile. */
const LETTERS = String.raw`A-Za-z\xc0-\xd6\xd8-\xf6\xf8-\u02af\u0370-\u167f\u1e00-\u1fff`;
const SEGMENT = new RegExp(` ?[${LETTERS}]+|'(?:s|t|d|m|ll|re|ve)(?![${LETTERS}])|[^${LETTERS}]+`, "y");
const WORD = new RegExp(`[${LETTERS}]`);

/** Stands at both ends of a text, so that every gap has something on each side. Normalised text never holds it. */
export const EDGE = "\0";

export type SegmentMeasure = (text: string, start: number, end: number) => number;

/** Sums over the segments of normalised text: each word, with the one space that parts it from a word before, and each gap. */
export function sumOverSegments(text: string, measure: SegmentMeasure): number {
  const edged = EDGE + text + EDGE;
  let sum = 0;
  for (let start = (SEGMENT.lastIndex = 0); SEGMENT.test(edged); start = SEGMENT.lastIndex) {
    sum += measure(edged, start, SEGMENT.lastIndex);
  }
  return sum;
}

export function isGap(segment: string): boolean {
  return !WORD.test(segment);
}
