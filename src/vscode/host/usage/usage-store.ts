import { Worker } from "node:worker_threads";
import * as vscode from "vscode";
import type { UsageResult } from "../../../features/usage/result";
import type { UsageView } from "../../dashboard-protocol";
import type { Followed, UsageMessage } from "../../usage-worker/protocol";
import { Delayed, Owner } from "../disposables";
import { log } from "../log";
import { settingsFor } from "../state/environment";
import type { Folder } from "../state/folder";
import type { Store } from "../state/store";
import { pathOf } from "../state/uris";

/** The first numbers are drawn before the thread starts. */
const QUIET_MS = 500;
const HEAP_LIMIT_MB = 1024;

/** What the logs say of every workspace folder. Where they may not be read, no thread runs. */
export class UsageStore extends Owner {
  private readonly changed = this.own(new vscode.EventEmitter<void>());
  readonly onDidChange = this.changed.event;
  private readonly whenQuiet = this.own(new Delayed(() => this.follow()));
  private readonly results = new Map<string, UsageResult>();
  private readonly faults = new Map<string, string>();
  private worker?: Worker;
  /** The thread sees saved files only, and a save changes none of the numbers. */
  private awaitsSave = false;
  /** The state of the disk at the last change of the numbers. A key changes only the numbers. */
  private saved?: string;
  picked: UsageView["picked"];

  constructor(
    private readonly store: Store,
    private readonly script: string,
    private readonly editorUserFolder: string,
  ) {
    super();
    this.own({ dispose: () => this.stop() });
    this.own(store.onDidChange(() => this.numbersChanged()));
    this.own(vscode.workspace.onDidGrantWorkspaceTrust(() => this.filesChanged()));
    this.own(vscode.workspace.onDidSaveTextDocument(() => this.awaitsSave && this.filesChanged()));
    this.own(
      vscode.workspace.onDidChangeConfiguration(
        (event) => event.affectsConfiguration("tokenBudget.usage") && this.follow(),
      ),
    );
  }

  of(folder: Folder | undefined): UsageResult | undefined {
    return folder && this.results.get(folder.id);
  }

  get hasSessions(): boolean {
    return [...this.results.values()].some(({ sessions }) => sessions.length > 0);
  }

  /** Waits for the first reading of each folder, and gives why the logs of one are not read, if they are not. */
  async firstFault(): Promise<string | undefined> {
    if (!this.worker) this.follow();
    while (this.followed.some(({ id }) => !this.results.has(id) && !this.faults.has(id))) {
      await new Promise<void>((resolve) => {
        const listener = this.onDidChange(() => resolve(void listener.dispose()));
      });
    }
    return this.followed.map(({ id }) => this.faults.get(id)).find(Boolean);
  }

  pick(session: string | undefined): void {
    this.picked = { id: session, at: Date.now() };
    this.follow();
  }

  /** Reads everything again. */
  refresh(): void {
    this.stop();
    this.follow();
  }

  private numbersChanged(): void {
    const saved = this.store.folders.map(({ id, savedVersion }) => `${id} ${savedVersion}`).join();
    if (saved === this.saved) this.awaitsSave = true;
    else this.filesChanged();
    this.saved = saved;
  }

  private filesChanged(): void {
    this.awaitsSave = vscode.workspace.textDocuments.some(({ isDirty }) => isDirty);
    this.whenQuiet.ask(QUIET_MS);
  }

  private get followed(): Followed[] {
    return this.store.folders.flatMap(({ id, workspaceFolder: { uri } }) => {
      const isEnabled = vscode.workspace.getConfiguration("tokenBudget.usage", uri).get<boolean>("enabled", true);
      const mayRead = isEnabled && vscode.workspace.isTrusted && uri.scheme === "file";
      return mayRead ? { id, path: pathOf(uri), settings: settingsFor(uri), picked: this.picked?.id } : [];
    });
  }

  private follow(): void {
    const { followed } = this;
    if (followed.length === 0) this.stop();
    else (this.worker ??= this.start()).postMessage(followed);
    const gone = [...this.results.keys()].filter((id) => !followed.some((folder) => folder.id === id));
    for (const id of gone) this.results.delete(id);
    this.changed.fire();
  }

  private start(): Worker {
    const resourceLimits = { maxOldGenerationSizeMb: HEAP_LIMIT_MB };
    const worker = new Worker(this.script, {
      name: "Token Budget: logs",
      resourceLimits,
      workerData: this.editorUserFolder,
    });
    worker.on("message", (message: UsageMessage) => this.receive(message));
    // It stays stopped until "Refresh", since the same log would stop it again.
    worker.on("error", ({ message: fault }) => this.followed.forEach(({ id }) => this.receive({ id, fault })));
    return worker;
  }

  private stop(): void {
    void this.worker?.removeAllListeners("message").terminate();
    this.worker = undefined;
  }

  private receive(message: UsageMessage): void {
    const before = this.results.get(message.id);
    this.results.delete(message.id);
    this.faults.delete(message.id);
    if ("fault" in message) {
      const fault = `The session logs are not read: ${message.fault}`;
      this.faults.set(message.id, fault);
      log().error(fault);
    } else if (this.followed.some(({ id }) => id === message.id)) {
      this.results.set(message.id, message.usage);
      for (const note of message.usage.notes) if (!before?.notes.includes(note)) log().info(note);
    }
    this.changed.fire();
  }
}
