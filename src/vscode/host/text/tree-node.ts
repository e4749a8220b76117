// A row of the tree, and the pieces that its texts are made of.
import type { Switchable } from "../../../agents/switches";
import { grouped, signed } from "../../../base/text/numbers";
import type { Breakdown } from "../../../features/outline/breakdown";
import type { Removed } from "../../../features/removed/removed";
import type { UsageResult } from "../../../features/usage/result";
import type { ReportKey } from "../../worker/report-key";
import { markdown, plain } from "./escape";
import type { Level } from "./urgency";

export const OPEN_UP_TO = 12;

/** The extension host builds every row of an open group, and more than this would hold it past a frame. */
const ROWS_PER_PAGE = 100;

export interface TreeNode {
  /** Unique among its siblings, and stable, so that a row stays open as numbers change. */
  readonly key: string;
  readonly label: string;
  /** Its tokens, such as "~1,234". */
  readonly weight?: string;
  readonly description?: string;
  /** Markdown. It is a function because few tooltips are ever seen. */
  readonly tooltip?: () => string;
  readonly icon?: string;
  readonly tone?: Level | "active";
  /** The file that a click opens, as reports spell it. */
  readonly opens?: string;
  /** Where in it. */
  readonly line?: number;
  /** What its Turn Off or Turn On button acts on. */
  readonly switchable?: Switchable;
  /** The command that a click runs on the row. */
  readonly runs?: string;
  /** The `viewItem` that selects the row's buttons and menu. */
  readonly menu?: string;
  /** On an agent's row. Commands on it, and on the rows under it, act on this report. */
  readonly report?: ReportKey;
  readonly isOpen?: boolean;
  readonly children?: () => readonly TreeNode[];
}

/** What the tree shows for a report besides the report itself. */
export interface Annotations {
  readonly isModelPicked?: boolean;
  /** By entry id. */
  readonly breakdowns?: ReadonlyMap<string, Breakdown>;
  readonly switchKinds?: readonly Switchable["kind"][];
  readonly turnedOff?: readonly Switchable[];
  /** The ids of the conditional entries that the active file would trigger. */
  readonly triggered?: ReadonlySet<string>;
  readonly usage?: UsageResult;
  /** Tokens gained since HEAD, by path. */
  readonly sinceHead?: {
    readonly total: number;
    readonly files: ReadonlyMap<string, number>;
    readonly removed?: readonly Removed[];
  };
}

/** What the editor draws as a row's label. It cuts a row from the right, so the number comes first. */
export function drawnLabel({ weight, label }: TreeNode): string {
  return weight === undefined ? label : `${weight}\u2002${label}`;
}

/** Pads the siblings' numbers into a column, with the spaces that are as wide as a digit and as a comma. */
export function aligned(siblings: readonly TreeNode[]): TreeNode[] {
  const widest = siblings.reduce((most, { weight = "" }) => (weight.length > most.length ? weight : most), "");
  return siblings.map((node) => {
    if (node.weight === undefined || node.weight.includes("/")) return node;
    const padding = widest.slice(0, widest.length - node.weight.length).replace(/[^,]/g, "\u2007");
    return { ...node, weight: padding.replaceAll(",", "\u2008") + node.weight };
  });
}

export function sinceHead(change = 0): string | false {
  return change !== 0 && `${signed(change, "−")} since HEAD`;
}

export function joined(...parts: readonly (string | false)[]): string {
  return plain(parts.filter(Boolean).join(" · "));
}

export function paragraphs(...texts: readonly (string | undefined)[]): string {
  return texts.flatMap((text) => (text ? markdown(text) : [])).join("\n\n");
}

export function paged<Item>(items: readonly Item[], nodeOf: (item: Item) => TreeNode): TreeNode[] {
  const rest = items.slice(ROWS_PER_PAGE);
  const more = {
    key: "more",
    label: `${grouped(rest.length)} more`,
    icon: "ellipsis",
    children: () => paged(rest, nodeOf),
  };
  return [...items.slice(0, ROWS_PER_PAGE).map(nodeOf), ...(rest.length > 0 ? [more] : [])];
}
