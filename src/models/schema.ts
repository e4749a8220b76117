import * as v from "valibot";
import { TOKENIZER_IDS } from "../tokens/counter";

const tokens = (description: string) =>
  v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(Number.MAX_SAFE_INTEGER), v.description(description));

const dollars = (description: string) =>
  v.pipe(v.number(), v.minValue(0), v.maxValue(Number.MAX_SAFE_INTEGER), v.description(description));

const rates = {
  input: dollars("US dollars per million input tokens."),
  output: dollars("US dollars per million output tokens."),
  cachedInput: v.optional(dollars("US dollars per million input tokens read from the prompt cache.")),
  cacheWrite: v.optional(dollars("US dollars per million input tokens written to the prompt cache.")),
};

const tier = v.strictObject({
  above: tokens("These rates apply to the whole request once its input is longer than this many tokens."),
  ...rates,
});

const price = v.strictObject({
  ...rates,
  tiers: v.optional(v.pipe(v.array(tier), v.description("Rates for long requests."))),
});

/** A model as users define it, in the config or in a library call. */
export const modelSpecSchema = v.strictObject({
  id: v.optional(v.pipe(v.string(), v.minLength(1), v.description("The name shown for it. Default: its key."))),
  contextWindow: tokens("How many tokens the model takes in one request, its response included."),
  maxOutput: v.optional(tokens("The longest response, in tokens. Default: a quarter of the window.")),
  tokenizer: v.optional(
    v.pipe(v.picklist(TOKENIZER_IDS), v.description('How its tokens are counted. Default: "unknown", an estimate.')),
  ),
  price: v.optional(v.pipe(price, v.description("What it costs. Without a price, no cost is estimated."))),
});

const described = {
  ...v.required(modelSpecSchema, ["id", "maxOutput", "tokenizer"]).entries,
  name: v.string(),
  maker: v.string(),
};

const safetyBuffer = v.pipe(v.number(), v.minValue(0), v.maxValue(0.5));

/** A model that has been resolved already. */
export const modelSchema = v.strictObject({ ...described, safetyBuffer });

export const catalogEntrySchema = v.strictObject({
  ...described,
  aliases: v.optional(v.array(v.string())),
  longContextWindow: v.optional(tokens("The window that the [1m] suffix selects.")),
  /** Oldest first. Each holds up to the start of its day, in UTC, and `price` from the last of those on. */
  earlierPrices: v.optional(v.array(v.strictObject({ until: v.pipe(v.string(), v.isoDate()), price }))),
  /** How many times the price a request in the fast or priority tier costs. */
  fastFactor: v.optional(v.number()),
});

/** The shape of data/models.json. */
export const catalogSchema = v.strictObject({
  generatedFrom: v.array(v.string()),
  safetyBuffers: v.strictObject(v.entriesFromList(TOKENIZER_IDS, safetyBuffer)),
  models: v.array(catalogEntrySchema),
});

export type CatalogEntry = v.InferOutput<typeof catalogEntrySchema>;
export type Catalog = v.InferOutput<typeof catalogSchema>;
