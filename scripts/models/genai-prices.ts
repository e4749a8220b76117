// Reads genai-prices, which keeps the retired models that pi-ai drops.
import { isDeepStrictEqual } from "node:util";
import { findProvider, type ModelPrice, type TieredPrices } from "@pydantic/genai-prices";
import project from "../../package.json";
import type { Price, Rates } from "../../src/models/model";
import type { Facts } from "./generate";

export const GENAI_PRICES = `@pydantic/genai-prices@${project.devDependencies["@pydantic/genai-prices"]}`;

type Rate = number | TieredPrices | undefined;

/** The prices and, where it has one, the window of "provider/model". */
export function genaiPricesModel(path: string): Pick<Facts, "contextWindow" | "price" | "earlierPrices"> {
  const [providerId, id] = path.split("/");
  const model = findProvider({ providerId })?.models.find((candidate) => candidate.id === id);
  if (!model) throw new Error(`${GENAI_PRICES} has no model ${path}.`);

  // They are listed oldest first. Of prices that go by the time of day, the last is the peak's, and only it is kept.
  const listed = Array.isArray(model.prices) ? model.prices : [{ prices: model.prices }];
  const periods = listed.map(({ constraint, prices }) => ({ constraint, price: priceOf(prices) }));
  const isByHour = periods.some(({ constraint }) => constraint && constraint.type !== "start_date");
  const earlier = periods.flatMap(({ price }, at) => {
    const next = periods[at + 1];
    if (isByHour || next?.constraint?.type !== "start_date" || isDeepStrictEqual(price, next.price)) return [];
    return { until: next.constraint.start_date, price };
  });
  return {
    contextWindow: model.context_window,
    price: periods.at(-1)?.price,
    earlierPrices: earlier.length > 0 ? earlier : undefined,
  };
}

function priceOf(prices: ModelPrice): Price {
  const ratesAbove = (tokens: number): Rates => ({
    input: rateAbove(prices.input_mtok, tokens) ?? NaN,
    output: rateAbove(prices.output_mtok, tokens) ?? NaN,
    cachedInput: rateAbove(prices.cache_read_mtok, tokens),
    cacheWrite: rateAbove(prices.cache_write_mtok, tokens),
  });
  const steps = typeof prices.input_mtok === "object" ? prices.input_mtok.tiers : undefined;
  return { ...ratesAbove(0), tiers: steps?.map(({ start }) => ({ above: start, ...ratesAbove(start) })) };
}

function rateAbove(rate: Rate, tokens: number): number | undefined {
  if (typeof rate !== "object") return rate;
  return rate.tiers.findLast(({ start }) => start <= tokens)?.price ?? rate.base;
}
