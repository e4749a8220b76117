import * as vscode from "vscode";
import { TokenBudgetError } from "../../../base/errors";
import type { Direction } from "../../../features/switches/ids";
import type { Edits } from "./edits";
import type { Store } from "../state/store";
import { plain } from "../text/escape";
import type { TreeRow } from "../tree";
import { requireMeasured } from "../commands/target";

/** For a row that is a plugin, a skill, a subagent, a server or a tool. It first shows the tokens, the file and who it is for. */
export async function turn(to: Direction, store: Store, edits: Edits, row: unknown): Promise<void> {
  const label = to === "on" ? "Turn On" : "Turn Off";
  const item = (row as Partial<TreeRow> | undefined)?.node?.switchable;
  if (!item) throw new TokenBudgetError(`The tree changed during that click. Click ${label} again.`);
  const { folder, report } = await requireMeasured(store, row);
  const offer = await folder.ask("switchOf", { agent: report.agent, cwd: report.cwd }, item, to);
  if (!offer) return;
  const { action, gain, path, isShared, isForEveryProject } = offer;
  const reach = isForEveryProject ? "in Every Project" : isShared ? "for the Whole Team" : "in This Project";
  const choice = { label: `${label} ${reach}`, description: plain(gain), detail: plain(`Edits ${path}`) };
  if (await vscode.window.showQuickPick([choice], { title: plain(action) })) {
    await edits.applyAndTell(folder, offer, `${item.name} is ${to} for ${report.name} from its next session.`);
  }
}
