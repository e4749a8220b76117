// Makes one undo or redo in any file of a plan take all of its files along. The editor's own undo of several files cannot:
// it deletes a new file at once, while the file that gets the text back is still unsaved.
import * as vscode from "vscode";
import { movesAmong } from "../../../node/writer/moves";
import { isSameText, jobOf, type Job, type Planned, type Target, type Turn } from "../../../node/writer/turns";
import { Writer, type Storage } from "../../../node/writer/writer";
import { showingErrors } from "../commands/register";
import type { Folder } from "../state/folder";
import { notice } from "../text/escape";
import { documentOf, isActive, isOpenAs, replace, save, setText } from "./documents";
import { editorStorage, Overtaken } from "./editor-storage";

/** Each holds its files' text. Undoing an older one leaves its new files in place. */
const MOST_REMEMBERED = 50;

export interface Applied extends Planned {
  isUndone: boolean;
  /** A line that was replaced by itself, so that the file in which a fix of other files was chosen has a step to undo. */
  marker?: { readonly document: vscode.TextDocument; readonly text: string; readonly line: string };
}

/** Turns that the disk has not caught up with. */
interface Pending {
  turns: (Turn & { readonly plan: Applied })[];
  /** Where they were made with undo and redo. */
  document?: vscode.TextDocument;
}

/** The plans that were applied in one workspace folder. */
export class History {
  /** The one that was last applied, undone or redone is last. */
  private plans: Applied[] = [];
  private pending: Pending = { turns: [] };
  private writing?: Pending;
  private queue: Promise<unknown> = Promise.resolve();
  private isPuttingBack = false;
  readonly storage: Storage;
  private readonly writer: Writer;

  constructor(private readonly folder: Folder) {
    this.storage = editorStorage(folder, () => this.writing?.document);
    this.writer = new Writer(this.storage);
  }

  async apply({ files, edit }: Planned): Promise<Applied> {
    const plan = { files, edit, isUndone: true };
    await this.turn(plan, "apply").catch((error: unknown) => {
      this.plans = this.plans.filter((other) => other !== plan);
      throw error;
    });
    return plan;
  }

  async undo(plan: Applied): Promise<void> {
    if (!plan.isUndone) await this.turn(plan, "undo");
  }

  /** Lets an undo in `document` take back a plan that does not edit it. */
  async mark(plan: Applied, document: vscode.TextDocument): Promise<void> {
    const [{ isDirty }, text] = [document, document.getText()];
    const line = document.lineAt(document.positionAt(text.search(/\S/)));
    plan.marker = { document, text, line: line.text };
    await replace(document, line.range, line.text);
    if (!isDirty && document.getText() === text) await save(document);
  }

  documentChanged(event: vscode.TextDocumentChangeEvent): void {
    const { document, reason } = event;
    const plan = reason && !this.isPuttingBack && this.plans.findLast((one) => this.isTurnedBy(event, one));
    if (plan) void showingErrors(() => this.turn(plan, plan.isUndone ? "redo" : "undo", document));
    else if (reason || !document.isDirty) this.resume(document);
  }

  /** Turns that typing overtook are finished once their document is saved, reverted or closed. */
  resume(document: vscode.TextDocument): void {
    const { pending } = this;
    if (pending.document === document && pending.turns.length > 0) void showingErrors(() => this.enqueue(pending));
  }

  private isTurnedBy({ document, contentChanges, reason }: vscode.TextDocumentChangeEvent, plan: Applied): boolean {
    const { files, marker, isUndone } = plan;
    if (marker?.document === document) {
      const isMarker = contentChanges.some(
        ({ text, rangeLength }) => text === marker.line && rangeLength === text.length,
      );
      const isRedo = reason === vscode.TextDocumentChangeReason.Redo;
      return isMarker && isRedo === isUndone && document.getText() === marker.text;
    }
    return files.some(
      ({ path, before, after }) =>
        isSameText(document.getText(), isUndone ? after : before) && isOpenAs(document, this.folder.paths.uriOf(path)),
    );
  }

