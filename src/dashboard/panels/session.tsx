import type { ComponentProps, VNode } from "preact";
import { useEffect } from "preact/hooks";
import { grouped, plural } from "../../base/text/numbers";
import { printable } from "../../base/text/printable";
import type { FillPart } from "../../features/usage/result";
import * as wording from "../../features/usage/wording";
import type { UsageView } from "../../vscode/dashboard-protocol";
import { keep, kept } from "../editor";
import { CommandButton } from "../parts/command-button";
import { Figures } from "../parts/figures";
import { Panel } from "../parts/panel";
import { Stack, type Segment } from "../parts/stack";
import { FillChart } from "./fill-chart";

const MOST_ROWS = 5;

const PAINTS: Readonly<Record<FillPart, Segment["paint"]>> = {
  client: "prompt",
  project: "project",
  personal: "user",
  hooks: "hooks",
  conditional: "listing",
  conversation: "history",
  tools: "tools",
  unexplained: "reserve",
};

/** The session that was picked, else the latest. Where there is none, it says where logs were looked for. */
export function Session({ usage, picked }: Omit<UsageView, "kind">): VNode | null {
  useEffect(() => {
    if (!picked || picked.at === kept().pickedAt) return;
    keep({ pickedAt: picked.at });
    document.querySelector(".panel.session")?.scrollIntoView();
  }, [picked?.at]);
  const session = usage?.sessions.find(({ id }) => id === picked?.id) ?? usage?.sessions[0];
  if (!usage) return null;
  if (!session?.detail) {
    return (
      <Panel name="session" title="Agent logs">
        <p class="quiet">{printable(wording.nothingToShow(usage))}</p>
      </Panel>
    );
  }
  const { detail, lastTokens, window, requests, model } = session;
  const { prediction } = detail;
  const parts = wording.fillRows(detail).map((row) => ({ ...row, paint: PAINTS[row.part], isEstimate: true }));
  const free = { paint: "free", label: "Free", tokens: (window ?? 0) - (lastTokens ?? 0), isEstimate: false } as const;
  const facts = [
    session.id === picked?.id && "picked",
    ...wording.originOf(session),
    model,
    plural(requests, "request"),
    wording.costOf(session),
  ];
  const early = wording.tooFewSessions(usage);
  const notes = [wording.ESTIMATES, wording.LIST_PRICES, ...(early ? [early, wording.lookedIn(usage)] : [])];
  const aside = (
    <span class="quiet">
      {printable(facts.filter(Boolean).join(" · "))} ·{" "}
      <CommandButton command="showSessions" look="link">
        Sessions
      </CommandButton>
    </span>
  );
  return (
    <Panel
      name="session"
      title={`Session: ${wording.agentOf(usage, session).name} ${wording.fillOf(session)}`}
      aside={aside}
    >
      <p class={wording.isNearCompaction(session) ? "near warned" : "quiet"}>{wording.roomLeftOf(session)}</p>
      <Stack segments={[...parts, free]} />
      <div class="columns">
        <div class="column">
          <Titled
            title="What fills the window"
            rows={[...parts, { label: "Billed", figure: grouped(lastTokens ?? 0) }]}
          />
          <Titled title="Largest tool results" rows={wording.toolRows(detail, MOST_ROWS)} />
        </div>
        <div class="column">
          <FillChart key={session.id} detail={detail} />
          {prediction && (
            <Titled title={wording.predictionLine(prediction)} rows={wording.differenceRows(prediction, MOST_ROWS)} />
          )}
        </div>
      </div>
      <p class="quiet">{printable([...notes, ...usage.notes.slice(0, MOST_ROWS)].join(" "))}</p>
    </Panel>
  );
}

function Titled({ title, rows }: ComponentProps<typeof Figures>): VNode | null {
  if (rows.length === 0) return null;
  return (
    <div>
      <h3>{title}</h3>
      <Figures title={title} rows={rows} />
    </div>
  );
}
