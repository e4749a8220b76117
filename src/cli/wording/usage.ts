// What `usage` says, as blocks that the text and Markdown formats both lay out.
import { sum } from "../../base/lists";
import { grouped, percent, plural } from "../../base/text/numbers";
import {
  SESSIONS_TO_JUDGE,
  type AgentUsage,
  type UsageItem,
  type UsageResult,
  type UsageSession,
} from "../../features/usage/result";
import * as wording from "../../features/usage/wording";

const [MOST_ROWS, MOST_DETAILS] = [10, 5];

export interface Table {
  readonly heading: readonly string[];
  /** An "l" or an "r" for each column. */
  readonly alignment: string;
  readonly rows: readonly (readonly string[])[];
}

export interface Section {
  readonly title: string;
  /** A list of strings is a paragraph. */
  readonly blocks: readonly (Table | readonly string[])[];
}

export function sectionsOf(result: UsageResult): Section[] {
  if (result.sessions.length === 0) {
    const lines = [wording.noSessions(result), wording.tooFewSessions(result) ?? ""];
    return [{ title: "Usage", blocks: [lines, result.notes] }];
  }
  const latest = result.sessions.find(({ detail }) => detail);
  return [
    ...startSection(result),
    unusedSection(result),
    ...keptSection(result),
    ...linkedSection(result),
    ...(latest ? [windowSection(result, latest)] : []),
    ...itemsSection(result),
    sessionsSection(result),
    {
      title: "Notes",
      blocks: [
        result.days === null ? [] : result.agents.flatMap(agentLines),
        [`${wording.ESTIMATES} ${wording.LIST_PRICES}`, ...result.notes],
      ],
    },
  ];
}

function startSection({ agents }: UsageResult): Section[] {
  const blocks = agents.map(wording.startLines).filter((lines) => lines.length > 0);
  return blocks.length > 0 ? [{ title: "What the start of a session costs", blocks }] : [];
}

function keptSection(result: UsageResult): Section[] {
  const kept = wording.keptItems(result.items);
  const lines = kept.slice(0, MOST_ROWS).map((item) => `The ${titleOf(result, item)}: ${item.keptBecause ?? ""}.`);
  return lines.length > 0
    ? [{ title: "Keep, though no session here shows it in use", blocks: [lines, moreOf(kept.length)] }]
    : [];
}

function linkedSection(result: UsageResult): Section[] {
  const { linkedFiles, agents } = result;
  const rows = linkedFiles.slice(0, MOST_ROWS).map((file) => {
    const remarks = [agents.length > 1 && wording.agentOf(result, file).name, wording.newnessOf(file)].filter(Boolean);
    return [wording.readOf(file), file.path + (remarks.length > 0 ? ` (${remarks.join("; ")})` : ""), file.namedIn];
  });
  const table = { heading: ["Read in", "File", "Named in"], alignment: "rll", rows };
  return rows.length > 0
    ? [{ title: "Files that loaded text points to", blocks: [table, moreOf(linkedFiles.length)] }]
    : [];
}

function unusedSection(result: UsageResult): Section {
  const unused = wording.toTurnOff(result.items);
  const others = wording.unusedWithoutFile(result.items);
  const names = others.slice(0, MOST_DETAILS).map(wording.itemTitle).join(", ");
  const more = others.length > MOST_DETAILS ? ` and ${grouped(others.length - MOST_DETAILS)} more` : "";
  const elsewhere =
    others.length > 0
      ? [`Also unused, but set by no file here (built in, an account's, or removed): ${names}${more}.`]
      : [];
  if (unused.length === 0) {
    const early = wording.tooFewSessions(result);
    const why = early ?? `Nothing that your files turn on went unused in ${SESSIONS_TO_JUDGE} sessions.`;
    return {
      title: `Nothing to turn off${early ? " yet" : ""}`,
      blocks: [[why, ...(early && result.days ? [wording.lookedIn(result)] : []), ...elsewhere]],
    };
  }

  const totals = result.agents.flatMap(({ agent, name }) => {
    const own = unused.filter((item) => item.agent === agent);
    const tokens = sum(own.map((item) => item.tokens ?? 0));
    return tokens === 0
      ? []
      : `${name} sends ~${grouped(tokens)} tokens with each request for ${plural(own.length, "thing")} that it never used.`;
  });
  const rows = unused
    .slice(0, MOST_ROWS)
    .map((item) => [
      item.tokens === null ? "?" : `~${grouped(Math.max(0, item.turnOff?.saving ?? item.tokens))}`,
      wording.periodCostOf(item),
      wording.useOf(item),
      titleOf(result, item),
      (item.turnOff && item.turnOff.id + (item.turnOff.isForEveryProject ? " (every project)" : "")) ??
        `no setting: see ${item.path ?? ""}`,
    ]);
  const help = unused.some(({ turnOff }) => turnOff)
    ? ['Turn one off with "token-budget fix --only SWITCH --apply".']
    : [];
  const isForAll = unused.some(({ turnOff }) => turnOff?.isForEveryProject);
  const caution = isForAll
    ? ["Where a switch holds for every project, the other projects' logs show no use either."]
    : [];
  const isCapped = unused.some(({ turnOff, tokens }) => turnOff && turnOff.saving < (tokens ?? 0) / 2);
  const cap = isCapped ? ["Some save little, because text that the agent had truncated takes their room."] : [];
  return {
    title: `Turn off: unused in ${wording.periodOf(result)}`,
    blocks: [
      totals,
      { heading: ["Saves a request", "Cost so far", "Used in", "What", "Switch"], alignment: "rrrll", rows },
      [...moreOf(unused.length), ...help, ...cap, ...caution, ...elsewhere],
    ],
  };
}

