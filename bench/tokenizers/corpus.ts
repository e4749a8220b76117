import { readCorpus } from "../../scripts/claude/data";
import { SOURCES } from "../../scripts/vocabularies/sources";

export interface Corpus {
  readonly markdown: readonly string[];
  readonly cjk: readonly string[];
}

/** Real English, Chinese and Japanese Markdown, from the data folder. */
export function realCorpus(data: string): Corpus {
  const documents = readCorpus(data);
  return {
    markdown: documents.filter(({ language }) => language === "en").map(({ text }) => text),
    cjk: documents.filter(({ language }) => language !== "en").map(({ text }) => text),
  };
}

/** A stand-in of about the same size, with words from o200k drawn as often as Zipf's law has it. */
export function generatedCorpus(): Corpus {
  const random = seededRandom(1);
  const tokens = SOURCES.o200k_base.read().tokens.map((token) => Buffer.from(token).toString());
  const drawFrom = (words: string[]) => (): string => words[Math.floor(words.length ** random()) - 1]!.trim();
  const word = drawFrom(tokens.filter((token) => /^ [a-z]+$/.test(token)));
  const han = drawFrom(tokens.filter((token) => /^[\u3040-\u30ff\u4e00-\u9fa5]+$/.test(token)));
  const some = (most: number, make: () => string): string[] => Array.from({ length: 1 + random() * most }, make);

  const documentOf = (sentence: () => string) => (): string =>
    Array.from({ length: 12 }, () =>
      [
        `## ${sentence()}\n`,
        `${some(5, sentence).join(" ")}\n`,
        ...some(5, () => `- \`${some(3, word).join("/")}.ts\`: ${sentence()}`),
        `\n\`\`\`ts\nconst ${some(3, word).join("")} = ${word()}(${Math.floor(1e4 * random())});\n\`\`\`\n`,
      ].join("\n"),
    ).join("\n");
  return {
    markdown: Array.from(
      { length: 300 },
      documentOf(() => `${some(20, word).join(" ")}.`),
    ),
    cjk: Array.from(
      { length: 100 },
      documentOf(() => `${some(3, () => some(12, han).join("")).join("，")}。`),
    ),
  };
}

/** Numbers in [0, 1) from a linear congruential generator, with the constants of Numerical Recipes. */
export function seededRandom(seed: number): () => number {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}
