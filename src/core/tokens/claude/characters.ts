/** The part that a UTF-16 unit plays in Claude's tokenizer. The three kinds of letter are bits, so a word can collect them. */
export const LOWER = 1;
export const UPPER = 2;
export const CASELESS = 4;
export const LETTER = LOWER | UPPER | CASELESS;
export const PUNCTUATION = 8;
/** A digit outside ASCII. */
export const NUMERAL = 16;
/** Never marked: whitespace, ASCII digits, Han, Hangul syllables, CJK punctuation and all that is past U+FFFF. */
export const PLAIN = 32;

export const SPACE = 0x20;
const APOSTROPHE = 0x27;

/** Unicode classes take milliseconds to compile, so what is common in Markdown is settled by plain ranges first. */
function classify(character: string): number {
  if (/[a-z]/.test(character)) return LOWER;
  if (/[A-Z]/.test(character)) return UPPER;
  if (/[\0- 0-9\u3000-\u303f\u4e00-\u9fff\uac00-\ud7a3\ud800-\udfff]/.test(character)) return PLAIN;
  if (/[\ufe00-\ufe0f!-~\u2010-\u2027\u2190-\u2426\u2500-\u2775]/.test(character)) return PUNCTUATION;
  if (/[\p{White_Space}\p{Script=Han}]/u.test(character)) return PLAIN;
  // Alphabetic leaves out the marks that act as punctuation: accents, viramas, nuktas, tone marks, variation selectors.
  if (/\p{Alphabetic}/u.test(character)) {
    // A capital is one that lower-cases to a single other letter, which "ℝ" and "İ" do not.
    const lowered = character.toLowerCase();
    if (lowered !== character && lowered.length === 1) return UPPER;
    return /\p{Lowercase}/u.test(character) ? LOWER : CASELESS;
  }
  if (/\p{N}/u.test(character)) return NUMERAL;
  return /[\p{P}\p{S}\p{M}\p{Cf}]/u.test(character) ? PUNCTUATION : PLAIN;
}

// Filled as units are met: classifying all 65,536 at load would take longer than a typical count.
const classes = new Uint8Array(0x10000);

export function classOf(unit: number): number {
  return classes[unit] || (classes[unit] = classify(String.fromCharCode(unit)));
}

/** The class at an index, where both ends of the text count as plain. */
export function classAt(text: string, index: number): number {
  return index < text.length ? classOf(text.charCodeAt(index)) : PLAIN;
}

/** The end of the run from `start` whose classes are in `mask`, or `limit` if that comes first. */
export function runEnd(text: string, start: number, mask: number, limit = text.length): number {
  let end = start + 1;
  while (end < limit && classAt(text, end) & mask) end++;
  return end;
}

/** Whether the run that starts here is a lone apostrophe before a word. */
export function isElision(text: string, start: number): boolean {
  return text.charCodeAt(start) === APOSTROPHE && (classAt(text, start + 1) & LETTER) !== 0;
}