  private turn(plan: Applied, action: Turn["action"], document?: vscode.TextDocument): Promise<void> {
    plan.isUndone = action === "undo";
    this.plans = [...this.plans.filter((other) => other !== plan), plan].slice(-MOST_REMEMBERED);
    if (!document || document !== this.pending.document) this.pending = { turns: [], document };
    this.pending.turns.push({ plan, action });
    return this.enqueue(this.pending);
  }

  private enqueue(pending: Pending): Promise<void> {
    const done = this.queue.then(() => (pending.turns.length > 0 ? this.write(pending) : undefined));
    this.queue = done.catch(() => undefined);
    return done;
  }

  private async write(pending: Pending): Promise<void> {
    const { document } = (this.writing = pending);
    let job = jobOf(pending.turns);
    const own = document && job.targets.find(({ path }) => isOpenAs(document, this.folder.paths.uriOf(path)));
    try {
      const saved = own ? await this.storage.read(own.path) : null;
      const isSettled = document !== undefined && (document.isClosed || isSameText(document.getText(), saved));
      // After Revert or Don't Save, the file is as it was before all these turns, and the others go back to match.
      if (own && isSettled && !isSameText(saved, own.text) && isSameText(saved, own.original)) reverse(pending);
      const { length } = pending.turns;
      job = jobOf(pending.turns);
      const targets = job.targets.map((target) => {
        if (target.path !== own?.path || saved === null) return this.withoutUnsavedWork(target);
        return { ...target, isInEditor: true, ...(isSettled ? { mayDiffer: true } : { known: [saved, target.text] }) };
      });
      const kept = await this.writer.write({ ...job, targets });
      pending.turns.splice(0, length);
      for (const path of kept.filter((one) => one !== own?.path)) {
        const message = `${this.storage.nameOf(path)} has been edited since, so it is left as it is.`;
        void vscode.window.showWarningMessage(notice(message));
      }
      if (document?.isDirty && pending.turns.length === 0) await this.clearDirtyMark(document);
    } catch (error) {
      if (error instanceof Overtaken) return void (pending.document = error.document);
      await this.giveUp(pending, own?.path);
      throw error;
    } finally {
      // The watcher would tell of the new files only after the meter had shown a total without them.
      for (const { path, known } of job.targets) this.folder.fileChanged({ path, isNewOrGone: known.includes(null) });
      void this.folder.measure();
    }
  }

  private withoutUnsavedWork(target: Target): Target {
    const document = documentOf(this.folder, target.path);
    const known = target.known.filter((text) => !document?.isDirty || text === target.text);
    return { ...target, known, isInEditor: document && isActive(document) };
  }

  /** Undo marks a document as unsaved even where its text is what the disk has. */
  private async clearDirtyMark(document: vscode.TextDocument): Promise<void> {
    const saved = Buffer.from(await vscode.workspace.fs.readFile(document.uri)).toString();
    if (isSameText(saved, document.getText())) await save(document);
  }

  /** The other files did not follow. If the key took text out of its document, that is put back before it can be saved. */
  private async giveUp(pending: Pending, path?: string): Promise<void> {
    const { document } = pending;
    const turns = pending.turns.splice(0);
    for (const { plan, action } of turns.toReversed()) plan.isUndone = action !== "undo";
    const job = jobOf(turns);
    const own = job.targets.find((target) => target.path === path);
    if (!document || !own || !givesText(job, own)) return;
    const { original } = own;
    const isTurned = (): boolean => isSameText(document.getText(), own.text);
    if (original === null || !isTurned()) return;
    this.isPuttingBack = true;
    try {
      // The opposite key leaves the editor's steps to undo as they were.
      if (isActive(document)) await vscode.commands.executeCommand(turns.at(-1)?.action === "undo" ? "redo" : "undo");
      if (isTurned() || turns.length > 1) await setText(document, original);
    } finally {
      this.isPuttingBack = false;
    }
  }
}

function reverse(pending: Pending): void {
  for (const { plan, action } of pending.turns.toReversed()) {
    plan.isUndone = action !== "undo";
    pending.turns.push({ plan, action: plan.isUndone ? "undo" : "redo" });
  }
}

function givesText({ targets, twins }: Job, own: Target): boolean {
  const moves = movesAmong(targets.map(({ path, original, text }) => ({ path, from: original, to: text })));
  return twins.length > 0 || moves.some(({ source }) => source.path === own.path);
}
