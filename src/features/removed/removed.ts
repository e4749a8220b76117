// Where the text went that an agent always loaded, and no longer does.
import type { Auditor } from "../../audit/auditor";
import { excerptsOf, loadedBy, type Loaded } from "../../audit/loaded";
import type { Measurement } from "../../audit/measurement";
import { firstOfEach } from "../../base/lists";
import { lineAt, parsedOnce } from "../../base/text/document";
import { overlaps } from "../../base/text/ranges";
import { isInRoot } from "../../files/paths";
import { wordsBefore, wordsOf } from "../duplicates/words";
import { headingAt, squeezed } from "../markdown/headings";
import { sourceOf } from "../markdown/tree";
import { matcherFor, RUN, type Matches } from "./matcher";
import { pagesOf, type Page } from "./pages";
import { codeIn, sentencesOf, type Sentence } from "./sentences";

/** The sentences of one section that share a fate. Its place is in the older files. */
export interface Removed {
  readonly path: string;
  readonly line: number;
  /** Empty for the text above the first heading. */
  readonly heading: string;
  readonly tokens: number;
  /** In a conditional file or a skill, in a file that loaded text names, in one that nothing names, or deleted or reworded. */
  readonly fate: Page["fate"] | "gone";
  /** The file that has it now. */
  readonly to: string | null;
  /** For text that is gone: its commands, paths and other code that no page of the project has now. */
  readonly missingCode?: readonly string[];
  /** For text that is gone: how it began. */
  readonly excerpt?: string;
}

const LONGEST_EXCERPT = 200;

const squeezedOf = parsedOnce(squeezed);

/** `search` stands for the search of the whole project for pages, and is called only if text has left. */
export function removedText(
  now: Auditor,
  before: Measurement,
  after: Measurement,
  search?: () => readonly string[],
): Removed[] {
  const [then, today] = [alwaysLoaded(before), alwaysLoaded(after)];
  const sent = new Map(today.map((file) => [pathOf(file), sentBy(file)]));
  const changed = then.filter((file) => sent.get(pathOf(file)) !== sentBy(file));
  if (changed.length === 0) return [];

  const imports = before.project.rows.flatMap(({ entry }) => entry.importedAt ?? []);
  const isImport = (one: Sentence): boolean =>
    imports.some(
      (at) =>
        at.document.realPath === one.file.document.realPath &&
        overlaps(at, one) &&
        one.end - one.start < at.end - at.start + 3,
    );
  const sentences = changed.flatMap(sentencesOf).filter((one) => !isImport(one));
  const find = matcherFor(sentences);
  const kept = find(Int32Array.from(today.flatMap(sentWords)));
  const left = sentences.filter((one) => !kept.exact.has(one));
  const loadedText = squeezed([...sent.values()].join("\n"));
  const isOnlyEdited = (one: Sentence): boolean =>
    kept.edited.has(one) && codeIn(one).every((code) => loadedText.includes(code));
  if (left.every(isOnlyEdited)) return [];

  const pages = pagesOf(now, after, changed.map(pathOf), search?.());
  const went = destinationsOf(left, pages, find, kept);
  const isNowhere = (code: string): boolean =>
    !loadedText.includes(code) && !pages.some(({ document }) => squeezedOf(document).includes(code));

  const passages = new Map<string, { first: Sentence; page?: Page; texts: string[]; code: string[] }>();
  for (const sentence of left) {
    const { file, start } = sentence;
    const found = went.get(sentence);
    const code = found?.isExact ? [] : codeIn(sentence).filter(isNowhere);
    // An edit that drops a command is a loss, however much of the sentence stays.
    if (!found && kept.edited.has(sentence) && code.length === 0) continue;
    const page = code.length > 0 ? undefined : found?.page;
    const key = `${pathOf(file)}\n${headingAt(file.document, start)?.start}\n${page?.path}`;
    const passage = passages.get(key) ?? { first: sentence, page, texts: [], code: [] };
    passages.set(key, passage);
    passage.texts.push(sourceOf(file.document, sentence).trim());
    passage.code.push(...code);
  }
  return [...passages.values()].map(({ first: { file, start }, page, texts, code }) => {
    const heading = headingAt(file.document, start);
    // A passage that opens its section starts at the heading.
    const opens =
      heading && !sentences.some((one) => one.file === file && one.start > heading.start && one.start < start);
    return {
      path: pathOf(file),
      line: lineAt(file.document, opens ? heading.start : start),
      heading: heading?.title ?? "",
      tokens: after.counter.count([opens ? sourceOf(file.document, heading) : [], texts].flat().join("\n")),
      fate: page?.fate ?? "gone",
      to: page?.path ?? null,
      ...(!page && { missingCode: [...new Set(code)], excerpt: excerptOf(texts) }),
    };
  });
}

