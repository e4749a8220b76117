// What the logs add to the tree: how often each thing was used, the last seen size of a hook, and the Unused list.
import { isCounted } from "../../../agents/entry";
import type { Report, ReportEntry } from "../../../audit/report";
import { sum } from "../../../base/lists";
import { grouped, plural } from "../../../base/text/numbers";
import { itemKindOf, switchableOf } from "../../../features/usage/names";
import { SESSIONS_TO_JUDGE, type UsageItem } from "../../../features/usage/result";
import * as wording from "../../../features/usage/wording";
import { plain } from "./escape";
import { joined, paragraphs, type Annotations, type TreeNode } from "./tree-node";
import { withSwitch } from "./tree-parts";

const ICONS = { skill: "sparkle", subagent: "organization", mcp: "plug", plugin: "extensions" };

/** "0 of 41 sessions". `name` is a plugin's id. */
export function useOf(
  { agent }: Report,
  { kind, name }: { kind: ReportEntry["kind"] | "plugin"; name?: string },
  { usage }: Annotations,
): string | false {
  const wanted = kind === "plugin" ? kind : itemKindOf({ kind });
  const item = usage?.items.find(
    (one) => one.agent === agent && one.kind === wanted && switchableOf(one).name === name,
  );
  return item !== undefined && wording.useOf(item);
}

/** A hook's last seen size. A log tells only the event that a hook ran at, so those of one event share a figure. */
export function observationOf(
  { agent, entries }: Report,
  { kind, name }: ReportEntry,
  { usage }: Annotations,
): string | undefined {
  const hooks = kind === "hook" ? usage?.agents.find((one) => one.agent === agent)?.hooks : [];
  const hook = hooks?.find((one) => one.name.toLowerCase() === name?.toLowerCase());
  if (!hook) return undefined;
  const isShared = entries.filter((entry) => entry.kind === kind && entry.name === name).length > 1;
  return wording.observationOf(hook) + (isShared ? `, for all ${hook.name} hooks together` : "");
}

export function unusedNodes(report: Report, annotations: Annotations): TreeNode[] {
  const { usage } = annotations;
  const own = usage?.items.filter(({ agent }) => agent === report.agent) ?? [];
  const [unused, others] = [wording.toTurnOff(own), wording.unusedWithoutFile(own)];
  if (!usage || (unused.length === 0 && !others.some(({ kind }) => kind === "mcp"))) return [];
  const period = wording.periodOf(usage);
  const tokensOf = itemTokensIn(report);
  const nodeOf = (item: UsageItem): TreeNode => itemNode(item, tokensOf(item), period, annotations);
  const rest: TreeNode = {
    key: "others",
    label: "Set by no file",
    description: plural(others.length, "item"),
    tooltip: () => "Built into the agent, added by your account, or removed since.",
    icon: "lock",
    children: () => others.map(nodeOf),
  };
  const tokens = sum(unused.map((item) => tokensOf(item) ?? 0));
  return [
    {
      key: "unused",
      label: "Unused",
      weight: tokens > 0 ? `~${grouped(tokens)}` : undefined,
      description: plural(unused.length || others.length, "item"),
      tooltip: () =>
        paragraphs(
          `Offered in ${SESSIONS_TO_JUDGE} or more sessions in ${period}, and used in none. The costliest come first.`,
        ),
      icon: "circle-slash",
      children: () => [...unused.map(nodeOf), ...(others.length > 0 ? [rest] : [])],
    },
  ];
}

/** An item is counted for the model of its sessions. The tree gives the figure that its other rows have. */
function itemTokensIn({ entries }: Report): (item: UsageItem) => number | null {
  const sizes = new Map<string, number>();
  for (const entry of entries) {
    if (!isCounted(entry) || entry.tokens === null) continue;
    for (const key of [`${itemKindOf(entry) ?? ""} ${entry.name ?? ""}`, `plugin ${entry.plugin ?? ""}`]) {
      sizes.set(key, (sizes.get(key) ?? 0) + entry.tokens);
    }
  }
  return (item) => sizes.get(`${item.kind} ${switchableOf(item).name}`) ?? item.tokens;
}

function itemNode(item: UsageItem, tokens: number | null, period: string, annotations: Annotations): TreeNode {
  const { kind, name, path, periodTokens } = item;
  return {
    key: `${kind} ${name}`,
    label: plain(name),
    weight: tokens === null ? undefined : `~${grouped(tokens)}`,
    description: joined(
      tokens === null && "not measured",
      wording.useOf(item),
      periodTokens !== null && wording.periodCostOf(item),
    ),
    tooltip: () =>
      paragraphs(
        `The ${wording.itemTitle(item)} was used in ${wording.useOf(item)}.`,
        `Its cost in ${period}: ${wording.periodCostOf(item)}. ${wording.LIST_PRICES}`,
      ),
    icon: ICONS[kind],
    ...(path !== null && { opens: path, ...withSwitch(switchableOf(item), annotations) }),
  };
}
