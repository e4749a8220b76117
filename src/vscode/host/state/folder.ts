import * as vscode from "vscode";
import { messageOf } from "../../../base/errors";
import type { DiskChange } from "../../../files/files";
import type { EditorState, Failure, FolderNumbers, LiveReport, Outcome } from "../../worker/protocol";
import type { QueryAnswer, QueryArguments, QueryName } from "../../worker/queries";
import { isSameReport } from "../../worker/report-key";
import { Delayed, Owner } from "../disposables";
import { log, logOutcome } from "../log";
import type { Picks } from "../text/picks";
import { shownOf } from "../text/urgency";
import type { Engine } from "./engine";
import { editorsOwnAgent, settingsFor } from "./environment";
import { FolderPaths } from "./folder-paths";
import type { PickStore } from "./picks";
import { measureRequest, unsavedBeside } from "./request";
import { watchFolder } from "./watcher";

/** Findings that no total depends on, such as duplicates, are asked for once the numbers have stood this long. */
const FINDINGS_QUIET_MS = 400;
/** A branch switch arrives as many batches of events. */
const DISK_QUIET_MS = 80;
const DISK_LONGEST_MS = 1500;
const GIT_HEAD = /\/\.git\/(?:logs\/)?HEAD$/;

/** The numbers of one workspace folder, kept up to date. */
export class Folder extends Owner {
  readonly id: string;
  /** The last good numbers. They are stale while there is a failure. */
  numbers?: FolderNumbers;
  failure?: Failure;
  isSearching = false;
  /** Grows whenever a commit or a checkout may have happened. */
  headVersion = 0;
  /** Grows with every change but unsaved typing: on disk, or in the settings. */
  savedVersion = 0;

  private readonly soon = this.own(new Delayed(() => this.measure()));
  private readonly whenQuiet = this.own(new Delayed(() => this.addFindings()));
  private added: QueryAnswer<"addedFindings"> = [];
  private changes = new Map<string, DiskChange>();
  private isReset = true;
  private isStopped = false;
  private isDue = false;
  private measuring?: Promise<void>;
  private settings: unknown;

  constructor(
    readonly workspaceFolder: vscode.WorkspaceFolder,
    private readonly engine: Engine,
    private readonly pickStore: PickStore,
    private readonly events: { readonly onChange: () => void; readonly onActivity: () => void },
  ) {
    super();
    this.id = workspaceFolder.uri.toString();
    this.own(watchFolder(workspaceFolder.uri, (change) => this.fileChanged(change)));
    this.soon.ask(0);
  }

  get isMeasuring(): boolean {
    return this.measuring !== undefined;
  }

  get paths(): FolderPaths {
    return new FolderPaths(this.workspaceFolder.uri, this.numbers);
  }

  get picks(): Picks {
    return this.pickStore.of(this.id);
  }

  /** The editor's own agent is shown only where it has something of the project's to load. */
  get reports(): readonly LiveReport[] {
    const own = editorsOwnAgent();
    const isQuiet = ({ agent, entries, findings }: LiveReport): boolean =>
      agent === own &&
      agent !== this.picks.shown?.agent &&
      findings.length === 0 &&
      !entries.some(({ scope }) => scope === "project");
    const withAdded = (report: LiveReport): LiveReport => {
      const added = this.added?.find((key) => isSameReport(key, report))?.findings ?? [];
      return { ...report, findings: [...report.findings, ...added] };
    };
    return this.numbers?.reports.map(withAdded).filter((report) => !isQuiet(report)) ?? [];
  }

  /** The report that the meter shows while this folder is in view. */
  get shown(): LiveReport | undefined {
    return shownOf(this.reports, this.picks.shown);
  }

  async pick(picks: Picks): Promise<void> {
    await this.pickStore.update(this.id, picks);
    this.events.onChange();
    await this.measure();
  }

  /** About the text as it is now. Undefined when there are no numbers, or when the worker was stopped before it answered. */
  async ask<Name extends QueryName>(name: Name, ...args: QueryArguments<Name>): Promise<QueryAnswer<Name> | undefined> {
    if (this.isStopped) return undefined;
    try {
      return (await this.engine.api.ask(this.id, this.takeState(), name, args)) as QueryAnswer<Name> | undefined;
    } catch (error) {
      if (error instanceof vscode.CancellationError) return undefined;
      log().error(`The query "${name}" failed.`);
      throw error;
    }
  }

  /** Resolves once the numbers are of the text as it is now. Keys that come while the worker is busy are measured as one. */
  async measure(): Promise<void> {
    this.isDue = true;
    if (this.isStopped || this.measuring) return this.measuring;
    this.measuring = this.measureWhileDue();
    this.events.onActivity();
    return this.measuring;
  }

  fileChanged({ path, isNewOrGone }: DiskChange): void {
    this.savedVersion++;
    if (GIT_HEAD.test(path)) this.headVersion++;
    this.changes.set(path, { path, isNewOrGone: isNewOrGone || this.changes.get(path)?.isNewOrGone === true });
    this.soon.ask(DISK_QUIET_MS, DISK_LONGEST_MS);
  }

  searching(isRunning: boolean): void {
    this.isSearching = isRunning;
    if (!isRunning) this.soon.ask(0);
    this.events.onActivity();
  }

  settingsChanged(): void {
    this.savedVersion++;
    this.settings = undefined;
    this.soon.ask(0);
  }

  /** Reads everything again. */
  refresh(afterMs = 0): void {
    this.isReset = true;
    this.isStopped = this.isSearching = false;
    this.soon.ask(afterMs);
  }

  /** The worker is gone, and with it all that it knew. Nothing is measured until the next refresh. */
  interrupted(message: string): void {
    this.failure = { message, problems: [] };
    this.isStopped = true;
    this.isSearching = false;
    this.events.onChange();
  }

  private takeState(): EditorState {
    const { uri } = this.workspaceFolder;
    const request = measureRequest(uri, this.picks, (this.settings ??= settingsFor(uri)));
    const state = { request, unsaved: unsavedBeside(uri), changes: [...this.changes.values()], isReset: this.isReset };
    this.changes = new Map();
    this.isReset = false;
    return state;
  }

  private async measureWhileDue(): Promise<void> {
    while (this.isDue && !this.isStopped) {
      this.isDue = false;
      const began = performance.now();
      const outcome = await this.engine.api.measure(this.id, this.takeState()).catch((error: unknown) => {
        if (error instanceof vscode.CancellationError) return;
        this.interrupted(`${messageOf(error)} Run "Token Budget: Refresh" to try again.`);
      });
      if (outcome) this.publish(outcome, performance.now() - began);
    }
    this.measuring = undefined;
    this.events.onActivity();
  }

  private publish(outcome: Outcome, tookMs: number): void {
    const before = { numbers: this.numbers, failure: this.failure };
    this.numbers = outcome.numbers ?? this.numbers;
    this.failure = outcome.failure;
    this.events.onChange();
    this.whenQuiet.ask(FINDINGS_QUIET_MS);
    logOutcome(this.workspaceFolder.name, before, outcome, tookMs);
  }

  private async addFindings(): Promise<void> {
    const added = await this.ask("addedFindings");
    if (!added || JSON.stringify(added) === JSON.stringify(this.added)) return;
    this.added = added;
    this.events.onChange();
  }
}
