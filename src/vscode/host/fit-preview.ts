import * as vscode from "vscode";
import { titleOf } from "../../audit/labels";
import { keyOf } from "../worker/report-key";
import { titleIn } from "./commands/target";
import { uriOf } from "./sent-text";
import type { Shown, Store } from "./state/store";
import { notice } from "./text/escape";

/** "Simulate Truncation to the Budget": what the budget judges beside what would fit it. Both are read-only and follow edits. */
export async function previewFit(store: Store, shown: Shown): Promise<void> {
  const { folder, report } = shown;
  const summary = await folder.ask("fitSummary", keyOf(report));
  if (summary === undefined) return;
  const title = titleIn(store, folder, `${titleOf(report)}: sent ↔ truncated to the budget`);
  const [sent, fitted] = [uriOf(store, shown, "sharedText"), uriOf(store, shown, "fittedText")];
  await vscode.commands.executeCommand("vscode.diff", sent, fitted, title, { preview: false });
  void vscode.window.showInformationMessage(notice(summary));
}
