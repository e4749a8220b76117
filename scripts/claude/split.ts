// Which texts the estimate is fitted on, and which are kept back to measure it.
import { readCorpus, readRecorded, type CorpusDocument } from "./data";

export interface Split<Item> {
  readonly fitted: Item[];
  readonly keptBack: Item[];
}

/** Every fourth document is kept back. */
export function splitCorpus(folder: string): Split<CorpusDocument> {
  const documents = readCorpus(folder);
  return {
    fitted: documents.filter((_, index) => index % 4 !== 0),
    keptBack: documents.filter((_, index) => index % 4 === 0),
  };
}

/** The second half of each translation is kept back, since some scripts have only one. */
export function splitTranslations(folder: string): Split<string> {
  const texts = readRecorded(folder, "udhr").map(({ text }) => text);
  const middleOf = (text: string): number => text.lastIndexOf("\n", text.length / 2) + 1;
  return {
    fitted: texts.map((text) => text.slice(0, middleOf(text))),
    keptBack: texts.map((text) => text.slice(middleOf(text))),
  };
}
