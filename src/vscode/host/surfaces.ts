// Only wiring: all that draws.
import { setImmediate as nextTurn } from "node:timers/promises";
import type * as vscode from "vscode";
import { Dashboard } from "./dashboard";
import { Diagnostics } from "./diagnostics";
import { Dimming } from "./dimming";
import { Edits } from "./edits/edits";
import { QuickFixes } from "./edits/quick-fixes";
import { ExplorerBadges } from "./explorer-badges";
import { Lenses } from "./lenses";
import { Meter } from "./meter";
import { ReviewPane } from "./review/pane";
import { SelectionCount } from "./selection-count";
import { SentText } from "./sent-text";
import { Annotator } from "./state/annotator";
import type { Store } from "./state/store";
import { Tree } from "./tree";
import { SessionMeter } from "./usage/session-meter";
import type { UsageStore } from "./usage/usage-store";

export interface Surfaces {
  readonly dashboard: Dashboard;
  readonly edits: Edits;
  readonly review: ReviewPane;
  readonly sentText: SentText;
}

export async function startSurfaces(
  store: Store,
  usage: UsageStore,
  context: vscode.ExtensionContext,
): Promise<Surfaces> {
  /** One in each turn, so that starting never holds the extension host for a frame. */
  const keep = async <Thing extends vscode.Disposable>(thing: Thing): Promise<Thing> => {
    context.subscriptions.push(thing);
    await nextTurn();
    return thing;
  };

  const annotator = new Annotator(store);
  context.subscriptions.push(annotator);
  await keep(new Meter(store, annotator));
  store.redraw();
  await keep(new Tree(store, annotator, usage));
  await keep(new SessionMeter(store, usage));
  await keep(new Diagnostics(store));
  await keep(new Lenses(store));
  await keep(new Dimming(store));
  await keep(new SelectionCount(store));
  await keep(new ExplorerBadges(store));
  await keep(new QuickFixes(store));
  const edits = await keep(new Edits());
  const review = await keep(new ReviewPane(store, edits, context.extensionUri));
  const sentText = await keep(new SentText(store));
  const dashboard = new Dashboard(store, usage, context.extensionUri);
  store.redraw();
  return { dashboard, edits, review, sentText };
}
