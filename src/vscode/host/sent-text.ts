import * as vscode from "vscode";
import { replaceStandIns } from "../../agents/shared/stand-in";
import { titleOf } from "../../audit/labels";
import { grouped } from "../../base/text/numbers";
import { isSameReport, keyOf, type ReportKey } from "../worker/report-key";
import { titleIn } from "./commands/target";
import { Delayed, Owner } from "./disposables";
import type { Shown, Store } from "./state/store";
import { shownOf } from "./text/urgency";

const SCHEME = "token-budget";

/** The worker's query for each document, and what its name ends with. */
const ENDINGS = {
  sentText: "sees",
  sharedText: "sees of the project",
  fittedText: "would see if truncated to the budget",
};

/** A vendor's prose is counted by its length, but is not ours to ship. */
const placeholder = (characters: number): string =>
  `⟦${grouped(characters)} characters of the agent's own wording: counted, not shown⟧`;
const PLACEHOLDERS = /⟦[\d,]+ characters of [^⟧\n]*⟧/g;

interface Address extends ReportKey {
  readonly folder: string;
  readonly query: keyof typeof ENDINGS;
}

export function uriOf(store: Store, { folder, report }: Shown, query: Address["query"]): vscode.Uri {
  const address: Address = { folder: folder.id, query, ...keyOf(report) };
  const path = `/${titleIn(store, folder, `What ${titleOf(report)} ${ENDINGS[query]}`).replaceAll("/", "∕")}.md`;
  return vscode.Uri.from({ scheme: SCHEME, path, query: JSON.stringify(address) });
}

/** What an agent is sent, or would be, as read-only documents that follow every edit. */
export class SentText extends Owner implements vscode.TextDocumentContentProvider {
  private readonly changed = this.own(new vscode.EventEmitter<vscode.Uri>());
  readonly onDidChange = this.changed.event;
  private readonly mark = this.own(
    vscode.window.createTextEditorDecorationType({
      color: new vscode.ThemeColor("editor.foreground"),
      backgroundColor: new vscode.ThemeColor("editorInlayHint.background"),
      outline: "1px dashed",
      outlineColor: new vscode.ThemeColor("editorCodeLens.foreground"),
      fontStyle: "italic",
    }),
  );
  private readonly redraw = this.own(
    new Delayed(() => {
      for (const { uri } of vscode.workspace.textDocuments) if (uri.scheme === SCHEME) this.changed.fire(uri);
      return this.followStartFolder();
    }),
  );

  constructor(private readonly store: Store) {
    super();
    this.own(vscode.workspace.registerTextDocumentContentProvider(SCHEME, this));
    this.own(store.onDidChange(() => this.redraw.ask(150, 500)));
    this.own(vscode.window.onDidChangeVisibleTextEditors(() => this.markPlaceholders()));
    this.own(vscode.workspace.onDidChangeTextDocument(() => this.markPlaceholders()));
  }

  async open(shown: Shown, viewColumn = freeColumn()): Promise<void> {
    await vscode.window.showTextDocument(uriOf(this.store, shown, "sentText"), {
      viewColumn,
      preview: false,
      preserveFocus: true,
    });
  }

  async provideTextDocumentContent(uri: vscode.Uri): Promise<string> {
    const { folder: id, query, ...key } = JSON.parse(uri.query) as Address;
    const text = await this.store.folders.find((folder) => folder.id === id)?.ask(query, key);
    if (text === undefined) return "This agent is not measured from this folder now.\n";
    if (text === "" && query !== "fittedText") return "This agent is sent nothing from this workspace.\n";
    return replaceStandIns(text, placeholder);
  }

  private markPlaceholders(): void {
    for (const editor of vscode.window.visibleTextEditors) {
      const { document } = editor;
      if (document.uri.scheme !== SCHEME) continue;
      const ranges = [...document.getText().matchAll(PLACEHOLDERS)].map(
        ({ index, 0: found }) =>
          new vscode.Range(document.positionAt(index), document.positionAt(index + found.length)),
      );
      editor.setDecorations(this.mark, ranges);
    }
  }

  /** A tab's name holds its start folder, so after another is picked the tab is replaced. */
  private async followStartFolder(): Promise<void> {
    for (const { uri, tab } of ownTabs()) {
      const address = JSON.parse(uri.query) as Address;
      const folder = this.store.folders.find(({ id }) => id === address.folder);
      const report = folder && shownOf(folder.reports, address);
      if (!folder || report?.agent !== address.agent || isSameReport(report, address)) continue;
      await this.open({ folder, report }, tab.group.viewColumn);
      // Opening a tab can make the editor replace its objects for the others.
      const outdated = ownTabs().flatMap((other) => (other.uri.query === uri.query ? other.tab : []));
      await vscode.window.tabGroups.close(outdated, true);
    }
  }
}

/** Beside the open editor, if there is one. */
function freeColumn(): vscode.ViewColumn {
  return vscode.window.tabGroups.activeTabGroup.activeTab ? vscode.ViewColumn.Beside : vscode.ViewColumn.Active;
}

function ownTabs(): { uri: vscode.Uri; tab: vscode.Tab }[] {
  return vscode.window.tabGroups.all
    .flatMap(({ tabs }) => tabs)
    .flatMap((tab) =>
      tab.input instanceof vscode.TabInputText && tab.input.uri.scheme === SCHEME ? { uri: tab.input.uri, tab } : [],
    );
}