function excerptOf(texts: readonly string[]): string {
  const text = squeezed(texts.join(" "));
  return text.length > LONGEST_EXCERPT ? `${text.slice(0, LONGEST_EXCERPT).replace(/ \S*$/, "")}…` : text;
}

/** A sentence alone may be in a page by chance, or in several. The rest of its section says which one it moved to. */
function destinationsOf(
  sentences: readonly Sentence[],
  pages: readonly Page[],
  find: (text: Int32Array) => Matches,
  kept: Matches,
): Map<Sentence, { page: Page; isExact: boolean }> {
  const holders = new Map(sentences.map((one): [Sentence, { page: Page; isExact: boolean }[]] => [one, []]));
  for (const page of pages) {
    const { exact, edited } = find(wordsOf(page.document).hashes);
    for (const one of exact) holders.get(one)?.push({ page, isExact: true });
    for (const one of edited)
      if (!exact.has(one) && !kept.edited.has(one)) holders.get(one)?.push({ page, isExact: false });
  }

  const sections = new Map<unknown, Sentence[]>();
  for (const one of sentences) {
    const section = headingAt(one.file.document, one.start) ?? one.file;
    if (!sections.get(section)?.push(one)) sections.set(section, [one]);
  }
  const went = new Map<Sentence, { page: Page; isExact: boolean }>();
  for (const section of sections.values()) {
    const wordsIn = new Map<Page, number>();
    for (const one of section) {
      for (const { page } of holders.get(one) ?? []) wordsIn.set(page, (wordsIn.get(page) ?? 0) + one.words.length);
    }
    const whole = section.reduce((words, one) => words + one.words.length, 0);
    const shareIn = (page: Page): number => (wordsIn.get(page) ?? 0) / whole;
    const rankOf = (page: Page): number => Number(page.fate !== "unlinked") + shareIn(page);
    for (const one of section) {
      const [best] = (holders.get(one) ?? [])
        .filter(
          ({ page }) =>
            one.words.length >= 2 * RUN ||
            (shareIn(page) >= 0.3 &&
              (wordsIn.get(page) ?? 0) >= Math.min(whole, 2 * RUN) &&
              whole >= (page.fate === "unlinked" ? RUN : 2)),
        )
        .sort((a, b) => rankOf(b.page) - rankOf(a.page));
      if (best) went.set(one, best);
    }
  }
  return went;
}

/** What is said of a file gets published in a comment, so one that only a link brings into the project is left out. */
function alwaysLoaded(measurement: Measurement): Loaded[] {
  const files = loadedBy(measurement).filter(
    (file) => file.scope === "project" && file.row.entry.tier === "always" && isInRoot(pathOf(file)),
  );
  return firstOfEach(files, pathOf);
}

function pathOf({ row }: Loaded): string {
  return row.target ?? row.path;
}

function sentBy({ row, document }: Loaded): string {
  return excerptsOf(row)
    .map((excerpt) => sourceOf(document, excerpt))
    .join("\n");
}

function sentWords({ row, document }: Loaded): number[] {
  const words = wordsOf(document);
  return excerptsOf(row).flatMap(({ start, end }) => [
    ...words.hashes.subarray(wordsBefore(words, start), wordsBefore(words, end)),
  ]);
}
