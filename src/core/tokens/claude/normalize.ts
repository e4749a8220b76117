// Dropping carriage returns with the other controls also takes CRLF as LF.
const DROPPED = /[^\0\t\n\x20-\x7e\xa0-\ud7ff\ud800-\udfff\uf900-\uffff]/g;
const SPACES = /[\0\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f]/g;
const NEEDS_WORK = /[^\t\n\x20-\x7e]/;

/** The text as Claude's tokenizer sees it: NFC, no controls or private-use characters, and one kind of space. */
export function normalize(text: string, foldsQuotes: boolean): string {
  if (!NEEDS_WORK.test(text)) return text;
  const normal = text.toWellFormed().normalize("NFC").replace(DROPPED, "").replace(SPACES, " ");
  return foldsQuotes ? normal.replace(/[‘’]/g, "'").replace(/[“”]/g, '"') : normal;
}

/** They are free at the end of a message. Not /\n+$/, which is quadratic in a long run of newlines elsewhere. */
export function withoutFinalNewlines(text: string): string {
  let end = text.length;
  while (text[end - 1] === "\n") end--;
  return text.slice(0, end);
}
