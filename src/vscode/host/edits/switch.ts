import * as vscode from "vscode";
import { TokenBudgetError } from "../../../base/errors";
import type { Direction } from "../../../features/switches/ids";
import type { Edits } from "./edits";
import type { Store } from "../state/store";
import { plain } from "../text/escape";
import { joined } from "../text/tree-node";
import { remarksOnTurningOff } from "../text/tree-usage";
import type { TreeRow } from "../tree-row";
import type { UsageStore } from "../usage/usage-store";
import { requireMeasured } from "../commands/target";

/** For a row that is a plugin, a skill, a subagent, a server or a tool. It first shows the tokens, the file and who it is for. */
export async function turn(to: Direction, store: Store, usage: UsageStore, edits: Edits, row: unknown): Promise<void> {
  const label = to === "on" ? "Turn On" : "Turn Off";
  const item = (row as Partial<TreeRow> | undefined)?.node?.switchable;
  if (!item) throw new TokenBudgetError(`The tree changed during that click. Click ${label} again.`);
  const { folder, report } = await requireMeasured(store, row);
  const offer = await folder.ask("switchOf", { agent: report.agent, cwd: report.cwd }, item, to);
  if (!offer) return;
  const { action, path, isShared, isForEveryProject } = offer;
  const { gain, caution } = remarksOnTurningOff(report, item, offer, to === "off" ? usage.of(folder) : undefined);
  const reach = isForEveryProject ? "in Every Project" : isShared ? "for the Whole Team" : "in This Project";
  const choice = {
    label: `${label} ${reach}`,
    description: plain(gain),
    detail: joined(caution ?? false, `Edits ${path}`),
  };
  if (await vscode.window.showQuickPick([choice], { title: plain(action) })) {
    await edits.applyAndTell(folder, offer, `${item.name} is ${to} for ${report.name} from its next session.`);
  }
}
