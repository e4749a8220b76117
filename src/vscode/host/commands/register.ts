import * as vscode from "vscode";
import { messageOf } from "../../../base/errors";
import { notice } from "../text/escape";

export type Command = (...args: unknown[]) => unknown;

const standIns = new Map<string, vscode.Disposable>();

/** Answers for a command until `registerCommands` registers it, which `start` has to bring about. */
export function standInFor(id: string, start: () => Promise<unknown>): vscode.Disposable {
  const standIn = vscode.commands.registerCommand(id, async (...args: unknown[]) => {
    await start();
    standIn.dispose();
    return vscode.commands.executeCommand(id, ...args);
  });
  standIns.set(id, standIn);
  return standIn;
}

/** Registers each as `tokenBudget.<name>`. One that succeeds sets `tokenBudget.ran.<name>`, which ticks its walkthrough step. */
export function registerCommands(commands: Readonly<Record<string, Command>>): vscode.Disposable {
  for (const name of Object.keys(commands)) standIns.get(`tokenBudget.${name}`)?.dispose();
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
