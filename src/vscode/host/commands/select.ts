import * as vscode from "vscode";
import { titleOf } from "../../../audit/labels";
import { TokenBudgetError } from "../../../base/errors";
import { below, foldersDownTo, isWithin, parentOf } from "../../../files/paths";
import { keyOf } from "../../worker/report-key";
import { NO_PICKS, withModel } from "../text/picks";
import type { Store } from "../state/store";
import { agentChoices, modelChoices, modelResets, startFolderChoices } from "../text/pickers";
import { choose } from "./choose";
import { requireMeasured, targetFolder, titleIn } from "./target";

export async function selectModel(store: Store, argument?: unknown): Promise<void> {
  const target = targetFolder(store, argument);
  await target.measure();
  if (target.failure) {
    // A picked model that has since left the config stops all measuring, and a reset is the way out.
    const resets = modelResets(target.picks, target.reports);
    if (resets.length === 0) throw new TokenBudgetError(target.failure.message);
    const reset = await choose(titleIn(store, target, "Select Model"), target.failure.message, resets);
    if (reset) await target.pick(withModel(target.picks, reset));
    return;
  }

  const { folder, report } = await requireMeasured(store, argument);
  const choices = [
    ...modelResets(folder.picks, folder.reports, report.agent),
    ...modelChoices((await folder.ask("models", keyOf(report))) ?? [], report),
  ];
  const action = await choose(titleIn(store, folder, `Model for ${titleOf(report)}`), "Search models", choices);
  if (action === "install-vocabulary")
    await vscode.commands.executeCommand("tokenBudget.installClaudeVocabulary", argument);
  else if (action) await folder.pick(withModel(folder.picks, action, keyOf(report)));
}

export async function selectAgent(store: Store, argument?: unknown): Promise<void> {
  const folder = targetFolder(store, argument);
  const choices = agentChoices(folder.reports, (await folder.ask("agents")) ?? [], folder.picks.shown && folder.shown);
  const choice = await choose(titleIn(store, folder, "Agent for the meter"), "Search agents", choices);
  if (choice) await folder.pick({ shown: choice.shown, isShownForModel: false });
}

/** Offers the folders that have context files of their own, and those above the active file. */
export async function selectStartFolder(store: Store, argument?: unknown): Promise<void> {
  const folder = targetFolder(store, argument);
  const root = folder.numbers?.openedRoot ?? folder.paths.absolute(".");
  const activeUri = vscode.window.activeTextEditor?.document.uri;
  const active = activeUri && folder.paths.pathOf(activeUri);
  const folders = [
    ...(active && isWithin(root, active) ? foldersDownTo(parentOf(active), root) : []),
    ...((await folder.ask("foldersWithContext")) ?? []),
    ...folder.reports.map(({ cwd }) => folder.paths.absolute(cwd)),
  ];
  const choices = startFolderChoices(
    folders.map((path) => below(root, path)),
    folder.picks.startFolder,
  );
  const choice = await choose(titleIn(store, folder, "Folder that the agent starts in"), "Search folders", choices);
  if (choice) await folder.pick({ startFolder: choice.startFolder });
}

export async function resetPicks(store: Store, argument?: unknown): Promise<void> {
  await targetFolder(store, argument).pick(NO_PICKS);
}
