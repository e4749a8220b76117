// Finding, editing and saving the editor's copy of a file.
import * as vscode from "vscode";
import { TokenBudgetError } from "../../../base/errors";
import { replacementBetween } from "../../../base/text/edits";
import { identityOnDisk } from "../../../node/writer/disk-storage";
import type { Folder } from "../state/folder";

/** A file may be open under the name of a link to it. */
export function isOpenAs(document: vscode.TextDocument, uri: vscode.Uri): boolean {
  const identityOf = (one: vscode.Uri): string => (one.scheme === "file" && identityOnDisk(one.fsPath)) || String(one);
  return identityOf(document.uri) === identityOf(uri);
}

/** Of several, the one that the user is working in. */
export function documentOf(folder: Folder, path: string): vscode.TextDocument | undefined {
  const open = vscode.workspace.textDocuments.filter((document) => isOpenAs(document, folder.paths.uriOf(path)));
  return open.find(({ isDirty }) => isDirty) ?? open.find(isActive) ?? open[0];
}

export function isActive({ uri }: vscode.TextDocument): boolean {
  const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
  return input instanceof vscode.TabInputText && String(input.uri) === String(uri);
}

/** Formatting on save would add a step to undo and clear the steps to redo. Only the active editor can do without it. */
export async function save(document: vscode.TextDocument): Promise<void> {
  if (isActive(document)) await vscode.commands.executeCommand("workbench.action.files.saveWithoutFormatting");
  else await document.save();
}

/** As one step to undo, and unsaved. */
export function setText(document: vscode.TextDocument, wanted: string): Promise<void> {
  const lineEnd = document.eol === vscode.EndOfLine.CRLF ? "\r\n" : "\n";
  const after = wanted.replace(/^\ufeff/, "").replace(/\r?\n/g, lineEnd);
  const { start, end, text } = replacementBetween(document.getText(), after);
  return replace(document, new vscode.Range(document.positionAt(start), document.positionAt(end)), text);
}

export async function replace({ uri }: vscode.TextDocument, range: vscode.Range, text: string): Promise<void> {
  const edit = new vscode.WorkspaceEdit();
  // With a label, the editor keeps an edit that changes nothing.
  edit.replace(uri, range, text, { label: "Token Budget", needsConfirmation: false });
  if (!(await vscode.workspace.applyEdit(edit)))
    throw new TokenBudgetError(`Could not edit ${vscode.workspace.asRelativePath(uri)}. Check that it is writable.`);
}
