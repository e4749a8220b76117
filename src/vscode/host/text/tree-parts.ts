// The tree's rows for the parts of an entry: a file's sections, or an MCP server's tools.
import type { Switchable } from "../../../agents/switches";
import { tokensIn } from "../../../audit/labels";
import type { Report, ReportEntry } from "../../../audit/report";
import { percent } from "../../../base/text/numbers";
import { keyOf } from "../../../features/switches/ids";
import { plain } from "./escape";
import { joined, type Annotations, type TreeNode } from "./tree-node";

/** Heaviest first. None for a file with one heading or none, which has no parts to rank. */
export function partNodes(report: Report, entry: ReportEntry, annotations: Annotations): TreeNode[] {
  const { sections = [], tools = [] } = annotations.breakdowns?.get(entry.id) ?? {};
  const share = (tokens: number): string => percent(tokens / (entry.tokens || 1));
  const headed = sections.filter(({ level }) => level > 0).length > 1 ? sections : [];
  return [
    ...headed.map(({ heading, level, line, tokens }) => ({
      key: `${line} ${heading}`,
      label: plain(heading),
      weight: tokensIn(report, tokens),
      description: joined(`${share(tokens)} of the file`, level > 0 && `line ${line}`),
      icon: "symbol-text",
      opens: entry.path,
      line,
    })),
    ...tools.map(({ name, tokens }, at) => ({
      key: `${at} ${name}`,
      label: plain(name),
      weight: tokensIn(report, tokens),
      description: `${share(tokens)} of the server`,
      icon: "tools",
      ...withSwitch({ kind: "tool", name, server: entry.name }, annotations),
    })),
  ];
}

/**
 * Gives a row the Turn Off button, where its agent has a setting for that kind of thing. What only personal settings turn
 * off is still in the project total, so its row stays, and says so.
 */
export function withSwitch(
  item: Switchable | undefined,
  { switchKinds, turnedOff = [] }: Annotations,
): Pick<TreeNode, "menu" | "switchable" | "description"> {
  if (!item || !switchKinds?.includes(item.kind)) return {};
  const description = joined("off for you", "still in the project total");
  if (turnedOff.some((off) => keyOf(off) === keyOf(item))) return { description, menu: "turnedOff", switchable: item };
  const isServerOff = turnedOff.some(({ kind, name }) => kind === "mcp" && name === item.server);
  return isServerOff ? { description } : { menu: "switchable", switchable: item };
}
