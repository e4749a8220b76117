import * as vscode from "vscode";
import { TokenBudgetError } from "../../../base/errors";
import type { Plan } from "../../../features/snapshots/plan";
import type { SnapshotResult } from "../../../features/snapshots/wording";
import { printable } from "../../../base/text/printable";
import type * as McpBundle from "../../../node/mcp/bundle";
import type { Store } from "../state/store";
import { notice } from "../text/escape";
import { targetFolder } from "./target";

const START = "Start";

/** Shows what would be started or contacted, and on a yes takes the snapshot. */
export async function snapshotMcp(store: Store, argument?: unknown): Promise<void> {
  const folder = targetFolder(store, argument);
  const { uri } = folder.workspaceFolder;
  if (!vscode.workspace.isTrusted) {
    throw new TokenBudgetError("No MCP server is started in Restricted Mode. Trust this workspace first.");
  }
  if (uri.scheme !== "file") {
    throw new TokenBudgetError("MCP servers cannot be started in a virtual workspace. Open a clone of it.");
  }

  const mcp = await import("../../../node/mcp/bundle");
  const plan = await folder.ask("snapshotPlan");
  if (!plan) throw new TokenBudgetError(folder.failure?.message ?? "The folder has not been measured yet. Try again.");
  const remarks = [...plan.skipped.map(mcp.skippedLine), ...plan.warnings];
  if (plan.targets.length === 0) {
    tell(remarks.length > 0 ? remarks : [mcp.NO_SERVERS], plan.warnings.length > 0);
    return;
  }

  // A dialog drops indentation, so an empty line parts the servers.
  const lines = [...mcp.planLines(plan), ...remarks].map(printable);
  const detail = lines
    .map((line) => (line.startsWith(" ") ? line : `\n${line}`))
    .join("\n")
    .trim();
  const question = "Start or contact these MCP servers to list their tools? Programs run with your rights.";
  if ((await vscode.window.showWarningMessage(question, { modal: true, detail }, START)) !== START) return;

  const result = await takeWithProgress(mcp, plan);
  store.refresh();
  const failures = [
    ...result.outcomes.filter((outcome) => "failure" in outcome).map(mcp.outcomeLine),
    ...plan.skipped.filter(({ isFailure }) => isFailure).map(mcp.skippedLine),
  ];
  const measured = result.outcomes.filter((outcome) => "offer" in outcome).map(mcp.outcomeLine);
  const summary = measured.length > 0 ? [`Measured ${measured.join("; ")}.`] : [];
  tell([...failures, ...summary, ...mcp.writtenLines(result, plan)], failures.length > 0);
}

function takeWithProgress(mcp: typeof McpBundle, plan: Plan): Thenable<SnapshotResult> {
  const options = { location: vscode.ProgressLocation.Notification, title: "Asking MCP servers", cancellable: true };
  return vscode.window.withProgress(options, (progress, token) => {
    const controller = new AbortController();
    token.onCancellationRequested(() => controller.abort(new vscode.CancellationError()));
    return mcp.takeSnapshot(plan, {
      signal: controller.signal,
      onOutcome: () => progress.report({ increment: 100 / plan.targets.length }),
    });
  });
}

function tell(sentences: readonly string[], isWarning: boolean): void {
  const message = notice(printable(sentences.join(" ")));
  void (isWarning ? vscode.window.showWarningMessage(message) : vscode.window.showInformationMessage(message));
}
