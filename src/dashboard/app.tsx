import type { VNode } from "preact";
import { Agents } from "./panels/agents";
import { Budget } from "./panels/budget";
import { Cost } from "./panels/cost";
import { Header, OutOfDate } from "./panels/header";
import { History } from "./panels/history";
import { ModelWindow } from "./panels/model-window";
import { Notes } from "./panels/notes";
import { Plan } from "./panels/plan";
import { Session } from "./panels/session";
import { Start } from "./panels/start";
import { CommandButton } from "./parts/command-button";
import { Notice } from "./parts/notice";
import type { Measured, UsageView, View } from "../vscode/dashboard-protocol";
import { Treemap } from "./treemap/treemap";

export function App({ view, logs }: { view: View; logs: UsageView }): VNode {
  switch (view.kind) {
    case "measured":
      return <Numbers view={view} logs={logs} />;
    case "measuring":
      return <Notice title="Measuring…" />;
    case "no-folder":
      return <Notice title="No folder is open" text="Open a folder to see what its agent context costs." />;
    case "empty":
      return (
        <>
          {Boolean(logs.usage?.sessions.length) && <Session usage={logs.usage} picked={logs.picked} />}
          <Notice
            title="No agent context was found"
            text="There is no CLAUDE.md, AGENTS.md, rule or skill here. Any file, folder or glob can be counted."
          >
            <CommandButton command="addPath">Add Path</CommandButton>
            <CommandButton command="selectAgent">Select Agent</CommandButton>
          </Notice>
        </>
      );
    case "failed":
      return (
        <Notice title="Nothing could be measured" text={view.failure}>
          <CommandButton command="openConfig">Open Config</CommandButton>
          <CommandButton command="refresh">Refresh</CommandButton>
        </Notice>
      );
  }
}

function Numbers({ view, logs }: { view: Measured; logs: UsageView }): VNode {
  const { folder, report } = view;
  const subject = JSON.stringify([folder, report.agent, report.cwd]);
  return (
    <>
      <Header view={view} />
      {view.failure !== undefined && <OutOfDate failure={view.failure} />}
      <div class="row headline">
        <Budget view={view} />
        {view.reports.length > 1 && <Agents shown={report} reports={view.reports} />}
      </div>
      <Treemap key={subject} report={report} entries={view.entries} />
      <Start usage={logs.usage} agent={report.agent} />
      <Session usage={logs.usage} picked={logs.picked} />
      <div class="row columns">
        <Cost report={report} cost={view.cost} usage={logs.usage} />
        <History key={subject} report={report} history={view.history} isStale={view.failure !== undefined} />
      </div>
      <ModelWindow report={report} />
      <Notes view={view} />
      <details>
        <summary>For people who build agents: compaction, subagents and recall</summary>
        <Plan view={view} />
      </details>
    </>
  );
}
