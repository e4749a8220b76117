import * as vscode from "vscode";
import type { HostApi, LiveReport } from "../../worker/protocol";
import { keyOf, type ReportKey } from "../../worker/report-key";
import { Owner } from "../disposables";
import { log } from "../log";
import { byUrgency } from "../text/urgency";
import { Engine } from "./engine";
import { userFolderOf } from "./environment";
import { Folder } from "./folder";
import { FolderInView } from "./in-view";
import { PickStore } from "./picks";
import { pathOf } from "./uris";

/** A worker that crashes this often within a minute is left stopped, so that it does not burn a core. */
const MOST_CRASHES = 3;
const CRASH_MEMORY_MS = 60_000;
const RESTART_MS = 500;

export interface Shown {
  readonly folder: Folder;
  readonly report: LiveReport;
}

export interface Subject {
  readonly folder: Folder;
  /** The document's path, for the worker. */
  readonly file: string;
  readonly shown?: ReportKey;
}

/** The numbers of every workspace folder. The surfaces only listen to this. */
export class Store extends Owner {
  private readonly changed = this.own(new vscode.EventEmitter<void>());
  /** The numbers changed, or which report is shown. */
  readonly onDidChange = this.changed.event;
  private readonly activity = this.own(new vscode.EventEmitter<void>());
  /** A folder began or ended measuring or searching. */
  readonly onDidChangeActivity = this.activity.event;

  folders: readonly Folder[] = [];
  private readonly engine: Engine;
  private readonly picks: PickStore;
  private readonly inView: FolderInView;
  private crashTimes: number[] = [];

  constructor(context: vscode.ExtensionContext) {
    super();
    this.picks = new PickStore(context.workspaceState);
    this.inView = this.own(new FolderInView(context.workspaceState, () => this.changed.fire()));
    const host: HostApi = {
      searching: (id, isRunning) => this.folderWith(id)?.searching(isRunning),
      changed: (id, change) => this.folderWith(id)?.fileChanged(change),
      cannotWatch: (message) =>
        log().warn(`Some changes on disk may be missed until "Token Budget: Refresh" is run. ${message}`),
    };
    this.engine = this.own(new Engine(context.asAbsolutePath("dist/worker.cjs"), userFolderOf(context), host));
    this.own({ dispose: () => this.each((folder) => folder.dispose()) });

    const { workspace } = vscode;
    this.own(this.engine.onDidCrash((error) => this.recover(error)));
    this.own(workspace.onDidChangeWorkspaceFolders(() => this.adoptFolders()));
    this.own(workspace.onDidGrantWorkspaceTrust(() => this.refresh()));
    this.own(workspace.onDidChangeTextDocument(({ document }) => this.edited(document)));
    this.own(workspace.onDidSaveTextDocument((document) => this.saved(document)));
    this.own(workspace.onDidCloseTextDocument((document) => this.edited(document)));
    this.own(
      workspace.onDidChangeConfiguration((event) => {
        if (event.affectsConfiguration("tokenBudget")) this.each((folder) => folder.settingsChanged());
        if (event.affectsConfiguration("tokenBudget.editor")) this.changed.fire();
      }),
    );
    this.adoptFolders();
  }

  /** What the meter and the dashboard show. */
  get shown(): Shown | undefined {
    const folder = this.current;
    const report = folder?.shown;
    return folder && report && { folder, report };
  }

  get state(): "found" | "failed" | "empty" | "measuring" {
    const { folders } = this;
    if (folders.some(({ reports }) => reports.length > 0)) return "found";
    if (folders.some(({ failure }) => failure)) return "failed";
    return folders.every(({ numbers }) => numbers) ? "empty" : "measuring";
  }

  /** The folder in view, which the meter, the dashboard and every command mean. At first, the one that most needs attention. */
  get current(): Folder | undefined {
    return this.folderWith(this.inView.id) ?? this.mostUrgent;
  }

  private get mostUrgent(): Folder | undefined {
    const { folders } = this;
    const all = folders.flatMap((folder) => (folder.shown ? { folder, report: folder.shown } : []));
    return (
      all.sort((a, b) => byUrgency(a.report, b.report))[0]?.folder ??
      folders.find(({ failure }) => failure) ??
      folders[0]
    );
  }

