import type { VNode } from "preact";
import { countedWith, evidenceOf } from "../../audit/labels";
import type { Measured } from "../../vscode/dashboard-protocol";
import { Panel } from "../parts/panel";

export function Notes({ view: { report, cautions } }: { view: Measured }): VNode {
  const notes = [countedWith(report.counter), evidenceOf(report) ?? [], cautions].flat();
  return (
    <Panel name="notes" title="How these numbers are made">
      <ul class="quiet">
        {notes.map((note) => (
          <li key={note}>{note}</li>
        ))}
      </ul>
    </Panel>
  );
}
