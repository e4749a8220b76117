import { Fragment, type VNode } from "preact";
import { shareOfBudget, titleOf, tokensIn } from "../../audit/labels";
import { printable } from "../../base/text/printable";
import { DOES_NOT_FIT } from "../../vscode/host/text/budget-status";
import { isSameReport, keyOf } from "../../vscode/worker/report-key";
import { send } from "../editor";
import { across } from "../format";
import { Panel } from "../parts/panel";
import { Status } from "../parts/status";
import type { Summary } from "../../vscode/dashboard-protocol";

const STATUS_WORDS = { ok: "within budget", near: "near the budget", over: "over budget" };

/** In the order of the reports, so that no row moves while a file is being typed in. That order is by start folder. */
export function Agents({ shown, reports }: { shown: Summary; reports: readonly Summary[] }): VNode {
  const scale = Math.max(...reports.flatMap(({ total, budget }) => [total, budget]));
  const hasFolders = reports.some(({ cwd }) => cwd !== shown.cwd);
  return (
    <Panel name="agents" title="Agents side by side" aside={<span class="quiet">of budget</span>}>
      <ul>
        {reports.map((report, at) => (
          <Fragment key={`${report.agent} ${report.cwd}`}>
            {hasFolders && report.cwd !== reports[at - 1]?.cwd && (
              <li class="folder quiet">{report.cwd === "." ? "Root folder" : printable(report.cwd)}</li>
            )}
            <Agent report={report} isShown={isSameReport(report, shown)} scale={scale} />
          </Fragment>
        ))}
      </ul>
    </Panel>
  );
}

function Agent({ report, isShown, scale }: { report: Summary; isShown: boolean; scale: number }): VNode {
  const { name, model, total, budget, status, lostTokens, window } = report;
  const title = printable(titleOf(report));
  const remark = window.isConstrained
    ? DOES_NOT_FIT
    : lostTokens > 0
      ? `${tokensIn(report, lostTokens)} truncated`
      : "";
  const facts = [`${tokensIn(report, total)} tokens`, shareOfBudget(report), STATUS_WORDS[status], remark];
  return (
    <li>
      <button
        type="button"
        aria-current={isShown}
        aria-label={`${title}: ${facts.filter(Boolean).join(", ")}`}
        title={`${title}, in ${model}’s tokens`}
        onClick={() => send({ type: "showReport", ...keyOf(report) })}
      >
        <span class="name">
          {name} <span class="quiet">{remark}</span>
        </span>
        <span>{tokensIn(report, total)}</span>
        <Status status={window.isConstrained ? "over" : status === "ok" && remark ? "near" : status}>
          {shareOfBudget(report)}
        </Status>
        <span class={`gauge ${status}`}>
          <span class="fill" style={{ width: across(total / scale) }} />
          {budget < scale && <span class="tick" style={{ left: across(budget / scale) }} />}
        </span>
      </button>
    </li>
  );
}
