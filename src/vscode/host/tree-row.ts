import type { ReportKey } from "../worker/report-key";
import type { Folder } from "./state/folder";
import type { TreeNode } from "./text/tree-node";

/** A row of the tree. Commands on its buttons get this as their argument. */
export interface TreeRow {
  readonly id: string;
  readonly folder: Folder;
  /** Of the agent that the row is, or lies under. */
  readonly report?: ReportKey;
  readonly parent?: TreeRow;
  readonly node: TreeNode;
}
