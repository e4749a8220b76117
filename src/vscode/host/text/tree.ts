import { isCounted, type Tier } from "../../../agents/entry";
import { firstOfEach, sum } from "../../../base/lists";
import type { Report, ReportEntry } from "../../../audit/report";
import {
  countedWith,
  evidenceOf,
  needsTrimming,
  shareOfBudget,
  TIER_NAMES,
  titleOf,
  tokensIn,
} from "../../../audit/labels";
import { grouped, plural } from "../../../base/text/numbers";
import { plain } from "./escape";
import { remarksOn, totalOfBudget, whyPersonalDiffers } from "./budget-status";
import { entryNodes } from "./tree-entries";
import { joined, OPEN_UP_TO, paragraphs, sinceHead, type Annotations, type TreeNode } from "./tree-node";
import { turnedOffNodes } from "./tree-off";
import { withSwitch } from "./tree-parts";
import { usageNodes, useOf } from "./tree-usage";
import { removedNodes } from "./tree-removed";
import { byUrgency, levelOf } from "./urgency";

const GROUPS: Record<Tier, { icon: string; about: string }> = {
  always: { icon: "pinned", about: "Sent whole with every request." },
  listed: {
    icon: "list-unordered",
    about: "Only the name and description of each are sent with every request. The rest is read when it is used.",
  },
  conditional: { icon: "filter", about: "Sent when the agent works on a matching file. Not in the budget." },
  manual: { icon: "mention", about: "Sent only when you name it in a prompt. Not in the budget." },
};

/**
 * A row for each agent, the most urgent first, under its start folder unless all start in the root. The one that the
 * meter shows starts open.
 */
export function agentNodes(
  reports: readonly Report[],
  shown: Report | undefined,
  annotate: (report: Report) => Annotations = () => ({}),
): TreeNode[] {
  const isOpen = (report: Report): boolean => report === shown || reports.length <= 3;
  const rowsOf = (some: readonly Report[]): TreeNode[] =>
    some.map((report) => agentNode(report, isOpen(report), annotate(report)));
  const sorted = reports.toSorted(byUrgency);
  if (sorted.every(({ cwd }) => cwd === ".")) return rowsOf(sorted);

  return firstOfEach(sorted, ({ cwd }) => cwd).map((mostUrgent) => {
    const here = sorted.filter(({ cwd }) => cwd === mostUrgent.cwd);
    return { ...startFolderNode(mostUrgent, here), isOpen: here.some(isOpen), children: () => rowsOf(here) };
  });
}

/** It has the numbers and the mark of its most urgent agent. */
function startFolderNode(mostUrgent: Report, reports: readonly Report[]): TreeNode {
  const { cwd, name } = mostUrgent;
  const others = reports.length > 1 ? ` and ${reports.length - 1} more` : "";
  return {
    key: cwd,
    label: cwd === "." ? "Root folder" : plain(cwd),
    weight: totalOfBudget(mostUrgent),
    description: joined(...remarksOn(mostUrgent), name + others),
    tooltip: () => paragraphs(...reports.map((report) => `${titleOf(report)}: ${totalOfBudget(report)}`)),
    ...markOf(mostUrgent),
  };
}

function agentNode(report: Report, isOpen: boolean, annotations: Annotations): TreeNode {
  const { agent, cwd, total, budget, counter } = report;
  return {
    key: `${agent} ${cwd}`,
    label: report.name,
    weight: totalOfBudget(report),
    description: joined(
      ...remarksOn(report),
      shareOfBudget(report),
      sinceHead(annotations.sinceHead?.total),
      annotations.isModelPicked ? `${report.model} (picked)` : report.model,
    ),
    tooltip: () =>
      paragraphs(
        `${titleOf(report)} sends ${tokensIn(report, total)} tokens of this project with every request. The budget is ${grouped(budget)}.`,
        `Model: ${report.model}. ${countedWith(counter)}`,
        evidenceOf(report),
      ),
    ...markOf(report),
    menu: "agent",
    report: { agent, cwd },
    isOpen,
    children: () => [
      ...(needsTrimming(report) ? [trimNode(report)] : []),
      ...tierNodes(
        report,
        report.entries.filter(({ scope }) => scope === "project"),
        annotations,
      ),
      ...removedNodes(report, annotations),
      ...personalNodes(report, annotations),
      ...usageNodes(report, annotations),
      ...turnedOffNodes(annotations),
      ...beyondDisk(report),
    ],
  };
}

