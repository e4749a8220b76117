// What a settings file holds, apart from how it is written.
import type { OffSetting } from "../../agents/switches";
import { asFields, fieldAt } from "../../base/text/fields";

/** The keys and list indexes that lead to a value. */
export type Place = readonly (string | number)[];

export type Write = { readonly keys: readonly string[] } & (
  | { readonly set: boolean | string | readonly string[] }
  | { readonly append: string | Readonly<Record<string, boolean | string>> }
);

/** In a setting, it stands for every name. It has only characters that no agent respells. */
export const ANY = "token-budget-any-name";

/** Where `data` has the setting. */
export function placesOf(setting: OffSetting, data: unknown): Place[] {
  const expanded = setting.keys.reduce<string[][]>(
    (ways, pattern) =>
      ways.flatMap((keys) =>
        Object.keys(asFields(fieldAt(data, ...keys))).flatMap((key) => (matches(pattern, key) ? [[...keys, key]] : [])),
      ),
    [[]],
  );
  return expanded.flatMap((keys): Place[] => {
    const value = fieldAt(data, ...keys);
    if ("off" in setting) return value === setting.off ? [keys] : [];
    if (!Array.isArray(value)) return [];
    if ("omit" in setting) return value.includes("*") || value.includes(setting.omit) ? [] : [keys];
    return value.flatMap((item, at) => (matches(setting.append, item) ? [[...keys, at]] : []));
  });
}

function matches(pattern: unknown, value: unknown): boolean {
  if (typeof pattern === "object") {
    return Object.entries(asFields(pattern)).every(([key, field]) => matches(field, fieldAt(value, key)));
  }
  if (typeof pattern !== "string" || typeof value !== "string") return pattern === value;
  const [start = "", end] = pattern.split(ANY);
  return end === undefined ? value === pattern : value.startsWith(start) && value.endsWith(end);
}

/** A copy with another value at a place, or with none there. */
export function replaced(data: unknown, [key, ...rest]: Place, value: unknown): unknown {
  if (key === undefined) return value;
  const entries = Object.entries(data as object).flatMap(([name, old]: [string, unknown]): [string, unknown][] => {
    const next = name === String(key) ? replaced(old, rest, value) : old;
    return next === undefined ? [] : [[name, next]];
  });
  return Array.isArray(data) ? entries.map(([, item]) => item) : Object.fromEntries(entries);
}

export function without(data: unknown, place: Place): unknown {
  return replaced(data, place, undefined);
}

/** The outermost place that holds nothing but this one. An empty section is invalid for some agents. */
export function emptiedBy(data: unknown, place: Place): Place {
  const outer = place.slice(0, -1);
  const container = outer.reduce((at, key) => Reflect.get(at as object, key) as unknown, data) as object;
  return outer.length > 0 && Object.keys(container).length === 1 ? emptiedBy(data, outer) : place;
}
