import * as vscode from "vscode";
import { TokenBudgetError } from "../../../base/errors";
import { firstOfEach } from "../../../base/lists";
import type { UsageSession } from "../../../features/usage/result";
import { nothingToShow } from "../../../features/usage/wording";
import { choose } from "../commands/choose";
import type { Dashboard } from "../dashboard";
import { Delayed, Owner } from "../disposables";
import type { Folder } from "../state/folder";
import type { Store } from "../state/store";
import { notice } from "../text/escape";
import { IDLE_MS, idleIn, mostPressing, sessionChoices, sessionFace, type Seen } from "../text/session";
import type { UsageStore } from "./usage-store";

/** The second status item: how full the window of an active session is. */
export class SessionMeter extends Owner {
  private readonly item = this.own(
    vscode.window.createStatusBarItem("tokenBudget.session", vscode.StatusBarAlignment.Right, 100.9),
  );
  private readonly whenIdle = this.own(new Delayed(() => this.draw()));

  constructor(
    private readonly store: Store,
    private readonly usage: UsageStore,
  ) {
    super();
    this.item.name = "Token Budget: Session";
    this.item.command = "tokenBudget.showSessions";
    this.own(usage.onDidChange(() => this.draw()));
    this.draw();
  }

  private draw(): void {
    const now = Date.now();
    const active = sessionsIn(this.store, this.usage).filter(({ session }) => idleIn(session, now) > 0);
    const shown = mostPressing(active, this.usage.picked?.id);
    if (!shown) {
      this.item.hide();
      return;
    }
    this.whenIdle.ask(Math.min(IDLE_MS, ...active.map(({ session }) => idleIn(session, now))));

    const face = sessionFace(shown, active.length - 1);
    this.item.text = face.text;
    this.item.tooltip = new vscode.MarkdownString(face.tooltip);
    this.item.accessibilityInformation = { label: face.spoken, role: "button" };
    this.item.backgroundColor = face.isNear ? new vscode.ThemeColor("statusBarItem.warningBackground") : undefined;
    this.item.show();
  }
}

/** Lists the sessions, and opens the dashboard on the one that is chosen. */
export async function showSessions(store: Store, usage: UsageStore, dashboard: Dashboard): Promise<void> {
  const progress = { location: vscode.ProgressLocation.Window, title: "Reading session logs" };
  const fault = await vscode.window.withProgress(progress, () => usage.firstFault());
  const all = sessionsIn(store, usage);
  if (all.length === 0) {
    if (fault !== undefined) throw new TokenBudgetError(fault);
    const result = [store.current, ...store.folders].map((folder) => usage.of(folder)).find(Boolean);
    // With a button, the editor shows all of a long message.
    void vscode.window.showInformationMessage(notice(result ? nothingToShow(result) : whyNotRead(store)), "OK");
    return;
  }
  const choices = sessionChoices(all, usage.picked?.id, Date.now());
  const chosen = await choose("Sessions in this project", "Choose one to see what fills its window", choices);
  if (!chosen) return;
  if (chosen !== "latest") store.focus(chosen.folder.workspaceFolder.uri);
  usage.pick(chosen === "latest" ? undefined : chosen.session.id);
  dashboard.open();
}

function whyNotRead({ folders }: Store): string {
  if (!vscode.workspace.isTrusted)
    return "Session logs are not read in Restricted Mode. Trust the workspace to see them.";
  return folders.some(({ workspaceFolder }) => workspaceFolder.uri.scheme === "file")
    ? "Session logs are not read while tokenBudget.usage.enabled is off."
    : "Open a folder on disk to see its agents' sessions.";
}

/** Newest first. Two workspace folders in one repository have the same sessions. */
function sessionsIn(store: Store, usage: UsageStore): (Seen & { readonly folder: Folder })[] {
  const all = store.folders.flatMap((folder) => {
    const result = usage.of(folder);
    return result?.sessions.map((session) => ({ folder, result, session })) ?? [];
  });
  const timeOf = ({ updated }: UsageSession): number => Date.parse(updated);
  return firstOfEach(all, ({ session }) => session.id).sort((a, b) => timeOf(b.session) - timeOf(a.session));
}
