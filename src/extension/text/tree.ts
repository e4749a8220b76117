import { isCounted, type EntryKind, type Tier } from "../../core/agents/entry";
import { sum } from "../../core/lists";
import type { Report, ReportEntry, SubagentStart } from "../../core/report/report";
import { evidenceOf, titleOf, tokensIn } from "../../core/text/labels";
import { grouped, percent, plural, short, signed } from "../../core/text/numbers";
import type { ReportKey } from "../../worker/report-key";
import { markdown, plain } from "./escape";
import { shortened } from "./labels";
import { byUrgency, levelOf, type Level } from "./urgency";

/** The extension host builds every row of an open group, and more than this would hold it past a frame. */
const ROWS_PER_PAGE = 100;
const OPEN_UP_TO = 12;

export interface TreeNode {
  /** Unique among its siblings, and stable, so that a row stays open as numbers change. */
  readonly key: string;
  readonly label: string;
  readonly description?: string;
  /** Markdown. It is a function because few tooltips are ever seen. */
  readonly tooltip?: () => string;
  readonly icon?: string;
  readonly tone?: Level | "active";
  /** The file that a click opens, as reports spell it. */
  readonly opens?: string;
  /** On an agent's row, for its buttons. */
  readonly report?: ReportKey;
  readonly isOpen?: boolean;
  readonly children?: () => readonly TreeNode[];
}

/** What the tree shows for a report besides the report itself. */
export interface Annotations {
  /** The ids of the conditional entries that the active file would trigger. */
  readonly triggered?: ReadonlySet<string>;
  /** Tokens gained since HEAD, by path. */
  readonly sinceHead?: { readonly total: number; readonly files: ReadonlyMap<string, number> };
}

const GROUPS: Record<Tier, { label: string; icon: string; about: string }> = {
  always: { label: "Always loaded", icon: "pinned", about: "Sent whole on every request." },
  listed: {
    label: "Listed",
    icon: "list-unordered",
    about: "An index line is sent on every request, and the rest when it is used.",
  },
  conditional: {
    label: "Conditional",
    icon: "filter",
    about: "Sent when the agent works on a matching file. Not counted.",
  },
  manual: { label: "On request", icon: "mention", about: "Sent only when you ask for it. Not counted." },
};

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

/** A row for each agent, the most urgent first. The one that the meter shows starts open. */
export function agentNodes(
  reports: readonly Report[],
  shown: Report | undefined,
  annotate: (report: Report) => Annotations = () => ({}),
): TreeNode[] {
  return reports
    .toSorted(byUrgency)
    .map((report) => agentNode(report, report === shown || reports.length <= 3, annotate(report)));
}

function agentNode(report: Report, isOpen: boolean, annotations: Annotations): TreeNode {
  const { agent, cwd, total, budget, lostTokens, counter } = report;
  const level = levelOf(report);
  return {
    key: `${agent} ${cwd}`,
    label: plain(titleOf(report)),
    description: joined(
      `${tokensIn(report, total)} / ${short(budget)}`,
      percent(total / budget),
      lostTokens > 0 && `${tokensIn(report, lostTokens)} cut`,
      sinceHead(annotations.sinceHead?.total),
      report.model,
    ),
    tooltip: () =>
      paragraphs(
        `${titleOf(report)}: ${tokensIn(report, total)} of ${grouped(budget)} tokens, shared by the team.`,
        `Counted for ${report.model}: ${counter.kind} (${counter.label}).`,
        evidenceOf(report),
      ),
    icon: level === "ok" ? "pass" : level,
    tone: level,
    report: { agent, cwd },
    isOpen,
    children: () => [
      ...tierNodes(report, "project", annotations),
      ...personalNodes(report, annotations),
      ...beyondDisk(report),
    ],
  };
}

function tierNodes(report: Report, scope: ReportEntry["scope"], annotations: Annotations): TreeNode[] {
  return Object.entries(GROUPS).flatMap(([tier, { label, icon, about }]): TreeNode[] => {
    const entries = report.entries.filter((entry) => entry.tier === tier && entry.scope === scope);
    const [first] = entries;
    if (!first) return [];
    const tokens = tokensOfAll(entries);
    const triggered = entries.filter(({ id }) => annotations.triggered?.has(id));
    const description = joined(
      isCounted(first) && tokensIn(report, tokens),
      triggered.length > 0 && `+${tokensIn(report, tokensOfAll(triggered))} for this file`,
      plural(entries.length, "item"),
    );
    const isOpen = tier === "always" || (tier === "listed" && entries.length <= OPEN_UP_TO);
    const tone = triggered.length > 0 ? "active" : undefined;
    const children = (): TreeNode[] => entryNodes(report, entries, annotations);
    return [{ key: tier, label, description, tooltip: () => about, icon, tone, isOpen, children }];
  });
}

function personalNodes(report: Report, annotations: Annotations): TreeNode[] {
  const own = report.entries.filter(({ scope }) => scope === "user");
  if (own.length === 0) return [];
  const about =
    "Loaded on this machine only, from your home folder, local files or policy. The budget does not judge it.";
  return [
    {
      key: "user",
      label: "Only on this machine",
      description: joined(
        tokensIn(report, tokensOfAll(own.filter(isCounted))),
        `${tokensIn(report, report.personalTotal)} with the project`,
      ),
      tooltip: () => about,
      icon: "account",
      children: () => tierNodes(report, "user", annotations),
    },
  ];
}

