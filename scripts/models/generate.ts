// Builds the catalog from the pinned packages and the overrides.
import { parseArgument } from "../../src/base/arguments";
import type { Price } from "../../src/models/model";
import { catalogEntrySchema, catalogSchema, type Catalog, type CatalogEntry } from "../../src/models/schema";
import { spellingKey } from "../../src/models/spelling";
import { GENAI_PRICES, genaiPricesModel } from "./genai-prices";
import type { Overrides } from "./overrides";
import { PI_AI, piAiModels } from "./pi-ai";

/** What is known of a model so far. The schema refuses one that ends up incomplete. */
export type Facts = Partial<Omit<CatalogEntry, "price" | "earlierPrices">> & {
  id: string;
  price?: Price;
  earlierPrices?: { until: string; price: Price }[];
};

/** It lists a model's fast tier, at the maker's price, as a model whose id ends in "-fast". */
const FAST_TIERS = "vercel-ai-gateway";

export function generateCatalog(overrides: Overrides): Catalog {
  const models = listedModels(overrides.sources);
  for (const rule of overrides.models) {
    for (const id of rule.ids) models.set(id, corrected(models.get(id) ?? { id }, rule));
  }
  const gateway = piAiModels(FAST_TIERS);
  const buffers = overrides.safetyBuffers.flatMap(({ tokenizers, fraction }) => tokenizers.map((id) => [id, fraction]));
  return parseArgument("catalog", catalogSchema, {
    generatedFrom: [PI_AI, GENAI_PRICES, "data/model-overrides.json"],
    safetyBuffers: Object.fromEntries(buffers),
    models: byFamily([...models.values()], overrides.families).map((model) =>
      parseArgument(model.id, catalogEntrySchema, { fastFactor: fastFactorOf(model, gateway), ...model }),
    ),
  });
}

function listedModels(sources: Overrides["sources"]): Map<string, Facts> {
  const models = new Map<string, Facts>();
  for (const { provider, ids } of sources) {
    for (const model of piAiModels(provider).filter(({ id }) => ids.test(id))) {
      const id = model.id.replace(/^.*\//, "");
      if (!models.has(id)) models.set(id, { ...model, id });
    }
  }
  return models;
}

function corrected(model: Facts, { windowFrom, genaiPrices, set }: Overrides["models"][number]): Facts {
  const priced = genaiPrices === undefined ? undefined : genaiPricesModel(genaiPrices);
  const contextWindow = windowFrom === undefined ? model.contextWindow : windowAt(windowFrom, model.id);
  return {
    ...model,
    contextWindow: contextWindow ?? priced?.contextWindow,
    price: priced?.price ?? model.price,
    earlierPrices: priced?.earlierPrices ?? model.earlierPrices,
    ...set,
  };
}

function fastFactorOf({ id, price }: Facts, gateway: readonly Facts[]): number | undefined {
  const fast = gateway.find((model) => spellingKey(model.id) === `${spellingKey(id)}-fast`)?.price;
  return fast && price && Number((fast.input / price.input).toFixed(2));
}

function windowAt(provider: string, id: string): number | undefined {
  const model = piAiModels(provider).find((candidate) => spellingKey(candidate.id) === spellingKey(id));
  if (!model) throw new Error(`${provider} has no model ${id}. Fix its "windowFrom" in the overrides.`);
  return model.contextWindow;
}

/** A model of no family stops the build, so that a new generation never inherits an old one's tokenizer unseen. */
function byFamily(models: Facts[], families: Overrides["families"]): Facts[] {
  const familyOf = (model: Facts) => families.find(({ ids }) => ids.test(model.id));
  const strays = models.filter((model) => !familyOf(model)).map(({ id }) => id);
  if (strays.length > 0) throw new Error(`Add a family to the overrides for ${strays.join(", ")}.`);

  return families.flatMap((family) =>
    models
      .filter((model) => familyOf(model) === family)
      .sort((a, b) => versionOf(b) - versionOf(a) || (a.id < b.id ? -1 : 1))
      .map((model) => ({ ...model, maker: family.maker, tokenizer: family.tokenizer })),
  );
}

/** Neither package has release dates, so "newest" is the highest version in the name. */
function versionOf({ name = "" }: Facts): number {
  return Number(/\d+(\.\d+)?/.exec(name)?.[0] ?? 0);
}
