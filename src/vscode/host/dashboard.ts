import * as vscode from "vscode";
import { messageOf } from "../../base/errors";
import { parseRequest, type PageRequest, type UsageView, type View } from "../dashboard-protocol";
import type { History } from "../worker/history";
import { isSameReport, keyOf } from "../worker/report-key";
import { Delayed, Owner } from "./disposables";
import { loadPage } from "./load-page";
import type { Shown, Store } from "./state/store";
import { reportsView } from "./text/dashboard";
import { notice } from "./text/escape";
import type { Address } from "./text/links";
import type { UsageStore } from "./usage/usage-store";

const VIEW_TYPE = "tokenBudget.dashboard";
/** The meter is drawn first, and a burst of typing is drawn a few times a second. */
const REDRAW_MS = 120;
/** Weighing sections takes the worker about 0.1 ms an entry, so a large context is drawn less often. */
const PAUSE_MS_PER_ENTRY = 0.4;
const LONGEST_PAUSE_MS = 1000;
const IDLE_MS = 800;

/** Keeps at most one dashboard open, and brings it back after a reload. */
export class Dashboard {
  private panel?: vscode.WebviewPanel;

  constructor(
    private readonly store: Store,
    private readonly usage: UsageStore,
    private readonly extensionUri: vscode.Uri,
  ) {}

  open(): void {
    if (this.panel) this.panel.reveal();
    else this.adopt(vscode.window.createWebviewPanel(VIEW_TYPE, "Token Budget", vscode.ViewColumn.Active));
  }

  adopt(panel: vscode.WebviewPanel): void {
    // A restored tab comes to life only when it is first shown, and by then another may have been opened.
    this.panel?.dispose();
    this.panel = panel;
    const page = new Page(this.store, this.usage, panel);
    panel.onDidDispose(() => {
      page.dispose();
      this.panel = undefined;
    });

    panel.iconPath = vscode.Uri.joinPath(this.extensionUri, "media/icon.png");
    loadPage(panel.webview, this.extensionUri, "dashboard");
  }
}

/** Feeds one panel with the report that the meter shows. While it is hidden, the worker is asked nothing. */
class Page extends Owner {
  private readonly redraw = this.own(new Delayed(() => this.attempt(() => this.draw())));
  private readonly whenIdle = this.own(new Delayed(() => this.attempt(() => this.readHistory())));
  private isOpen = true;
  private isReadingHistory = false;
  private draws = 0;

  private history?: { readonly of: string; readonly value: History };
  private headVersion?: number;

  constructor(
    private readonly store: Store,
    private readonly usage: UsageStore,
    private readonly panel: vscode.WebviewPanel,
  ) {
    super();
    this.own({ dispose: () => (this.isOpen = false) });
    this.own(store.onDidChangeActivity(() => this.noticeCommits()));
    this.own(store.onDidChange(() => this.changed(this.pauseMs)));
    this.own(usage.onDidChange(() => this.drawUsage()));
    this.own(panel.onDidChangeViewState(() => this.changed(0)));
    this.own(
      panel.webview.onDidReceiveMessage((message) => {
        const request = parseRequest(message);
        if (request) void this.attempt(() => this.answer(request));
      }),
    );
  }

  private get isVisible(): boolean {
    return this.isOpen && this.panel.visible;
  }

  private get pauseMs(): number {
    const entries = this.store.shown?.report.entries.length ?? 0;
    return Math.min(LONGEST_PAUSE_MS, Math.max(REDRAW_MS, entries * PAUSE_MS_PER_ENTRY));
  }

  private changed(afterMs: number): void {
    if (!this.isVisible) return;
    this.redraw.ask(afterMs, afterMs);
    this.whenIdle.ask(IDLE_MS);
  }

  private async draw(): Promise<void> {
    if (!this.isVisible) return;
    const draw = ++this.draws;
    this.drawUsage();
    const view = await this.view();
    if (view && draw === this.draws && this.isOpen) await this.panel.webview.postMessage(view);
  }

  /** Apart from the numbers, so that a reply asks nothing of the worker that counts. */
  private drawUsage(): void {
    const view: UsageView = { kind: "usage", usage: this.usage.of(this.store.current), picked: this.usage.picked };
    if (this.isVisible) void this.panel.webview.postMessage(view);
  }