function windowSection(result: UsageResult, session: UsageSession): Section {
  const { detail, lastTokens, window, model } = session;
  const title = `Latest session: ${wording.agentOf(result, session).name} ${wording.fillOf(session)}${model === null ? "" : `, ${model}`}`;
  if (!detail || lastTokens === null) return { title, blocks: [] };
  const rows = wording
    .fillRows(detail)
    .flatMap(({ part, label, figure }) => [
      [figure, label],
      ...(part === "tools"
        ? wording.toolRows(detail, MOST_DETAILS).map((tool) => [tool.figure, `↳ ${tool.label}`])
        : []),
    ]);
  const billed = `Billed for the latest request${window === null ? "" : `: ${percent(lastTokens / window)} of the window`}`;
  const { prediction } = detail;
  const events = wording.notableEvents(detail);
  const differences = prediction ? wording.differenceRows(prediction, MOST_DETAILS) : [];
  return {
    title,
    blocks: [
      { heading: ["Tokens", "What fills the window"], alignment: "rl", rows: [...rows, [grouped(lastTokens), billed]] },
      [wording.roomLeftOf(session)],
      prediction ? [`${wording.predictionLine(prediction)}.`] : [],
      {
        heading: ["Tokens", "What differs"],
        alignment: "rl",
        rows: differences.map(({ figure, label }) => [figure, label]),
      },
      [...events.slice(-MOST_DETAILS).map(wording.eventLine), ...moreOf(events.length, MOST_DETAILS)],
    ],
  };
}

function itemsSection(result: UsageResult): Section[] {
  const items = result.items.filter(
    ({ isUnused, keptBecause, path, usedIn, kind }) =>
      !isUnused && (usedIn > 0 || !keptBecause) && (path !== null || usedIn > 0 || kind === "mcp"),
  );
  const rows = items
    .slice(0, MOST_ROWS)
    .map((item) => [
      item.tokens === null ? "?" : `~${grouped(item.tokens)}`,
      wording.useOf(item),
      item.lastUsed === null ? "" : wording.localTime(item.lastUsed),
      titleOf(result, item),
    ]);
  const table = { heading: ["Each request", "Used in", "Last used", "What"], alignment: "rrll", rows };
  return rows.length > 0 ? [{ title: "Used, or too new to tell", blocks: [table, moreOf(items.length)] }] : [];
}

function sessionsSection(result: UsageResult): Section {
  const { sessions } = result;
  const rows = sessions
    .slice(0, MOST_ROWS)
    .map((session) => [
      wording.localTime(session.updated),
      wording.agentOf(result, session).name,
      grouped(session.requests),
      session.firstTokens === null ? "?" : grouped(session.firstTokens),
      session.requests === 0 ? "" : wording.fillOf(session),
      wording.costOf(session) ?? "?",
      session.branch ?? "",
    ]);
  return {
    title: `${plural(sessions.length, "session")} in ${wording.periodOf(result)}`,
    blocks: [
      {
        heading: ["Last active", "Agent", "Requests", "First", "Latest", "Cost", "Branch"],
        alignment: "llrrrrl",
        rows,
      },
      moreOf(sessions.length),
    ],
  };
}

function agentLines(agent: AgentUsage): string[] {
  return [
    `${agent.name} runs at ${wording.paceOf(agent)}.`,
    ...agent.hooks.map((hook) => `Output of its ${hook.name} hooks: ${wording.observationOf(hook)}.`),
  ];
}

function titleOf(result: UsageResult, item: UsageItem): string {
  return wording.itemTitle(item) + (result.agents.length > 1 ? ` (${wording.agentOf(result, item).name})` : "");
}

function moreOf(count: number, shown = MOST_ROWS): string[] {
  return count > shown ? [`--format json has ${grouped(count - shown)} more.`] : [];
}