  /** What has to go before a report's title to say where it is from. Nothing, in most workspaces. */
  labelOf({ workspaceFolder, numbers, picks }: Folder): string | undefined {
    const isProjectOfItsOwn = numbers?.root !== numbers?.openedRoot;
    const names = [this.folders.length > 1 && workspaceFolder.name, isProjectOfItsOwn && picks.startFolder];
    return names.filter(Boolean).join("/") || undefined;
  }

  /** The folder that holds a file, else the current one, whose agents may load files from anywhere. */
  folderFor(uri: vscode.Uri): Folder | undefined {
    return this.folderWith(vscode.workspace.getWorkspaceFolder(uri)?.uri.toString()) ?? this.current;
  }

  /** Who to ask about an editor's document. Undefined for one that is no file of a workspace's file system. */
  about({ uri }: vscode.TextDocument): Subject | undefined {
    const folder = this.folderFor(uri);
    const file = folder?.paths.pathOf(uri);
    if (!folder || file === undefined) return undefined;
    const report = folder.shown;
    return { folder, file, shown: report && keyOf(report) };
  }

  /** Brings the folder that holds it into view. */
  focus(uri: vscode.Uri): void {
    this.inView.turnTo(uri);
  }

  /** Resolves once the numbers of every folder are of the text as it is now. */
  async measure(): Promise<void> {
    await Promise.all(this.folders.map((folder) => folder.measure()));
  }

  /** For surfaces that have only just begun to listen. */
  redraw(): void {
    this.changed.fire();
  }

  /** Starts from nothing, so that it also frees a worker that is stuck. */
  refresh(): void {
    this.crashTimes = [];
    this.engine.stop();
    this.each((folder) => folder.refresh());
  }

  cancel(): void {
    if (!this.folders.some(({ isMeasuring }) => isMeasuring)) {
      this.each((folder) => void folder.ask("stopSearch"));
      return;
    }
    this.engine.stop();
    this.each((folder) => folder.interrupted('Measuring was stopped. Run "Token Budget: Refresh" to start again.'));
  }

  private adoptFolders(): void {
    const before = this.folders;
    const events = { onChange: () => this.changed.fire(), onActivity: () => this.activity.fire() };
    this.folders = (vscode.workspace.workspaceFolders ?? []).map(
      (opened) =>
        before.find(({ id }) => id === opened.uri.toString()) ?? new Folder(opened, this.engine, this.picks, events),
    );
    for (const gone of before.filter((folder) => !this.folders.includes(folder))) {
      gone.dispose();
      void this.engine.api.close.asEvent(gone.id);
    }
    // What may be read in Restricted Mode depends on which folders are open.
    if (!vscode.workspace.isTrusted) this.each((folder) => folder.refresh());
    this.changed.fire();
  }

  private edited({ uri }: vscode.TextDocument): void {
    for (const folder of this.folders) if (folder.paths.pathOf(uri) !== undefined) void folder.measure();
  }

  /** The watcher reports a save too, but only after the numbers would have flicked back to the old file. */
  private saved(document: vscode.TextDocument): void {
    this.each((folder) => folder.fileChanged({ path: pathOf(document.uri), isNewOrGone: false }));
  }

  private recover(error: Error): void {
    log().error(`The worker stopped: ${error.stack ?? error.message}`);
    this.crashTimes = [...this.crashTimes.filter((time) => time > Date.now() - CRASH_MEMORY_MS), Date.now()];
    const willRestart = this.crashTimes.length < MOST_CRASHES;
    const next = willRestart ? "It is starting again." : 'Run "Token Budget: Refresh" to try again.';
    this.each((folder) => folder.interrupted(`The counter stopped: ${error.message}. ${next}`));
    if (willRestart) this.each((folder) => folder.refresh(RESTART_MS));
  }

  private folderWith(id: string | undefined): Folder | undefined {
    return this.folders.find((folder) => folder.id === id);
  }

  private each(action: (folder: Folder) => void): void {
    this.folders.forEach(action);
  }
}
