import * as vscode from "vscode";
import type { Finding } from "../../../audit/report";
import { firstOfEach } from "../../../base/lists";
import { appendToList } from "../../../config/edit";
import { configFolderOf, editConfig } from "../commands/config-file";
import type { Folder } from "../state/folder";
import type { Store, Subject } from "../state/store";
import { waysToIgnore, type IgnoreEntry } from "../text/ignoring";

const { QuickFix } = vscode.CodeActionKind;

/** The quick fixes that take no text away, and so need no fork: moving a file to its place, and ignoring a finding. */
export function findingActions(
  { folder, file }: Subject,
  document: vscode.TextDocument,
  atLine: number,
): vscode.CodeAction[] {
  const actions = folder.reports
    .flatMap((report) => report.findings.filter(({ line }) => line === atLine))
    .filter(({ path, target = path }) => [path, target].some((one) => folder.paths.absolute(one) === file))
    .flatMap((finding) => [...moving(folder, finding), ...ignoring(folder, finding, document)]);
  return firstOfEach(actions, ({ title }) => title);
}

function moving({ paths }: Folder, { move }: Finding): vscode.CodeAction[] {
  if (!move) return [];
  const action = new vscode.CodeAction(`Move ${move.from} to ${move.to}`, QuickFix);
  const edit = new vscode.WorkspaceEdit();
  edit.renameFile(paths.uriOf(move.from), paths.uriOf(move.to));
  return [Object.assign(action, { edit, isPreferred: true })];
}

function ignoring(folder: Folder, finding: Finding, document: vscode.TextDocument): vscode.CodeAction[] {
  const line = document.lineAt(Math.min(finding.line, document.lineCount) - 1);
  const above = document.getText(new vscode.Range(0, 0, line.lineNumber, 0));
  const file = folder.paths.absolute(finding.target ?? finding.path);
  return waysToIgnore(finding, above, file, configFolderOf(folder)).map((way) => {
    const action = new vscode.CodeAction(way.title, QuickFix);
    if ("entry" in way) {
      action.command = { title: way.title, command: "tokenBudget.ignoreFinding", arguments: [document, way.entry] };
      return action;
    }
    const indent = line.text.slice(0, line.firstNonWhitespaceCharacterIndex);
    action.edit = new vscode.WorkspaceEdit();
    action.edit.insert(document.uri, line.range.start, `${indent}${way.comment}\n`);
    return action;
  });
}

export async function ignoreFinding(store: Store, document: unknown, entry: unknown): Promise<void> {
  const folder = store.about(document as vscode.TextDocument)?.folder;
  if (!folder) return;
  // A list in the config hides the setting of the same name, so a new list starts with the setting's items.
  const kept = (await folder.ask("listsFromSettings"))?.ignore ?? [];
  const entries = [...kept, entry as IgnoreEntry];
  await editConfig(folder, (text) => entries.reduce((so, one) => appendToList(so, ["ignore"], one), text));
}