function trimNode({ name, status }: Report): TreeNode {
  const goal = status === "over" ? "its budget" : `the size at which ${name} truncates`;
  return {
    key: "fix",
    label: "Get Under Budget…",
    description: status === "over" ? undefined : "to stop the truncation",
    tooltip: () => `Review the steps that bring this context within ${goal}. No text is lost.`,
    icon: "lightbulb",
    runs: "tokenBudget.getUnderBudget",
  };
}

function markOf(report: Report): Pick<TreeNode, "icon" | "tone"> {
  const level = levelOf(report);
  return { icon: level === "ok" ? "pass" : level, tone: level };
}

function tierNodes(report: Report, all: readonly ReportEntry[], annotations: Annotations): TreeNode[] {
  return (Object.keys(GROUPS) as Tier[]).flatMap((tier): TreeNode[] => {
    const { icon, about } = GROUPS[tier];
    const entries = all.filter((entry) => entry.tier === tier);
    const [first] = entries;
    if (!first) return [];
    const weight = isCounted(first) ? tokensIn(report, tokensOfAll(entries)) : undefined;
    const triggered = entries.filter(({ id }) => annotations.triggered?.has(id));
    const description = joined(
      triggered.length > 0 && `+${tokensIn(report, tokensOfAll(triggered))} for this file`,
      plural(entries.length, "item"),
    );
    const isOpen = tier === "always" || (tier === "listed" && entries.length <= OPEN_UP_TO);
    const tone = triggered.length > 0 ? "active" : undefined;
    const children = (): TreeNode[] => entryNodes(report, entries, annotations);
    return [
      { key: tier, label: TIER_NAMES[tier], weight, description, tooltip: () => about, icon, tone, isOpen, children },
    ];
  });
}

function personalNodes(report: Report, annotations: Annotations): TreeNode[] {
  const own = report.entries.filter(({ scope }) => scope === "user");
  if (own.length === 0) return [];
  const about = "Loaded on this machine only, from your home folder, local files or policy. It is not in the budget.";
  return [
    {
      key: "user",
      label: "Personal",
      weight: tokensIn(report, tokensOfAll(own.filter(isCounted))),
      description: "only on this machine · not in the budget",
      tooltip: () =>
        paragraphs(
          about,
          `With the project: ${tokensIn(report, report.personalTotal)} tokens.`,
          whyPersonalDiffers(report),
        ),
      icon: "account",
      children: () => [
        ...pluginNodes(report, own, annotations),
        ...tierNodes(
          report,
          own.filter(({ plugin }) => plugin === undefined),
          annotations,
        ),
      ],
    },
  ];
}

/** Heaviest first. */
function pluginNodes(report: Report, own: readonly ReportEntry[], annotations: Annotations): TreeNode[] {
  const plugins = [...new Set(own.flatMap(({ plugin }) => plugin ?? []))].map((name) => {
    const entries = own.filter(({ plugin }) => plugin === name);
    return { name, entries, tokens: tokensOfAll(entries.filter(isCounted)) };
  });
  return plugins
    .sort((a, b) => b.tokens - a.tokens)
    .map(({ name, entries, tokens }) => ({
      key: `plugin ${name}`,
      label: plain(name),
      weight: tokensIn(report, tokens),
      description: joined(
        useOf(report, { kind: "plugin", name }, annotations),
        "plugin",
        plural(entries.length, "item"),
      ),
      icon: "extensions",
      children: () => tierNodes(report, entries, annotations),
      ...withSwitch({ kind: "plugin", name }, annotations),
    }));
}

/** Folded, since beside the other rows the system prompt would read as a part of the total. */
function beyondDisk({ name, fixedPrompt, unmeasured }: Report): TreeNode[] {
  const fixed = fixedPrompt && {
    key: "fixed",
    label: "System prompt and built-in tools",
    weight: `~${grouped(fixedPrompt.tokens)}`,
    tooltip: () =>
      paragraphs(
        `Measured from ${name} ${fixedPrompt.version} running ${fixedPrompt.model}. It fills the window, but no file of yours can trim it.`,
      ),
    icon: "lock",
  };
  const unknown = unmeasured.map((what) => ({
    key: what,
    label: what.charAt(0).toUpperCase() + what.slice(1),
    description: "not measured",
    icon: "question",
  }));
  const rows = fixed ? [fixed, ...unknown] : unknown;
  const description = joined("not in the budget", unknown.length > 0 && `${unknown.length} not measured`);
  const group = { key: "beyond", label: "Not from your files", description, icon: "lock", children: () => rows };
  return rows.length > 0 ? [group] : [];
}

function tokensOfAll(entries: readonly ReportEntry[]): number {
  return sum(entries.map(({ tokens }) => tokens ?? 0));
}
