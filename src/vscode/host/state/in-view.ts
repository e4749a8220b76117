import * as vscode from "vscode";
import { Owner } from "../disposables";

/** It has to open in every later release: add fields, or change this key and migrate. */
const KEY = "tokenBudget.inView.v1";

interface Stored {
  readonly folder: string;
  /** The file that was active then. When a reload opens it again, nobody has turned to it. */
  readonly activeFile?: string;
}

/** The workspace folder that the user last opened a file of, clicked or typed in, or ran a command on. It outlasts a reload. */
export class FolderInView extends Owner {
  private stored?: Stored;
  private restoredFile?: string;

  constructor(
    private readonly memento: vscode.Memento,
    private readonly onChange: () => void,
  ) {
    super();
    this.stored = memento.get(KEY);
    this.restoredFile = this.stored?.activeFile;
    const { window, workspace } = vscode;
    this.own(window.onDidChangeActiveTextEditor((editor) => this.opened(editor)));
    this.own(
      window.onDidChangeTextEditorSelection(({ textEditor, kind }) => kind && this.workedIn(textEditor.document)),
    );
    this.own(workspace.onDidChangeTextDocument(({ document }) => document.isDirty && this.workedIn(document)));
    this.opened(window.activeTextEditor);
  }

  get id(): string | undefined {
    return this.stored?.folder;
  }

  /** To the folder that holds it. A file outside them all changes nothing. */
  turnTo(uri: vscode.Uri): void {
    const folder = vscode.workspace.getWorkspaceFolder(uri)?.uri.toString();
    const activeFile = vscode.window.activeTextEditor?.document.uri.toString();
    const before = this.stored;
    if (folder === undefined || (folder === before?.folder && activeFile === before.activeFile)) return;
    this.stored = { folder, activeFile };
    if (vscode.workspace.workspaceFolders?.length === 1) return;
    void this.memento.update(KEY, this.stored);
    if (folder !== before?.folder) this.onChange();
  }

  private opened(editor: vscode.TextEditor | undefined): void {
    if (!editor) return;
    if (editor.document.uri.toString() !== this.restoredFile) this.turnTo(editor.document.uri);
    this.restoredFile = undefined;
  }

  private workedIn(document: vscode.TextDocument): void {
    if (document === vscode.window.activeTextEditor?.document) this.turnTo(document.uri);
  }
}
