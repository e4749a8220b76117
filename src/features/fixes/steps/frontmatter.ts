import { wholeLines, withLineEndsOf } from "../../../base/text/edits";
import { frontmatterOf } from "../../../base/text/frontmatter";
import type { Source } from "../context";
import type { Change } from "../draft";

/** Sets the fields that `lines` give, each in its old place if it had one. Other fields and comments stay. */
export function withFields(source: Source, lines: readonly string[]): NonNullable<Change["edits"]> {
  const { document } = source;
  const { end, spans } = frontmatterOf(document);
  const written = (some: readonly string[]): string =>
    withLineEndsOf(document, some.map((line) => `${line}\n`).join(""));
  if (end === 0) return [{ source, start: 0, end: 0, text: written(["---", ...lines, "---", ""]) }];

  const closing = wholeLines(document.text, { start: end - 1, end }).start;
  const spanOf = (line: string) => spans.get(line.slice(0, line.indexOf(":")));
  const replaced = lines.flatMap((line) => {
    const span = spanOf(line);
    const comments = (span && document.text.slice(span.start, span.end).match(/^#.*(?=\r?\n)/gm)) ?? [];
    return span ? { source, ...span, text: written([line, ...comments]) } : [];
  });
  const added = lines.filter((line) => !spanOf(line));
  return added.length === 0 ? replaced : [...replaced, { source, start: closing, end: closing, text: written(added) }];
}

/** Some agents end frontmatter at the first "---", even in quotes. */
export function yamlString(text: string): string {
  return JSON.stringify(text.replace(/-{3,}/g, "—"));
}
