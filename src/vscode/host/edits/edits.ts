import * as vscode from "vscode";
import { TokenBudgetError } from "../../../base/errors";
import { requireCloneKeepsText } from "../../../node/writer/git-checks";
import { requireEveryName } from "../../../node/writer/hard-links";
import { isSameText, type Planned } from "../../../node/writer/turns";
import { showingErrors } from "../commands/register";
import { Owner } from "../disposables";
import type { Folder } from "../state/folder";
import { notice } from "../text/escape";
import { documentOf, isActive, isOpenAs, save, setText } from "./documents";
import { History, type Applied } from "./history";

const UNDO = "Undo";

/** Applies plans, quick fixes and switches in the editor. */
export class Edits extends Owner {
  private readonly histories = new Map<Folder, History>();

  constructor() {
    super();
    const { onDidChangeTextDocument, onDidSaveTextDocument, onDidCloseTextDocument } = vscode.workspace;
    this.own(onDidChangeTextDocument((event) => this.histories.forEach((one) => one.documentChanged(event))));
    for (const event of [onDidSaveTextDocument, onDidCloseTextDocument])
      this.own(event((document) => this.histories.forEach((one) => one.resume(document))));
  }

  /** For a fix that was chosen in `origin`: one undo there takes all of it back. Unless it is all in that file, it is saved. */
  async applyFrom(origin: vscode.TextDocument, folder: Folder, plan: Planned): Promise<void> {
    const own = plan.files.find(({ path }) => isOpenAs(origin, folder.paths.uriOf(path)));
    if (own && plan.files.length === 1 && !plan.edit.reliesOn?.length) {
      requireText(origin, own.before);
      return setText(origin, own.after);
    }
    const applied = await this.apply(folder, plan, origin);
    if (!own) await this.historyOf(folder).mark(applied, origin);
  }

  /** For a plan that was chosen outside any editor. It is saved, and `done` is said beside a button that undoes it. */
  async applyAndTell(folder: Folder, plan: Planned, done: string): Promise<void> {
    const paths = plan.files.flatMap(({ path, before }) => (before === null ? [] : path));
    const open = paths.flatMap((path) => documentOf(folder, path) ?? []);
    const first = paths[0] && (open[0] ?? (await vscode.workspace.openTextDocument(folder.paths.uriOf(paths[0]))));
    const applied = await this.apply(folder, plan, open.find(isActive) ?? (first || undefined));
    void showingErrors(async () => {
      if ((await vscode.window.showInformationMessage(notice(done), UNDO)) === UNDO)
        await this.historyOf(folder).undo(applied);
    });
  }

  private async apply(folder: Folder, plan: Planned, shown?: vscode.TextDocument): Promise<Applied> {
    const history = this.historyOf(folder);
    const nameOf = (path: string): string => history.storage.nameOf(path);
    const isLocal = folder.workspaceFolder.uri.scheme === "file";
    if (isLocal && vscode.workspace.isTrusted) await requireCloneKeepsText(plan, process.env, nameOf);
    const loaded = folder.reports.flatMap(({ entries }) => entries.map(({ path, target }) => target ?? path));
    if (isLocal)
      requireEveryName(
        plan,
        loaded.map((path) => folder.paths.absolute(path)),
        nameOf,
      );
    await saveWhatWasPlannedFor(folder, plan);
    if (shown) await show(shown);
    return history.apply(plan);
  }

  private historyOf(folder: Folder): History {
    const history = this.histories.get(folder) ?? new History(folder);
    this.histories.set(folder, history);
    return history;
  }
}

/** A plan is made from the editors' text, and the writer trusts only the disk. */
async function saveWhatWasPlannedFor(folder: Folder, { files, edit }: Planned): Promise<void> {
  const seen = [...(edit.reliesOn ?? []), ...files.map(({ path, before }) => ({ path, text: before }))];
  const unsaved = seen.flatMap(({ path, text }) => {
    const document = documentOf(folder, path);
    if (!document?.isDirty) return [];
    requireText(document, text);
    return document;
  });
  for (const document of unsaved) {
    await show(document);
    await save(document);
  }
}

async function show(document: vscode.TextDocument): Promise<void> {
  if (!isActive(document)) await vscode.window.showTextDocument(document);
}

function requireText(document: vscode.TextDocument, text: string | null): void {
  if (isSameText(document.getText(), text)) return;
  const name = vscode.workspace.asRelativePath(document.uri);
  throw new TokenBudgetError(`${name} has changed since the fix was made. No file was changed.`);
}
