// The tree's rows for the text that HEAD always loads and the work tree does not.
import { tokensIn } from "../../../audit/labels";
import type { Report } from "../../../audit/report";
import { sum } from "../../../base/lists";
import { budgetAbove } from "../../../features/ratchet/headroom";
import { groupsOf, nameOf, REMOVED_TITLE, type RemovedItem } from "../../../features/removed/groups";
import type { Removed } from "../../../features/removed/removed";
import { plain } from "./escape";
import { joined, OPEN_UP_TO, paragraphs, type Annotations, type TreeNode } from "./tree-node";

const ICONS: Record<Removed["fate"], string> = { gone: "trash", unlinked: "warning", linked: "link", scoped: "filter" };

const TIGHTEN: TreeNode = {
  key: "tighten",
  label: "Tighten Budget",
  tooltip: () => "Lower the budgets to a little above today's totals, so that what was trimmed cannot creep back.",
  icon: "target",
  runs: "tokenBudget.tightenBudget",
};

export function removedNodes(report: Report, { sinceHead }: Annotations): TreeNode[] {
  const groups = groupsOf(sinceHead?.removed ?? []);
  if (!sinceHead || groups.length === 0) return [];
  const canTighten = sinceHead.total < 0 && budgetAbove(report.total) < report.budget;
  const children = (): TreeNode[] => [
    ...groups.map(({ fate, title, tokens, items }) => ({
      key: fate,
      label: title,
      weight: tokensIn(report, tokens),
      icon: ICONS[fate],
      isOpen: (fate === "gone" || fate === "unlinked") && items.length <= OPEN_UP_TO,
      children: () => items.map((item) => itemNode(report, item)),
    })),
    ...(canTighten ? [TIGHTEN] : []),
  ];
  return [
    {
      key: "removed",
      label: REMOVED_TITLE,
      weight: tokensIn(report, sum(groups.map(({ tokens }) => tokens))),
      description: "since HEAD",
      tooltip: () => "Where the text went that the last commit sends with every request.",
      icon: "git-compare",
      isOpen: true,
      children,
    },
  ];
}

function itemNode(report: Report, item: RemovedItem): TreeNode {
  const { to, tokens, passages, missingCode } = item;
  const { path = "", heading, excerpt } = passages[0] ?? {};
  const nowhere = missingCode.length > 0 ? `now nowhere: ${missingCode.join(", ")}` : "";
  const isLoaded = report.entries.some((entry) => (entry.target ?? entry.path) === path);
  return {
    key: nameOf(item),
    label: plain(to ?? (heading || path)),
    weight: tokensIn(report, tokens),
    description: to === null ? joined(nowhere, path) : plain(passages.map((one) => one.heading || one.path).join(", ")),
    tooltip: () => paragraphs(`${nameOf(item)} in HEAD`, excerpt, nowhere),
    icon: to === null ? "symbol-text" : "file",
    opens: to ?? (isLoaded ? path : undefined),
  };
}
