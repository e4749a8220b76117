import * as vscode from "vscode";
import { Delayed, Owner } from "./disposables";
import { isOn } from "./state/environment";
import { editorRange, outlinesFor } from "./state/outlines";
import type { Store } from "./state/store";
import { dimmedIn } from "./text/dimming";
import { markdown } from "./text/escape";

const MOST_RANGES = 500;

/** Syntax colours are too faint to fade. The plain colour at this opacity keeps 4.5:1 in the default themes. */
const DIMMED = { color: new vscode.ThemeColor("editor.foreground"), opacity: "0.72", fontStyle: "italic" };

/** Dims the text that an agent never receives. A hover says which agent, and why. */
export class Dimming extends Owner {
  private readonly unsent = this.own(vscode.window.createTextEditorDecorationType(DIMMED));
  private readonly cut = this.own(
    vscode.window.createTextEditorDecorationType({
      ...DIMMED,
      overviewRulerColor: new vscode.ThemeColor("editorOverviewRuler.warningForeground"),
      overviewRulerLane: vscode.OverviewRulerLane.Left,
    }),
  );
  private readonly redraw = this.own(
    new Delayed(() => vscode.window.visibleTextEditors.map((editor) => this.draw(editor))),
  );

  constructor(private readonly store: Store) {
    super();
    this.own(store.onDidChange(() => this.redraw.ask(40, 40)));
    this.own(vscode.window.onDidChangeVisibleTextEditors(() => this.redraw.ask(0)));
  }

  private async draw(editor: vscode.TextEditor): Promise<void> {
    const outlines = isOn("dimming", editor.document) ? await outlinesFor(this.store, editor.document) : [];
    if (!outlines) return;
    const dimmed = dimmedIn(outlines);
    const decorations = (isCut: boolean): vscode.DecorationOptions[] =>
      dimmed
        .filter((unsent) => unsent.isCut === isCut)
        .slice(0, MOST_RANGES)
        .map(({ range, reason, by }) => {
          const heading = `${isCut ? "Truncated by" : "Not sent by"} ${by}.`;
          return {
            range: editorRange(range),
            hoverMessage: new vscode.MarkdownString(`**${markdown(heading)}** ${markdown(reason)}`),
          };
        });
    editor.setDecorations(this.unsent, decorations(false));
    editor.setDecorations(this.cut, decorations(true));
  }
}
