import { setTimeout as pause } from "node:timers/promises";
import * as vscode from "vscode";

/** From the editor's asking for its light bulb to its dropping of the menu, as in its `CodeActionModel`. */
const DROP_MS = 500;
/** From a move of the cursor, or a new problem, to the editor's looking for its light bulb. */
const LIGHT_BULB_MS = 250;
/** How long an answer may take to reach a busy editor, and how late that editor's timer may be. */
const ANSWER_MS = 300;
const LATE_MS = 1000;

/** What the editor's Markdown server serves: also rules, prompts, agents and skills, which have languages of their own. */
const MARKDOWN_LANGUAGES = new Set(["markdown", "instructions", "prompt", "chatagent", "skill"]);

/**
 * Soon after a key or a click, the editor drops a Ctrl+. menu that is not ready yet to look for its light bulb, and says that
 * there are no fixes. This opens the menu again if the user is still waiting in the same place. Only an extension that has
 * not answered yet learns of the drop, so ours answers last, and not just before one.
 */
export class SteadyMenu {
  private menusAsked = 0;
  /** Until then the editor holds the last menu, and each look for the light bulb leads to a drop. */
  private heldUntil = 0;
  private drops: number[] = [];

  lightBulbAsked(): void {
    const now = performance.now();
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
    const [asked, { version }] = [++this.menusAsked, document];
    this.heldUntil = Infinity;
    this.drops = this.drops.filter((at) => at > performance.now());
    // On a blank line the editor asks for no light bulb, so its drop comes without warning.
    const isBlank = document.lineAt(range.start.line).isEmptyOrWhitespace;
    const afterDrop = isBlank && pause(LIGHT_BULB_MS + ANSWER_MS);
    const [actions] = await Promise.all([finding, markdownServerIn(document, range), afterDrop]);
    if (actions.length === 0) return actions;
    while (!token.isCancellationRequested && this.isDropNear()) await pause(20);

    const editor = vscode.window.activeTextEditor;
    const isWaiting = editor?.document === document && document.version === version && editor.selection.isEqual(range);
    if (token.isCancellationRequested && asked === this.menusAsked && isWaiting)
      void vscode.commands.executeCommand("editor.action.quickFix");
    return actions;
  }

  private isDropNear(): boolean {
    const now = performance.now();
    return this.drops.some((at) => at - ANSWER_MS < now && now < at + LATE_MS);
  }
}

/** A menu also waits for this server, which is slow while it starts. Asking for refactorings does not come back to us. */
function markdownServerIn({ uri, languageId }: vscode.TextDocument, range: vscode.Range): Thenable<unknown> | false {
  return (
    MARKDOWN_LANGUAGES.has(languageId) &&
    vscode.commands.executeCommand("vscode.executeCodeActionProvider", uri, range, "refactor")
  );
}
