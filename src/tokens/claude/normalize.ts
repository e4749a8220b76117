import { toNfc } from "../nfc";

const CONTROLS_AND_PRIVATE_USE = String.raw`[\x01-\x08\x0b-\x1f\x7f-\x9f\ue000-\uf8ff]`;
const DROPPED = new RegExp(CONTROLS_AND_PRIVATE_USE, "g");
const DROPPED_AT_LINE_START = new RegExp(`\n${CONTROLS_AND_PRIVATE_USE}+`, "g");
const SPACES = /[\0\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f]/g;
/** Normalising changes none of the others, in any order: Latin-1, dashes, arrows, box drawing, ticks and Han. */
const NEEDS_WORK =
  /[^\t\n\x20-\x7e\xa1-\xff\u2010-\u2017\u2020-\u2027\u2190-\u21ff\u2500-\u27bf\u3001-\u3029\u4e00-\u9fff]/;

/**
 * What must be done to a whole message before it is cut into chunks, each of which is then normalised on its own.
 * A line of dropped characters becomes the blank line that it is to Claude, and the final newlines, which are free, go.
 */
export function trimMessage(text: string): string {
  const message = text.replace(DROPPED_AT_LINE_START, "\n");
  // Not /\n+$/, which is quadratic in a long run of newlines further up.
  let end = message.length;
  while (message.endsWith("\n", end)) end--;
  return message.slice(0, end);
}

/** The text as Claude's tokenizer sees it: NFC, no controls or private-use characters, and one kind of space. */
export function normalize(text: string, foldsQuotes: boolean): string {
  if (!NEEDS_WORK.test(text)) return text;
  const normal = toNfc(text.toWellFormed()).replace(DROPPED, "").replace(SPACES, " ");
  return foldsQuotes ? normal.replace(/[‘’]/g, "'").replace(/[“”]/g, '"') : normal;
}
