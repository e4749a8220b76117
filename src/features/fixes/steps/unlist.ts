// Takes a path out of a list in an agent's settings, and leaves the rest of that file as it was written.
import { parse } from "jsonc-parser";
import { normalize } from "pathe";
import { isMap, isNode, isScalar, isSeq, parseDocument } from "yaml";
import { wholeLines } from "../../../base/text/edits";
import { fieldAt } from "../../../base/text/fields";
import { jsonWithout } from "../../switches/json";

/** The list may name the file more than once. */
export function unlistedText(text: string, isJson: boolean, key: string, path: string): string {
  const isPath = (item: unknown): boolean => typeof item === "string" && normalize(item) === normalize(path);
  const rest = (isJson ? jsonWithoutOne : yamlWithoutOne)(text, key, isPath);
  return rest === undefined ? text : unlistedText(rest, isJson, key, path);
}

function jsonWithoutOne(text: string, key: string, isPath: (item: unknown) => boolean): string | undefined {
  const list = fieldAt(parse(text), key);
  const at = Array.isArray(list) ? list.findIndex(isPath) : -1;
  return at === -1 ? undefined : jsonWithout(text, [key, at]);
}

function yamlWithoutOne(text: string, key: string, isPath: (item: unknown) => boolean): string | undefined {
  const { contents } = parseDocument(text);
  const pair = isMap(contents) ? contents.items.find((one) => String(one.key) === key) : undefined;
  const items: unknown[] = isSeq(pair?.value) ? pair.value.items : [pair?.value];
  const at = items.findIndex((item) => isScalar(item) && isPath(item.value));
  const [previous, own, next] = [at - 1, at, at + 1].map((index) => spanOf(items[index]));
  const [name, list] = [spanOf(pair?.key), spanOf(pair?.value)];
  if (!own || !name || !list) return undefined;
  const replaced = (start: number, end: number, words = ""): string => text.slice(0, start) + words + text.slice(end);
  // Without the key, the list in the user's own settings would apply.
  if (!previous && !next) return replaced(name.end, text.slice(0, list.end).trimEnd().length, ": []");
  const line = wholeLines(text, own);
  const beside = text.slice(line.start, own.start) + text.slice(own.end, line.end);
  if (/^[\s,-]*(?:#.*\s*)?$/.test(beside)) return replaced(line.start, line.end);
  return next ? replaced(own.start, next.start) : replaced(previous?.end ?? own.start, own.end);
}

function spanOf(node: unknown): { start: number; end: number } | undefined {
  return isNode(node) && node.range ? { start: node.range[0], end: node.range[1] } : undefined;
}
