import generated from "../../data/models.json";
import { advice } from "../base/advice";
import { checkObject, invalid, isRecord, parseArgument } from "../base/arguments";
import { TokenBudgetError } from "../base/errors";
import { oncePerObject } from "../base/memo";
import { nearest } from "../base/nearest";
import type { Model, ModelSpec, Price } from "./model";
import { catalogEntrySchema, catalogSchema, modelSchema, modelSpecSchema, type CatalogEntry } from "./schema";
import { findBySpelling, hasProviderPrefix, LONG_CONTEXT_SUFFIX, spellingKey } from "./spelling";

type OwnModels = Readonly<Record<string, ModelSpec>>;

const OWN_MAKER = "Your models";

export class UnknownModelError extends TokenBudgetError {
  override name = "UnknownModelError";

  constructor(
    readonly model: string,
    readonly nearest: readonly string[],
  ) {
    const quoted = JSON.stringify(model.slice(0, 200));
    const definition = `To define it, add "models": { ${quoted}: { "contextWindow": 32768 } } to .token-budget.json`;
    const wayOn = advice({
      cli: `"token-budget models" lists them all. ${definition}, or give the library that object in place of the id.`,
      editor: `${definition}.`,
    });
    super(`Unknown model ${quoted}. Nearest: ${nearest.join(", ")}. ${wayOn}`);
  }
}

/** The model that an id or a spec stands for. The user's own models win over the catalog, and nothing is guessed. */
export function resolveModel(model: string | ModelSpec, own: OwnModels = {}): Model {
  if (typeof model !== "string") return fromSpec(model);

  const entry = findEntry(model);
  const mine = findOwn(model, own) ?? (entry && findOwn(entry.id, own));
  if (mine) return fromSpec(mine[1], mine[0]);
  if (entry) return fromEntry(LONG_CONTEXT_SUFFIX.test(model) ? withLongContext(entry) : entry);
  throw new UnknownModelError(model, nearestIds(model, own));
}

/** Whether the user has defined it, and so has said what its window is. */
export function isOwnModel({ maker }: Model): boolean {
  return maker === OWN_MAKER;
}

/** The model with the list price that held at a time. */
export function pricedAt(model: Model, time: number): Model {
  const entry = entryOf(model);
  return entry?.earlierPrices ? { ...model, price: priceAt(entry, time) } : model;
}

/** How many times the price a request in the fast or priority tier costs. Undefined where that is not listed. */
export function fastFactorOf(model: Model): number | undefined {
  return entryOf(model)?.fastFactor;
}

const entryOf = oncePerObject((model: Model) => (isOwnModel(model) ? undefined : findEntry(model.id)));

function priceAt({ earlierPrices, price }: CatalogEntry, time: number): Price | undefined {
  return earlierPrices?.find(({ until }) => time < Date.parse(until))?.price ?? price;
}

/** The user's own models, then the catalog's, grouped by maker with the newest first. */
export function listModels(own: OwnModels = {}): Model[] {
  const mine = Object.entries(own).map(([id, spec]) => fromSpec(spec, id));
  const others = generated.models.filter(({ id }) => !findOwn(id, own));
  return [...mine, ...others.map((entry) => fromEntry(validated(entry)))];
}

const safetyBuffers = parseArgument("The catalog", catalogSchema.entries.safetyBuffers, generated.safetyBuffers);
const validEntries = new Map<unknown, CatalogEntry>();

/** An entry is validated when it is first used, so that a run which needs one model does not pay for them all. */
function validated(entry: { id: string }): CatalogEntry {
  const valid = validEntries.get(entry) ?? parseArgument(`The catalog's ${entry.id}`, catalogEntrySchema, entry);
  validEntries.set(entry, valid);
  return valid;
}

function findEntry(typed: string): CatalogEntry | undefined {
  const entry =
    generated.models.find(({ id }) => id === typed) ??
    findBySpelling(typed, generated.models, ({ id, aliases = [] }) => [id, ...aliases]);
  return entry && validated(entry);
}

/** "ollama/qwen3-32b" is one host's copy, with limits of its own, so it does not stand in for "qwen3-32b". */
function findOwn(typed: string, own: OwnModels): [string, ModelSpec] | undefined {
  checkObject("models", own);
  const isCandidate = (id: string): boolean => !hasProviderPrefix(id) || id.toLowerCase() === typed.toLowerCase();
  const candidates = Object.entries(own).filter(([id]) => isCandidate(id));
  return candidates.length > 0 ? findBySpelling(typed, candidates, ([id]) => [id]) : undefined;
}

/** Ids that contain what was typed come first: by edit distance alone, "sonnet" is nearest to "o1". */
function nearestIds(typed: string, own: OwnModels): string[] {
  const key = spellingKey(typed);
  const ids = [...Object.keys(own), ...generated.models.map(({ id }) => id)];
  const containing = ids.filter((id) => spellingKey(id).includes(key));
  return [...new Set([...nearest(key, containing), ...nearest(key, ids)])].slice(0, 3);
}

function withLongContext(entry: CatalogEntry): CatalogEntry {
  if (entry.longContextWindow === undefined) return entry;
  return { ...entry, id: `${entry.id}[1m]`, name: `${entry.name} (1M)`, contextWindow: entry.longContextWindow };
}

function fromEntry(entry: CatalogEntry): Model {
  const { id, name, maker, contextWindow, maxOutput, tokenizer } = entry;
  const price = priceAt(entry, Date.now());
  const safetyBuffer = safetyBuffers[tokenizer];
  return { id, name, maker, contextWindow, maxOutput, tokenizer, safetyBuffer, ...(price && { price: copyOf(price) }) };
}

/** Callers get their own, so that none can change the catalog for the others. */
function copyOf(price: Price): Price {
  return { ...price, ...(price.tiers && { tiers: price.tiers.map((tier) => ({ ...tier })) }) };
}

/** A `key` from the config is the model's id, so that a remembered pick finds it again. */
function fromSpec(given: unknown, key?: string): Model {
  const name = key === undefined ? "model" : `models.${key}`;
  if (!isRecord(given)) throw invalid(name, 'an id such as "gpt-4o" or a spec such as { contextWindow: 32768 }', given);
  if (key === undefined && "maker" in given) return parseArgument(name, modelSchema, given);

  const spec = parseArgument(name, modelSpecSchema, given);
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
