// What the session's status item, its tooltip and the list of sessions say.
import { grouped, percent, plural } from "../../../base/text/numbers";
import type { UsageResult, UsageSession } from "../../../features/usage/result";
import * as wording from "../../../features/usage/wording";
import { markdown, plain } from "./escape";
import type { Choice } from "./pickers";
import { joined } from "./tree-node";

/** A session whose log has been still for this long is idle. */
export const IDLE_MS = 10 * 60_000;
const MOST_ROWS = 3;

export interface Seen {
  readonly result: UsageResult;
  readonly session: UsageSession;
}

export interface SessionFace {
  readonly text: string;
  /** Markdown. */
  readonly tooltip: string;
  readonly spoken: string;
  /** To compaction. */
  readonly isNear: boolean;
}

/** In milliseconds. */
export function idleIn({ updated }: UsageSession, now: number): number {
  return Date.parse(updated) + IDLE_MS - now;
}

/** Of the active sessions, newest first: one that is about to be compacted, else the picked one, else the latest. */
export function mostPressing(active: readonly Seen[], picked: string | undefined): Seen | undefined {
  const near = active.filter(({ session }) => wording.isNearCompaction(session));
  const among = near.length > 0 ? near : active;
  return among.find(({ session }) => session.id === picked) ?? among[0];
}

export function sessionFace({ result, session }: Seen, othersActive: number): SessionFace {
  const { name, label } = wording.agentOf(result, session);
  const isNear = wording.isNearCompaction(session);
  const fill = session.detail?.isJustCompacted ? "compacted" : wording.fillOf(session);
  const roomLeft = wording.roomLeftOf(session);
  const others =
    othersActive > 0 ? ` ${plural(othersActive, "other session")} ${othersActive > 1 ? "are" : "is"} active.` : "";
  return {
    text: `$(${isNear ? "warning" : "pulse"}) ${label} ${fill}`,
    spoken: `${name} session: ${fill}. ${roomLeft}`,
    isNear,
    tooltip: [
      [`**${markdown(name)}**`, ...[session.model ?? [], wording.originOf(session)].flat().map(markdown)].join(" · "),
      markdown(roomLeft),
      ...detailBlocks(session),
      markdown(`${wording.ESTIMATES}${others} Click for the sessions and their charts.`),
    ].join("\n\n"),
  };
}

function detailBlocks({ detail, lastTokens }: UsageSession): string[] {
  if (!detail) return [];
  const table = (heading: string, rows: readonly { label: string; figure: string }[]): string =>
    [
      `| ${heading} | Tokens |`,
      "|:--|--:|",
      ...rows.map(({ label, figure }) => `| ${markdown(label)} | ${markdown(figure)} |`),
    ].join("\n");
  const tools = wording.toolRows(detail, MOST_ROWS).map((row) => ({ ...row, label: `↳ ${row.label}` }));
  const fill = wording.fillRows(detail).flatMap((row) => (row.part === "tools" ? [row, ...tools] : [row]));
  const { prediction } = detail;
  return [
    table("What fills the window", [...fill, { label: "Billed", figure: grouped(lastTokens ?? 0) }]),
    ...(prediction ? [table(wording.predictionLine(prediction), wording.differenceRows(prediction, MOST_ROWS))] : []),
  ];
}

export function sessionChoices<One extends Seen>(
  all: readonly One[],
  picked: string | undefined,
  now: number,
): Choice<One | "latest">[] {
  const rows = all.map((seen) => {
    const { result, session } = seen;
    const { id, lastTokens, window, model, requests } = session;
    const state = [idleIn(session, now) > 0 && "active", wording.isNearCompaction(session) && "nearly full"];
    const facts = [
      lastTokens !== null && window !== null && `${percent(lastTokens / window)} full`,
      plural(requests, "request"),
      wording.costOf(session),
      model,
    ];
    return {
      label: `${wording.agentOf(result, session).name} ${wording.fillOf(session)}`,
      description: joined(...state, ...wording.originOf(session)),
      detail: plain(facts.filter(Boolean).join(" · ")),
      value: seen,
      isCurrent: id === picked,
    };
  });
  const latest = { label: "Follow the latest session", value: "latest" } as const;
  return rows.some(({ isCurrent }) => isCurrent) ? [latest, ...rows] : rows;
}
