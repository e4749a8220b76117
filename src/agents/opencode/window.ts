import { asFields, asNumber, fieldAt } from "../../base/text/fields";
import type { Model } from "../../models/model";
import type { ClientWindow } from "../agent";
import type { Scan } from "../scan";
import { everySetting, valueIn } from "../shared/layers";
import { readConfig } from "./config";

const MOST_OUTPUT = 32_000;
const MOST_RESERVED = 20_000;
/** OpenAI limits these models' input to what the longest response leaves of the window. */
const LIMITS_INPUT = /^gpt-[5-9]/;

/** The model's own window, unless the config gives "provider/model" other limits. */
export function windowOf(scan: Scan, model: Model, spelled: string): ClientWindow {
  const { layers } = readConfig(scan);
  const [provider = "", ...name] = spelled.split("/");
  // A log names the model without its provider.
  const limits = [
    ...everySetting(layers, "provider").flatMap(({ value }) =>
      Object.values(asFields(value)).map((one) => fieldAt(one, "models", spelled, "limit")),
    ),
    ...everySetting(layers, "provider", provider, "models", name.join("/"), "limit").map(({ value }) => value),
  ];
  const limit = (key: string): number | undefined =>
    limits.map((one) => Math.floor(asNumber(fieldAt(one, key)) ?? 0)).findLast(Boolean);

  const contextWindow = limit("context") ?? model.contextWindow;
  if (valueIn(layers, "compaction", "auto") === false) return { contextWindow, compactsAt: contextWindow };
  const output = Math.min(limit("output") ?? model.maxOutput, MOST_OUTPUT);
  const input = limit("input") ?? (LIMITS_INPUT.test(model.id) ? model.contextWindow - model.maxOutput : 0);
  const reserved = asNumber(valueIn(layers, "compaction", "reserved")) ?? Math.min(output, MOST_RESERVED);
  return { contextWindow, compactsAt: input > 0 ? input - Math.floor(reserved) : contextWindow - output };
}
