import type { Document } from "./document";
import { withLineEndsOf, type Replacement } from "./edits";
import { rangeOf, type Range } from "./ranges";

/** The certain fix of a finding, as edits of the finding's own file. They are in order, and do not overlap. */
export interface Repair {
  readonly title: string;
  readonly edits: readonly { readonly range: Range; readonly oldText: string; readonly newText: string }[];
}

export function repairOf(title: string, document: Document, replacements: readonly Replacement[]): Repair {
  const edits = replacements.map((replacement) => ({
    range: rangeOf(document, replacement),
    oldText: document.text.slice(replacement.start, replacement.end),
    newText: withLineEndsOf(document, replacement.text),
  }));
  return { title, edits };
}
