import * as vscode from "vscode";
import type { Conditional } from "../../../audit/report";
import type { QueryAnswer } from "../../worker/queries";
import { isSameReport, type ReportKey } from "../../worker/report-key";
import { Delayed, Owner } from "../disposables";
import type { Annotations } from "../text/tree-node";
import type { Folder } from "./folder";
import type { Store } from "./store";

const QUIET_MS = 250;

interface Answers {
  readonly added?: QueryAnswer<"addedBy">;
  readonly details?: QueryAnswer<"details">;
  readonly changes?: QueryAnswer<"sinceHead">;
}

/**
 * What is shown beside the reports, worked out when idle: what the active file adds, and while the tree is in view, the
 * parts of its rows and the change since HEAD.
 */
export class Annotator extends Owner {
  private readonly changed = this.own(new vscode.EventEmitter<void>());
  readonly onDidChange = this.changed.event;
  private readonly whenIdle = this.own(new Delayed(() => this.update()));
  private answers = new Map<Folder, Answers>();
  private isWanted = false;

  constructor(private readonly store: Store) {
    super();
    this.own(store.onDidChangeActivity(() => this.whenIdle.ask(QUIET_MS)));
    this.own(vscode.window.onDidChangeActiveTextEditor(() => this.whenIdle.ask(0)));
    // A repository's own folder is not watched when it lies outside the workspace, as a worktree's does.
    this.own(vscode.window.onDidChangeWindowState(({ focused }) => focused && this.setWanted(this.isWanted)));
  }

  setWanted(isWanted: boolean): void {
    this.isWanted = isWanted;
    for (const folder of this.store.folders) folder.headVersion++;
    this.whenIdle.ask(0);
  }

  /** What working on the active file adds. */
  addedBy(folder: Folder, key: ReportKey): Conditional | undefined {
    return this.answers.get(folder)?.added?.find((report) => isSameReport(report, key));
  }

  of(folder: Folder, key: ReportKey): Annotations {
    const { details, changes } = this.answers.get(folder) ?? {};
    const change = changes?.find((report) => isSameReport(report, key));
    const parts = details?.find((report) => isSameReport(report, key));
    return {
      triggered: new Set(this.addedBy(folder, key)?.entries),
      breakdowns: new Map(parts?.breakdowns),
      switchKinds: parts?.switchKinds,
      turnedOff: parts?.turnedOff,
      sinceHead: change && {
        total: change.change,
        removed: change.removed,
        files: new Map(change.files.map((file) => [file.path, file.change])),
      },
    };
  }

  async update(): Promise<void> {
    const uri = vscode.window.activeTextEditor?.document.uri;
    const answers = new Map<Folder, Answers>();
    for (const folder of this.store.folders.filter(({ failure }) => !failure)) {
      const file = uri && folder.paths.pathOf(uri);
      const isScoped = folder.reports.some(({ entries }) => entries.some(({ tier }) => tier === "conditional"));
      const added = isScoped && file !== undefined ? await folder.ask("addedBy", file) : undefined;
      const details = this.isWanted ? await folder.ask("details") : undefined;
      const changes = this.isWanted ? await folder.ask("sinceHead", folder.headVersion) : undefined;
      // Rows would close if their parts went away while someone types, or while the tree is hidden.
      const last = this.answers.get(folder);
      answers.set(folder, { added, details: details ?? last?.details, changes: changes ?? last?.changes });
    }
    const isSame = JSON.stringify([...answers.values()]) === JSON.stringify([...this.answers.values()]);
    this.answers = answers;
    if (!isSame) this.changed.fire();
  }
}
