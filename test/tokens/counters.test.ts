import { describe, expect, test, vi } from "vitest";
import { TokenBudgetError } from "../../src/base/errors";
import { TOKENIZER_IDS } from "../../src/tokens/counter";
import { createCounters } from "../../src/tokens/counters";
import { counters, readPackagedVocabulary } from "../../src/node/counters";

const TEXT = "# Rules\n\n- Run the tests.\n- 先运行测试。\n\n\tindented\n";

describe.each(TOKENIZER_IDS)("%s", (tokenizer) => {
  test("counts a file saved on Windows like one saved on Linux", () => {
    const counter = counters.get(tokenizer);
    expect(counter.count(`\ufeff${TEXT.replaceAll("\n", "\r\n")}`)).toBe(counter.count(TEXT));
  });

  test("counts nothing as 0, and anything as a whole number above that", () => {
    const counter = counters.get(tokenizer);
    expect([counter.count(""), counter.count("\ufeff")]).toEqual([0, 0]);
    for (const text of ["a", "\ud83d", TEXT])
      expect(counter.count(text)).toSatisfy((n) => Number.isInteger(n) && n > 0);
  });
});

test("only a published vocabulary is called exact", () => {
  expect(TOKENIZER_IDS.filter((tokenizer) => counters.describe(tokenizer).kind === "exact")).toEqual([
    "o200k_base",
    "cl100k_base",
    "gemma3",
    "deepseek_v3",
    "qwen3",
    "tekken",
  ]);
});

test.each([
  ["o200k_base", "<|endoftext|>"],
  ["cl100k_base", "<|endoftext|>"],
  ["gemma3", "<start_of_turn>"],
  ["deepseek_v3", "<|EOT|>"],
  ["qwen3", "<|im_start|>"],
  ["tekken", "[INST]"],
] as const)("%s takes its special token %s as text", (tokenizer, special) => {
  expect(counters.get(tokenizer).count(special)).toBeGreaterThan(2);
});

test("the plain rules round up, and differ on what a character is", () => {
  const sevenEmoji = "😀".repeat(7);
  expect(counters.get("chars_div_4").count(sevenEmoji)).toBe(4);
  expect(counters.get("runes_div_3_5").count(sevenEmoji)).toBe(2);
});

test("an estimate applies the factor in its label to the whole text", () => {
  const text = TEXT.repeat(500);
  expect(counters.describe("qwen3_5").label).toContain("× 1.053");
  expect(counters.get("qwen3_5").count(text)).toBe(Math.round(1.053 * counters.get("o200k_base").count(text)));
});

test("a vocabulary is read only when a counter needs it, and only once", () => {
  const source = vi.fn(readPackagedVocabulary);
  const lazy = createCounters(source);
  for (const tokenizer of TOKENIZER_IDS) lazy.describe(tokenizer);
  expect(source).not.toHaveBeenCalled();

  for (const tokenizer of ["o200k_base", "llama3", "o200k_base", "chars_div_4"] as const) lazy.get(tokenizer);
  expect(source.mock.calls).toEqual([["o200k_base"]]);
});

test.each([
  ["missing", undefined],
  ["damaged", new Uint8Array()],
  ["damaged", new Uint8Array(1000)],
  ["damaged", readPackagedVocabulary("tekken")?.subarray(0, -1)],
])("a %s vocabulary is an error that says to reinstall, and no counter stands in", (fault, bytes) => {
  const get = (): unknown => createCounters(() => bytes).get("tekken");
  expect(get).toThrow(TokenBudgetError);
  expect(get).toThrow(new RegExp(`${fault}. Reinstall`));
});

test("Qwen3 composes accents before counting, in a short line and in a very long one", () => {
  const { count } = counters.get("qwen3");
  for (const times of [1, 5000]) expect(count("cafe\u0301 ".repeat(times))).toBe(count("caf\u00e9 ".repeat(times)));
});

test("Qwen3 counts a megabyte of unordered combining marks", () => {
  expect(counters.get("qwen3").count("\u0301\u0316".repeat(250_000))).toBeGreaterThan(250_000);
});
