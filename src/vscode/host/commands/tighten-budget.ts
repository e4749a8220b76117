import * as vscode from "vscode";
import { TokenBudgetError } from "../../../base/errors";
import { loweringsOf, tightened, warnAtAdviceOf } from "../../../features/ratchet/tightening";
import type { Folder } from "../state/folder";
import { notice } from "../text/escape";
import { configNameOf, editConfig } from "./config-file";
import { showingErrors } from "./register";

const TIGHTEN = "Tighten Budget";

/** Lowers the config's budgets to a little above today's totals. */
export async function tightenBudget(folder: Folder): Promise<void> {
  await folder.measure();
  const tightening = await folder.ask("tightening");
  if (!tightening) throw new TokenBudgetError(folder.failure?.message ?? "Measuring was stopped. Run Refresh first.");
  const isPossible = tightening.lowered.length > 0;
  if (isPossible) await editConfig(folder, (text) => tightened(text, tightening));
  const done = `Lowered the budget of ${loweringsOf(tightening)} in ${configNameOf(folder)}. ${warnAtAdviceOf(tightening)}`;
  void vscode.window.showInformationMessage(notice(isPossible ? done.trim() : "No budget has room to be lowered."));
}

/** For after a trim. It says nothing where the budgets already hold today's totals. */
export function offerToTighten(folder: Folder): Promise<void> {
  return showingErrors(async () => {
    await folder.measure();
    const tightening = await folder.ask("tightening").catch(() => undefined);
    if (!tightening?.lowered.length) return;
    const offer = `To keep this saving, lower the budget of ${loweringsOf(tightening)}.`;
    if ((await vscode.window.showInformationMessage(notice(offer), TIGHTEN)) === TIGHTEN) await tightenBudget(folder);
  });
}
