/** The part that a UTF-16 unit plays in Claude's tokenizer. The three kinds of letter are bits, so a word can collect them. */
export const LOWER = 1;
export const UPPER = 2;
export const CASELESS = 4;
export const LETTER = LOWER | UPPER | CASELESS;
const PUNCTUATION = 8;
/** A digit outside ASCII. */
const NUMERAL = 16;
/** Never marked: whitespace, ASCII digits, Han, Hangul syllables, CJK punctuation and all that is past U+FFFF. */
export const PLAIN = 32;

export const SPACE = 0x20;
const APOSTROPHE = 0x27;

/** Unicode classes take milliseconds to compile, so what is common in Markdown is settled by plain ranges first. */
function classify(character: string): number {
  if (/[a-z\xdf-\xf6\xf8-\xff]/.test(character)) return LOWER;
  if (/[A-Z]/.test(character)) return UPPER;
  if (/[\0- 0-9\u3000-\u303f\u4e00-\u9fff\uac00-\ud7a3\ud800-\udfff]/.test(character)) return PLAIN;
  if (/[\ufe00-\ufe0f!-~\u2010-\u2027\u2190-\u2426\u2500-\u2775]/.test(character)) return PUNCTUATION;
  if (/[\xa1-\xa9\xb7\xd7\u200b-\u200f\u2060-\u2064\u2794-\u2b73\uff01-\uff0f\uff1a-\uff20]/.test(character))
    return PUNCTUATION;
  if (/[\u3041-\u3096\u30a1-\u30fa]/.test(character)) return CASELESS;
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
const classByUnit = new Uint8Array(0x10000);

/**
 * A text with each unit and its class in typed arrays, which compile to far less code than reads of a string do.
 * Just past its end they hold a plain 0, which stops scans.
 */
export interface Characters {
  readonly text: string;
  readonly units: Uint16Array;
  readonly classes: Uint8Array;
}

const shared = { units: new Uint16Array(1 << 14), classes: new Uint8Array(1 << 14) };

/** The result is valid until the next call, which reuses its arrays. */
export function charactersOf(text: string): Characters {
  const { length } = text;
  const fits = length < shared.units.length;
  const units = fits ? shared.units : new Uint16Array(length + 1);
  const classes = fits ? shared.classes : new Uint8Array(length + 1);
  for (let at = 0; at < length; at++) {
    const unit = text.charCodeAt(at);
    units[at] = unit;
    classes[at] = classByUnit[unit] ||= classify(String.fromCharCode(unit));
  }
  units[length] = 0;
  classes[length] = PLAIN;
  return { text, units, classes };
}

/** The end of the run from `start` whose classes are in `mask`, or `limit` if that comes first. */
export function runEnd({ classes }: Characters, start: number, mask: number, limit = classes.length): number {
  let end = start + 1;
  while (end < limit && (classes[end] ?? 0) & mask) end++;
  return end;
}

/** Whether the run that starts here is a lone apostrophe before a word. */
export function isElision({ units, classes }: Characters, start: number): boolean {
  return units[start] === APOSTROPHE && ((classes[start + 1] ?? 0) & LETTER) !== 0;
}

/** Whether the run that starts here is a lone apostrophe before one of the words that join it. */
export function isContraction(source: Characters, start: number): boolean {
  return (
    isElision(source, start) && /^'(?:s|t|d|m|ll|re|ve)$/.test(source.text.slice(start, runEnd(source, start, LETTER)))
  );
}

export function isAfterSpace({ units }: Characters, start: number): boolean {
  return start > 0 && units[start - 1] === SPACE;
}

export function isBeforeOneSpace({ units }: Characters, end: number): boolean {
  return units[end] === SPACE && units[end + 1] !== SPACE;
}
