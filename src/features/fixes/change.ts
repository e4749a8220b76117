import { replacementBetween } from "../../base/text/edits";
import type { Position } from "../../base/text/ranges";
import type { Changes } from "../../files/overlay";
import type { Edit, FileChange, TextEdit } from "./fix";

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
