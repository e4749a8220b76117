// Claude's pieces are not cut from the text itself but from a marked-up form of it, in which "Hello world" reads
// ⟨shift⟩⟨bow⟩hello⟨eow⟩⟨bow⟩world⟨eow⟩. The rules were measured through the API by github.com/sanderland/ctok.
import { CASELESS, classAt, isElision, LETTER, LOWER, PLAIN, runEnd, SPACE, UPPER } from "./characters";

/** The markers borrow the codes of control characters, which normalised text never holds. */
export const WORD_START = 1;
export const WORD_END = 2;
export const SHIFT = 3;
export const CAPS = 4;

const CONTRACTION = /^(?:s|t|d|m|ll|re|ve)$/;

/** A lone capital grows the most: by three markers. */
const MOST_UNITS_PER_CHARACTER = 4;
/** Serves every text of ordinary size, so that marking up allocates next to nothing. */
const sharedUnits = new Uint16Array(1 << 16);

/**
 * Marks up normalised text from inside a message. Words of `capsFrom` capitals or more are lower-cased behind a marker.
 * The result is valid until the next call.
 */
export function markUp(text: string, capsFrom: number): Uint16Array {
  return new Markup(text, capsFrom, false).write();
}

/** Like `markUp`, for the text that opens a message. */
export function markUpOpening(text: string, capsFrom: number): Uint16Array {
  return new Markup(text.startsWith(" ") ? text.slice(1) : text, capsFrom, true).write();
}

class Markup {
  private readonly units: Uint16Array;
  private length = 0;
  private contractionAt = -1;

  constructor(
    private readonly text: string,
    private readonly capsFrom: number,
    private readonly opensMessage: boolean,
  ) {
    const room = text.length * MOST_UNITS_PER_CHARACTER + 1;
    this.units = room <= sharedUnits.length ? sharedUnits : new Uint16Array(room);
  }

  write(): Uint16Array {
    const { text } = this;
    if (this.opensMessage && classAt(text, 0) === PLAIN && !text.startsWith(" ")) this.add(WORD_START);
    for (let at = 0; at < text.length;) {
      const kind = classAt(text, at);
      if (kind === PLAIN) this.add(text.charCodeAt(at++));
      else at = kind & LETTER ? this.addWord(at) : this.addRun(at, kind);
    }
    return this.units.subarray(0, this.length);
  }

  private addWord(start: number): number {
    const { text } = this;
    const first = classAt(text, start);
    let rest = 0;
    let end = start + 1;
    for (let kind; (kind = classAt(text, end)) & LETTER; end++) rest |= kind;

    const marker = first === UPPER ? this.caseMarker(rest, end - start) : undefined;
    if (marker) {
      const lowered = text.slice(start, end).toLowerCase();
      this.open(marker);
      this.add(WORD_START);
      this.copy(lowered, 0, lowered.length);
    } else {
      if (start !== this.contractionAt || !CONTRACTION.test(text.slice(start, end))) this.open(WORD_START);
      this.copy(text, start, end);
    }
    this.add(WORD_END);
    return end;
  }

  /** For a word that starts with a capital, given the kinds of its other letters. */
  private caseMarker(rest: number, letters: number): number | undefined {
    if (!(rest & UPPER)) return SHIFT;
    return rest & (LOWER | CASELESS) || letters < this.capsFrom ? undefined : CAPS;
  }

  /** A run of punctuation or of numerals is marked only on a side where it meets a space. */
  private addRun(start: number, kind: number): number {
    const { text } = this;
    const end = runEnd(text, start, kind);

    const elides = isElision(text, start);
    if (elides) this.contractionAt = end;

    if (start === 0) {
      if (this.opensMessage) this.add(elides ? SPACE : WORD_START);
    } else if (text.charCodeAt(start - 1) === SPACE && !elides) this.open(WORD_START);
    this.copy(text, start, end);
    if (text.startsWith(" ", end) && !text.startsWith("  ", end)) this.add(WORD_END);
    return end;
  }

  /** Between an end marker and an opening one, a single space goes without saying. */
  private open(marker: number): void {
    const { units, length } = this;
    if (length >= 2 && units[length - 1] === SPACE && units[length - 2] === WORD_END) this.length--;
    this.add(marker);
  }

  private copy(source: string, start: number, end: number): void {
    for (let at = start; at < end; at++) this.add(source.charCodeAt(at));
  }

  private add(unit: number): void {
    this.units[this.length++] = unit;
  }
}
