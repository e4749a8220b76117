import type { VNode } from "preact";
import { budgetLabel, tokensIn } from "../../audit/labels";
import { plural } from "../../base/text/numbers";
import { printable } from "../../base/text/printable";
import type { CommitTotal, History as Commits } from "../../vscode/worker/history";
import { across } from "../format";
import { useListbox } from "../parts/listbox";
import { Panel } from "../parts/panel";
import type { Summary } from "../../vscode/dashboard-protocol";

const HEADROOM = 1.12;
/** A budget further above the totals than this would flatten them, and is left out. */
const BUDGET_IN_VIEW = 2;

interface Props {
  readonly report: Summary;
  readonly history?: Commits;
  readonly isStale: boolean;
}

export function History({ report, history, isStale }: Props): VNode {
  const pending = isStale ? "The history is not read while the numbers are out of date." : "Reading the history…";
  const commits = history && "commits" in history ? history.commits : [];
  const [oldest] = commits;
  const trend = oldest && `${changeIn(report, report.total - oldest.total)} since ${dayOf(oldest)}`;
  return (
    <Panel name="commits" title="Recent commits" aside={<span class="quiet">{trend}</span>}>
      {oldest ? (
        <Chart report={report} commits={commits} />
      ) : (
        <p class="absent">{history && "whyNone" in history ? `No history. ${history.whyNone}` : pending}</p>
      )}
    </Panel>
  );
}

function Chart({ report, commits }: { report: Summary; commits: readonly CommitTotal[] }): VNode {
  const states = [
    ...commits.map((commit) => {
      const about = `${dayOf(commit)} · ${commit.hash.slice(0, 7)} · ${printable(commit.subject)}`;
      return { ...commit, key: commit.hash, about };
    }),
    { ...report, key: "now", about: "Now, with what is not committed" },
  ];
  const highest = Math.max(1, ...states.map(({ total }) => total));
  const hasBudget = report.budget <= highest * BUDGET_IN_VIEW;
  const top = Math.max(highest, hasBudget ? report.budget : 0) * HEADROOM;
  const points = states.map(({ key, about, total, lostTokens }, at) => {
    const before = states[at - 1]?.total ?? total;
    const remarks = [
      total !== before && changeIn(report, total - before),
      lostTokens > 0 && `${tokensIn(report, lostTokens)} truncated`,
    ];
    return {
      key,
      about,
      tokens: tokensIn(report, total),
      remark: remarks.filter(Boolean).join(", "),
      height: total / top,
    };
  });
  const { pointedAt, boxProps, optionProps } = useListbox({ name: "commit", items: points, first: points.at(-1) });
  const line = points.map(({ height }, at) => `${at},${1 - height}`).join("L");
  const last = points.length - 1;
  return (
    <>
      <div
        class="chart"
        {...boxProps}
        aria-label="The total at each commit, oldest first"
        aria-orientation="horizontal"
      >
        <svg viewBox={`0 0 ${last} 1`} preserveAspectRatio="none" aria-hidden="true">
          <path class="area" d={`M0,1L${line}L${last},1Z`} />
          <path class="line" d={`M${line}`} />
        </svg>
        {hasBudget && (
          <span class="limit" aria-hidden="true" style={{ bottom: across(report.budget / top) }}>
            budget {budgetLabel(report.budget)}
          </span>
        )}
        {points.map((point, at) => (
          <div
            key={point.key}
            {...optionProps(point)}
            class={point === pointedAt ? "point pointed" : "point"}
            aria-label={[`${point.tokens} tokens`, point.remark, point.about].filter(Boolean).join(", ")}
            style={{ flexGrow: at === 0 || at === last ? 1 : 2, "--height": across(point.height) }}
          />
        ))}
      </div>
      <p class="caption" aria-hidden="true">
        {pointedAt ? (
          <>
            <strong>{pointedAt.tokens}</strong> {pointedAt.remark} <span class="quiet">{pointedAt.about}</span>
          </>
        ) : (
          <span class="quiet">
            {points[0]?.tokens} to {tokensIn(report, report.total)} now, over {plural(commits.length, "commit")}
          </span>
        )}
      </p>
    </>
  );
}

function changeIn(report: Summary, change: number): string {
  return change === 0 ? "no change" : `${change > 0 ? "up" : "down"} ${tokensIn(report, Math.abs(change))}`;
}

function dayOf({ date }: CommitTotal): string {
  const day = new Date(date);
  const year = day.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return day.toLocaleDateString("en", { year, month: "short", day: "numeric" });
}
