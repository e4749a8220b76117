import * as vscode from "vscode";
import { TokenBudgetError } from "../../../base/errors";
import type { Edits } from "./edits";
import type { Store } from "../state/store";
import { plain } from "../text/escape";
import type { TreeRow } from "../tree";
import { requireMeasured } from "../commands/target";

/** For a row that is a plugin, a skill, a subagent, a server or a tool. It shows the saving and the file first. */
export async function turnOff(store: Store, edits: Edits, row: unknown): Promise<void> {
  const item = (row as Partial<TreeRow> | undefined)?.node?.switchable;
  if (!item) throw new TokenBudgetError("The tree changed during that click. Click Turn Off again.");
  const { folder, report } = await requireMeasured(store, row);
  const offer = await folder.ask("switchOf", { agent: report.agent, cwd: report.cwd }, item, "off");
  if (!offer) return;
  const { action, gain, path, isShared, edit } = offer;
  const detail = `Edits ${path}, ${isShared ? "which the team shares" : "for you alone"}.`;
  const choice = { label: "Turn Off", description: plain(gain), detail: plain(detail) };
  if (await vscode.window.showQuickPick([choice], { title: plain(action) })) {
    await edits.applyAndTell(folder, edit, `${item.name} is off for ${report.name} from its next session.`);
  }
}
