// The tree's rows for the files, skills and servers in one tier.
import { basename, dirname } from "pathe";
import type { EntryKind } from "../../../agents/entry";
import { itemsOf } from "../../../agents/switches";
import { sum } from "../../../base/lists";
import type { Report, ReportEntry, SubagentStart } from "../../../audit/report";
import { budgetLabel, tokensIn } from "../../../audit/labels";
import { grouped, percent } from "../../../base/text/numbers";
import { plain } from "./escape";
import { joined, OPEN_UP_TO, paged, paragraphs, sinceHead, type Annotations, type TreeNode } from "./tree-node";
import { partNodes, withSwitch } from "./tree-parts";
import { observationOf, useOf } from "./tree-usage";

const ICONS: Record<EntryKind, string> = {
  instructions: "book",
  import: "references",
  rule: "law",
  skill: "sparkle",
  command: "terminal",
  subagent: "organization",
  "output-style": "paintcan",
  memory: "database",
  hook: "zap",
  mcp: "plug",
  environment: "list-tree",
  file: "file",
};

/** Imports go under their importer, and a file is as heavy as all that it brings in. */
export function entryNodes(report: Report, entries: readonly ReportEntry[], annotations: Annotations): TreeNode[] {
  const ids = new Set(entries.map(({ id }) => id));
  const imports = new Map<string | undefined, ReportEntry[]>();
  for (const entry of entries) {
    const parent = entry.parent !== undefined && ids.has(entry.parent) ? entry.parent : undefined;
    const siblings = imports.get(parent) ?? [];
    siblings.push(entry);
    imports.set(parent, siblings);
  }
  const weightOf = (entry: ReportEntry): number =>
    (entry.tokens ?? 0) + sum((imports.get(entry.id) ?? []).map(weightOf));
  const isTriggered = ({ id }: ReportEntry): number => Number(annotations.triggered?.has(id) ?? false);

  const nodesUnder = (parent?: string): TreeNode[] => {
    const weighed = (imports.get(parent) ?? []).map((entry) => ({ entry, weight: weightOf(entry) }));
    weighed.sort((a, b) => isTriggered(b.entry) - isTriggered(a.entry) || b.weight - a.weight);
    return paged(weighed, ({ entry, weight }) => {
      const node = entryNode(report, entry, weight, annotations);
      const parts = partNodes(report, entry, annotations);
      const withParts = parts.length > 0 && { children: () => paged(parts, (part) => part) };
      if (!imports.has(entry.id)) return { ...node, ...withParts };
      const sections = withParts ? [{ key: "sections", label: "Sections", icon: "symbol-text", ...withParts }] : [];
      const isOpen = (imports.get(entry.id)?.length ?? 0) <= OPEN_UP_TO;
      return { ...node, isOpen, children: () => [...nodesUnder(entry.id), ...sections] };
    });
  };
  return nodesUnder();
}

function entryNode(report: Report, entry: ReportEntry, withImports: number, annotations: Annotations): TreeNode {
  const { id, kind, path, target, tokens, share, lostTokens, reason, patterns, start } = entry;
  const isTriggered = annotations.triggered?.has(id) ?? false;
  const cut = lostTokens > 0 && `${tokensIn(report, lostTokens)} truncated`;
  const [use, observed] = [useOf(report, entry, annotations), observationOf(report, entry, annotations)];
  const needsCare = lostTokens > 0 || (start !== undefined && start.status !== "ok");
  return {
    key: id,
    label: plain(entry.name ?? basename(path)),
    weight: tokens === null ? undefined : `${isTriggered ? "+" : ""}${tokensIn(report, tokens)}`,
    description: joined(
      entry.name === undefined && path.includes("/") && dirname(path),
      isTriggered && "for this file",
      observed ?? (tokens === null && "not measured"),
      use,
      share > 0 && percent(share),
      cut,
      start !== undefined && `starts at ${tokensIn(report, start.tokens)} / ${budgetLabel(start.budget)}`,
      share > 0 && sinceHead(annotations.sinceHead?.files.get(path)),
      withImports > (tokens ?? 0) && `${tokensIn(report, withImports)} with imports`,
      reason,
    ),
    tooltip: () =>
      paragraphs(
        target === undefined ? path : `${path}, a link to ${target}`,
        joined(kind, tokens === null ? "not measured" : `${tokensIn(report, tokens)} tokens`, cut),
        `Why: ${reason}.`,
        observed && `From the logs: ${observed}. That is in no total.`,
        use ? `Use: ${use}.` : undefined,
        patterns && `Applies to ${patterns.join(", ")}.`,
        start && startOf(report, start),
      ),
    icon: needsCare ? "warning" : tokens === null ? "question" : ICONS[kind],
    tone: needsCare ? "warning" : isTriggered ? "active" : undefined,
    opens: kind === "environment" ? undefined : path,
    ...withSwitch(
      itemsOf(entry).find((item) => item.kind !== "plugin"),
      annotations,
    ),
  };
}

function startOf(report: Report, { tokens, budget, prompt, inherited, handoff }: SubagentStart): string {
  const parts = `its own prompt ${tokensIn(report, prompt)}, inherited context ${tokensIn(report, inherited)}, hand-off ${tokensIn(report, handoff)}`;
  return `Starts with ${tokensIn(report, tokens)} of ${grouped(budget)} tokens in a window of its own: ${parts}.`;
}
