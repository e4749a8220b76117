// Activation starts the worker. All else waits until there is a report or a session to draw, or the user asks for something.
import { setImmediate as nextTurn } from "node:timers/promises";
import * as vscode from "vscode";
import type { ChatToolInput } from "./chat-tool";
import { registerCommands, standInFor } from "./commands/register";
import { Progress } from "./progress";
import { userFolderOf } from "./state/environment";
import { Store } from "./state/store";
import type { Surfaces } from "./surfaces";
import { UsageStore } from "./usage/usage-store";

interface Manifest {
  readonly contributes: { readonly commands: readonly { readonly command: string }[] };
}

export function activate(context: vscode.ExtensionContext): void {
  const store = new Store(context);
  const usage = new UsageStore(store, context.asAbsolutePath("dist/usage-worker.cjs"), userFolderOf(context));
  let starting: Promise<Surfaces> | undefined;
  const started = (): Promise<Surfaces> => (starting ??= start());

  const standIns = (context.extension.packageJSON as Manifest).contributes.commands.map(({ command }) =>
    standInFor(command, () => Promise.all([started(), store.measure()])),
  );

  async function start(): Promise<Surfaces> {
    // Each part is loaded in a turn of its own, so that none holds the extension host for long.
    await nextTurn();
    const { startSurfaces } = await import("./surfaces");
    await nextTurn();
    const surfaces = await startSurfaces(store, usage, context);
    await nextTurn();
    const { commandTable } = await import("./command-table");
    await nextTurn();
    context.subscriptions.push(registerCommands(commandTable(store, usage, surfaces, context)));
    return surfaces;
  }

  let state: Store["state"] | undefined;
  context.subscriptions.push(
    store,
    usage,
    usage.onDidChange(() => usage.hasSessions && void started()),
    new Progress(store),
    ...standIns,
    store.onDidChange(() => {
      if (state === store.state) return;
      state = store.state;
      void vscode.commands.executeCommand("setContext", "tokenBudget.state", state);
      if (state === "found" || state === "failed") void started();
    }),
    vscode.lm.registerTool<ChatToolInput>("tokenBudget_report", {
      prepareInvocation: () => ({ invocationMessage: "Measuring the always-loaded context" }),
      invoke: async ({ input }) => (await import("./chat-tool")).answerChat(store, input),
    }),
    vscode.window.registerWebviewPanelSerializer("tokenBudget.dashboard", {
      deserializeWebviewPanel: async (panel) => (await started()).dashboard.adopt(panel),
    }),
  );
}
