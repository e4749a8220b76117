import { nameOf } from "../../files/paths";
import { parsedOnce, type Document, type Span } from "../../base/text/document";
import { countBefore } from "./spans";
import { blocksOf, isHeading, sourceOf } from "./tree";

export interface Heading extends Span {
  readonly depth: number;
  /** As it is written, on one line. */
  readonly title: string;
  /** From the heading to the next one of any depth. */
  readonly own: Span;
  /** From the heading to the end of its subsections. */
  readonly section: Span;
  /** How many of the headings that follow lie under it. */
  readonly subheadings: number;
  readonly parent: Heading | undefined;
}

/** Also a name with no extension, as in ".cursorrules". In code and settings, `#` opens a comment. */
const PROSE_NAME = /\.(?:md|mdc|mdx|markdown|txt)$|^\.?[^.]+rules[^.]*$/i;

const cacheOf = parsedOnce((): { headings?: readonly Heading[] } => ({}));

export function isMarkdown({ path, realPath }: Document): boolean {
  return PROSE_NAME.test(nameOf(path)) || PROSE_NAME.test(nameOf(realPath));
}

/** Whether a file of this name holds an agent's instructions for everything, and so has no one topic. */
export function isMainFile(path: string): boolean {
  return /^(?:(?:agents?|claude|gemini|copilot-instructions)(?:\.[\w-]+)?\.md|\.\w+rules)$/i.test(nameOf(path));
}

export function headingsOf(document: Document): readonly Heading[] {
  return isMarkdown(document) ? (cacheOf(document).headings ??= findHeadings(document)) : [];
}

/** The heading whose own text holds `offset`. */
export function headingAt(document: Document, offset: number): Heading | undefined {
  const headings = headingsOf(document);
  return headings[countBefore(headings, offset + 1) - 1];
}

/** The headings that the text at `offset` lies under, nearest first. */
export function headingsOver(document: Document, offset: number): Heading[] {
  const headings: Heading[] = [];
  for (let heading = headingAt(document, offset); heading; heading = heading.parent) headings.push(heading);
  return headings;
}

/** Whether it is the document's title: a first heading of depth 1, with every other under it. */
export function isTitle(document: Document, heading: Heading): boolean {
  return heading === headingsOf(document)[0] && heading.depth === 1 && heading.section.end === document.text.length;
}

/** The headings that say what the text at `offset` is about, nearest first. A main file's title only names the project. */
export function topicsOver(document: Document, offset: number): Heading[] {
  const namesFile = (heading: Heading): boolean =>
    isTitle(document, heading) || (heading.depth === 1 && isMainFile(heading.title));
  return headingsOver(document, offset).filter((heading) => !(isMainFile(document.path) && namesFile(heading)));
}

export function squeezed(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

function findHeadings(document: Document): Heading[] {
  const found = blocksOf(document)
    .filter(isHeading)
    .map(({ kind, start, end, children }) => {
      const marks = children.filter((child) => child.kind === "HeaderMark");
      const [opening, closing] = kind.startsWith("ATX") ? marks : [undefined, ...marks];
      const title = squeezed(sourceOf(document, { start: opening?.end ?? start, end: closing?.start ?? end }));
      return { start, end, depth: Number(kind.at(-1)), title };
    });
  const upTo = (start: number, next: number): Span => ({ start, end: found[next]?.start ?? document.text.length });
  let last: Heading | undefined;
  return found.map((heading, at) => {
    let next = at + 1;
    while ((found[next]?.depth ?? 0) > heading.depth) next++;
    let parent = last;
    while (parent && parent.depth >= heading.depth) parent = parent.parent;
    const { start } = heading;
    return (last = {
      ...heading,
      own: upTo(start, at + 1),
      section: upTo(start, next),
      subheadings: next - at - 1,
      parent,
    });
  });
}
