import * as vscode from "vscode";
import type { Fix } from "../../../features/fixes/fix";
import { DIAGNOSTIC_SOURCE } from "../diagnostics";
import { Owner } from "../disposables";
import type { Store } from "../state/store";
import type { Address } from "../text/links";
import type { Edits } from "./edits";
import { findingActions } from "./finding-actions";
import { SteadyMenu } from "./steady-menu";

/** These sit on a file's first line and are about all of it. */
const ABOUT_WHOLE_FILE = new Set<unknown>([
  "over-budget",
  "near-budget",
  "over-file-budget",
  "window-constrained",
  "truncated",
]);

interface Chosen {
  readonly document: vscode.TextDocument;
  readonly fix: Fix;
}

/** The ways to trim, each with the saving that a fork showed. An edit is worked out when its fix is chosen. */
export class QuickFixes extends Owner implements vscode.CodeActionProvider {
  private readonly menu = this.own(new SteadyMenu());

  constructor(private readonly store: Store) {
    super();
    const providedCodeActionKinds = [vscode.CodeActionKind.QuickFix];
    this.own(vscode.languages.registerCodeActionsProvider({ pattern: "**" }, this, { providedCodeActionKinds }));
  }

  async provideCodeActions(
    document: vscode.TextDocument,
    range: vscode.Range,
    context: vscode.CodeActionContext,
    token: vscode.CancellationToken,
  ): Promise<vscode.CodeAction[]> {
    const actions = this.actionsAt(document, range, context);
    if (context.only) return actions;
    if (context.triggerKind === vscode.CodeActionTriggerKind.Invoke)
      return this.menu.answer(document, range, token, actions);
    if (document === vscode.window.activeTextEditor?.document) this.menu.lightBulbAsked();
    return actions;
  }

  private async actionsAt(
    document: vscode.TextDocument,
    range: vscode.Range,
    context: vscode.CodeActionContext,
  ): Promise<vscode.CodeAction[]> {
    const subject = this.store.about(document);
    if (!subject) return [];
    const { folder, file, shown } = subject;
    const problems = context.diagnostics.filter(({ source }) => source === DIAGNOSTIC_SOURCE);
    const isWholeFile = problems.some(({ code }) => ABOUT_WHOLE_FILE.has(code));
    const isForLightBulb = context.triggerKind === vscode.CodeActionTriggerKind.Automatic;
    const place = { line: range.start.line + 1, isWholeFile, isForLightBulb };
    const fixes = (await folder.ask("fixes", file, shown, place)) ?? [];

    const actions = fixes.map((fix) => {
      const action = new vscode.CodeAction(fix.title, vscode.CodeActionKind.QuickFix);
      action.isPreferred = fix.isPreferred;
      action.diagnostics = problems;
      const chosen: Chosen = { document, fix };
      action.command = { title: fix.title, command: "tokenBudget.applyFix", arguments: [chosen] };
      return action;
    });
    actions.push(...findingActions(subject, document, place.line));
    if (!problems.some(({ code }) => code === "over-budget" || code === "truncated")) return actions;
    const plan = new vscode.CodeAction("Get Under Budget…", vscode.CodeActionKind.QuickFix);
    const address: Address = { folderId: folder.id };
    plan.command = { title: plan.title, command: "tokenBudget.getUnderBudget", arguments: [address] };
    plan.diagnostics = problems;
    return [plan, ...actions];
  }
}

export async function applyFix(store: Store, edits: Edits, chosen: unknown): Promise<void> {
  const { document, fix } = chosen as Chosen;
  const globs = fix.kind === "scope-rule" ? await askForGlobs(fix) : undefined;
  const subject = store.about(document);
  if (globs === "" || !subject) return;
  const resolved = await subject.folder.ask("editOfFix", subject.file, fix, globs);
  if (resolved) await edits.applyFrom(document, subject.folder, resolved);
}

/** Empty when the user gives none. */
async function askForGlobs({ effect }: Fix): Promise<string> {
  const typed = await vscode.window.showInputBox({
    title: `Files for which ${effect.name} loads this`,
    prompt: "One or more globs from the project's root, with commas between them.",
    placeHolder: "src/api/**, **/*.sql",
  });
  return typed?.trim() ?? "";
}
