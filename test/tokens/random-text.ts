import fc from "fast-check";

/** What tokenizers treat in a way of their own. Characters are old enough for every Unicode table to agree on. */
const FRAGMENTS = [
  ...["the", " the", "Token", " budget", "HTTPServer", "camelCase", "snake_case", "x", "A", "ing", " YYYY", " yyyy"],
  ...["'s", "'S", "'t", "'re", "'VE", "'Ll", "'d", "'m", "'", "'ſ", "’s"],
  ...["1", "23", "4567", "½", "٣", "Ⅷ", "〇", "3.14"],
  ...[" ", " ", "  ", " ".repeat(30), "\t", "\t".repeat(16), "\n", "\n", "\n\n", "\n".repeat(15), "\r", "\v", "\f"],
  ...["\u00a0", "\u2003", "\u2028", "\u3000", "\u200b", "\u200d", "\u00ad", "\0", "\x1b", "\x1f", "\x7f", "\ue000"],
  ...["/", "//", "# ", "- ", "```", "**", "|", "---", ".", ",", "(", ")", "_", "$", "<", ">", "[", "]", "> </", "—"],
  ...["é", "e\u0301", "\u0301", "ß", "İ", "ǅ", "ʰ", "Привет", "мир", "مرحبا", "नमस्ते", "ไทย", "한국어", "\u1112\u1161"],
  ...[
    "中文",
    "的",
    "。",
    "，",
    "ひらがな",
    "カタカナ",
    "ー",
    "・",
    "゛",
    "\u3099",
    "\u3040",
    "\u9fa6",
    "𠀀",
    "😀",
    "👩‍💻",
    "🇯🇵",
  ],
  ...["<|endoftext|>", "<|im_start|>", "<bos>", "<think>", "</td>", "<b>", "<unused7>", "[multimodal]", "<｜User｜>"],
];

/** Text built from the fragments above and from `extra`, often with one of them repeated. */
export function randomText(extra: readonly string[] = [], maxLength = 40): fc.Arbitrary<string> {
  const fragment = fc.constantFrom(...FRAGMENTS, ...extra);
  const run = fc.tuple(fragment, fc.integer({ min: 2, max: 9 })).map(([text, times]) => text.repeat(times));
  const part = fc.oneof({ arbitrary: fragment, weight: 8 }, run, fc.string({ unit: "grapheme-ascii" }));
  return fc.array(part, { maxLength, size: "max" }).map((parts) => parts.join(""));
}

/** `length` characters drawn from `alphabet`, the same on every run. */
export function randomRun(alphabet: string, length: number): string {
  return fc.sample(fc.constantFrom(...alphabet), { seed: length, numRuns: length }).join("");
}
