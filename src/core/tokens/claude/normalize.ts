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
