import * as vscode from "vscode";
import { parseReviewRequest, type ReviewRequest } from "../../review-protocol";
import type { Proposal } from "../../worker/planning";
import { showingErrors } from "../commands/register";
import { offerToTighten } from "../commands/tighten-budget";
import { Delayed, Owner } from "../disposables";
import type { Edits } from "../edits/edits";
import { loadPage } from "../load-page";
import type { Folder } from "../state/folder";
import type { Store } from "../state/store";
import { appliedInWords, edited } from "../text/fix-plan";
import { PlanDiff } from "./plan-diff";
import { Review } from "./review";

const VIEW_ID = "tokenBudget.review";
/** Measuring a plan holds the worker, so it waits for a pause in typing. */
const QUIET_MS = 400;

interface Open {
  readonly review: Review;
  readonly diff: PlanDiff;
  /** What the command was run on. */
  readonly argument: unknown;
}

/** The side bar's view of a plan's steps, beside their diff. It is there only while a plan is under review. */
export class ReviewPane extends Owner implements vscode.WebviewViewProvider {
  private readonly whenQuiet = this.own(new Delayed(() => this.current?.review.measure()));
  private current?: Open;
  private view?: vscode.WebviewView;
  private isApplying = false;

  constructor(
    store: Store,
    private readonly edits: Edits,
    private readonly extensionUri: vscode.Uri,
  ) {
    super();
    this.own(vscode.window.registerWebviewViewProvider(VIEW_ID, this));
    this.own({ dispose: () => this.current?.diff.dispose() });
    this.own(
      store.onDidChange(() => {
        if (!this.current) return;
        if (store.folders.includes(this.current.review.folder)) this.whenQuiet.ask(QUIET_MS);
        else void this.close();
      }),
    );
  }

  /** In place of any plan that is under review. */
  async open(folder: Folder, proposal: Proposal, author: string, argument: unknown): Promise<void> {
    const review = new Review(folder, proposal, author, () => this.draw());
    await review.measure();
    await this.current?.diff.close();
    this.current?.diff.dispose();
    this.current = { review, diff: new PlanDiff(folder), argument };
    this.draw();
    await this.current.diff.open(review.plan.files);
    await vscode.commands.executeCommand("setContext", "tokenBudget.isReviewing", true);
    await vscode.commands.executeCommand(`${VIEW_ID}.focus`);
  }

  resolveWebviewView(view: vscode.WebviewView): void {
    this.view = view;
    view.onDidDispose(() => (this.view = undefined));
    view.webview.onDidReceiveMessage((message) => {
      const [request, open] = [parseReviewRequest(message), this.current];
      if (request && open && !this.isApplying) void showingErrors(() => this.answer(request, open));
    });
    loadPage(view.webview, this.extensionUri, "review");
  }

  private draw(): void {
    if (!this.current) return;
    const { review, diff } = this.current;
    diff.update(review.plan.files);
    void this.view?.webview.postMessage(review.view);
  }

  private async answer(request: ReviewRequest, open: Open): Promise<void> {
    const { review, diff, argument } = open;
    const row = "step" in request ? review.rows[request.step] : undefined;
    switch (request.type) {
      case "ready":
        this.draw();
        return;
      case "apply":
        this.isApplying = true;
        return this.apply(review).finally(() => (this.isApplying = false));
      case "discard":
        return this.close();
      case "showDiff":
        return diff.open(review.plan.files);
      case "planAgain":
        return vscode.commands.executeCommand("tokenBudget.getUnderBudget", argument);
      case "tick":
        return this.change(open, request.step, { isTicked: request.isTicked });
      case "edit":
        return row && this.change(open, request.step, { step: edited(row.step, request.key, request.value) });
      case "open": {
        if (!row) return;
        const { path, line } = row.measured;
        const selection = new vscode.Range(line - 1, 0, line - 1, 0);
        await vscode.window.showTextDocument(review.folder.paths.uriOf(path), { selection, preview: false });
      }
    }
  }

  private async change(open: Open, ...change: Parameters<Review["change"]>): Promise<void> {
    const { review, diff } = open;
    await review.change(...change);
    if (open !== this.current || this.isApplying || diff.lists(review.plan.files)) return;
    // Opening the diff takes the focus, which the user had in the list.
    await diff.open(review.plan.files);
    this.view?.show();
  }

  /** The review stays open where nothing could be written. */
  private async apply(review: Review): Promise<void> {
    await review.measure();
    if (!review.view.canApply) return;
    const { folder, plan } = review;
    await this.edits.applyAndTell(folder, plan, appliedInWords(plan));
    await this.close();
    await vscode.commands.executeCommand("workbench.action.focusActiveEditorGroup");
    void offerToTighten(folder);
  }

  private async close(): Promise<void> {
    const diff = this.current?.diff;
    this.current = undefined;
    if (this.view?.visible) await vscode.commands.executeCommand("tokenBudget.files.focus");
    await vscode.commands.executeCommand("setContext", "tokenBudget.isReviewing", false);
    await diff?.close();
    diff?.dispose();
  }
}
