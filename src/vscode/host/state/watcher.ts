import * as vscode from "vscode";
import type { DiskChange } from "../../../files/files";
import { pathOf } from "./uris";

/**
 * The editor's own watcher. It alone sees a virtual file system, a commit, and a new file in a folder that nothing has read.
 * No total rests on it: it skips `files.watcherExclude`, and on Linux it never watches the folders inside one that arrives
 * with them, as after `mkdir -p`, a move or a checkout. The worker's `DiskWatcher` watches what was read.
 */
export function watchFolder(folder: vscode.Uri, onChange: (change: DiskChange) => void): vscode.Disposable {
  const watcher = vscode.workspace.createFileSystemWatcher(new vscode.RelativePattern(folder, "**"));
  const report = (isNewOrGone: boolean) => (uri: vscode.Uri) => onChange({ path: pathOf(uri), isNewOrGone });
  watcher.onDidCreate(report(true));
  watcher.onDidDelete(report(true));
  watcher.onDidChange(report(false));
  return watcher;
}