  /** Undefined when the worker has moved on to a newer audit, which will be drawn in its turn. */
  private async view(): Promise<View | undefined> {
    const { shown, folders } = this.store;
    if (!shown) {
      const failure = this.store.current?.failure?.message;
      if (failure !== undefined) return { kind: "failed", failure };
      return {
        kind: folders.length === 0 ? "no-folder" : folders.every(({ numbers }) => numbers) ? "empty" : "measuring",
      };
    }
    const { folder, report } = shown;
    const details = await folder.ask("dashboard", keyOf(report));
    const failure = folder.failure?.message;
    if (!details) return failure === undefined ? undefined : { kind: "failed", failure };
    return {
      kind: "measured",
      folder: folder.id,
      folders: folders
        .filter(({ reports }) => reports.length > 0)
        .map(({ id, workspaceFolder }) => ({ id, name: workspaceFolder.name })),
      ...reportsView(report, folder.reports, !vscode.workspace.isTrusted),
      ...details,
      failure,
      history: this.history?.of === subjectOf(shown) ? this.history.value : undefined,
    };
  }

  private async readHistory(): Promise<void> {
    const { shown } = this.store;
    if (!shown || !this.isVisible) return;
    if (this.isReadingHistory) {
      this.whenIdle.ask(IDLE_MS);
      return;
    }
    this.isReadingHistory = true;
    this.headVersion = shown.folder.headVersion;
    const value = await shown.folder.ask("history", keyOf(shown.report)).finally(() => (this.isReadingHistory = false));
    const history = value && { of: subjectOf(shown), value };
    const now = this.store.shown;
    if (!now || history?.of !== subjectOf(now) || JSON.stringify(history) === JSON.stringify(this.history)) return;
    this.history = history;
    await this.draw();
  }

  /** A commit changes no file that is counted, so nothing else would tell of it. */
  private noticeCommits(): void {
    if (this.isVisible && this.headVersion !== this.store.shown?.folder.headVersion) this.whenIdle.ask(IDLE_MS);
  }

  private async answer(request: PageRequest): Promise<void> {
    const { shown, folders } = this.store;
    switch (request.type) {
      case "ready":
        this.changed(0);
        return;
      case "run":
        return vscode.commands.executeCommand(`tokenBudget.${request.command}`, {
          folderId: this.store.current?.id,
          key: shown && keyOf(shown.report),
        } satisfies Address);
      case "showFolder": {
        const folder = folders.find(({ id }) => id === request.folder);
        if (folder) this.store.focus(folder.workspaceFolder.uri);
        return;
      }
      case "showReport": {
        const report = shown?.folder.reports.find((candidate) => isSameReport(candidate, request));
        if (!shown || !report) return;
        this.store.focus(shown.folder.workspaceFolder.uri);
        return shown.folder.pick({ shown: keyOf(report), isShownForModel: false });
      }
      case "open": {
        const entry = shown?.report.entries.find(({ id, kind }) => id === request.entry && kind !== "environment");
        return shown && entry && this.openSource(shown.folder.paths.uriOf(entry.path), request.line);
      }
    }
  }

  /** Beside the dashboard, so that it can be watched while the file is trimmed. */
  private async openSource(uri: vscode.Uri, line: number): Promise<void> {
    const other = vscode.window.tabGroups.all.find(({ viewColumn }) => viewColumn !== this.panel.viewColumn);
    const selection = new vscode.Range(line - 1, 0, line - 1, 0);
    await vscode.window.showTextDocument(uri, { viewColumn: other?.viewColumn ?? vscode.ViewColumn.Beside, selection });
  }

  private async attempt(action: () => Promise<void>): Promise<void> {
    try {
      await action();
    } catch (error) {
      void vscode.window.showErrorMessage(notice(messageOf(error)));
    }
  }
}

/** A history belongs to one report, counted one way. */
function subjectOf({ folder, report }: Shown): string {
  return JSON.stringify([folder.id, report.agent, report.cwd, report.model, report.counter.id]);
}
