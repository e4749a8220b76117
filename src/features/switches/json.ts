// Changes to a JSON file that keep its comments and layout.
import { findNodeAtLocation, getNodeValue, parseTree, type Node } from "jsonc-parser";
import { applyReplacements } from "../../base/text/edits";
import { appendToList, setConfigKey } from "../../config/edit";
import { emptiedBy, type Place, type Write } from "./settings-data";

export function changedJson(text: string, write: Write): string {
  return "set" in write ? setConfigKey(text, write.keys, write.set) : appendToList(text, write.keys, write.append);
}

/** An object or list that is left empty goes too. The parser's own `modify` would take a neighbour's comment along. */
export function jsonWithout(text: string, place: Place): string | undefined {
  const root = parseTree(text, [], { allowTrailingComma: true });
  const value = root && findNodeAtLocation(root, [...emptiedBy(getNodeValue(root), place)]);
  const node = value?.parent?.type === "property" ? value.parent : value;
  const container = node?.parent;
  if (!node || !container?.children) return undefined;

  const at = container.children.indexOf(node);
  const [previous, next] = [container.children[at - 1], container.children[at + 1]];
  const commaAfter = commaIn(text, endOf(node), next?.offset ?? endOf(container));
  const comma = commaAfter ?? (previous && commaIn(text, endOf(previous), node.offset));
  // A line of its own goes whole. Among others on a line, it takes the space on the side of its comma.
  const before = text.slice(0, node.offset).trimEnd().length;
  const endsLine = /^[ \t]*,?[ \t]*\r?\n/.test(text.slice(endOf(node)));
  const followsOnLine = commaAfter === undefined && !text.slice(before, node.offset).includes("\n");
  const start = endsLine || followsOnLine ? before : node.offset;
  const end = commaAfter === endOf(node) && text[commaAfter + 1] === " " ? commaAfter + 2 : endOf(node);
  const inside = text.slice(node.offset, endOf(node)).match(/"(?:\\.|[^"\\])*"|\/\/.*\r?\n|\/\*[^]*?\*\//g) ?? [];
  const comments = inside.flatMap((token) => (token.startsWith("/") ? ` ${token}` : [])).join("");
  const removals = [{ start, end, text: comments }];
  if (comma !== undefined && (comma < start || comma >= end)) removals.push({ start: comma, end: comma + 1, text: "" });
  return applyReplacements(
    text,
    removals.sort((a, b) => a.start - b.start),
  );
}

function endOf({ offset, length }: Node): number {
  return offset + length;
}

/** Between two nodes there is only space, comments and a comma. */
function commaIn(text: string, start: number, end: number): number | undefined {
  const found = [...text.slice(start, end).matchAll(/\/\/.*|\/\*[^]*?\*\/|,/g)].find(([token]) => token === ",");
  return found && start + found.index;
}
