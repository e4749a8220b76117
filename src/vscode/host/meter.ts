import * as vscode from "vscode";
import { Owner } from "./disposables";
import type { Annotator } from "./state/annotator";
import type { Folder } from "./state/folder";
import type { Store } from "./state/store";
import { meterFace } from "./text/meter";
import { TOOLTIP_COMMANDS } from "./text/meter-tooltip";

const OPEN_SETTINGS = { title: "Open Settings", command: "workbench.action.openSettings", arguments: ["tokenBudget."] };

/** The status bar item. */
export class Meter extends Owner {
  private readonly item = this.own(
    vscode.window.createStatusBarItem("tokenBudget.meter", vscode.StatusBarAlignment.Right, 101),
  );

  constructor(
    private readonly store: Store,
    private readonly annotator: Annotator,
  ) {
    super();
    this.item.name = "Token Budget";
    this.own(store.onDidChange(() => this.draw()));
    this.own(annotator.onDidChange(() => this.draw()));
  }

  private draw(): void {
    const { shown, current: folder } = this.store;
    const face = meterFace({
      report: shown?.report,
      conditional: shown && this.annotator.addedBy(shown.folder, shown.report),
      reports: folder?.reports ?? [],
      failure: folder?.failure?.message,
      folderName: folder && this.store.labelOf(folder),
      folderId: folder?.id,
      picks: folder?.picks,
      hasNoContext: folder?.numbers !== undefined && this.store.state === "found" && !shown,
      isRestricted: !vscode.workspace.isTrusted,
    });
    if (!face) {
      this.item.hide();
      return;
    }

    const tooltip = new vscode.MarkdownString(face.tooltip, true);
    tooltip.isTrusted = { enabledCommands: TOOLTIP_COMMANDS };
    this.item.text = face.text;
    this.item.tooltip = tooltip;
    this.item.command = clickOn(folder);
    this.item.accessibilityInformation = { label: face.spoken, role: "button" };
    this.item.backgroundColor =
      face.level === "ok" ? undefined : new vscode.ThemeColor(`statusBarItem.${face.level}Background`);
    this.item.show();
  }
}

/** It goes to what is broken, and otherwise to the agent's row. The editor loses a click on a command that was just replaced. */
function clickOn(folder: Folder | undefined): string | vscode.Command {
  const [problem] = folder?.failure?.problems ?? [];
  if (!problem) return "tokenBudget.showInTree";
  return problem.file === undefined ? OPEN_SETTINGS : "tokenBudget.openConfig";
}
