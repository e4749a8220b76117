// A change to files, as data: whole texts for a diff, and ranges for an editor.
import { replacementBetween } from "../base/text/edits";
import type { Position, Range } from "../base/text/ranges";
import type { Changes } from "./overlay";

export interface TextEdit {
  readonly range: Range;
  /** What the range held when the fix was made. Where it holds something else now, the fix is out of date. */
  readonly oldText: string;
  readonly newText: string;
}

/** One undoable change. Paths are real paths on disk. */
export interface Edit {
  /** A file's edits are in order, do not overlap, and all refer to its text before any of them. */
  readonly changed: readonly { readonly path: string; readonly edits: readonly TextEdit[] }[];
  /** None of them exists, and their folders may not either. */
  readonly created: readonly { readonly path: string; readonly text: string }[];
  /** Files that it leaves alone, and that keep text which it removes. Each must hold this text on disk, or that is lost. */
  readonly reliesOn?: readonly { readonly path: string; readonly text: string }[];
}

/** One file before and after an edit, for a diff. Neither text has the BOM. */
export interface FileChange {
  /** A real path. */
  readonly path: string;
  /** Null for a new file. */
  readonly before: string | null;
  readonly after: string;
  readonly hasBom: boolean;
}

export function editOf(files: readonly FileChange[]): Edit {
  return {
    changed: files.flatMap(({ path, before, after }) =>
      before === null ? [] : { path, edits: [textEditOf(before, after)] },
    ),
    created: files.flatMap(({ path, before, after }) => (before === null ? { path, text: after } : [])),
  };
}

export function textEditOf(before: string, after: string): TextEdit {
  const { start, end, text } = replacementBetween(before, after);
  const positionAt = (offset: number): Position => {
    const lines = before.slice(0, offset).split("\n");
    return { line: lines.length, column: (lines.at(-1)?.length ?? 0) + 1 };
  };
  const range = { start: positionAt(start), end: positionAt(end) };
  return { range, oldText: before.slice(start, end), newText: text };
}

/** A text of the file as it is saved. */
export function withBom({ hasBom }: FileChange, text: string): string {
  return hasBom ? `\ufeff${text}` : text;
}

export function bytesAfter(files: readonly FileChange[]): Changes {
  return new Map(files.map((file) => [file.path, new TextEncoder().encode(withBom(file, file.after))]));
}
