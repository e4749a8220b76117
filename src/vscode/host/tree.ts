import { setTimeout as pause } from "node:timers/promises";
import * as vscode from "vscode";
import { isSameReport } from "../worker/report-key";
import { registerCommands } from "./commands/register";
import { namedBy, targetFolder } from "./commands/target";
import { Delayed, Owner } from "./disposables";
import { DrawnRows } from "./drawn-rows";
import type { Annotator } from "./state/annotator";
import type { Folder } from "./state/folder";
import type { Store } from "./state/store";
import { plain } from "./text/escape";
import { outOfDate, troublesOf } from "./text/budget-status";
import { agentNodes } from "./text/tree";
import { aligned, drawnLabel, type TreeNode } from "./text/tree-node";
import type { TreeRow } from "./tree-row";
import type { UsageStore } from "./usage/usage-store";

/** The editor loads the tree a level at a time. A redraw between two levels can leave a row without its children. */
const LEVEL_MS = 200;

const COLOURS = {
  ok: "testing.iconPassed",
  warning: "list.warningForeground",
  error: "list.errorForeground",
  active: "charts.blue",
};

export class Tree extends Owner implements vscode.TreeDataProvider<TreeRow> {
  private readonly changed = this.own(new vscode.EventEmitter<TreeRow[] | undefined>());
  readonly onDidChangeTreeData = this.changed.event;
  private readonly drawn = new DrawnRows<TreeRow>((row) => this.rowsUnder(row));
  private readonly view = this.own(
    vscode.window.createTreeView("tokenBudget.files", { treeDataProvider: this, showCollapseAll: true }),
  );
  /** The meter is drawn first, in a turn of its own. */
  private readonly redraw = this.own(new Delayed(() => this.draw()));
  private loadsUntil = 0;

  constructor(
    private readonly store: Store,
    private readonly annotator: Annotator,
    private readonly usage: UsageStore,
  ) {
    super();
    this.own(store.onDidChange(() => this.redraw.ask(120, 500)));
    this.own(annotator.onDidChange(() => this.redraw.ask(50, 50)));
    this.own(usage.onDidChange(() => this.redraw.ask(500, 2000)));
    this.own(
      this.view.onDidChangeVisibility(({ visible }) => {
        annotator.setWanted(visible);
        this.redraw.ask(0);
      }),
    );
    annotator.setWanted(this.view.visible);
    this.own(registerCommands({ showInTree: (argument) => this.show(argument) }));
    this.redraw.ask(0);
  }

  getParent({ parent }: TreeRow): TreeRow | undefined {
    return parent;
  }

  getChildren(row?: TreeRow): TreeRow[] {
    this.loadsUntil = performance.now() + LEVEL_MS;
    return this.drawn.under(row);
  }

  getTreeItem(row: TreeRow): vscode.TreeItem {
    const { id, folder, node } = row;
    const { None, Collapsed, Expanded } = vscode.TreeItemCollapsibleState;
    const label = drawnLabel(node);
    const item = new vscode.TreeItem(label, node.children ? (node.isOpen ? Expanded : Collapsed) : None);
    item.id = id;
    item.description = node.description;
    item.iconPath =
      node.icon && new vscode.ThemeIcon(node.icon, node.tone && new vscode.ThemeColor(COLOURS[node.tone]));
    item.contextValue = node.menu;
    if (node.runs !== undefined) item.command = { title: label, command: node.runs, arguments: [row] };
    if (node.opens !== undefined) {
      const at = node.line ? [{ selection: new vscode.Range(node.line - 1, 0, node.line - 1, 0) }] : [];
      item.command = { title: "Open", command: "vscode.open", arguments: [folder.paths.uriOf(node.opens), ...at] };
    }
    return item;
  }

  resolveTreeItem(item: vscode.TreeItem, row: TreeRow): vscode.TreeItem {
    const tooltip = this.drawn.tooltipOf(row);
    item.tooltip = tooltip && new vscode.MarkdownString(tooltip);
    return item;
  }

  /** Opens the view on the agent of a link, else on the meter's. */
  private async show(argument: unknown): Promise<void> {
    const folder = targetFolder(this.store, argument);
    const report = namedBy(this.store, argument).report ?? folder.shown;
    const { wereAskedFor } = this.drawn;
    await vscode.commands.executeCommand("tokenBudget.files.focus");
    // A reveal within a load fails and closes every row, so what is due is drawn and loaded first.
    this.loadsUntil = performance.now() + LEVEL_MS;
    await this.loaded();
    await this.annotator.update();
    await this.loaded();
    this.draw();
    await this.loaded();
    // The first load opens the meter's agent by itself.
    if (!wereAskedFor) return;
    const search = (parent?: TreeRow): TreeRow[] =>
      this.rowsUnder(parent)
        .filter((row) => row.folder === folder)
        .flatMap((row) => (row.report ? row : search(row)));
    const row = report && search().find((agent) => agent.report && isSameReport(agent.report, report));
    this.loadsUntil = performance.now() + LEVEL_MS;
    // The buttons of a selected row cover its number in a narrow side bar.
    if (row) await this.view.reveal(row, { expand: true, select: false });
  }

  private async loaded(): Promise<void> {
    while (performance.now() < this.loadsUntil) await pause(this.loadsUntil - performance.now());
  }

  private draw(): void {
    const wait = this.loadsUntil - performance.now();
    if (wait > 0) {
      this.redraw.ask(wait);
      return;
    }
    const { folders } = this.store;
    const reports = folders.flatMap((folder) => folder.reports);
    const failure = folders.find((folder) => folder.failure)?.failure;
    this.view.message = failure && reports.length > 0 ? outOfDate(failure.message) : undefined;
    this.view.badge = troublesOf(reports);
    const changed = this.view.visible ? this.drawn.update() : [];
    if (changed?.length === 0) return;
    this.loadsUntil = performance.now() + LEVEL_MS;
    this.changed.fire(changed);
  }

  private rowsUnder(row?: TreeRow): TreeRow[] {
    if (row) return rowsOf(row.node.children?.() ?? [], row.folder, row);
    const { folders } = this.store;
    if (folders.every(({ reports }) => reports.length === 0)) return [];
    return folders.flatMap((folder) =>
      rowsOf(folders.length > 1 ? [this.folderNode(folder)] : this.agentsOf(folder), folder),
    );
  }

  private folderNode(folder: Folder): TreeNode {
    const isEmpty = folder.reports.length === 0;
    return {
      key: "folder",
      label: plain(folder.workspaceFolder.name),
      description: isEmpty ? plain(folder.failure?.message ?? "no agent context") : undefined,
      icon: "root-folder",
      menu: "folder",
      isOpen: true,
      children: isEmpty ? undefined : () => this.agentsOf(folder),
    };
  }

  private agentsOf(folder: Folder): TreeNode[] {
    const { reports, picks } = folder;
    return agentNodes(reports, folder.shown, (report) => ({
      ...this.annotator.of(folder, report),
      usage: this.usage.of(folder),
      isModelPicked: picks.models?.[report.agent] !== undefined,
    }));
  }
}

function rowsOf(nodes: readonly TreeNode[], folder: Folder, parent?: TreeRow): TreeRow[] {
  return aligned(nodes).map((node) => ({
    id: `${parent?.id ?? folder.id}\n${node.key}`,
    folder,
    report: node.report ?? parent?.report,
    parent,
    node,
  }));
}
