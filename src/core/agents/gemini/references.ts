import { parsedOnce, type Span } from "../../text/document";
import type { Reference } from "../shared/imports";

/** From an `@` after white space to the next white space. No file has a longer path than this allows. */
const REFERENCE = /(?<![^ \t\r\n])@([A-Za-z./][^ \t\r\n]{0,1023})(?![^ \t\r\n])/g;

export const referencesIn = parsedOnce((text): Reference[] => {
  const code = codeSpans(text);
  const references: Reference[] = [];
  let next = 0;
  for (const { 0: whole, 1: target = "", index: start } of text.matchAll(REFERENCE)) {
    while ((code[next]?.end ?? Infinity) <= start) next++;
    if (start < (code[next]?.start ?? Infinity)) references.push({ start, end: start + whole.length, target });
  }
  return references;
});

/**
 * Gemini knows no Markdown here: it opens with as many backticks as can be matched later, and closes at the next place
 * that has that many. A regular expression for this takes quadratic time on a long run of backticks.
 */
function codeSpans(text: string): Span[] {
  const runs = [...text.matchAll(/`+/g)].map(({ 0: run, index }) => ({
    end: index + run.length,
    length: run.length,
    longestLater: 0,
  }));
  runs.reduceRight((longest, run) => Math.max((run.longestLater = longest), run.length), 0);

  const spans: Span[] = [];
  let open: { start: number; length: number } | undefined;
  for (const { end, length, longestLater } of runs) {
    let left = length;
    if (open && left >= open.length) {
      left -= open.length;
      spans.push({ start: open.start, end: end - left });
      open = undefined;
    }
    if (open) continue;
    // A run that nothing later matches even half of closes itself, and at most one backtick is left over.
    if (longestLater <= left / 2) left %= 2;
    if (left > 0 && longestLater > 0) open = { start: end - left, length: Math.min(left, longestLater) };
  }
  return spans;
}
