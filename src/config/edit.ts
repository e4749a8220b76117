// Edits to a config's text. They keep its comments, indentation, line ends and BOM, and work on empty text.
import {
  findNodeAtLocation,
  getNodeValue,
  modify,
  stripComments,
  type FormattingOptions,
  type Node,
} from "jsonc-parser";
import { TokenBudgetError } from "../base/errors";
import { applyReplacements } from "../base/text/edits";
import { CONFIG_FILE } from "./file-name";
import type { ConfiguredPath } from "./schema";
import { syntaxOf } from "./syntax";

const BOM = "\ufeff";

/** Sets a key such as `["budget"]` or `["agents", "codex", "budget"]`, and adds the objects on the way to it. */
export function setConfigKey(text: string, keys: readonly string[], value: unknown): string {
  if (text.startsWith(BOM)) return BOM + setConfigKey(text.slice(1), keys, value);
  const root = rootOf(text);
  if (!root) return setConfigKey(withEmptyObject(text), keys, value);

  let parent = root;
  for (const [depth, key] of keys.entries()) {
    if (parent.type !== "object") throw notEditable(`"${keys.slice(0, depth).join(".")}" is not an object`);
    const child = findNodeAtLocation(parent, [key]);
    if (!child && parent.children?.length) {
      const nested = keys.slice(depth + 1).reduceRight((inner, outer) => ({ [outer]: inner }), value);
      return withLastChild(text, parent, `${JSON.stringify(key)}: ${oneLine(nested)}`);
    }
    if (!child) break;
    parent = child;
  }
  return modified(text, keys, value, formattingOf(text));
}

/** Appends to a list of paths, such as `["exclude"]`, those that it does not have yet, however it spells them. */
export function addToConfigList(text: string, keys: readonly string[], items: readonly ConfiguredPath[]): string {
  const plain = (typed: unknown): unknown =>
    typeof typed === "string" ? typed.replaceAll("\\", "/").replace(/^\.\/|\/$/g, "") : typed;
  return items.reduce<string>((edited, item) => {
    const path = plain(typeof item === "string" ? item : item.path);
    const isSame = (listed: Node): boolean =>
      plain(getNodeValue(findNodeAtLocation(listed, ["path"]) ?? listed)) === path;
    return appendToList(edited, keys, item, isSame);
  }, text);
}

/** Makes the list if there is none. The text stays as it is when one of its items `isSame`. */
export function appendToList(
  text: string,
  keys: readonly string[],
  value: unknown,
  isSame: (item: Node) => boolean = () => false,
): string {
  if (text.startsWith(BOM)) return BOM + appendToList(text.slice(1), keys, value, isSame);
  const root = rootOf(text);
  const list = root && findNodeAtLocation(root, [...keys]);
  if (!list) return setConfigKey(text, keys, [value]);
  if (list.type !== "array") throw notEditable(`"${keys.join(".")}" is not a list`);
  if (list.children?.some(isSame)) return text;
  if (list.children?.length) return withLastChild(text, list, oneLine(value));
  return modified(text, [...keys, -1], value);
}

function modified(
  text: string,
  keys: readonly (string | number)[],
  value: unknown,
  formattingOptions?: FormattingOptions,
): string {
  const edits = modify(text, [...keys], value, { formattingOptions });
  return applyReplacements(
    text,
    edits.map(({ offset, length, content }) => ({ start: offset, end: offset + length, text: content })),
  );
}

function rootOf(text: string): Node | undefined {
  const { tree: root, fault } = syntaxOf(text, { allowsEscapes: true });
  if (fault) throw notEditable("it is not valid JSON");
  if (root && root.type !== "object") throw notEditable("it is not an object");
  return root;
}

function notEditable(why: string): TokenBudgetError {
  return new TokenBudgetError(`${CONFIG_FILE} is left as it is, because ${why}. Fix that first.`);
}

/** The text may hold comments, which stay above it. */
function withEmptyObject(text: string): string {
  const { eol } = formattingOf(text);
  return `${text.trim() && text.trimEnd() + eol}{}${eol}`;
}

/** `modify` would reflow the last child's line, and move the comment at its end to the new child. */
function withLastChild(text: string, container: Node, content: string): string {
  const last = container.children?.at(-1) ?? container;
  const [lastEnd, closing] = [last.offset + last.length, container.offset + container.length - 1];
  const tail = text.slice(lastEnd, closing);
  if (!tail.includes("\n")) return applyReplacements(text, [{ start: lastEnd, end: lastEnd, text: `, ${content}` }]);

  const indent = /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", last.offset) + 1))?.[0] ?? "";
  const kept = tail.trimEnd();
  const line = formattingOf(text).eol + indent + content;
  const added = stripComments(tail).includes(",") ? `${kept}${line},` : `,${kept}${line}`;
  return applyReplacements(text, [{ start: lastEnd, end: lastEnd + kept.length, text: added }]);
}

function oneLine(value: unknown): string {
  return JSON.stringify(value, null, 1)
    .replace(/(?<=\[)\n *|\n *(?=\])/g, "")
    .replace(/\n */g, " ");
}

function formattingOf(text: string): FormattingOptions & { readonly eol: string } {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const insertSpaces = !indent.startsWith("\t");
  return { insertSpaces, tabSize: insertSpaces ? indent.length : 4, eol: text.includes("\r\n") ? "\r\n" : "\n" };
}
