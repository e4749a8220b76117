import * as vscode from "vscode";
import { keyOf, type ReportKey } from "../worker/report-key";
import { Delayed, Owner } from "./disposables";
import type { Shown, Store } from "./state/store";
import { titleOf } from "./text/labels";

const SCHEME = "token-budget";

/** "Show What the Agent Sees": the predicted text as a read-only document that follows every edit. */
export class SentText extends Owner implements vscode.TextDocumentContentProvider {
  private readonly changed = this.own(new vscode.EventEmitter<vscode.Uri>());
  readonly onDidChange = this.changed.event;
  private readonly redraw = this.own(
    new Delayed(() => {
      for (const { uri } of vscode.workspace.textDocuments) if (uri.scheme === SCHEME) this.changed.fire(uri);
    }),
  );

  constructor(private readonly store: Store) {
    super();
    this.own(vscode.workspace.registerTextDocumentContentProvider(SCHEME, this));
    this.own(store.onDidChange(() => this.redraw.ask(150, 500)));
  }

  async open({ folder, report }: Shown): Promise<void> {
    const path = `/What ${titleOf(report).replaceAll("/", "∕")} sees.md`;
    const uri = vscode.Uri.from({
      scheme: SCHEME,
      path,
      query: JSON.stringify({ folder: folder.id, ...keyOf(report) }),
    });
    await vscode.window.showTextDocument(uri, {
      viewColumn: vscode.ViewColumn.Beside,
      preview: false,
      preserveFocus: true,
    });
  }

  async provideTextDocumentContent(uri: vscode.Uri): Promise<string> {
    const { folder: id, ...key } = JSON.parse(uri.query) as ReportKey & { folder: string };
    const text = await this.store.folders.find((folder) => folder.id === id)?.ask("sentText", key);
    return text || "This agent is sent nothing from this workspace.\n";
  }
}
