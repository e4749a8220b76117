import * as vscode from "vscode";
import { titleOf } from "../../../audit/labels";
import { below, foldersDownTo, isWithin, parentOf } from "../../../files/paths";
import { keyOf } from "../../worker/report-key";
import type { Folder } from "../state/folder";
import { NO_PICKS, withModel, type Picks } from "../text/picks";
import type { Store } from "../state/store";
import { agentChoices, modelChoices, modelResets, startFolderChoices } from "../text/pickers";
import { choose } from "./choose";
import { namedBy, requireMeasured, shownIn, targetFolder, titleIn } from "./target";

export async function selectModel(store: Store, argument?: unknown): Promise<void> {
  const failed = namedBy(store, argument).folder ?? store.current;
  // A picked model that has since left the config stops all measuring, and there is then no agent to ask about.
  const resets = failed?.failure && !shownIn(failed) ? modelResets(failed.picks, []) : [];
  if (failed?.failure && resets.length > 0) {
    const reset = await choose(titleIn(store, failed, "Select Model"), failed.failure.message, resets);
    if (reset) await pick(store, failed, withModel(failed.picks, reset));
    return;
  }

  const { folder, report } = await requireMeasured(store, argument);
  const choices = [
    ...modelResets(folder.picks, folder.reports, report.agent),
    ...modelChoices((await folder.ask("models")) ?? [], report),
  ];
  const action = await choose(titleIn(store, folder, `Model for ${titleOf(report)}`), "Search models", choices);
  if (action === "install-vocabulary")
    await vscode.commands.executeCommand("tokenBudget.installClaudeVocabulary", argument);
  else if (action) await pick(store, folder, withModel(folder.picks, action, keyOf(report)));
}

export async function selectAgent(store: Store, argument?: unknown): Promise<void> {
  const folder = await targetFolder(store, argument, "Select Agent");
  const choices = agentChoices(
    folder.reports,
    (await folder.ask("agents")) ?? [],
    folder.picks.shown && shownIn(folder),
  );
  const choice = await choose(titleIn(store, folder, "Agent for the meter"), "Search agents", choices);
  if (choice) await pick(store, folder, { shown: choice.shown, isShownForModel: false });
}

/** Offers the folders that have context files of their own, and those above the active file. */
export async function selectStartFolder(store: Store, argument?: unknown): Promise<void> {
  const folder = await targetFolder(store, argument, "Select Start Folder");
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
  if (choice) await pick(store, folder, { startFolder: choice.startFolder });
}

export async function resetPicks(store: Store, argument?: unknown): Promise<void> {
  await pick(store, await targetFolder(store, argument, "Reset Model, Agent and Start Folder"), NO_PICKS);
}

/** The meter turns to the folder, so that the pick is seen. */
async function pick(store: Store, folder: Folder, picks: Picks): Promise<void> {
  store.focus(folder.workspaceFolder.uri);
  await folder.pick(picks);
}
