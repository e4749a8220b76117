import * as vscode from "vscode";
import type { FileChange } from "../../../files/change";
import { Owner } from "../disposables";
import type { Folder } from "../state/folder";

const SCHEME = "token-budget-plan";
const TITLE = "Get Under Budget";

/** A plan's files before and after, read-only, in one tab that follows the ticked steps. */
export class PlanDiff extends Owner implements vscode.TextDocumentContentProvider {
  private readonly changed = this.own(new vscode.EventEmitter<vscode.Uri>());
  readonly onDidChange = this.changed.event;
  private readonly texts = new Map<string, string>();
  private listed: readonly FileChange[] = [];

  constructor(private readonly folder: Folder) {
    super();
    this.own(vscode.workspace.registerTextDocumentContentProvider(SCHEME, this));
    this.own(vscode.workspace.onDidOpenTextDocument(asPlainMarkdown));
  }

  provideTextDocumentContent(uri: vscode.Uri): string {
    return this.texts.get(uri.toString()) ?? "";
  }

  lists(files: readonly FileChange[]): boolean {
    return files.every(({ path }) => this.listed.some((file) => file.path === path));
  }

  /** A tab's list of files is fixed, so one that no step changes now is shown without a change. */
  update(files: readonly FileChange[]): void {
    for (const { path, before } of this.listed) {
      const now = files.find((file) => file.path === path);
      this.set(this.uriOf(path, "before"), (now ? now.before : before) ?? "");
      this.set(this.uriOf(path, "after"), now?.after ?? before ?? "");
    }
  }

  async open(files: readonly FileChange[]): Promise<void> {
    this.listed = files;
    this.update(files);
    await this.close();
    const sides = this.listed.map(({ path, before }) => {
      const after = this.uriOf(path, "after");
      return [after, before === null ? undefined : this.uriOf(path, "before"), after];
    });
    await vscode.commands.executeCommand("vscode.changes", TITLE, sides);
  }

  private set(uri: vscode.Uri, text: string): void {
    if (this.texts.get(uri.toString()) === text) return;
    this.texts.set(uri.toString(), text);
    this.changed.fire(uri);
  }

  private uriOf(path: string, side: "before" | "after"): vscode.Uri {
    const shown = vscode.workspace.asRelativePath(this.folder.paths.uriOf(path), false);
    return vscode.Uri.from({ scheme: SCHEME, path: `/${shown.replace(/^\//, "")}`, query: side });
  }

  close(): Thenable<boolean> {
    const { tabGroups } = vscode.window;
    return tabGroups.close(tabGroups.all.flatMap(({ tabs }) => tabs.filter(({ label }) => label.startsWith(TITLE))));
  }
}

/** The editor checks the links of what it takes for a rule or a skill, and would report all of a copy's as broken. */
function asPlainMarkdown(document: vscode.TextDocument): void {
  const { uri, languageId } = document;
  if (uri.scheme === SCHEME && uri.path.endsWith(".md") && languageId !== "markdown")
    void vscode.languages.setTextDocumentLanguage(document, "markdown");
}
