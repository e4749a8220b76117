// What the CLI, the editor and the dashboard all say about usage.
import { dollars, grouped, percent, plural, short } from "../../base/text/numbers";
import { NOUNS, REST } from "./names";
import {
  SESSIONS_TO_JUDGE,
  type AgentUsage,
  type FillPart,
  type LinkedFile,
  type Prediction,
  type SessionDetail,
  type SessionEvent,
  type UsageItem,
  type UsageResult,
  type UsageSession,
} from "./result";

export const LIST_PRICES = "Costs are at list prices, not a subscription's bill.";
export const ESTIMATES = "Figures with ~ are our estimates. The others were billed.";

/** The part of the way to compaction from which the meter warns. */
const NEAR_COMPACTION = 0.8;

const DAYS_A_MONTH = 30;

/** A cache rebuild that cost less has its mark in the chart, and no line. */
const NOTABLE_USD = 1;

const PARTS: Readonly<Record<FillPart, string>> = {
  client: "System prompt and built-in tools",
  project: "Project context",
  personal: "Personal context",
  hooks: "Hook output",
  conditional: "Conditional files loaded since",
  conversation: "The conversation",
  tools: "Tool results",
  unexplained: "In the first request, source unknown",
};

export function noSessions(result: UsageResult): string {
  if (result.days === null) return `There is no session in ${result.lookedIn.join(", ")}.`;
  return `No session of this project in ${periodOf(result)}. ${lookedIn(result)}`;
}

export function lookedIn(result: UsageResult): string {
  return `Looked in ${result.lookedIn.join(", ")}.`;
}

/** For a surface that shows only the sessions whose fill is known, and has none. */
export function nothingToShow(result: UsageResult): string {
  const why = result.agents.length > 0 ? `No session's log gives its fill. ${lookedIn(result)}` : noSessions(result);
  return [why, tooFewSessions(result), ...result.notes.slice(0, 1)].filter(Boolean).join(" ");
}

/** Undefined once some agent has had enough sessions. */
export function tooFewSessions({ agents }: UsageResult): string | undefined {
  const most = Math.max(0, ...agents.map(({ sessions }) => sessions));
  if (most >= SESSIONS_TO_JUDGE) return undefined;
  const sofar = most > 0 ? ` So far there ${most === 1 ? "is" : "are"} ${most}.` : "";
  return `Something is called unused only after ${SESSIONS_TO_JUDGE} sessions that offered it.${sofar}`;
}

/** What it costs to send the start again with each request, and what the project's own files are of that. */
export function startLines(agent: AgentUsage): string[] {
  const { name, sessions, startShare, startCostUsd, projectTokens, projectShare, projectCostUsd } = agent;
  const priced = (cost: number | null): string => (cost === null ? "" : `, and cost ~${dollars(cost)}`);
  if (startShare === null) return [];
  const start = `${percent(startShare)} of the input that ${name} billed in ${plural(sessions, "session")}`;
  const lines = [`${start} was already in the first request${priced(startCostUsd)}.`];
  if (!projectTokens || projectShare === null) return lines;
  const project = `The project total, ~${grouped(projectTokens)} tokens for the latest session's model,`;
  return [...lines, `${project} was ${percent(projectShare)} of the input${priced(projectCostUsd)}.`];
}

/** "3 of 41 sessions". */
export function readOf({ readIn, sessions }: LinkedFile): string {
  return `${grouped(readIn)} of ${plural(sessions, "session")}`;
}

/** Empty for a file that all of the sessions could have read. */
export function newnessOf({ sessionsBefore, sessions }: LinkedFile): string {
  if (sessionsBefore === 0) return "";
  return `newer than ${sessionsBefore === sessions ? "all" : grouped(sessionsBefore)} of the sessions`;
}

/** The things that no log shows in use, and that are not called unused all the same. */
export function keptItems(items: readonly UsageItem[]): UsageItem[] {
  return items.filter(({ keptBecause, usedIn, path }) => keptBecause !== undefined && usedIn === 0 && path !== null);
}

/** The unused things that a file turns on and that cost something. An unused plugin stands for what it brings. */
export function toTurnOff(items: readonly UsageItem[]): UsageItem[] {
  const unused = items.filter(({ isUnused, path, tokens }) => isUnused && path !== null && tokens !== 0);
  const plugins = new Set(
    unused.flatMap(({ agent, kind, plugin }) => (kind === "plugin" ? `${agent} ${plugin ?? ""}` : [])),
  );
  return unused.filter(({ agent, kind, plugin }) => kind === "plugin" || !plugins.has(`${agent} ${plugin ?? ""}`));
}

/** The unused things that no file here turns on. */
export function unusedWithoutFile(items: readonly UsageItem[]): UsageItem[] {
  return items.filter(({ isUnused, path, kind }) => isUnused && path === null && kind !== "plugin");
}

export function itemTitle({ kind, name }: UsageItem): string {
  return `${NOUNS[kind]} ${name}`;
}

/** "0 of 41 sessions". */
export function useOf({ usedIn, offeredIn }: UsageItem): string {
  return `${grouped(usedIn)} of ${plural(offeredIn, "session")}`;
}

