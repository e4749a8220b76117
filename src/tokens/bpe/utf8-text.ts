// The kinds of character that tokenizers tell apart, one bit each so that a class is a mask.
export const UPPER = 1;
export const LOWER = 2;
export const CASELESS = 4;
export const MARK = 8;
export const NUMBER = 16;
export const NEWLINE = 32;
/** White space other than CR and LF. */
export const SPACE = 64;
/** Punctuation and symbols. */
export const SYMBOL = 128;
/** Controls, format characters and unassigned code points. */
export const OTHER = 256;
/** Set beside one of the above on kana and on the common Han characters. */
export const CJK = 512;

export const LETTER = UPPER | LOWER | CASELESS;
export const WHITE_SPACE = NEWLINE | SPACE;

/** A text as UTF-8, with the kind of its character at every byte. Both arrays hold 0 at `length`, which stops scans. */
export interface Utf8Text {
  readonly bytes: Uint8Array;
  /** The same memory as `bytes`, which goes on for 16 past `length`. */
  readonly words: DataView;
  readonly kinds: Uint16Array;
  readonly length: number;
}

const encoder = new TextEncoder();
const PADDING = "\0".repeat(16);
const shared = viewsOf(new Uint8Array(1 << 16));

/** The result is valid until the next call, which reuses its arrays. A lone surrogate becomes U+FFFD. */
export function toUtf8(text: string): Utf8Text {
  const fits = 3 * text.length + PADDING.length < shared.bytes.length;
  const { bytes, words, kinds } = fits ? shared : viewsOf(encoder.encode(text + PADDING));
  const length = fits ? encoder.encodeInto(text, bytes).written : bytes.length - PADDING.length;
  classify(bytes, kinds, length);
  bytes[length] = kinds[length] = 0;
  return { bytes, words, kinds, length };
}

function viewsOf(bytes: Uint8Array): Omit<Utf8Text, "length"> {
  return { bytes, words: new DataView(bytes.buffer, bytes.byteOffset), kinds: new Uint16Array(bytes.length) };
}

/** The end of the character that starts at `at`. */
export function charEnd(bytes: Uint8Array, at: number): number {
  const lead = bytes[at] ?? 0;
  return at + (lead < 0x80 ? 1 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4);
}

/** The start of the character that holds the byte at `at`. */
export function charStart(bytes: Uint8Array, at: number): number {
  while (((bytes[at] ?? 0) & 0xc0) === 0x80) at--;
  return at;
}

/** The character `bytes[start..end)`. */
export function codePointOf(bytes: Uint8Array, start: number, end: number): number {
  let code = (bytes[start] ?? 0) & (0xff >> (end - start));
  for (let at = start + 1; at < end; at++) code = (code << 6) | ((bytes[at] ?? 0) & 0x3f);
  return code;
}

/** The end of the run of characters from `at` whose kind is in `mask`. */
export function runEnd(kinds: Uint16Array, at: number, mask: number): number {
  while (((kinds[at] ?? 0) & mask) !== 0) at++;
  return at;
}

/** Filled as characters are met. Untouched pages cost no memory, and ASCII text compiles no Unicode class. */
const kindByCodePoint = new Uint16Array(0x110000);
for (let code = 0; code < 0x80; code++) kindByCodePoint[code] = asciiKind(String.fromCharCode(code));

function classify(bytes: Uint8Array, kinds: Uint16Array, length: number): void {
  const known = kindByCodePoint;
  for (let at = 0; at < length;) {
    const lead = bytes[at] ?? 0;
    if (lead < 0x80) {
      kinds[at++] = known[lead] ?? 0;
      continue;
    }
    const end = charEnd(bytes, at);
    const code = codePointOf(bytes, at, end);
    const kind = (known[code] ||= unicodeKind(String.fromCodePoint(code)));
    while (at < end) kinds[at++] = kind;
  }
}

function asciiKind(char: string): number {
  if (char >= "a" && char <= "z") return LOWER;
  if (char >= "A" && char <= "Z") return UPPER;
  if (char >= "0" && char <= "9") return NUMBER;
  if (char > " " && char <= "~") return SYMBOL;
  if ("\r\n".includes(char)) return NEWLINE;
  return " \t\v\f".includes(char) ? SPACE : OTHER;
}

function unicodeKind(char: string): number {
  return categoryOf(char) | (/[\u3040-\u30ff\u4e00-\u9fa5]/.test(char) ? CJK : 0);
}

/** Unicode classes take milliseconds to compile, so what is common in Markdown is settled by plain ranges first. */
function categoryOf(char: string): number {
  if (/[\xa1-\xa9\xb7\xd7\u2010-\u2027\u2190-\u2426\u2500-\u2775\u2794-\u2b73]/.test(char)) return SYMBOL;
  if (/[\u3001-\u3004\u3008-\u3020\uff01-\uff0f\uff1a-\uff20]/.test(char)) return SYMBOL;
  if (/[\u{1f1e6}-\u{1f1ff}\u{1f300}-\u{1f6d7}\u{1f900}-\u{1f9ff}]/u.test(char)) return SYMBOL;
  if (/[\u3041-\u3096\u30a1-\u30fa\u4e00-\u9fff\uac00-\ud7a3]/.test(char)) return CASELESS;
  if (/[\xdf-\xf6\xf8-\xff]/.test(char)) return LOWER;
  if (/[\ufe00-\ufe0f]/.test(char)) return MARK;
  if (/[\p{P}\p{S}]/u.test(char)) return SYMBOL;
  if (/[\p{Lo}\p{Lm}]/u.test(char)) return CASELESS;
  if (/\p{Ll}/u.test(char)) return LOWER;
  if (/\p{M}/u.test(char)) return MARK;
  if (/[\p{Lu}\p{Lt}]/u.test(char)) return UPPER;
  if (/\p{N}/u.test(char)) return NUMBER;
  // Not \s, which differs from the reference tokenizers on U+0085 and U+FEFF.
  return /\p{White_Space}/u.test(char) ? SPACE : OTHER;
}
