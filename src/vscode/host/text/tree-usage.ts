// What the logs add to the tree: how often each thing was used, the last seen size of what is not measured,
// the Unused list, and how often each linked file was read.
import { basename, dirname } from "pathe";
import { isCounted } from "../../../agents/entry";
import type { Switchable } from "../../../agents/switches";
import type { Report, ReportEntry } from "../../../audit/report";
import { sum } from "../../../base/lists";
import { grouped, plural } from "../../../base/text/numbers";
import type { Switch } from "../../../features/switches/switches";
import { itemKindOf, switchableOf } from "../../../features/usage/names";
import { SESSIONS_TO_JUDGE, type LinkedFile, type UsageItem, type UsageResult } from "../../../features/usage/result";
import * as wording from "../../../features/usage/wording";
import { plain } from "./escape";
import { joined, paged, paragraphs, type Annotations, type TreeNode } from "./tree-node";
import { withSwitch } from "./tree-parts";

const ICONS = { skill: "sparkle", subagent: "organization", mcp: "plug", plugin: "extensions" };

interface Named {
  readonly kind: ReportEntry["kind"] | Switchable["kind"];
  /** For a plugin, its id. */
  readonly name?: string;
}

function itemOf({ agent }: Report, { kind, name }: Named, usage: UsageResult | undefined): UsageItem | undefined {
  const wanted = kind === "command" ? "skill" : kind;
  return usage?.items.find((one) => one.agent === agent && one.kind === wanted && switchableOf(one).name === name);
}

/** "0 of 41 sessions". That would mislead for what is at work all the same, so there it says why it is kept. */
export function useOf(report: Report, named: Named, { usage }: Annotations): string | false {
  const item = itemOf(report, named, usage);
  if (!item) return false;
  return item.usedIn === 0 && item.keptBecause ? `keep: ${item.keptBecause}` : wording.useOf(item);
}

/** What to know before something is turned off: its saving, from the logs where no audit measures it, and why to keep it. */
export function remarksOnTurningOff(
  report: Report,
  named: Named,
  { gain, saving }: Pick<Switch, "gain" | "saving">,
  usage: UsageResult | undefined,
): { gain: string; caution?: string } {
  const item = itemOf(report, named, usage);
  const observed = hasUnmeasuredServer(report, named) && item?.tokens;
  return {
    gain: observed && observed > saving ? `saves ~${grouped(observed)} tokens, as observed in the logs` : gain,
    caution: item?.keptBecause && `Take care: ${item.keptBecause}`,
  };
}

function hasUnmeasuredServer({ entries }: Report, { kind, name }: Named): boolean {
  const servers = entries.filter((entry) => entry.kind === "mcp" && entry.tokens === null);
  return servers.some((server) =>
    kind === "plugin" ? server.plugin === name : kind === "mcp" && server.name === name,
  );
}

/**
 * The last seen size of a hook, or of a server that has no snapshot. A log tells only the event that a hook ran at, so
 * those of one event share a figure.
 */
export function observationOf(report: Report, entry: ReportEntry, { usage }: Annotations): string | undefined {
  const [{ agent, entries }, { kind, name }] = [report, entry];
  const observed = kind === "mcp" && entry.tokens === null && itemOf(report, entry, usage)?.tokens;
  if (observed) return `~${grouped(observed)} observed`;
  const hooks = kind === "hook" ? usage?.agents.find((one) => one.agent === agent)?.hooks : [];
  const hook = hooks?.find((one) => one.name.toLowerCase() === name?.toLowerCase());
  if (!hook) return undefined;
  const isShared = entries.filter((one) => one.kind === kind && one.name === name).length > 1;
  return wording.observationOf(hook) + (isShared ? `, for all ${hook.name} hooks together` : "");
}

export function usageNodes(report: Report, annotations: Annotations): TreeNode[] {
  const { usage } = annotations;
  return usage ? [...linkedNodes(report, usage), ...unusedNodes(report, usage, annotations)] : [];
}

function linkedNodes({ agent }: Report, usage: UsageResult): TreeNode[] {
  const files = usage.linkedFiles.filter((file) => file.agent === agent);
  if (files.length === 0) return [];
  const unread = files.filter(({ readIn }) => readIn === 0).length;
  const nodeOf = (file: LinkedFile): TreeNode => ({
    key: file.path,
    label: plain(basename(file.path)),
    description: joined(
      `read in ${wording.readOf(file)}`,
      wording.newnessOf(file),
      file.path.includes("/") && dirname(file.path),
    ),
    tooltip: () => paragraphs(file.path, `${file.namedIn} points to it. It was read in ${wording.readOf(file)}.`),
    icon: "file",
    opens: file.path,
  });
  return [
    {
      key: "linked",
      label: "Linked files",
      description: joined(plural(files.length, "file"), unread > 0 && `${grouped(unread)} never read`),
      tooltip: () =>
        `The files that always-loaded text points to, and how often each was read in ${wording.periodOf(usage)}.`,
      icon: "link",
      children: () => paged(files, nodeOf),
    },
  ];
}

function unusedNodes(report: Report, usage: UsageResult, annotations: Annotations): TreeNode[] {
  const own = usage.items.filter(({ agent }) => agent === report.agent);
  const sessions = usage.agents.find(({ agent }) => agent === report.agent)?.sessions ?? 0;
  if (sessions < SESSIONS_TO_JUDGE && own.some(({ path }) => path !== null)) {
    const description = `needs ${SESSIONS_TO_JUDGE} sessions · ${sessions} so far`;
    return [
      { key: "early", label: "Unused", description, tooltip: () => paragraphs(wording.lookedIn(usage)), icon: "watch" },
    ];
  }
  const [unused, others] = [wording.toTurnOff(own), wording.unusedWithoutFile(own)];
  if (unused.length === 0 && !others.some(({ kind }) => kind === "mcp")) return [];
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
