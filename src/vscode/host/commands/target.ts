// Which workspace folder and report a command acts on. Its argument is a row of the tree, an `Address`, or nothing.
import * as vscode from "vscode";
import { TokenBudgetError } from "../../../base/errors";
import { isSameReport } from "../../worker/report-key";
import type { Folder } from "../state/folder";
import type { Shown, Store } from "../state/store";
import { plain } from "../text/escape";
import type { Address } from "../text/links";
import { shownOf } from "../text/urgency";
import type { TreeRow } from "../tree";
import { choose } from "./choose";

/** The folder of the row or link, else that of the active file. Where that leaves several, it asks. */
export async function targetFolder(store: Store, argument: unknown, title: string): Promise<Folder> {
  const { folders, current } = store;
  if (!current) throw new TokenBudgetError("Open a folder first: Token Budget measures a workspace.");
  const active = vscode.window.activeTextEditor?.document.uri;
  const known = namedBy(store, argument).folder ?? (folders.length === 1 ? current : active && store.holderOf(active));
  if (known) return known;

  const choices = folders.map((folder) => {
    const { name, uri } = folder.workspaceFolder;
    return { label: plain(name), description: plain(uri.path), value: folder, isCurrent: folder === current };
  });
  const chosen = await choose(`${title}: which folder?`, "Search folders", choices);
  if (!chosen) throw new vscode.CancellationError();
  return chosen;
}

/** The report of the row or link, else the one that the meter shows for its folder. */
function requireShown(store: Store, argument?: unknown): Shown {
  const { folder = store.current, report = folder && shownIn(folder) } = namedBy(store, argument);
  if (folder && report) return { folder, report };
  throw new TokenBudgetError(
    folder?.failure?.message ??
      'No agent context was found here. Run "Token Budget: Add Path" or "Token Budget: Select Agent" first.',
  );
}

/** The same, once a pick or an edit that has only just been made is measured. */
export async function requireMeasured(store: Store, argument?: unknown): Promise<Shown> {
  await store.measure();
  return requireShown(store, argument);
}

export function shownIn({ reports, picks }: Folder): Shown["report"] | undefined {
  return shownOf(reports, picks.shown);
}

/** What the argument itself names. */
export function namedBy(store: Store, argument: unknown): Partial<Shown> {
  const given = (argument ?? {}) as Partial<TreeRow> & Address;
  const [id, key] = [given.folder?.id ?? given.folderId, given.report ?? given.key];
  const folder = store.folders.find((candidate) => candidate.id === id);
  return { folder, report: key && folder?.reports.find((report) => isSameReport(report, key)) };
}

/** A title that names the workspace folder, where there are several. */
export function titleIn(store: Store, folder: Folder, title: string): string {
  return plain([store.labelOf(folder), title].filter(Boolean).join(": "));
}
