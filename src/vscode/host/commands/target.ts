// Which workspace folder and report a command acts on. Its argument is a row of the tree, an `Address`, or nothing.
import { TokenBudgetError } from "../../../base/errors";
import { isSameReport } from "../../worker/report-key";
import type { Folder } from "../state/folder";
import type { Shown, Store } from "../state/store";
import { plain } from "../text/escape";
import type { Address } from "../text/links";
import type { TreeRow } from "../tree-row";

/** The folder in view. A row or a link of another folder turns the view there first, so the meter shows what is acted on. */
export function targetFolder(store: Store, argument?: unknown): Folder {
  const folder = namedBy(store, argument).folder ?? store.current;
  if (!folder) throw new TokenBudgetError("Open a folder first: Token Budget measures a workspace.");
  store.focus(folder.workspaceFolder.uri);
  return folder;
}

/** The report of the row or link, else the meter's, once a pick or an edit that has only just been made is measured. */
export async function requireMeasured(store: Store, argument?: unknown): Promise<Shown> {
  const folder = targetFolder(store, argument);
  await folder.measure();
  const report = namedBy(store, argument).report ?? folder.shown;
  if (report) return { folder, report };
  const place = store.folders.length > 1 ? `in ${folder.workspaceFolder.name}` : "here";
  throw new TokenBudgetError(
    folder.failure?.message ??
      `No agent context was found ${place}. Run "Token Budget: Add Path" or "Token Budget: Select Agent" first.`,
  );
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
