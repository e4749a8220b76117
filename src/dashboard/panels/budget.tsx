import type { VNode } from "preact";
import { needsTrimming, shareOfBudget, tokensIn } from "../../audit/labels";
import { grouped, percent } from "../../base/text/numbers";
import { across } from "../format";
import { CommandButton } from "../parts/command-button";
import { Panel } from "../parts/panel";
import { Status } from "../parts/status";
import type { Measured } from "../../vscode/dashboard-protocol";

export function Budget({ view: { report, limits } }: { view: Measured }): VNode {
  const { warnAt, isBudgetDefault } = limits;
  const { total, budget, status, lostTokens } = report;
  const scale = Math.max(total, budget);
  const gap = tokensIn(report, Math.abs(budget - total));
  const statusText = { ok: `${gap} left`, near: `Near the budget: ${gap} left`, over: `Over budget by ${gap}` }[status];
  return (
    <Panel
      name="budget"
      title="Sent on every request"
      aside={
        <CommandButton look="link" command="setBudget">
          Set Budget
        </CommandButton>
      }
    >
      <p class="total">
        <strong>{tokensIn(report, total)}</strong>{" "}
        <span class="quiet">
          tokens, against {isBudgetDefault ? "the default" : "a"} budget of {grouped(budget)}
        </span>
      </p>
      <div
        class={`gauge ${status}`}
        role="meter"
        aria-label="Budget used"
        aria-valuemin={0}
        aria-valuemax={budget}
        aria-valuenow={Math.min(total, budget)}
        aria-valuetext={shareOfBudget(report)}
      >
        <span class="fill" style={{ width: across(Math.min(total, budget) / scale) }} />
        {status === "over" ? (
          <span class="excess" />
        ) : (
          <span class="tick" title={`Warns from ${percent(warnAt)}`} style={{ left: across(warnAt) }} />
        )}
      </div>
      <p class="spread">
        <Status status={status}>{statusText}</Status>
        <span class="quiet">{shareOfBudget(report)}</span>
      </p>
      {report.window.isConstrained && (
        <p>
          <Status status="over">It does not fit the model’s window</Status>
        </p>
      )}
      {lostTokens > 0 && (
        <p>
          <Status status="near">{tokensIn(report, lostTokens)} more are truncated and never sent</Status>
        </p>
      )}
      {needsTrimming(report) && (
        <p>
          <CommandButton command="getUnderBudget">Get Under Budget</CommandButton>
        </p>
      )}
      {!report.complete && (
        <p>
          <Status status="near">Some of what loads is not measured: see the end of this page</Status>
        </p>
      )}
    </Panel>
  );
}
