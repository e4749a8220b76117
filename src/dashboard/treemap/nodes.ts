// What the treemap holds: files, parted into their sections.
import { sum } from "../../base/lists";
import { plural } from "../../base/text/numbers";
import { printable } from "../../base/text/printable";
import type { Section } from "../../features/outline/sections";
import type { WeighedEntry } from "../../vscode/worker/dashboard";

export const PAINTS = {
  project: "Files",
  listing: "Descriptions only",
  tools: "Tools and other",
  user: "Personal",
  cut: "Truncated",
};

const TRUNCATED = "Truncated, never sent";

export type Paint = keyof typeof PAINTS;

export interface MapNode {
  /** Unique, and the same from one edit to the next. */
  readonly key: string;
  readonly label: string;
  /** Stands in for a label that is a path, where there is little room. */
  readonly fileName?: string;
  /** Where it is, or why it loads. */
  readonly detail: string;
  readonly paint: Paint;
  /** Sent. */
  readonly tokens: number;
  /** Cut off. It takes up room on the map too. */
  readonly lost: number;
  readonly opens?: { readonly entry: string; readonly line: number };
  readonly children?: readonly MapNode[];
  /** What its children are, in the singular. */
  readonly noun?: string;
}

export function weightOf({ tokens, lost }: MapNode): number {
  return tokens + lost;
}

export function groupOf(
  about: Pick<MapNode, "key" | "label" | "detail" | "paint" | "noun" | "opens">,
  children: readonly MapNode[],
): MapNode {
  return {
    ...about,
    tokens: sum(children.map(({ tokens }) => tokens)),
    lost: sum(children.map(({ lost }) => lost)),
    children: children.toSorted((a, b) => weightOf(b) - weightOf(a)),
  };
}

/** With a filter, only the files whose path holds it, and the other files' sections whose heading does. */
export function mapOf(entries: readonly WeighedEntry[], filter = ""): MapNode {
  const matches = (text: string): boolean => text.toLowerCase().includes(filter.trim().toLowerCase());
  const files: MapNode[] = [];
  const listings = new Map<string, { kind: string; paint: Paint; nodes: MapNode[] }>();
  for (const entry of entries) {
    const node = nodeOf(entry, matches);
    if (node && entry.tier === "listed" && entry.kind !== "mcp") {
      const key = `listed ${entry.scope} ${entry.kind}`;
      const listing = listings.get(key) ?? { kind: entry.kind, paint: paintOf(entry), nodes: [] };
      listing.nodes.push(node);
      listings.set(key, listing);
    } else if (node) files.push(node);
  }
  const listed = [...listings].flatMap(([key, { kind, paint, nodes }]) => {
    const label = plural(nodes.length, `${kind} description`);
    const about = { key, label, detail: "Only the name and description of each are sent", paint, noun: "description" };
    return nodes.length === 1 ? nodes : groupOf(about, nodes);
  });
  return groupOf({ key: "all", label: "All", detail: "", paint: "project", noun: "file" }, [...files, ...listed]);
}

function nodeOf(entry: WeighedEntry, matches: (text: string) => boolean): MapNode | undefined {
  const { id, kind, tier, tokens, sections, cuts } = entry;
  const path = printable(entry.path);
  const name = printable(entry.name ?? entry.path);
  const at = (line: number): MapNode["opens"] => (kind === "environment" ? undefined : { entry: id, line });
  const paint = paintOf(entry);
  const about = {
    key: id,
    label: kind === "mcp" ? `${name} (MCP)` : name,
    fileName: entry.name === undefined ? path.split("/").at(-1) : undefined,
    detail: [name !== path && path, printable(entry.reason)].filter(Boolean).join(" · "),
    paint,
    opens: at(1),
  };
  const isWanted = matches(about.label) || matches(path);
  const lost = sum(cuts.map((cut) => cut.tokens));
  if (entry.tools.length > 0) return serverOf(entry, about, lost, (text) => isWanted || matches(text));
  if (tier === "listed" || (!sections.some(({ kind }) => kind === "heading") && lost === 0)) {
    return isWanted ? { ...about, paint: tokens === 0 ? "cut" : paint, tokens, lost } : undefined;
  }

  const timesSeen = new Map<string, number>();
  const parts = [
    ...sections.map((section): MapNode => {
      const label = titleOf(section, sections);
      const repeat = timesSeen.get(label) ?? 0;
      timesSeen.set(label, repeat + 1);
      const place = { detail: `${path}:${section.line}`, opens: at(section.line) };
      return { key: `${id}\n${label}\n${repeat}`, label, ...place, paint, tokens: section.tokens, lost: 0 };
    }),
    ...cuts.map((cut, index): MapNode => {
      const place = { detail: `${path}:${cut.line} · ${printable(cut.reason)}`, opens: at(cut.line) };
      return {
        key: `${id}\n${index}`,
        label: TRUNCATED,
        ...place,
        paint: "cut",
        tokens: 0,
        lost: cut.tokens,
      };
    }),
  ].filter((part) => weightOf(part) > 0 && (isWanted || matches(part.label)));
  return parts.length > 0 ? groupOf({ ...about, noun: "section" }, parts) : undefined;
}

/** Its tools, each weighed alone, and what is left of its tokens, such as its instructions. */
function serverOf(
  { tools, tokens }: WeighedEntry,
  about: Omit<MapNode, "tokens" | "lost">,
  lost: number,
  matches: (text: string) => boolean,
): MapNode | undefined {
  const ofTools = sum(tools.map((tool) => tool.tokens));
  const parts = [
    ...tools.map(({ name, tokens }) => ({ label: printable(name), tokens, lost: 0, paint: about.paint })),
    { label: "Instructions and other text", tokens: Math.max(0, tokens - ofTools), lost: 0, paint: about.paint },
    { label: TRUNCATED, tokens: 0, lost, paint: "cut" as const },
  ]
    .map((part, at): MapNode => ({ ...about, ...part, key: `${about.key}\n${at}`, detail: about.label }))
    .filter((part) => weightOf(part) > 0 && matches(part.label));
  if (parts.length === 0) return undefined;
  const server = groupOf({ ...about, noun: "tool" }, parts);
  return { ...server, tokens: Math.min(tokens, server.tokens) };
}

function titleOf({ kind, title }: Section, all: readonly Section[]): string {
  if (kind === "heading") return printable(title) || "Untitled";
  if (kind === "wrapper") return "Added by the agent";
  return all.some((section) => section.kind === "heading") ? "Opening text" : "Text";
}

function paintOf({ scope, tier, kind }: WeighedEntry): Paint {
  if (scope === "user") return "user";
  if (kind === "mcp" || kind === "environment" || kind === "hook") return "tools";
  return tier === "listed" ? "listing" : "project";
}
