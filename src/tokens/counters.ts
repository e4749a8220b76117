import type { Encoding } from "./bpe/encoding";
import { loadEncoding, type EncodingName } from "./bpe/encodings";
import { cachedByChunk } from "./chunk-cache";
import { claudeRecipes } from "./claude/recipes";
import type { ClaudeCounter, Counter, CounterDescription, Counters, TokenizerId, VocabularySource } from "./counter";
import type { CounterRecipe, Resources } from "./recipe";

/** A row is a recipe, or one for each value of the `claudeCounter` setting. */
const RECIPES: Record<TokenizerId, CounterRecipe | Record<ClaudeCounter, CounterRecipe>> = {
  o200k_base: exact("o200k_base", "OpenAI's o200k tokenizer"),
  cl100k_base: exact("cl100k_base", "OpenAI's cl100k tokenizer"),
  claude_v3: claudeRecipes("claude_v3"),
  claude_v4_7: claudeRecipes("claude_v4_7"),
  gemma3: exact("gemma3", "Google's Gemma 3 tokenizer"),
  gemma4: {
    ...exact("gemma3", "Google's Gemma 3 tokenizer in place of Gemma 4's; the error is not measured"),
    id: "gemma4_estimate",
    kind: "estimate",
  },
  deepseek_v3: exact("deepseek_v3", "DeepSeek's V3 tokenizer"),
  qwen3: exact("qwen3", "Alibaba's Qwen3 tokenizer"),
  qwen3_5: scaled("qwen3_5", 1.053, "the error is not measured"),
  tekken: exact("tekken", "Mistral's Tekken tokenizer"),
  llama3: scaled("llama3", 0.996, "it is about 1% off on English Markdown and 7% on CJK"),
  kimi: scaled("kimi", 0.988, "it is about 1% off on English Markdown and 22% on CJK"),
  glm: scaled("glm", 0.997, "it is about 1% off on English Markdown and 23% on CJK"),
  unknown: scaled("unknown", 1, "this model's own is not published, so the error is unknown"),
  chars_div_4: rule("chars_div_4", "characters ÷ 4", (text) => text.length / 4),
  runes_div_3_5: rule("runes_div_3_5", "code points ÷ 3.5", (text) => codePointsIn(text) / 3.5),
};

export function createCounters(source: VocabularySource): Counters {
  const resources: Resources = { source, encoding: memoised((name: EncodingName) => loadEncoding(name, source)) };
  const counterOf = memoised((recipe: CounterRecipe): Counter => {
    const count = recipe.load(resources);
    return { ...descriptionOf(recipe), count: (text) => count(text.replace(/^\ufeff/, "").replaceAll("\r\n", "\n")) };
  });
  return {
    describe: (tokenizer, claudeCounter) => descriptionOf(recipeOf(tokenizer, claudeCounter)),
    get: (tokenizer, claudeCounter) => counterOf(recipeOf(tokenizer, claudeCounter)),
  };
}

function recipeOf(tokenizer: TokenizerId, claudeCounter: ClaudeCounter = "estimate"): CounterRecipe {
  const row = RECIPES[tokenizer];
  return "load" in row ? row : row[claudeCounter];
}

function descriptionOf({ id, kind, label }: CounterDescription): CounterDescription {
  return { id, kind, label };
}

function exact(name: EncodingName, label: string): CounterRecipe {
  return { id: name, kind: "exact", label, load: (resources) => cachedCount(resources.encoding(name)) };
}

function scaled(tokenizer: TokenizerId, factor: number, error: string): CounterRecipe {
  return {
    id: `${tokenizer}_estimate`,
    kind: "estimate",
    label: `OpenAI's last published tokenizer${factor === 1 ? "" : ` × ${factor}`}; ${error}`,
    load(resources) {
      const count = cachedCount(resources.encoding("o200k_base"));
      return (text) => Math.round(factor * count(text));
    },
  };
}

function rule(id: TokenizerId, label: string, tokens: (text: string) => number): CounterRecipe {
  return { id, kind: "estimate", label, load: () => (text) => Math.ceil(tokens(text)) };
}

function cachedCount(encoding: Encoding): (text: string) => number {
  return cachedByChunk((chunk) => encoding.count(chunk));
}

function codePointsIn(text: string): number {
  let count = 0;
  for (let at = 0; at < text.length; count++) at += (text.codePointAt(at) ?? 0) > 0xffff ? 2 : 1;
  return count;
}

/** A call that throws is not remembered, so a vocabulary that is installed later is found. */
function memoised<Key, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const made = new Map<Key, Value>();
  return (key) => {
    const value = made.get(key) ?? make(key);
    made.set(key, value);
    return value;
  };
}
