// Readers for values from users' files, where any field may be missing or of the wrong type.
import { isRecord } from "../arguments";
import type { Fields } from "./frontmatter";

export function fieldAt(value: unknown, ...keys: readonly string[]): unknown {
  return keys.reduce((at, key) => (isRecord(at) && Object.hasOwn(at, key) ? at[key] : undefined), value);
}

export function asFields(value: unknown): Fields {
  return isRecord(value) ? value : {};
}

export function isScalar(value: unknown): value is string | number | boolean {
  return typeof value === "string" || typeof value === "number" || typeof value === "boolean";
}

/** Undefined for anything but a scalar that is not blank. */
export function asText(value: unknown): string | undefined {
  return (isScalar(value) && String(value).trim()) || undefined;
}

export function asNumber(value: unknown): number | undefined {
  return typeof value === "number" && value >= 0 ? value : undefined;
}

/** One string or a list of them. */
export function asList(value: unknown): string[] {
  return (Array.isArray(value) ? value : [value]).flatMap((item) => asText(item) ?? []);
}

/** Globs as people write them in frontmatter: a list, or one string with commas, quoted or not. */
export function asGlobs(value: unknown): string[] {
  return asList(value)
    .flatMap((item) => splitOutsideBraces(item.replace(/^\[(.*)\]$/s, "$1")))
    .flatMap((glob) => glob.trim().replace(/^["']|["']$/g, "") || []);
}

export function splitOutsideBraces(text: string): string[] {
  const items: string[] = [];
  let [depth, start] = [0, 0];
  for (const { 0: mark, index } of text.matchAll(/[{},]/g)) {
    if (mark !== ",") depth = Math.max(0, depth + (mark === "{" ? 1 : -1));
    else if (depth === 0) {
      items.push(text.slice(start, index));
      start = index + 1;
    }
  }
  return [...items, text.slice(start)];
}
