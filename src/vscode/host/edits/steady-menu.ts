import { setTimeout as pause } from "node:timers/promises";
import * as vscode from "vscode";
import { Owner } from "../disposables";

/** From a move of the cursor, or a new problem, to the editor's asking for its light bulb, as in its `CodeActionModel`. */
const LIGHT_BULB_MS = 250;
/** From there to its dropping of the menu. */
const DROP_MS = 500;
/** How long a message may take to reach a busy editor, and how late that editor's timer may be. */
const MESSAGE_MS = 300;
const LATE_MS = 1000;
/** An answer that is ready so soon shows an editor that is not busy, and not starting. */
const QUICK_MS = 150;

/**
 * The editor drops a Ctrl+. menu that is not ready yet, and says that there are no fixes: soon after a key or a click, and
 * whenever an extension that has fixes starts. This opens the menu again if the user is still waiting in the same place.
 * Only an extension that has not answered yet is told of a drop, so ours answers last, and when none is due.
 */
export class SteadyMenu extends Owner {
  private menusAsked = 0;
  private lightBulbsAsked = 0;
  private lightBulbDueUntil = 0;
  /** Until then the editor holds the last menu, and each light bulb leads to a drop. */
  private heldUntil = 0;
  private drops: number[] = [];

  constructor() {
    super();
    const expectLightBulb = (...uris: readonly vscode.Uri[]): void => {
      const active = vscode.window.activeTextEditor?.document.uri.toString();
      if (uris.some((uri) => uri.toString() === active))
        this.lightBulbDueUntil = performance.now() + LIGHT_BULB_MS + MESSAGE_MS;
    };
    this.own(vscode.window.onDidChangeTextEditorSelection((moved) => expectLightBulb(moved.textEditor.document.uri)));
    this.own(vscode.languages.onDidChangeDiagnostics(({ uris }) => expectLightBulb(...uris)));
  }

  lightBulbAsked(): void {
    const now = performance.now();
    this.lightBulbsAsked++;
    this.lightBulbDueUntil = 0;
    if (now >= this.heldUntil) return;
    this.drops.push(now + DROP_MS);
    this.heldUntil = Math.min(this.heldUntil, now + DROP_MS);
  }

  async answer(
    document: vscode.TextDocument,
    range: vscode.Range,
    token: vscode.CancellationToken,
    finding: Promise<vscode.CodeAction[]>,
  ): Promise<vscode.CodeAction[]> {
    const [asked, askedAt, { version }] = [++this.menusAsked, performance.now(), document];
    this.heldUntil = Infinity;
    this.drops = this.drops.filter((at) => at > performance.now());
    const actions = await finding;
    if (actions.length === 0) return actions;
    const waitsForLightBulb = (): boolean =>
      this.isLightBulbDue() && (isInWhiteSpace(document, range) || performance.now() > askedAt + QUICK_MS);
    const mustWait = (): boolean => !token.isCancellationRequested && (waitsForLightBulb() || this.isDropNear());
    do {
      while (mustWait()) await pause(20);
      // A menu also waits for the language's server, which is slow while it starts. This does not come back to us.
      await vscode.commands.executeCommand("vscode.executeCodeActionProvider", document.uri, range, "refactor");
    } while (mustWait());

    // Any call travels just ahead of the answer. A light bulb that was not due, and comes before it returns, followed a drop.
    const lightBulbsAsked = this.isLightBulbDue() ? Infinity : this.lightBulbsAsked;
    void vscode.commands.getCommands().then(() => {
      const editor = vscode.window.activeTextEditor;
      const isWaiting =
        editor?.document === document && document.version === version && editor.selection.isEqual(range);
      const isDropped = token.isCancellationRequested || this.lightBulbsAsked > lightBulbsAsked;
      if (isDropped && isWaiting && asked === this.menusAsked)
        void vscode.commands.executeCommand("editor.action.quickFix");
    });
    return actions;
  }

  private isLightBulbDue(): boolean {
    return performance.now() < this.lightBulbDueUntil;
  }

  private isDropNear(): boolean {
    const now = performance.now();
    return this.drops.some((at) => at - MESSAGE_MS < now && now < at + LATE_MS);
  }
}

/** There the editor asks for no light bulb, and drops the menu at that time instead. */
function isInWhiteSpace(document: vscode.TextDocument, { start }: vscode.Range): boolean {
  const around = new vscode.Range(start.line, Math.max(0, start.character - 1), start.line, start.character + 1);
  return document.getText(around).trim() === "";
}
