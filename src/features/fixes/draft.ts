// What a step does, in offsets of the files as they are before any step.
import type { Span } from "../../base/text/document";
import type { Replacement } from "../../base/text/edits";
import type { Safety } from "./fix-plan";
import type { Source } from "./context";
import type { FixKind } from "./fix";

/** Whole lines that leave their place. */
export interface Cut extends Span {
  readonly source: Source;
  /** A paragraph that stands there afterwards. */
  readonly text?: string;
  /** `text` is an item of the list around it, so no blank line parts them. */
  readonly isInList?: boolean;
  /** The place that says the same, and so keeps the words. */
  readonly twin?: Span & { readonly source: Source };
  /** Its words may be gone afterwards. */
  readonly isLossy?: boolean;
}

/** A file that moved text is added to. It need not exist. */
export interface Home {
  /** A real path. */
  readonly path: string;
  readonly frontmatter?: readonly string[];
}

/** What one file gives to a move, in the order of its text, with the headings over it. */
export interface Extract {
  readonly source: Source;
  readonly spans: readonly Span[];
  readonly copies?: readonly Copy[];
}

/** Text of another file that goes too, and is the same as the span `of`. */
export interface Copy {
  readonly source: Source;
  readonly span: Span;
  readonly of: Span;
}

export interface Change {
  readonly cuts?: readonly Cut[];
  /** Each home gets all the extracts. */
  readonly move?: { readonly extracts: readonly Extract[]; readonly homes: readonly Home[] };
  /** Within a line or in frontmatter. They follow text that moves. */
  readonly edits?: readonly (Replacement & { readonly source: Source })[];
  /** Of files that are not Markdown, by real path. Each is given the text that the steps before it left. */
  readonly settings?: readonly { readonly path: string; readonly edit: (text: string) => string }[];
  /** It is a correction of ours, and may add an import or frontmatter. */
  readonly isTrusted?: boolean;
}

/** A step that has been understood, and is still to be checked and measured. */
export interface Draft {
  /** The same for as long as the files are. People type it after `--only`. */
  readonly id: string;
  readonly kind: FixKind;
  readonly title: string;
  readonly safety: Safety;
  /** Where it is shown. */
  readonly at: { readonly source: Source; readonly start: number };
  readonly change: Change;
  readonly lostText?: string;
}
