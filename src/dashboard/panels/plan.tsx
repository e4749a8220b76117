import type { VNode } from "preact";
import { DEFAULT_TURN_TOKENS } from "../../window/recall";
import { planOf, type Plan as Numbers } from "../../features/window-plan/plan";
import { grouped, labelled } from "../../base/text/numbers";
import { useKept } from "../editor";
import { Facts } from "../parts/facts";
import { NumberField } from "../parts/number-field";
import { Panel } from "../parts/panel";
import { Legend, Stack, type Segment } from "../parts/stack";
import { Status } from "../parts/status";
import type { Measured } from "../../vscode/dashboard-protocol";
import { Builders } from "./builders";
import { Subagents } from "./subagents";

export function Plan({ view: { report, model, limits, subagents } }: { view: Measured }): VNode {
  const [historyTokens = 0, setHistoryTokens] = useKept("historyTokens");
  const [turnTokens = DEFAULT_TURN_TOKENS, setTurnTokens] = useKept("turnTokens");
  const measured = { report: { ...report, entries: subagents, findings: [] }, model, limits };
  const plan = planOf(measured, { historyTokens, turnTokens });
  const { compaction } = plan;
  const isEstimate = report.counter.kind === "estimate" || report.fixedPrompt !== null;
  const about = (count: number): string => labelled(count, isEstimate && count > 0 ? "estimate" : "exact");
  const segments = segmentsOf(plan, isEstimate);
  return (
    <>
      <Panel
        name="plan"
        title="Plan for the rest of the window"
        aside={
          <>
            <NumberField label="tokens of history" value={historyTokens} onChange={setHistoryTokens} />
            <NumberField label="tokens a turn" least={1} value={turnTokens} onChange={setTurnTokens} />
          </>
        }
      >
        <Stack segments={segments} />
        <Legend segments={segments} whole={plan.contextWindow} />
        <p class="quiet">
          This room ends where compaction starts, at {grouped(compaction.startsAt)} tokens. The room for the
          conversation above ({about(report.window.usableBudget)}) ends at what is reserved for the reply, so the two
          differ.
        </p>
        <div class="columns">
          <Facts
            title="Compaction"
            rows={{
              "Starts at": `${grouped(compaction.startsAt)} tokens`,
              "Context and history": `${about(compaction.used)} tokens`,
              "Room before it":
                compaction.room > 0 ? (
                  `${about(compaction.room)} tokens`
                ) : (
                  <Status status="near">none: it is due</Status>
                ),
              "Turns left": <strong>{about(compaction.turnsLeft)}</strong>,
            }}
          />
          {plan.subagents.length > 0 ? (
            <Subagents plan={plan} fromParent={about} />
          ) : (
            <p class="quiet">
              {subagents.length > 0
                ? `What ${plan.name}’s subagents start with is not known.`
                : `No subagents are defined for ${plan.name}.`}
            </p>
          )}
        </div>
      </Panel>
      <Builders plan={plan} about={about} />
    </>
  );
}

function segmentsOf({ context, historyTokens, compaction, contextWindow }: Numbers, isEstimate: boolean): Segment[] {
  const kept = Math.max(0, contextWindow - Math.max(compaction.startsAt, compaction.used));
  return [
    { paint: "project", label: "Sent before you type", tokens: context.tokens, isEstimate },
    { paint: "history", label: "History", tokens: historyTokens, isEstimate: false },
    { paint: "free", label: "Room before compaction", tokens: Math.max(0, compaction.room), isEstimate },
    { paint: "reserve", label: "Past the start of compaction", tokens: kept, isEstimate: false },
  ];
}
