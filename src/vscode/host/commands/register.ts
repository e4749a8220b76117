import * as vscode from "vscode";
import { messageOf } from "../../../base/errors";
import { notice } from "../text/escape";

export type Command = (...args: unknown[]) => unknown;

/** Registers each as `tokenBudget.<name>`. One that succeeds sets `tokenBudget.ran.<name>`, which ticks its walkthrough step. */
export function registerCommands(commands: Readonly<Record<string, Command>>): vscode.Disposable {
  const registered = Object.entries(commands).map(([name, command]) =>
    vscode.commands.registerCommand(`tokenBudget.${name}`, (...args: unknown[]) =>
      showingErrors(async () => {
        await command(...args);
        void vscode.commands.executeCommand("setContext", `tokenBudget.ran.${name}`, true);
      }),
    ),
  );
  return vscode.Disposable.from(...registered);
}

/** A failure is shown as its own message, which says how to fix it. */
export async function showingErrors(action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    if (!(error instanceof vscode.CancellationError)) void vscode.window.showErrorMessage(notice(messageOf(error)));
  }
}