function beyondDisk({ name, fixedPrompt, unmeasured }: Report): TreeNode[] {
  const fixed = fixedPrompt && {
    key: "fixed",
    label: "Own prompt and tools",
    description: `~${grouped(fixedPrompt.tokens)} · not in the budget`,
    tooltip: () =>
      paragraphs(
        `Measured from ${name} ${fixedPrompt.version} running ${fixedPrompt.model}. It fills the window, but no file of yours can trim it.`,
      ),
    icon: "lock",
  };
  const unknown = unmeasured.map((what) => ({
    key: what,
    label: what.charAt(0).toUpperCase() + what.slice(1),
    description: "not measured · not on disk",
    icon: "question",
  }));
  return fixed ? [fixed, ...unknown] : unknown;
}

/** Imports go under their importer, and a file is as heavy as all that it brings in. */
function entryNodes(report: Report, entries: readonly ReportEntry[], annotations: Annotations): TreeNode[] {
  const ids = new Set(entries.map(({ id }) => id));
  const imports = new Map<string | undefined, ReportEntry[]>();
  for (const entry of entries) {
    const parent = entry.parent !== undefined && ids.has(entry.parent) ? entry.parent : undefined;
    imports
      .set(parent, imports.get(parent) ?? [])
      .get(parent)
      ?.push(entry);
  }
  const weightOf = (entry: ReportEntry): number =>
    (entry.tokens ?? 0) + sum((imports.get(entry.id) ?? []).map(weightOf));
  const isTriggered = ({ id }: ReportEntry): number => Number(annotations.triggered?.has(id) ?? false);

  const nodesUnder = (parent?: string): TreeNode[] => {
    const weighed = (imports.get(parent) ?? []).map((entry) => ({ entry, weight: weightOf(entry) }));
    weighed.sort((a, b) => isTriggered(b.entry) - isTriggered(a.entry) || b.weight - a.weight);
    return paged(weighed, ({ entry, weight }) => ({
      ...entryNode(report, entry, weight, annotations),
      ...(imports.has(entry.id) && {
        isOpen: (imports.get(entry.id)?.length ?? 0) <= OPEN_UP_TO,
        children: () => nodesUnder(entry.id),
      }),
    }));
  };
  return nodesUnder();
}

function entryNode(report: Report, entry: ReportEntry, withImports: number, annotations: Annotations): TreeNode {
  const { id, kind, path, target, tokens, share, lostTokens, reason, patterns, start } = entry;
  const isTriggered = annotations.triggered?.has(id) ?? false;
  const cut = lostTokens > 0 && `${tokensIn(report, lostTokens)} cut`;
  const needsCare = lostTokens > 0 || (start !== undefined && start.status !== "ok");
  return {
    key: id,
    label: plain(entry.name ?? shortened(path)),
    description: joined(
      isTriggered ? `+${tokensIn(report, tokens)} for this file` : tokensIn(report, tokens),
      share > 0 && percent(share),
      cut,
      start !== undefined && `starts at ${tokensIn(report, start.tokens)} / ${short(start.budget)}`,
      share > 0 && sinceHead(annotations.sinceHead?.files.get(path)),
      withImports > (tokens ?? 0) && `${tokensIn(report, withImports)} with imports`,
      reason,
    ),
    tooltip: () =>
      paragraphs(
        target === undefined ? path : `${path}, a link to ${target}`,
        joined(kind, tokens === null ? "not measured" : `${tokensIn(report, tokens)} tokens`, cut),
        `Why: ${reason}.`,
        patterns && `Applies to ${patterns.join(", ")}.`,
        start && startOf(report, start),
      ),
    icon: needsCare ? "warning" : tokens === null ? "question" : ICONS[kind],
    tone: needsCare ? "warning" : isTriggered ? "active" : undefined,
    opens: kind === "environment" ? undefined : path,
  };
}

function startOf(report: Report, { tokens, budget, prompt, inherited, handoff }: SubagentStart): string {
  const parts = `its own prompt ${tokensIn(report, prompt)}, inherited context ${tokensIn(report, inherited)}, hand-off ${tokensIn(report, handoff)}`;
  return `Starts with ${tokensIn(report, tokens)} of ${grouped(budget)} tokens in a window of its own: ${parts}.`;
}

function paged<Item>(items: readonly Item[], nodeOf: (item: Item) => TreeNode): TreeNode[] {
  const rest = items.slice(ROWS_PER_PAGE);
  const more = {
    key: "more",
    label: `${grouped(rest.length)} more`,
    icon: "ellipsis",
    children: () => paged(rest, nodeOf),
  };
  return [...items.slice(0, ROWS_PER_PAGE).map(nodeOf), ...(rest.length > 0 ? [more] : [])];
}

function sinceHead(change = 0): string | false {
  return change !== 0 && `${signed(change, "−")} since HEAD`;
}

function tokensOfAll(entries: readonly ReportEntry[]): number {
  return sum(entries.map(({ tokens }) => tokens ?? 0));
}

function joined(...parts: readonly (string | false)[]): string {
  return plain(parts.filter(Boolean).join(" · "));
}

function paragraphs(...texts: readonly (string | undefined)[]): string {
  return texts.flatMap((text) => (text ? markdown(text) : [])).join("\n\n");
}
