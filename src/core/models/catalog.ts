import * as v from "valibot";
import generated from "../../../data/models.json";
import { InvalidArgumentError, parseArgument } from "../budget/arguments";
import { TokenBudgetError } from "../errors";
import { nearest } from "../nearest";
import type { Model, ModelSpec } from "./model";
import { catalogSchema, modelSpecSchema, type Catalog, type CatalogEntry } from "./schema";
import { findBySpelling, LONG_CONTEXT_SUFFIX, spellingKey } from "./spelling";

type OwnModels = Readonly<Record<string, ModelSpec>>;

const OWN_MAKER = "Your models";

export class UnknownModelError extends TokenBudgetError {
  override name = "UnknownModelError";

  constructor(
    readonly model: string,
    readonly nearest: readonly string[],
  ) {
    const quoted = JSON.stringify(model.slice(0, 200));
    super(
      `Unknown model ${quoted}. Nearest: ${nearest.join(", ")}. "token-budget models" lists them all. ` +
        `To define it, add "models": { ${quoted}: { "contextWindow": 32768 } } to .token-budget.json, ` +
        `or give the library that object in place of the id.`,
    );
  }
}

/** The model that an id or a spec stands for. The user's own models win over the catalog, and nothing is guessed. */
export function resolveModel(model: string | ModelSpec, own: OwnModels = {}): Model {
  if (typeof model !== "string") return fromSpec(model);

  const entry = findBySpelling(model, catalog().models, ({ id, aliases = [] }) => [id, ...aliases]);
  const findOwn = (typed: string) => findBySpelling(typed, Object.entries(own), ([id]) => [id]);
  const mine = findOwn(model) ?? (entry && findOwn(entry.id));
  if (mine) return fromSpec(mine[1], mine[0]);
  if (entry) return fromEntry(LONG_CONTEXT_SUFFIX.test(model) ? withLongContext(entry) : entry);

  const ids = listModels(own).map(({ id }) => id);
  throw new UnknownModelError(model, nearest(spellingKey(model), ids));
}

/** The user's own models, then the catalog's, grouped by maker with the newest first. */
export function listModels(own: OwnModels = {}): Model[] {
  const mine = Object.entries(own).map(([id, spec]) => fromSpec(spec, id));
  const taken = new Set(Object.keys(own).map(spellingKey));
  const others = catalog().models.filter(({ id }) => !taken.has(spellingKey(id)));
  return [...mine, ...others.map(fromEntry)];
}

let validated: Catalog | undefined;

function catalog(): Catalog {
  return (validated ??= v.parse(catalogSchema, generated));
}

function withLongContext(entry: CatalogEntry): CatalogEntry {
  if (entry.longContextWindow === undefined) return entry;
  return { ...entry, id: `${entry.id}[1m]`, name: `${entry.name} (1M)`, contextWindow: entry.longContextWindow };
}

function fromEntry({ id, name, maker, contextWindow, maxOutput, tokenizer, price }: CatalogEntry): Model {
  const safetyBuffer = catalog().safetyBuffers[tokenizer];
  return { id, name, maker, contextWindow, maxOutput, tokenizer, safetyBuffer, ...(price && { price }) };
}

/** A `key` from the config is the model's id, so that a remembered pick finds it again. */
function fromSpec(given: unknown, key?: string): Model {
  if (typeof given !== "object" || given === null) {
    throw new InvalidArgumentError('model must be an id such as "gpt-4o", or a spec such as { contextWindow: 32768 }.');
  }
  const spec = parseArgument(key === undefined ? "model" : `models.${key}`, modelSpecSchema, given);
  const id = key ?? spec.id ?? "custom";
  return fromEntry({
    ...spec,
    id,
    name: spec.id ?? id,
    maker: OWN_MAKER,
    maxOutput: spec.maxOutput ?? Math.floor(spec.contextWindow / 4),
    tokenizer: spec.tokenizer ?? "unknown",
  });
}
