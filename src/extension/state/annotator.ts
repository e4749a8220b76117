import * as vscode from "vscode";
import type { QueryAnswer } from "../../worker/protocol";
import { isSameReport, type ReportKey } from "../../worker/report-key";
import { Delayed, Owner } from "../disposables";
import type { Annotations } from "../text/tree";
import type { Folder } from "./folder";
import type { Store } from "./store";

const QUIET_MS = 300;

/** What the tree shows beside the reports: the entries that the active file triggers. It is worked out when idle. */
export class Annotator extends Owner {
  private readonly changed = this.own(new vscode.EventEmitter<void>());
  readonly onDidChange = this.changed.event;
  private readonly whenIdle = this.own(new Delayed(() => this.update()));
  private triggered = new Map<Folder, QueryAnswer<"triggeredBy">>();

  constructor(private readonly store: Store) {
    super();
    this.own(store.onDidChange(() => this.whenIdle.ask(QUIET_MS)));
    this.own(vscode.window.onDidChangeActiveTextEditor(() => this.whenIdle.ask(0)));
  }

  of(folder: Folder, key: ReportKey): Annotations {
    return { triggered: new Set(this.triggered.get(folder)?.find((report) => isSameReport(report, key))?.ids) };
  }

  private async update(): Promise<void> {
    const uri = vscode.window.activeTextEditor?.document.uri;
    const triggered: typeof this.triggered = new Map();
    for (const folder of this.store.folders) {
      const file = uri && folder.pathOf(uri);
      if (file !== undefined) triggered.set(folder, (await folder.ask("triggeredBy", file)) ?? []);
    }
    this.triggered = triggered;
    this.changed.fire();
  }
}
