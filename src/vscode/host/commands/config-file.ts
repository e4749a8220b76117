import { relative } from "pathe";
import * as vscode from "vscode";
import { CONFIG_FILE } from "../../../config/file-name";
import { TokenBudgetError } from "../../../base/errors";
import { parentOf } from "../../../files/paths";
import type { Folder } from "../state/folder";
import type { Store } from "../state/store";
import { exists, pathOf } from "../state/uris";
import { targetFolder } from "./target";

/** The config that applies to a folder, or where a new one goes. */
function configUriOf(folder: Folder): vscode.Uri {
  const file = folder.failure?.configFile ?? folder.numbers?.configFile;
  return file === undefined ? vscode.Uri.joinPath(folder.workspaceFolder.uri, CONFIG_FILE) : folder.paths.uriOf(file);
}

export function configFolderOf(folder: Folder): string {
  return parentOf(folder.paths.pathOf(configUriOf(folder)) ?? folder.paths.absolute("."));
}

/** The config as seen from the workspace folder, such as "../.token-budget.json". */
export function configNameOf(folder: Folder): string {
  return relative(pathOf(folder.workspaceFolder.uri), pathOf(configUriOf(folder)));
}

/** With its unsaved changes. Undefined where there is none yet. */
export async function configOf(folder: Folder): Promise<vscode.TextDocument | undefined> {
  const uri = configUriOf(folder);
  return (await exists(uri)) ? vscode.workspace.openTextDocument(uri) : undefined;
}

/** Opens the config, at its first problem if it has one. */
export async function openConfig(store: Store, argument?: unknown): Promise<void> {
  const folder = targetFolder(store, argument);
  const uri = configUriOf(folder);
  // It starts with no keys, so that opening it changes no number.
  if (!(await exists(uri)))
    await editConfig(folder, () => "{\n  // Every key is optional. Press Ctrl+Space to list them.\n}\n");
  const problem = folder.failure?.problems.find(({ file }) => file !== undefined);
  const at = problem && new vscode.Position(problem.line - 1, problem.column - 1);
  await vscode.window.showTextDocument(uri, { selection: at && new vscode.Range(at, at) });
}

/** Changes the config in one edit that can be undone, and saves it unless it held other unsaved changes. */
export async function editConfig(folder: Folder, change: (text: string) => string): Promise<void> {
  const uri = configUriOf(folder);
  const edit = new vscode.WorkspaceEdit();
  const document = await configOf(folder);
  const shouldSave = document?.isDirty === false;
  if (document) {
    const text = document.getText();
    edit.replace(uri, new vscode.Range(document.positionAt(0), document.positionAt(text.length)), change(text));
  } else {
    edit.createFile(uri, { contents: new TextEncoder().encode(change("")) });
  }
  if (!(await vscode.workspace.applyEdit(edit)))
    throw new TokenBudgetError(`Could not write ${CONFIG_FILE}. Check that it is writable.`);
  if (shouldSave) await document.save();
}