/** "~1.2M tokens, ~$0.84". */
export function periodCostOf({ periodTokens, periodCostUsd }: UsageItem): string {
  if (periodTokens === null) return "not measured";
  return `~${short(periodTokens)} tokens${periodCostUsd === null ? "" : `, ~${dollars(periodCostUsd)}`}`;
}

/** "~812 observed on 2026-12-26". */
export function observationOf({ tokens, observed }: AgentUsage["hooks"][number]): string {
  return `~${grouped(tokens)} observed on ${localTime(observed).slice(0, 10)}`;
}

export function requestsPerMonth({ requestsPerDay }: AgentUsage): number {
  return Math.round(requestsPerDay * DAYS_A_MONTH);
}

/** "1,200 requests a month, 92% from the cache". */
export function paceOf(agent: AgentUsage): string {
  const cached = agent.cacheShare === null ? "" : `, ${percent(agent.cacheShare)} from the cache`;
  return `${plural(requestsPerMonth(agent), "request")} a month${cached}`;
}

export function periodOf({ days }: UsageResult): string {
  return days === null ? "the given logs" : `the last ${days === 1 ? "day" : `${grouped(days)} days`}`;
}

export function agentOf(
  { agents }: UsageResult,
  { agent }: { readonly agent: string },
): { name: string; label: string } {
  return agents.find((one) => one.agent === agent) ?? { name: agent, label: agent };
}

/** "119k / 200k". */
export function fillOf({ lastTokens, window }: UsageSession): string {
  return lastTokens === null ? "not logged" : short(lastTokens) + (window === null ? "" : ` / ${short(window)}`);
}

/** What tells one session from another that runs beside it. */
export function originOf({ started, branch }: UsageSession): string[] {
  return [`started ${localTime(started)}`, ...(branch === null ? [] : [`on ${branch}`])];
}

/** "$1.20", or "~$1.20". */
export function costOf({ costUsd, isEstimate }: UsageSession): string | undefined {
  return costUsd === null ? undefined : `${isEstimate ? "~" : ""}${dollars(costUsd)}`;
}

export function isNearCompaction({ lastTokens, detail }: UsageSession): boolean {
  return (
    typeof detail?.compactsAt === "number" &&
    !detail.isJustCompacted &&
    (lastTokens ?? 0) >= detail.compactsAt * NEAR_COMPACTION
  );
}

/** How far the session is from its next compaction. */
export function roomLeftOf(session: UsageSession): string {
  const { lastTokens, detail } = session;
  if (detail?.isJustCompacted) return "It has just been compacted. The next request will show its new fill.";
  if (!detail?.compactsAt || lastTokens === null) return "It is not known at what fill it compacts.";
  const room = detail.compactsAt - lastTokens;
  if (room <= 0) return `It is past ${short(detail.compactsAt)}, where the client usually compacts.`;
  const left = `${short(room)} tokens are left before compaction, at ${short(detail.compactsAt)}.`;
  return isNearCompaction(session) ? `Nearly full: ${left}` : left;
}

export function fillRows({ fill }: SessionDetail): { part: FillPart; label: string; tokens: number; figure: string }[] {
  return (Object.keys(PARTS) as FillPart[]).flatMap((part) => {
    const tokens = fill[part];
    return tokens === 0 ? [] : { part, label: PARTS[part], tokens, figure: `~${grouped(tokens)}` };
  });
}

export function toolRows({ tools }: SessionDetail, most: number): { label: string; figure: string }[] {
  return tools
    .slice(0, most)
    .map(({ name, calls, tokens }) => ({ label: `${name} (${plural(calls, "call")})`, figure: `~${grouped(tokens)}` }));
}

export function predictionLine({ predicted, billed }: Prediction): string {
  return `First request: predicted ${short(predicted)}, billed ${short(billed)}`;
}

/** The largest, and one row for all the others. */
export function differenceRows({ differences }: Prediction, most: number): { label: string; figure: string }[] {
  const rows = differences.map(({ name, why, tokens }) => ({
    label: name === REST ? "Cause unknown" : `${name} ${why}`,
    figure: tokens === null ? "?" : change(tokens),
  }));
  if (rows.length <= most + 2) return rows;
  const others = differences.slice(most, -1);
  const figure = change(others.reduce((total, { tokens }) => total + (tokens ?? 0), 0));
  return [...rows.slice(0, most), { label: plural(others.length, "smaller difference"), figure }, ...rows.slice(-1)];
}

/** "~812 more". */
function change(tokens: number): string {
  return `~${grouped(Math.abs(tokens))} ${tokens < 0 ? "fewer" : "more"}`;
}

export function notableEvents({ events }: SessionDetail): SessionEvent[] {
  return events.filter(({ kind, costUsd }) => kind === "compaction" || (costUsd ?? 0) >= NOTABLE_USD);
}

export function eventLine({ kind, request, tokens, costUsd }: SessionEvent): string {
  const what = `${kind === "compaction" ? "Compaction before" : "Cache rebuilt at"} request ${grouped(request + 1)}`;
  if (tokens === 0 || (costUsd !== null && costUsd < NOTABLE_USD)) return what;
  return `${what}: ${grouped(tokens)} tokens not from the cache${costUsd === null ? "" : `, ${dollars(costUsd)} extra`}`;
}

/** "2026-12-26 09:11", in the machine's time zone. */
export function localTime(iso: string): string {
  const date = new Date(iso);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16).replace("T", " ");
}
