import { describe, expect, onTestFinished, test, vi } from "vitest";
import generated from "../../data/models.json";
import { listModels, resolveModel, UnknownModelError } from "../../src/models/catalog";
import type { ModelSpec } from "../../src/models/model";

describe("the catalog", () => {
  test("has every maker, each in one run", () => {
    const makers = listModels().map(({ maker }) => maker);
    expect(makers.filter((maker, index) => maker !== makers[index - 1]).join(" ")).toBe(
      "OpenAI Anthropic Google DeepSeek Qwen Mistral Meta Moonshot Z.ai xAI",
    );
  });

  test.each([
    ["claude-opus-5-6", 1_000_000, "claude_v4_7"],
    ["claude-sonnet-4.5", 200_000, "claude_v3"],
    ["claude-sonnet-4-5[1m]", 1_000_000, "claude_v3"],
    ["claude-haiku-4-5", 200_000, "claude_v3"],
    ["claude-3-5-sonnet-20241022", 200_000, "claude_v3"],
    ["gpt-6.3-astra", 1_050_000, "unknown"],
    ["gpt-5.5", 1_050_000, "o200k_base"],
    ["gpt-5.1", 400_000, "o200k_base"],
    ["gpt-4o", 128_000, "o200k_base"],
    ["gpt-4o-mini", 128_000, "o200k_base"],
    ["gpt-4", 8_192, "cl100k_base"],
    ["gemini-3.1-pro-preview-customtools", 1_048_576, "gemma4"],
    ["gemini-2.5-pro", 1_048_576, "gemma3"],
    ["deepseek-v3", 163_840, "deepseek_v3"],
    ["deepseek-v4", 1_000_000, "deepseek_v3"],
  ])("%s has a window of %i, counted as %s", (id, contextWindow, tokenizer) => {
    expect(resolveModel(id)).toMatchObject({ contextWindow, tokenizer });
  });

  test("no id or alias is shadowed by another, in any letter case", () => {
    for (const { id, aliases = [] } of generated.models) {
      for (const name of [id, ...aliases]) expect(resolveModel(name.toUpperCase()).id).toBe(id);
    }
  });

  test("a resolved model can be given back", () => {
    for (const model of listModels()) expect(resolveModel(model)).toEqual(model);
  });

  test("changing a resolved model leaves the catalog alone", () => {
    Object.assign(resolveModel("gpt-4o").price ?? {}, { input: 0 });
    expect(resolveModel("gpt-4o").price?.input).toBe(2.5);
  });

  test("a damaged entry is refused, by name", async () => {
    const models = generated.models.map((model) => ({ ...model, contextWindow: -1 }));
    vi.resetModules();
    vi.doMock("../../data/models.json", () => ({ default: { ...generated, models } }));
    const damaged = await import("../../src/models/catalog");
    vi.doUnmock("../../data/models.json");
    expect(() => damaged.resolveModel("gpt-4o")).toThrow("The catalog's gpt-4o.contextWindow");
  });
});

describe("spellings", () => {
  test.each([
    ["GPT-4o", "gpt-4o"],
    ["gpt-4o-2024-08-06", "gpt-4o"],
    ["gpt-4o-2024-05-13", "gpt-4o-2024-05-13"],
    ["openai/gpt-4o-mini-2024-07-18", "gpt-4o-mini"],
    ["openai:gpt-4o", "gpt-4o"],
    ["openrouter/anthropic/claude-sonnet-4.5:nitro", "claude-sonnet-4-5"],
    ["claude-sonnet-4-5-20250929", "claude-sonnet-4-5"],
    ["us.anthropic.claude-sonnet-4-5-20250929-v1:0", "claude-sonnet-4-5"],
    ["claude-3-5-sonnet-v2@20241022", "claude-3-5-sonnet-20241022"],
    ["claude-3-5-sonnet-latest", "claude-3-5-sonnet-20241022"],
    ["claude-opus-5-6[1m]", "claude-opus-5-6"],
    ["models/gemini-2.5-pro", "gemini-2.5-pro"],
    ["deepseek-ai/DeepSeek-V3", "deepseek-v3"],
  ])("%s is %s", (typed, id) => {
    expect(resolveModel(typed).id).toBe(id);
  });

  test.each(["", "gpt", "gpt-4o-max", "gpt-4.2", "claude-sonnet-4-9", "constructor", "__proto__"])(
    "%j is not guessed at",
    (typed) => {
      expect(() => resolveModel(typed)).toThrow(UnknownModelError);
    },
  );

  test.each([
    ["gpt-4o-mni", /Nearest: gpt-4o-mini,/],
    ["anthropic/claude-sonet-4-5", /Nearest: claude-sonnet-4-5,/],
    ["sonnet", /Nearest: (claude-sonnet-[\d-]+[,.] ){3}/],
  ])("the error for %s names the nearest ids", (typed, nearest) => {
    expect(() => resolveModel(typed)).toThrow(nearest);
  });
});

describe("own models", () => {
  const local = { contextWindow: 32_768 };

  test("need only a window", () => {
    expect(resolveModel("My-Local", { "my-local": local })).toEqual({
      id: "my-local",
      name: "my-local",
      maker: "Your models",
      contextWindow: 32_768,
      maxOutput: 8_192,
      tokenizer: "unknown",
      safetyBuffer: 0.1,
    });
  });

  test("replace the catalog's model of the same id, in each spelling", () => {
    const own = { "gpt-4": local };
    expect(resolveModel("openai/gpt-4-0613", own).contextWindow).toBe(32_768);
    expect(listModels(own).filter(({ id }) => id === "gpt-4")).toMatchObject([local]);
  });

  test("under a provider's prefix, leave the catalog's model alone", () => {
    const own = { "ollama/qwen3-32b": local };
    expect(resolveModel("ollama/qwen3-32b", own).maker).toBe("Your models");
    expect(resolveModel("qwen3-32b", own).maker).toBe("Qwen");
    expect(listModels(own)).toHaveLength(listModels().length + 1);
  });

  test("are among the nearest ids", () => {
    expect(() => resolveModel("my-locl", { "my-local": local })).toThrow("Nearest: my-local,");
  });

  test.each([
    [{}, "models.mine.contextWindow is missing"],
    [{ contextWindow: 0 }, "models.mine.contextWindow"],
    [{ contextWindow: NaN }, "models.mine.contextWindow"],
    [{ ...local, tokenizer: "mine" }, "models.mine.tokenizer"],
    [{ ...local, maxOuput: 1 }, "models.mine.maxOuput is not a known key"],
    [{ ...local, price: { input: 1 } }, "models.mine.price.output is missing"],
  ])("%j is refused", (spec, message) => {
    expect(() => resolveModel("mine", { mine: spec as ModelSpec })).toThrow(message);
  });
});

test.each(["gemini-3.6-flash", "gemini-3.7-flash", "gemini-3.8-flash"])("%s has the price of the day", (id) => {
  onTestFinished(() => void vi.useRealTimers());
  vi.setSystemTime("2026-12-31T23:59:59Z");
  expect(resolveModel(id).price).toEqual({ input: 0.75, output: 3.75, cachedInput: 0.075 });
  vi.setSystemTime("2027-01-01T00:00:00Z");
  expect(resolveModel(id).price).toEqual({ input: 1.5, output: 7.5, cachedInput: 0.15 });
});

test("deepseek-v4-flash costs what DeepSeek bills for it", () => {
  expect(resolveModel("deepseek-v4-flash").price).toEqual({ input: 0.3, output: 1.2, cachedInput: 0.006 });
});
