import type { VNode } from "preact";
import { grouped, plural } from "../../base/text/numbers";
import type { Plan } from "../../features/window-plan/plan";
import { CommandButton } from "../parts/command-button";
import { Facts } from "../parts/facts";
import { Panel } from "../parts/panel";

/** What a coding agent decides by itself, and the author of an agent has to. `about` writes a count of the plan. */
export function Builders({ plan: { recall }, about }: { plan: Plan; about: (count: number) => string }): VNode {
  const fallback = {
    none: "none needed",
    "drop-duplicates": "drop duplicates",
    "truncate-oldest": `drop the oldest ${about(recall.overflowTokens)} tokens`,
    "summarize-oldest": `summarise the oldest ${plural(recall.summarizeTurns, "turn")}`,
  }[recall.fallback];
  return (
    <Panel name="builders" title="Recall and truncation">
      <div class="columns">
        <Facts
          title="Recall"
          rows={{
            "Memory share": `${about(recall.memory)} tokens`,
            "History share": `${about(recall.history)} tokens`,
            "Chunks to retrieve": grouped(recall.k),
            "Chunk size": `${grouped(recall.chunkTokens)} tokens`,
            "Duplicates from": `${recall.dedupRadius} similarity`,
            Fallback: fallback,
          }}
        />
        <div>
          <h3>Truncation</h3>
          <p class="absent">
            See what a prompt would keep if this context were truncated to the budget by priority. No file changes.
            <CommandButton look="link" command="previewFit">
              Simulate Truncation to the Budget
            </CommandButton>
          </p>
        </div>
      </div>
    </Panel>
  );
}
