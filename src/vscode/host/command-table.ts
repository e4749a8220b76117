import type * as vscode from "vscode";
import { addFromExplorer, addPath } from "./commands/add-path";
import { openConfig } from "./commands/config-file";
import { installVocabulary } from "./commands/install-vocabulary";
import type { Command } from "./commands/register";
import { resetPicks, selectAgent, selectModel, selectStartFolder } from "./commands/select";
import { setBudget } from "./commands/set-budget";
import { snapshotMcp } from "./commands/snapshot-mcp";
import { requireMeasured, targetFolder } from "./commands/target";
import { tightenBudget } from "./commands/tighten-budget";
import { ignoreFinding } from "./edits/finding-actions";
import { applyFix } from "./edits/quick-fixes";
import { turn } from "./edits/switch";
import { previewFit } from "./fit-preview";
import { trimAt } from "./lenses";
import { getUnderBudget } from "./review/get-under-budget";
import type { Store } from "./state/store";
import type { Surfaces } from "./surfaces";
import { showSessions } from "./usage/session-meter";
import type { UsageStore } from "./usage/usage-store";

/** Each is registered as `tokenBudget.<name>`. */
export function commandTable(
  store: Store,
  usage: UsageStore,
  { dashboard, edits, review, sentText }: Surfaces,
  context: vscode.ExtensionContext,
): Record<string, Command> {
  return {
    selectModel: (row) => selectModel(store, row),
    selectAgent: (row) => selectAgent(store, row),
    selectStartFolder: (row) => selectStartFolder(store, row),
    resetPicks: (row) => resetPicks(store, row),
    setBudget: (row) => setBudget(store, row),
    tightenBudget: (row) => tightenBudget(targetFolder(store, row)),
    openConfig: (row) => openConfig(store, row),
    addPath: (row) => addPath(store, row),
    addToBudget: (clicked, selected) => addFromExplorer(store, clicked, selected),
    openDashboard: () => dashboard.open(),
    showSessions: () => showSessions(store, usage, dashboard),
    refresh: () => {
      usage.refresh();
      store.refresh();
      return store.measure();
    },
    ignoreFinding: (document, entry) => ignoreFinding(store, document, entry),
    stop: () => store.cancel(),
    trimAt: (uri, line) => trimAt(uri, line),
    getUnderBudget: (row) => getUnderBudget(store, review, row),
    applyFix: (chosen) => applyFix(store, edits, chosen),
    turnOff: (row) => turn("off", store, usage, edits, row),
    turnOn: (row) => turn("on", store, usage, edits, row),
    showSentText: async (row) => sentText.open(await requireMeasured(store, row)),
    snapshotMcp: (row) => snapshotMcp(store, row),
    previewFit: async (row) => previewFit(store, await requireMeasured(store, row)),
    installClaudeVocabulary: (row) =>
      installVocabulary(store, context.asAbsolutePath("dist/install-vocabulary.cjs"), row),
  };
}
